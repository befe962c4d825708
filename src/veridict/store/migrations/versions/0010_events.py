"""Events, webhooks, and the indexes that the metrics read by."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def _of_a_matter(table: str, *parts: sa.schema.SchemaItem) -> None:
    op.create_table(
        table,
        sa.Column("matter_id", sa.String(32), nullable=False),
        *parts,
        sa.ForeignKeyConstraint(
            ["matter_id"], ["matters.id"], name=f"fk_{table}_matters", ondelete="CASCADE"
        ),
    )


def upgrade() -> None:
    _of_a_matter(
        "event_counters",
        sa.Column("last", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("matter_id", name="pk_event_counters"),
    )
    _of_a_matter(
        "events",
        sa.Column("last", sa.BigInteger, nullable=False),
        sa.Column("size", sa.Integer, nullable=False),
        sa.Column("key", sa.String(64)),
        sa.Column("type", sa.String(32), nullable=False),
        sa.Column("job_id", sa.String(32)),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("details", sa.Text, nullable=False),
        sa.Column("clause_ids", sa.LargeBinary),
        sa.PrimaryKeyConstraint("matter_id", "last", name="pk_events"),
    )
    op.create_index("ix_events_matter_id_key", "events", ["matter_id", "key"], unique=True)
    op.create_index("ix_events_job_id_last", "events", ["job_id", "last"])
    _of_a_matter(
        "webhooks",
        sa.Column("job_id", sa.String(32), nullable=False),
        sa.Column("origin", sa.String(300), nullable=False),
        sa.Column("sealed_url", sa.LargeBinary, nullable=False),
        sa.Column("state", sa.String(32), nullable=False),
        sa.Column("attempts", sa.Integer, nullable=False),
        sa.Column("due_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("last_outcome", sa.String(32)),
        sa.PrimaryKeyConstraint("job_id", name="pk_webhooks"),
    )
    op.create_index("ix_webhooks_state_due_at", "webhooks", ["state", "due_at"])
    op.create_index("ix_calls_started_at", "calls", ["started_at"])
    op.create_index("ix_documents_updated_at", "documents", ["updated_at"])
