"""Who is on each matter."""

from enum import StrEnum

import sqlalchemy as sa

from veridict.store.tables import matter_column, metadata

members = sa.Table(
    "members",
    metadata,
    matter_column(),
    sa.Column("user_id", sa.String(32), sa.ForeignKey("users.id"), nullable=False),
    sa.Column("role", sa.String(32), nullable=False),
    sa.PrimaryKeyConstraint("matter_id", "user_id"),
)


class Role(StrEnum):
    """Each may do all that the one before it may."""

    VIEWER = "viewer"
    """Reads, asks and downloads."""
    REVIEWER = "reviewer"
    """Uploads, decides and drafts."""
    OWNER = "owner"
    """Chooses the members and the retention, and deletes."""

    def covers(self, needed: "Role") -> bool:
        return list(Role).index(self) >= list(Role).index(needed)


class Members:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine

    def add(self, matter_id: str, user_id: str, role: Role) -> None:
        row = members.insert().values(matter_id=matter_id, user_id=user_id, role=role)
        with self._engine.begin() as connection:
            connection.execute(row)

    def role_of(self, matter_id: str, user_id: str) -> Role | None:
        theirs = (members.c.matter_id == matter_id) & (members.c.user_id == user_id)
        with self._engine.connect() as connection:
            role = connection.scalar(sa.select(members.c.role).where(theirs))
        return None if role is None else Role(role)
