"""The register of matters."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "register",
        sa.Column("matter_id", sa.String(32), nullable=False),
        sa.Column("sealed_name", sa.LargeBinary, nullable=False),
        sa.Column("retention_days", sa.Integer, nullable=False),
        sa.Column("legal_hold", sa.Boolean, nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("matter_id", name="pk_register"),
        sa.ForeignKeyConstraint(
            ["matter_id"], ["matters.id"], name="fk_register_matters", ondelete="CASCADE"
        ),
    )
