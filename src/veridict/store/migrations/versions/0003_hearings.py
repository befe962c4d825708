"""What language models made of each document."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "hearings",
        sa.Column("matter_id", sa.String(32), nullable=False),
        sa.Column("document_id", sa.String(64), nullable=False),
        sa.Column("panel", sa.String(64), nullable=False),
        sa.Column("library", sa.String(64), nullable=False),
        sa.Column("complete", sa.Boolean, nullable=False),
        sa.Column("digest", sa.String(64), nullable=False),
        sa.Column("sealed_cells", sa.LargeBinary, nullable=False),
        sa.Column("sealed_clauses", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint("matter_id", "document_id", name="pk_hearings"),
        sa.ForeignKeyConstraint(
            ["matter_id", "document_id"],
            ["documents.matter_id", "documents.id"],
            name="fk_hearings_documents",
            ondelete="CASCADE",
        ),
    )
