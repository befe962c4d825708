"""Who is on each matter."""

from dataclasses import dataclass
from enum import StrEnum

import sqlalchemy as sa

from veridict.store.firm.users import User, user_of, users
from veridict.store.tables import matter_column, matters, metadata

members = sa.Table(
    "members",
    metadata,
    matter_column(),
    sa.Column("user_id", sa.String(32), sa.ForeignKey("users.id"), nullable=False),
    sa.Column("role", sa.String(32), nullable=False),
    sa.PrimaryKeyConstraint("matter_id", "user_id"),
    sa.Index(None, "user_id"),
)


class Role(StrEnum):
    """Each may do all that the one before it may."""

    VIEWER = "viewer"
    """Reads and downloads."""
    REVIEWER = "reviewer"
    """Uploads, decides, asks and drafts."""
    OWNER = "owner"
    """Chooses the members and the retention, and deletes."""

    def covers(self, needed: "Role") -> bool:
        return list(Role).index(self) >= list(Role).index(needed)


@dataclass(frozen=True, slots=True)
class Member:
    user: User
    role: Role


class LastOwner(Exception):
    """The change would leave the matter with no owner who can sign in, and was not made."""


_OWNERS = (
    sa.select(members.c.matter_id, members.c.user_id)
    .join(users)
    .where(members.c.role == Role.OWNER, ~users.c.disabled)
)
_ROLE = sa.select(members.c.role).where(
    members.c.matter_id == sa.bindparam("matter_id"), members.c.user_id == sa.bindparam("user_id")
)


class Members:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine

    def add(self, matter_id: str, user_id: str, role: Role) -> None:
        row = members.insert().values(matter_id=matter_id, user_id=user_id, role=role)
        with self._engine.begin() as connection:
            connection.execute(row)

    def put(self, matter_id: str, user_id: str, role: Role | None) -> None:
        """Add a member or change their role. With no role, remove them."""
        matter = sa.select(matters.c.id).where(matters.c.id == matter_id)
        here = members.c.matter_id == matter_id
        removal = members.delete().where(here, members.c.user_id == user_id)
        with self._engine.begin() as connection:
            # Or two owners could leave at once. SQLite has a single writer.
            connection.execute(matter.with_for_update(key_share=True))
            former = connection.scalars(removal.returning(members.c.role)).all()
            if role:
                row = {"matter_id": matter_id, "user_id": user_id, "role": role}
                connection.execute(members.insert(), row)
            if Role.OWNER in former and not connection.execute(_OWNERS.where(here)).all():
                raise LastOwner

    def role_of(self, matter_id: str, user_id: str) -> Role | None:
        with self._engine.connect() as connection:
            role = connection.scalar(_ROLE, {"matter_id": matter_id, "user_id": user_id})
        return None if role is None else Role(role)

    def on_matter(self, matter_id: str) -> list[Member]:
        query = (
            sa.select(users, members.c.role.label("matter_role"))
            .join(members)
            .where(members.c.matter_id == matter_id)
            .order_by(sa.func.lower(users.c.name), users.c.id)
        )
        with self._engine.connect() as connection:
            rows = connection.execute(query).all()
        return [Member(user_of(row), Role(row.matter_role)) for row in rows]

    def matters_of(self, user_id: str) -> dict[str, Role]:
        query = members.select().where(members.c.user_id == user_id)
        with self._engine.connect() as connection:
            return {row.matter_id: Role(row.role) for row in connection.execute(query)}

    def owners(self) -> dict[str, list[str]]:
        """By matter, the owners who are not disabled."""
        owners: dict[str, list[str]] = {}
        with self._engine.connect() as connection:
            for row in connection.execute(_OWNERS.order_by(members.c.user_id)):
                owners.setdefault(row.matter_id, []).append(row.user_id)
        return owners
