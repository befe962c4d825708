"""From entries, which hold only ids, to lines that name people."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from veridict.reports.wording import counted
from veridict.server.web.audit_words.actions import action_in_words, is_a_look
from veridict.service.access.accounts import names_of
from veridict.service.context import Service
from veridict.store.firm.audit import AuditEntry, Result

_FLAGS = {
    ("by", "key"): "with a key",
    ("by", "link"): "with the sign-in link",
    ("by", "issuer"): "with the firm's account",
    ("role", "admin"): "administrator",
    ("role", "owner"): "owner",
    ("role", "reviewer"): "reviewer",
    ("role", "viewer"): "viewer",
    ("disabled", "true"): "disabled",
    ("legal_hold", "true"): "hold placed",
    ("legal_hold", "false"): "hold lifted",
}
_REFUSALS = {
    401: "Refused: not recognised",
    403: "Refused: not allowed",
    404: "Refused: not there, or not theirs",
    409: "Refused: not possible just then",
    413: "Refused: too large",
    429: "Refused: too often",
}
_ONE_SITTING = timedelta(minutes=15)
"""The longest pause between two looks that share a line."""


@dataclass(frozen=True, slots=True)
class Line:
    when: datetime
    who: str
    what: str
    particulars: str
    trouble: str | None
    """None if it succeeded."""
    address: str | None
    matter_id: str | None
    since: datetime
    times: int = 1
    """How many entries it stands for, the first at `since` and the last at `when`."""


def lines_of(service: Service, newest_first: Iterable[AuditEntry]) -> list[Line]:
    """One person's looks at one thing in one sitting make one line."""
    names = names_of(service)
    lines: list[Line] = []
    places: dict[tuple[str | None, ...], int] = {}
    for entry in newest_first:
        line = _line(entry, names)
        kind = (
            entry.user_id,
            line.what,
            line.particulars,
            line.trouble,
            line.address,
            line.matter_id,
        )
        if (at := places.get(kind)) is not None and lines[at].since - line.when <= _ONE_SITTING:
            lines[at] = replace(lines[at], since=line.when, times=lines[at].times + 1)
            continue
        if is_a_look(line.what):
            places[kind] = len(lines)
        lines.append(line)
    return lines


def _line(entry: AuditEntry, names: Mapping[str, str]) -> Line:
    return Line(
        when=entry.timestamp,
        who=names.get(entry.user_id or "", "Unknown" if entry.status else "Veridict"),
        what=action_in_words(entry),
        particulars=", ".join(_particulars(entry.details, names)),
        trouble=_trouble(entry),
        address=entry.ip_address,
        matter_id=entry.matter_id,
        since=entry.timestamp,
    )


def _particulars(details: Mapping[str, str], names: Mapping[str, str]) -> Iterator[str]:
    if name := names.get(details.get("user_id") or details.get("holder_id", "")):
        yield name
    yield from (words for (field, value), words in _FLAGS.items() if details.get(field) == value)
    if days := details.get("retention_days"):
        yield f"kept for {counted(int(days), 'day')}"
    if "disabled" in details.get("changed", "") and details.get("disabled") == "false":
        yield "enabled"


def _trouble(entry: AuditEntry) -> str | None:
    if entry.result is Result.REFUSED:
        return _REFUSALS.get(entry.status or 0, "Refused: not valid")
    return "Failed" if entry.result is Result.FAILED else None
