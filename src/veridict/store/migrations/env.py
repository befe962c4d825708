"""Runs migrations on the connection, and in the transaction, that `database.migrate` supplies."""

from alembic import context

# SQLite cannot alter a column in place; batch mode copies the table there and only there.
context.configure(connection=context.config.attributes["connection"], render_as_batch=True)
context.run_migrations()
