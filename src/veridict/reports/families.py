"""A family as the reader meets it: who it is with, its documents, and the terms in force."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace

from veridict.analysis.particulars.instruments.records import Signing
from veridict.deal.flags.figures import listed, round_money
from veridict.reports import wording
from veridict.reports.answers import Answer, Quote, Standing, answer_for
from veridict.reports.calendar.diary import LIVES, counterparty
from veridict.reports.digest import Digest, Row
from veridict.results.deal import RedFlag
from veridict.results.families import Change, Family, Member
from veridict.results.positions import Value

CHANGES = {
    Change.SET: "Set",
    Change.REPLACED: "Replaced",
    Change.AMENDED: "Amended",
    Change.ADDED: "Added",
    Change.DELETED: "Deleted",
    Change.UNCERTAIN: "Perhaps changed",
}
_UNSETTLED = (Standing.PERHAPS_FOUND, Standing.PERHAPS_ABSENT)


@dataclass(frozen=True, slots=True)
class FamilyRow:
    number: int
    family: Family
    counterparty: str
    first: Row
    """Its first document, whose answers it shares wherever nothing has changed them."""
    answers: dict[str, Answer]
    flags: list[RedFlag]

    @property
    def title(self) -> str:
        return wording.legible(self.family.title)

    @property
    def name(self) -> str:
        return f"{self.counterparty}: {self.title}" if self.counterparty else self.title

    @property
    def value(self) -> Value | None:
        return self.family.deal.value if self.family.deal else None

    @property
    def worth(self) -> str:
        value = self.value
        return (
            f"Customer {value.rank}, {round_money(value.amount, value.currency)}" if value else ""
        )

    @property
    def life(self) -> str:
        term = self.family.term
        return LIVES[term.status] + ("" if term.settled else " (to check)")

    @property
    def as_amended(self) -> str:
        first, *later = [m for m in self.family.members if m.binding] or self.family.members
        said = dated(first) + (f", with {listed([dated(m) for m in later])}" if later else "")
        missing = self.family.missing
        return said + (f". Not in the room: {listed(missing)}" if missing else "")

    def label(self, path: str) -> str:
        return label_of(self.family, path)

    def cite(self, quote: Quote) -> str:
        """Names the document unless it is the family's first."""
        label = "" if quote.path == self.family.documents[0] else self.label(quote.path)
        return ", ".join(filter(None, (label, quote.citation)))


def family_rows(digest: Digest) -> list[FamilyRow]:
    """The largest first, then in the order of the room."""
    review, flags = digest.review, defaultdict(list)
    for flag in review.deal.flags if review.deal else ():
        flags[flag.family].append(flag)

    def place(family: Family) -> tuple[float, int]:
        value = family.deal.value if family.deal else None
        return -value.amount if value else 0, digest.row_at[family.documents[0]].number

    return [
        FamilyRow(
            number,
            family,
            wording.legible(counterparty(family, review) or ""),
            digest.row_at[family.documents[0]],
            _in_force(family, digest),
            flags[family.id],
        )
        for number, family in enumerate(sorted(review.families, key=place), 1)
    ]


def label_of(family: Family, path: str) -> str:
    return wording.legible(next((m.label for m in family.members if m.path == path), path))


def dated(member: Member) -> str:
    label = wording.legible(member.label)
    return f"{label} dated {wording.day(member.date)}" if member.date else label


def cautions(member: Member) -> list[str]:
    """What a reader must know before relying on a document."""
    said: Iterable[str] = (
        "" if member.signing in (Signing.SIGNED, Signing.UNKNOWN) else signing(member),
        "" if member.binding else "not applied",
        "" if member.certain else "link in doubt",
    )
    return list(filter(None, said))


def signing(member: Member) -> str:
    if member.signing is Signing.UNKNOWN:
        return "signature not confirmed"
    return member.signing.replace("_", " ")


def last_change(family: Family, key: str) -> str:
    """Of a provision that has a history."""
    last = family.history[key][-1]
    did = CHANGES[last.change]
    # A bare "Replaced by" would read as if the answer shown were the one that went.
    did = did if last.change in (Change.DELETED, Change.UNCERTAIN) else f"As {did.lower()}"
    return f"{did} by {label_of(family, last.path)}"


def _in_force(family: Family, digest: Digest) -> dict[str, Answer]:
    first = digest.row_at[family.documents[0]]
    own = digest.reviewed[first.number - 1].provisions
    return first.answers | {
        key: _with_history(answer_for(key, cell), family, key)
        for key, cell in family.provisions.items()
        if key in first.answers and (key in family.history or cell != own[key])
    }


def _with_history(answer: Answer, family: Family, key: str) -> Answer:
    if family.history.get(key):
        answer = replace(answer, amended=last_change(family, key))
    if family.missing and answer.standing in _UNSETTLED:
        answer = replace(answer, gap=wording.legible(f"Not in the room: {listed(family.missing)}"))
    return answer
