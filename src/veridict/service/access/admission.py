"""Letting a request in: its credential, and how often it and its address have called."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from ipaddress import IPv6Address, IPv6Network

from veridict.service.access.auditing import Scribe, note_repeat
from veridict.service.access.principals import Principal, authenticate
from veridict.service.access.rates import Rates
from veridict.service.access.sessions import holder_of
from veridict.service.context import Service
from veridict.service.refusals import Forbidden, NotSignedIn, TooOften
from veridict.store.firm.api_keys import GENERATED

_FAILURES = "Too many sign-ins from this address have failed."
_MAX_FAMILIAR = 10_000


def admit(service: Service, credential: str | None, address: str) -> Principal:
    service.part(Scribe).check_backlog()
    failures = f"failures/{_network(address)}"
    try:
        if not credential:
            raise NotSignedIn("Send a key or a token as `Authorization: Bearer ...`.")
        principal = authenticate(service, credential)
        if principal.key and not GENERATED.fullmatch(credential):
            _refuse_lucky_guess(service, failures)
    except NotSignedIn:
        _count(service, failures, service.settings.failed_sign_ins_per_minute, _FAILURES)
        raise
    return _within_limit(service, principal)


def admit_session(service: Service, token: str, *, active: bool) -> Principal:
    """A session shares the limit of the key that opened it."""
    service.part(Scribe).check_backlog()
    return _within_limit(service, holder_of(service, token, active=active))


@contextmanager
def counting_strays(service: Service, address: str) -> Iterator[None]:
    """For browsers' refusals in which nothing can be guessed, such as a forgotten tab's.

    They shut nobody out, and a flood of them does not fill the audit log.
    """
    try:
        yield
    except (NotSignedIn, Forbidden):
        strays = service.part(Rates).add(f"strays/{_network(address)}")
        if strays > service.settings.failed_sign_ins_per_minute:
            note_repeat()
        raise


def _within_limit(service: Service, principal: Principal) -> Principal:
    limit = principal.requests_per_minute or service.settings.requests_per_minute
    caller = f"key/{principal.key_id}" if principal.key else f"user/{principal.user.id}"
    _count(service, caller, limit, f"The limit is {limit:,} requests a minute.")
    return principal


def _refuse_lucky_guess(service: Service, failures: str) -> None:
    """An office shares an address, so failures shut out only the key that could be guessed.

    That is the one which the operator chose, and only where it has not been used before.
    """
    familiar = service.part(_familiar)
    if failures in familiar:
        return
    if service.part(Rates).count(failures) >= service.settings.failed_sign_ins_per_minute:
        raise NotSignedIn(_FAILURES)
    if len(familiar) < _MAX_FAMILIAR:
        familiar.add(failures)


def _familiar(service: Service) -> set[str]:
    return set()


def _count(service: Service, name: str, limit: int, message: str) -> None:
    rates = service.part(Rates)
    if (excess := rates.add(name) - limit) > 0:
        if excess > 1:
            note_repeat()
        raise TooOften(message, retry_after=rates.seconds_left(name)) from None


def _network(address: str) -> str:
    """One subscriber to IPv6 has a whole /64."""
    with suppress(ValueError):
        parsed = IPv6Address(address)
        return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))
    return address
