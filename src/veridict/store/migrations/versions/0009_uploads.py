"""Uploads, what was asked with them, and the keys that make a retried one harmless."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "uploads",
        sa.Column("number", sa.BigInteger().with_variant(sa.Integer, "sqlite"), nullable=False),
        sa.Column("matter_id", sa.String(32), nullable=False),
        sa.Column("id", sa.String(32), nullable=False),
        sa.Column("change", sa.String(32), nullable=False),
        sa.Column("state", sa.String(32), nullable=False),
        sa.Column("size", sa.BigInteger, nullable=False),
        sa.Column("sealed_path", sa.LargeBinary, nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("sealed_content", sa.LargeBinary),
        sa.PrimaryKeyConstraint("number", name="pk_uploads"),
        sa.ForeignKeyConstraint(
            ["matter_id"], ["matters.id"], name="fk_uploads_matters", ondelete="CASCADE"
        ),
    )
    op.create_index("ix_uploads_matter_id_state", "uploads", ["matter_id", "state"])
    op.create_index("ix_uploads_id", "uploads", ["id"])
    op.create_table(
        "orders",
        sa.Column("matter_id", sa.String(32), nullable=False),
        sa.Column("job_id", sa.String(32), nullable=False),
        sa.Column("sealed", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint("matter_id", "job_id", name="pk_orders"),
        sa.ForeignKeyConstraint(
            ["matter_id"], ["matters.id"], name="fk_orders_matters", ondelete="CASCADE"
        ),
    )
    op.create_table(
        "idempotency_keys",
        sa.Column("user_id", sa.String(32), nullable=False),
        sa.Column("digest", sa.String(64), nullable=False),
        sa.Column("job_id", sa.String(32), nullable=False),
        sa.Column("matter_id", sa.String(32)),
        sa.Column("sealed_request", sa.LargeBinary),
        sa.Column("claimed_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("user_id", "digest", name="pk_idempotency_keys"),
        sa.ForeignKeyConstraint(
            ["matter_id"], ["matters.id"], name="fk_idempotency_keys_matters", ondelete="CASCADE"
        ),
    )
    op.create_index("ix_idempotency_keys_matter_id", "idempotency_keys", ["matter_id"])
    op.create_index("ix_idempotency_keys_claimed_at", "idempotency_keys", ["claimed_at"])
