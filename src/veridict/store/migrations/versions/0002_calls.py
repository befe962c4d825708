"""The ledger of calls to language models."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "calls",
        sa.Column("matter_id", sa.String(32), nullable=False),
        sa.Column("id", sa.String(32), nullable=False),
        sa.Column("key", sa.String(64)),
        sa.Column("document_id", sa.String(64), nullable=False),
        sa.Column("task", sa.String(64), nullable=False),
        sa.Column("subject_key", sa.String(255), nullable=False),
        sa.Column("contract", sa.String(64), nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("wording", sa.Integer, nullable=False),
        sa.Column("vote_index", sa.Integer, nullable=False),
        sa.Column("model", sa.String(255), nullable=False),
        sa.Column("host", sa.String(255), nullable=False),
        sa.Column("temperature", sa.Double),
        sa.Column("characters", sa.Integer, nullable=False),
        sa.Column("started_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("outcome", sa.String(32), nullable=False),
        sa.Column("seconds", sa.Double, nullable=False),
        sa.Column("input_tokens", sa.Integer),
        sa.Column("output_tokens", sa.Integer),
        sa.Column("cost", sa.Double),
        sa.Column("shared", sa.Boolean, nullable=False),
        sa.Column("sealed_reply", sa.LargeBinary),
        sa.PrimaryKeyConstraint("matter_id", "id", name="pk_calls"),
        sa.ForeignKeyConstraint(
            ["matter_id"], ["matters.id"], name="fk_calls_matters", ondelete="CASCADE"
        ),
    )
    op.create_index(
        "ix_calls_matter_id_key_document_id", "calls", ["matter_id", "key", "document_id"]
    )
