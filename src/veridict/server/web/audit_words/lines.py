"""From entries, which hold only ids, to lines that name people."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from veridict.reports.wording import counted
from veridict.server.web.audit_words.actions import action_in_words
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


def lines_of(service: Service, entries: Sequence[AuditEntry]) -> list[Line]:
    names = names_of(service)
    return [
        Line(
            entry.timestamp,
            names.get(entry.user_id or "", "Unknown" if entry.status else "Veridict"),
            action_in_words(entry),
            ", ".join(_particulars(entry.details, names)),
            _trouble(entry),
            entry.ip_address,
            entry.matter_id,
        )
        for entry in entries
    ]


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
