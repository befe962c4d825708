"""The firm's users, as administrators manage them and as colleagues find each other."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from veridict.errors import InputError
from veridict.service.access.auditing import note
from veridict.service.access.principals import Principal, require_admin
from veridict.service.access.spelling import checked_name, email_in, is_id
from veridict.service.context import Service
from veridict.service.refusals import Conflict, NotFound
from veridict.store.firm.sessions import Sessions
from veridict.store.firm.users import FirmRole, LastAdmin, Taken, User, UserChanges, Users


def add_user(
    service: Service,
    admin: Principal,
    name: str,
    email: str | None = None,
    role: FirmRole = FirmRole.USER,
) -> User:
    """Whoever first brings a token with this verified address becomes this user."""
    require_admin(admin)
    with _conflicts():
        user = Users(service.engine).add(checked_name(name, "name"), role, _checked_email(email))
    note(user_id=user.id, role=role)
    return user


def change_user(service: Service, admin: Principal, user_id: str, changes: UserChanges) -> User:
    require_admin(admin)
    user, changes = user_by_id(service, user_id), changes.copy()
    if "name" in changes:
        changes["name"] = checked_name(changes["name"], "name")
    if "email" in changes:
        changes["email"] = _checked_email(changes["email"])
    if changes:
        note(changed=",".join(sorted(changes)))
        with _conflicts():
            Users(service.engine).change(user.id, **changes)
    if changes.get("disabled"):
        Sessions(service.engine).end_all_of(user.id)  # Enabling them again revives none.
    user = user_by_id(service, user_id)
    note(role=user.role, disabled=str(user.disabled).lower())
    return user


def rename_self(service: Service, principal: Principal, name: str) -> User:
    note(changed="name")
    Users(service.engine).change(principal.user.id, name=checked_name(name, "name"))
    return user_by_id(service, principal.user.id)


def list_users(service: Service, admin: Principal, words: str = "") -> list[User]:
    require_admin(admin)
    return _matching(service, words)


def colleagues(service: Service, words: str = "") -> list[User]:
    """Who can be added to a matter. Any user may see this, so it says nothing of matters."""
    return [user for user in _matching(service, words) if not user.disabled]


def names_of(service: Service) -> dict[str, str]:
    """Everyone's, by id. People choose their own, so a shared name is given with its address."""
    everyone = Users(service.engine).everyone()
    counts = Counter(user.name.casefold() for user in everyone)
    return {
        user.id: f"{user.name} ({user.email})"
        if user.email and counts[user.name.casefold()] > 1
        else user.name
        for user in everyone
    }


def user_by_id(service: Service, user_id: str) -> User:
    if not (is_id(user_id) and (user := Users(service.engine).get(user_id))):
        raise NotFound("There is no such user.")
    return user


def _matching(service: Service, words: str) -> list[User]:
    wanted, everyone = words.strip().casefold(), Users(service.engine).everyone()
    return [user for user in everyone if wanted in f"{user.name} {user.email or ''}".casefold()]


def _checked_email(text: str | None) -> str | None:
    if text is None:
        return None
    if not (email := email_in(text)):
        raise InputError("The email address is not valid.")
    return email


@contextmanager
def _conflicts() -> Iterator[None]:
    try:
        yield
    except Taken:
        raise Conflict("Another user has this email address.") from None
    except LastAdmin:
        raise Conflict("This is the last administrator. Appoint another first.") from None
