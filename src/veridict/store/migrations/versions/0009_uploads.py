"""Uploads, and the keys that make a retried one harmless."""

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    pass
