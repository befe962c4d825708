"""The tables. A change here needs a migration in migrations/versions.

Ids, keys, states, probabilities, counts and times are in clear columns. All that comes from a
document, its name included, is in a `sealed` column, whose shape is in shapes.py.
"""

import sqlalchemy as sa

metadata = sa.MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(referred_table_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)


def matter_column() -> sa.Column[str]:
    return sa.Column(
        "matter_id", sa.String(32), sa.ForeignKey("matters.id", ondelete="CASCADE"), nullable=False
    )


matters = sa.Table(
    "matters",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    # The matter's key, sealed under the master key. Null in a plain workspace.
    sa.Column("wrapped_key", sa.LargeBinary),
    sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
    sa.Column("master_id", sa.String(16)),
)

# A row for each matter that is being deleted, or lately was.
deletions = sa.Table(
    "deletions",
    metadata,
    sa.Column("matter_id", sa.String(32), primary_key=True),
    sa.Column("begun_at", sa.DateTime(timezone=True), nullable=False),
)

# The room as it was last seen: a row for each path, in the order of the walk.
files = sa.Table(
    "files",
    metadata,
    matter_column(),
    sa.Column("position", sa.Integer, nullable=False),
    sa.Column("document_id", sa.String(64)),
    # Only for a file with no document, such as a zip. Otherwise the document has the status.
    sa.Column("status", sa.String(32)),
    sa.Column("sealed", sa.LargeBinary, nullable=False),
    sa.PrimaryKeyConstraint("matter_id", "position"),
)

# A row for each distinct content, under however many names.
documents = sa.Table(
    "documents",
    metadata,
    matter_column(),
    sa.Column("id", sa.String(64), nullable=False),
    sa.Column("size", sa.BigInteger, nullable=False),
    sa.Column("stage", sa.String(32), nullable=False),
    sa.Column("job_id", sa.String(32), nullable=False),
    sa.Column("reader", sa.String(64), nullable=False),
    sa.Column("analyser", sa.String(64), nullable=False),
    sa.Column("retry", sa.String(32), nullable=False),
    sa.Column("machine", sa.String(64), nullable=False),
    sa.Column("status", sa.String(32)),
    sa.Column("sealed_suffix", sa.LargeBinary, nullable=False),
    sa.Column("sealed_outcome", sa.LargeBinary),
    sa.Column("updated_at", sa.DateTime(timezone=True), nullable=False),
    sa.PrimaryKeyConstraint("matter_id", "id"),
)

cells = sa.Table(
    "cells",
    metadata,
    sa.Column("matter_id", sa.String(32), nullable=False),
    sa.Column("document_id", sa.String(64), nullable=False),
    sa.Column("provision", sa.String(64), nullable=False),
    sa.Column("position", sa.Integer, nullable=False),
    sa.Column("state", sa.String(32), nullable=False),
    sa.Column("probability", sa.Double, nullable=False),
    sa.Column("sealed", sa.LargeBinary, nullable=False),
    sa.PrimaryKeyConstraint("matter_id", "document_id", "provision"),
    sa.ForeignKeyConstraint(
        ["matter_id", "document_id"], ["documents.matter_id", "documents.id"], ondelete="CASCADE"
    ),
)

# A row for each process that ran workflows. Its id is the executor id in the engine's tables.
runs = sa.Table(
    "runs",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    matter_column(),
    sa.Column("release", sa.String(64), nullable=False),
    sa.Column("documents", sa.Integer, nullable=False),
    sa.Column("started_at", sa.DateTime(timezone=True), nullable=False),
    sa.Column("heartbeat_at", sa.DateTime(timezone=True), nullable=False),
    sa.Column("finished_at", sa.DateTime(timezone=True)),
)

# A row for each request to a language model. It outlives its document, but its reply does not.
calls = sa.Table(
    "calls",
    metadata,
    matter_column(),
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
    sa.PrimaryKeyConstraint("matter_id", "id"),
    sa.Index(None, "matter_id", "key", "document_id"),
)

# A row for each document that language models have heard, beside its built-in results.
hearings = sa.Table(
    "hearings",
    metadata,
    sa.Column("matter_id", sa.String(32), nullable=False),
    sa.Column("document_id", sa.String(64), nullable=False),
    sa.Column("panel", sa.String(64), nullable=False),
    sa.Column("library", sa.String(64), nullable=False),
    sa.Column("complete", sa.Boolean, nullable=False),
    sa.Column("digest", sa.String(64), nullable=False),
    sa.Column("sealed_cells", sa.LargeBinary, nullable=False),
    sa.Column("sealed_clauses", sa.LargeBinary, nullable=False),
    sa.PrimaryKeyConstraint("matter_id", "document_id"),
    sa.ForeignKeyConstraint(
        ["matter_id", "document_id"], ["documents.matter_id", "documents.id"], ondelete="CASCADE"
    ),
)

# The review log. A row is never changed, and outlives its document, which may come back.
decisions = sa.Table(
    "decisions",
    metadata,
    matter_column(),
    sa.Column("number", sa.Integer, nullable=False),
    sa.Column("decided_at", sa.DateTime(timezone=True), nullable=False),
    sa.Column("sealed", sa.LargeBinary, nullable=False),
    sa.PrimaryKeyConstraint("matter_id", "number"),
)

# The columns that users added to the chart. A name or a question may give the deal away.
own_columns = sa.Table(
    "own_columns",
    metadata,
    matter_column(),
    sa.Column("number", sa.Integer, nullable=False),
    sa.Column("sealed", sa.LargeBinary, nullable=False),
    sa.PrimaryKeyConstraint("matter_id", "number"),
)

# For each own column and document, the passages from which its cell is chosen.
shortlists = sa.Table(
    "shortlists",
    metadata,
    sa.Column("matter_id", sa.String(32), nullable=False),
    sa.Column("number", sa.Integer, nullable=False),
    sa.Column("document_id", sa.String(64), nullable=False),
    sa.Column("recipe", sa.String(64), nullable=False),
    sa.Column("sealed", sa.LargeBinary, nullable=False),
    sa.PrimaryKeyConstraint("matter_id", "number", "document_id"),
    sa.ForeignKeyConstraint(
        ["matter_id", "number"], ["own_columns.matter_id", "own_columns.number"], ondelete="CASCADE"
    ),
    sa.ForeignKeyConstraint(
        ["matter_id", "document_id"], ["documents.matter_id", "documents.id"], ondelete="CASCADE"
    ),
)
