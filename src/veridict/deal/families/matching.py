"""How well a paper in the room answers to the description that another gives of it."""

import datetime
from dataclasses import dataclass, field

from veridict.analysis.particulars.instruments.records import PRINCIPAL, Kind, Mention, Name
from veridict.analysis.particulars.instruments.titles import title_words
from veridict.analysis.particulars.instruments.wording import COMMON_WORDS
from veridict.deal.room import Paper

_MISDATED_DAYS = 45
"""A recital may give the day of signing for the day of effect."""


@dataclass(eq=False, slots=True)
class Node:
    """A paper, or an agreement that papers name and the room lacks."""

    name: Name
    dates: tuple[datetime.date, ...]
    references: tuple[str, ...]
    parties: frozenset[str]
    paper: Paper | None = None
    successors: set[str] = field(default_factory=set)
    """Those who became parties later."""
    parent: "Node | None" = None
    link: Mention | None = None
    certain: bool = True

    @property
    def date(self) -> datetime.date | None:
        return self.dates[0] if self.dates else None

    @property
    def order(self) -> "Node | None":
        """The order that it amends, if it does not amend the agreement."""
        return self.parent if self.parent and self.parent.name.kind is Kind.ORDER else None

    @property
    def root(self) -> "Node":
        node = self
        while node.parent is not None:
            node = node.parent
        return node


@dataclass(frozen=True, slots=True)
class Fit:
    """Each is 1 where the two agree, -1 where they conflict and 0 where one is silent."""

    reference: int
    number: int
    date: float
    title: float

    @property
    def score(self) -> float:
        return 6 * self.reference + 3 * self.number + 4 * self.date + 2 * self.title

    @property
    def identifies(self) -> bool:
        return self.reference > 0 or (self.date > 0.5 and self.title >= 0)

    @property
    def excludes(self) -> bool:
        if self.number < 0 or self.reference:
            return self.number < 0 or (self.reference < 0 and self.date <= 0.5)
        return (self.date < 0 and self.number < 1) or (self.title < 0 and self.date <= 0.5)

    @property
    def doubtful(self) -> bool:
        return self.reference < 1 and (
            min(self.reference, self.title) < 0 or self.date in (_NEAR, -1)
        )


_NEAR = 0.25


def fit(mention: Mention | None, node: Node) -> Fit:
    if mention is None:
        return Fit(0, 0, 0, 0)
    name = mention.name
    numbers = name.number and node.name.number
    reference = mention.reference or (name.number if name.ordinal is None else None)
    references = reference and node.references and not numbers
    return Fit(
        reference=_sign(_plain(reference or "") in map(_plain, node.references))
        if references
        else 0,
        number=_sign(name.number == node.name.number) if numbers else 0,
        date=_date_fit(mention, node),
        title=_title_fit(name, node) if name.kind in PRINCIPAL else 0,
    )


def is_sort_of(name: Name, node: Node) -> bool:
    if name.kind in PRINCIPAL:
        return node.name.kind in PRINCIPAL
    changes = {name.kind, node.name.kind} <= {Kind.AMENDMENT, Kind.SIDE_LETTER}
    if name.number and node.name.number and name.kind is Kind.AMENDMENT:
        return name.series == node.name.series
    return changes or name.kind is node.name.kind


def _date_fit(mention: Mention, node: Node) -> float:
    date = mention.date
    if not node.dates or not mention.year:
        return 0
    if date is None:
        return 0.5 if mention.year in {each.year for each in node.dates} else -1
    if date in node.dates:
        return 1 if date == node.date else 0.9
    if any((date.year, date.day, date.month) == (d.year, d.month, d.day) for d in node.dates):
        return 0.8
    return _NEAR if min(abs((date - each).days) for each in node.dates) <= _MISDATED_DAYS else -1


def _title_fit(name: Name, node: Node) -> float:
    parties = node.paper.file.parties if node.paper else ()
    cast = title_words(" ".join(party.name for party in parties))
    said, own = (
        title_words(title) - cast or title_words(title) for title in (name.title, node.name.title)
    )
    if not said or not own:
        return 0
    if _initials(node.name.title) == name.title or _initials(name.title) == node.name.title:
        return 1
    return len(said & own) / len(said | own) or (0 if _is_short(name.title) else -1)


def _initials(title: str) -> str:
    return "".join(
        w[0] for w in title.split() if len(w) > 3 or w.lower() not in COMMON_WORDS
    ).upper()


def _is_short(title: str) -> bool:
    return title.isupper() and len(title) <= 4


def _plain(reference: str) -> str:
    return "".join(filter(str.isalnum, reference))


def _sign(agrees: bool) -> int:
    return 1 if agrees else -1
