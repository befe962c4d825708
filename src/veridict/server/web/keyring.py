"""Someone's keys, as their own page and an administrator's show them."""

from dataclasses import dataclass
from datetime import timedelta

from veridict.service.access.keys import list_keys, may_issue_to
from veridict.service.access.principals import Principal
from veridict.service.context import Service
from veridict.store.firm.api_keys import ApiKey
from veridict.store.firm.moments import now
from veridict.store.firm.users import User

_LIFETIMES = {"In 30 days": 30, "In 90 days": 90, "In a year": 365}
_ENDED_SHOWN = 10


@dataclass(frozen=True, slots=True)
class Keyring:
    holder: User
    keys: list[ApiKey]
    """Those that work, and then the latest that do not."""
    in_use: str | None
    """The id of the one that the reader signed in with."""
    can_issue: bool
    expiries: dict[str, str]


def keyring_of(service: Service, reader: Principal, holder: User) -> Keyring:
    newest_first = list_keys(service, reader, holder.id)[::-1]
    live = [key for key in newest_first if key.live]
    ended = [key for key in newest_first if not key.live][:_ENDED_SHOWN]
    expiries = {words: (now() + timedelta(days)).isoformat() for words, days in _LIFETIMES.items()}
    return Keyring(holder, live + ended, reader.key_id, may_issue_to(reader, holder), expiries)
