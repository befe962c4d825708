"""The log of lawyers' decisions."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "decisions",
        sa.Column("matter_id", sa.String(32), nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("decided_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("sealed", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint("matter_id", "number", name="pk_decisions"),
        sa.ForeignKeyConstraint(
            ["matter_id"], ["matters.id"], name="fk_decisions_matters", ondelete="CASCADE"
        ),
    )
