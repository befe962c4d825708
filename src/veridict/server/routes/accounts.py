"""The caller, the firm's users, and their API keys."""

from datetime import datetime
from typing import Annotated, Self, cast

from fastapi import APIRouter, Query
from pydantic import BaseModel, ConfigDict, Field

from veridict.server.guards import Administering, Caller, TheService
from veridict.server.instants import Instant
from veridict.server.paging import Page, Paging
from veridict.service.access import accounts, keys
from veridict.store.firm.users import EMAIL_LENGTH, NAME_LENGTH, FirmRole, User, UserChanges

router = APIRouter()

_Name = Annotated[str, Field(min_length=1, max_length=NAME_LENGTH)]
_Email = Annotated[str, Field(max_length=EMAIL_LENGTH, json_schema_extra={"format": "email"})]
_Limit = Annotated[int, Field(ge=1, le=1_000_000)]


class Colleague(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    id: str
    name: str
    email: str | None


class Account(Colleague):
    role: FirmRole
    disabled: bool
    subject: str | None = Field(description="The issuer's name for them, once they use a token.")
    created_at: datetime

    @classmethod
    def of(cls, user: User) -> Self:
        return cls.model_validate(user)


class Me(Colleague):
    role: FirmRole
    key_id: str | None = Field(description="Null for a token, or a session opened without a key.")
    requests_per_minute: int
    max_upload_mb: int


class NewName(BaseModel, extra="forbid"):
    name: _Name


class NewAccount(BaseModel, extra="forbid"):
    name: _Name
    email: _Email | None = None
    role: FirmRole = FirmRole.USER


class AccountChange(BaseModel, extra="forbid"):
    """What is left out stays as it is. An `email` of null removes the address."""

    name: _Name | None = None
    email: _Email | None = None
    role: FirmRole | None = None
    disabled: bool | None = None


class Key(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    id: str
    user_id: str
    label: str
    issued_by: str | None = Field(description="Null if it was made on the server itself.")
    requests_per_minute: int | None
    max_upload_mb: int | None
    created_at: datetime
    expires_at: datetime | None
    revoked_at: datetime | None
    last_used_at: datetime | None = Field(description="To the minute.")


class KeyWithSecret(Key):
    key: str = Field(description="Shown this once.")


class NewKey(BaseModel, extra="forbid"):
    """Only an administrator may name another user, or set a limit."""

    label: _Name
    user_id: str | None = None
    expires_at: Instant | None = None
    requests_per_minute: _Limit | None = None
    max_upload_mb: _Limit | None = None


@router.get("/me")
async def me(service: TheService, caller: Caller) -> Me:
    """Who is calling, and under which limits."""
    user, settings = caller.user, service.settings
    return Me(
        id=user.id,
        name=user.name,
        email=user.email,
        role=user.role,
        key_id=caller.key_id,
        requests_per_minute=caller.requests_per_minute or settings.requests_per_minute,
        max_upload_mb=caller.max_upload_mb or settings.max_upload_mb,
    )


@router.patch("/me")
def rename_me(service: TheService, caller: Caller, body: NewName) -> Colleague:
    """Change the name that colleagues see, and that your later decisions carry."""
    return Colleague.model_validate(accounts.rename_self(service, caller, body.name))


@router.get("/colleagues")
def list_colleagues(
    service: TheService,
    caller: Caller,
    window: Paging,
    q: Annotated[str, Query(description="Part of a name or an email address.")] = "",
) -> Page[Colleague]:
    """The users who can be added to a matter."""
    return window.of([Colleague.model_validate(user) for user in accounts.colleagues(service, q)])


@router.get("/users")
def list_users(service: TheService, admin: Administering, window: Paging) -> Page[Account]:
    """Every user, disabled or not."""
    return window.of([Account.of(user) for user in accounts.list_users(service, admin)])


@router.post("/users", status_code=201)
def add_user(service: TheService, admin: Administering, body: NewAccount) -> Account:
    """Register a colleague or a program."""
    return Account.of(accounts.add_user(service, admin, body.name, body.email, body.role))


@router.patch("/users/{user_id}")
def change_user(
    service: TheService, admin: Administering, user_id: str, body: AccountChange
) -> Account:
    """Rename, promote or disable a user."""
    changes = cast(UserChanges, body.model_dump(exclude_none=True))
    if "email" in body.model_fields_set:
        changes["email"] = body.email
    return Account.of(accounts.change_user(service, admin, user_id, changes))


@router.get("/keys")
def list_keys(
    service: TheService, caller: Caller, window: Paging, user_id: str | None = None
) -> Page[Key]:
    """The caller's keys or, for an administrator, any user's."""
    return window.of([Key.model_validate(key) for key in keys.list_keys(service, caller, user_id)])


@router.post("/keys", status_code=201)
def issue_key(service: TheService, caller: Caller, body: NewKey) -> KeyWithSecret:
    """Make a key."""
    issued = keys.issue_key(service, caller, **body.model_dump())
    return KeyWithSecret(**Key.model_validate(issued.key).model_dump(), key=issued.secret)


@router.delete("/keys/{key_id}", status_code=204)
def revoke_key(service: TheService, caller: Caller, key_id: str) -> None:
    """Revoke a key, for good."""
    keys.revoke_key(service, caller, key_id)
