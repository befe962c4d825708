"""From a key or a token to the user who holds it."""

from contextlib import suppress
from dataclasses import dataclass

from veridict.service.access.auditing import note_caller, record
from veridict.service.access.issuer import Identity, issuer_of
from veridict.service.context import Service
from veridict.service.refusals import Forbidden, NotSignedIn
from veridict.store.firm.api_keys import ApiKey, ApiKeys
from veridict.store.firm.users import Taken, User, Users


@dataclass(frozen=True, slots=True)
class Principal:
    user: User
    key: ApiKey | None = None
    """None for one who came with a token, or signed in without a key."""

    @property
    def key_id(self) -> str | None:
        return self.key.id if self.key else None

    @property
    def requests_per_minute(self) -> int | None:
        """The key's own limit, if it has one."""
        return self.key.requests_per_minute if self.key else None

    @property
    def max_upload_mb(self) -> int | None:
        """The key's own limit, if it has one."""
        return self.key.max_upload_mb if self.key else None


def authenticate(service: Service, credential: str) -> Principal:
    """Nothing is cached, so a revocation holds on every server from the next request."""
    # Keys come first, since the operator's own may look like a token.
    if found := ApiKeys(service.engine).find(credential):
        principal = Principal(found[1], found[0])
    elif service.settings.oidc_audience and credential.count(".") == 2:
        principal = Principal(user_for(service, issuer_of(service).identity(credential)))
    else:
        raise NotSignedIn("The key or token is not valid.")
    return in_good_standing(principal)


def in_good_standing(principal: Principal) -> Principal:
    note_caller(principal.user, principal.key_id)
    if principal.key and not principal.key.live:
        raise NotSignedIn("The key has been revoked, or has expired.")
    if principal.user.disabled:
        raise NotSignedIn("This user is disabled.")
    return principal


def user_for(service: Service, identity: Identity) -> User:
    """At first sight, the user registered with their address, or else a new one on no matter."""
    users, issuer, subject = Users(service.engine), identity.issuer, identity.subject
    if user := users.known_as(issuer, subject):
        return user
    if identity.email:
        with suppress(Taken):
            users.link(identity.email, issuer, subject)
    # An address that is taken may be a leaver's, and gives no claim to their matters.
    for email in (identity.email, None):
        with suppress(Taken):
            users.insert(User(identity.name, email=email, issuer=issuer, subject=subject))
        if user := users.known_as(issuer, subject):
            record(service, "first_sign_in", user_id=user.id)
            return user
    raise NotSignedIn("No user could be made for this token.")


def require_admin(principal: Principal) -> None:
    if not principal.user.is_admin:
        raise Forbidden("Only an administrator may do this.")
