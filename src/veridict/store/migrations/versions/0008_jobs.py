"""Jobs, and the workers that do them."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "jobs",
        sa.Column("id", sa.String(32), nullable=False),
        sa.Column("matter_id", sa.String(32), nullable=False),
        sa.Column("kind", sa.String(32), nullable=False),
        sa.Column("status", sa.String(32), nullable=False),
        sa.Column("priority", sa.String(32), nullable=False),
        sa.Column("user_id", sa.String(32), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("finished_at", sa.DateTime(timezone=True)),
        sa.Column("started_at", sa.DateTime(timezone=True)),
        sa.Column("reviewed_at", sa.DateTime(timezone=True)),
        sa.Column("phase", sa.String(32)),
        sa.Column("documents_total", sa.Integer, nullable=False),
        sa.Column("documents_done", sa.Integer, nullable=False),
        sa.Column("effort_total", sa.BigInteger, nullable=False),
        sa.Column("effort_done", sa.BigInteger, nullable=False),
        sa.Column("clauses_decomposed", sa.Integer, nullable=False),
        sa.Column("clauses_analyzed", sa.Integer, nullable=False),
        sa.Column("sealed_error", sa.LargeBinary),
        sa.Column("holds", sa.String(32)),
        sa.PrimaryKeyConstraint("id", name="pk_jobs"),
        sa.ForeignKeyConstraint(
            ["matter_id"], ["matters.id"], name="fk_jobs_matters", ondelete="CASCADE"
        ),
    )
    op.create_index("ix_jobs_holds", "jobs", ["holds"], unique=True)
    op.create_index("ix_jobs_matter", "jobs", ["matter_id", "created_at"])
    op.create_index("ix_jobs_status", "jobs", ["status", "finished_at"])
    op.create_table(
        "tasks",
        sa.Column("id", sa.String(64), nullable=False),
        sa.Column("job_id", sa.String(32), nullable=False),
        sa.Column("kind", sa.String(32), nullable=False),
        sa.Column("position", sa.Integer, nullable=False),
        sa.Column("document_id", sa.String(64), nullable=False),
        sa.Column("effort", sa.BigInteger, nullable=False),
        sa.Column("turn", sa.Integer, nullable=False),
        sa.Column("deaths", sa.Integer, nullable=False),
        sa.Column("worker_id", sa.String(32)),
        sa.PrimaryKeyConstraint("id", name="pk_tasks"),
        sa.ForeignKeyConstraint(["job_id"], ["jobs.id"], name="fk_tasks_jobs", ondelete="CASCADE"),
    )
    op.create_index("ix_tasks_job", "tasks", ["job_id", "turn", "position"])
    op.create_table(
        "workers",
        sa.Column("id", sa.String(32), nullable=False),
        sa.Column("processes", sa.Integer, nullable=False),
        sa.Column("beats", sa.BigInteger, nullable=False),
        sa.Column("seen_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_workers"),
    )
