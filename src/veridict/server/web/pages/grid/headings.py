"""Every column that the grid can have."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum

from veridict.analysis.provisions import provisions
from veridict.deal.decisions.records import Topic
from veridict.service.board.columns import ColumnShown
from veridict.service.board.sheet import Sheet
from veridict.service.discussion.records import Spot

OWN_GROUP = "Own columns"
_DEAL_GROUP = "The deal"
_ALSO_USUAL = ("renewal_term", "indemnity", "governing_law")


class Nature(StrEnum):
    CONTRACT = "contract"
    ACTION = "action"
    FLAG = "flag"
    VALUE = "value"
    TERM = "term"
    PROVISION = "provision"
    OWN = "own"


@dataclass(frozen=True, slots=True)
class Heading:
    key: str
    """Its name in the page's address."""
    nature: Nature
    name: str
    group: str = ""
    question: str = ""
    own: ColumnShown | None = None

    @property
    def is_pending(self) -> bool:
        return self.own is not None and not self.own.filled

    @property
    def has_states(self) -> bool:
        return self.nature in (Nature.PROVISION, Nature.OWN) and not self.is_pending

    @property
    def spot(self) -> Spot:
        """Where one of its cells is discussed, if it has states."""
        return Spot(Topic.COLUMN, self.own.key) if self.own else Spot(Topic.IN_FORCE, self.key)


Headings = Mapping[str, Heading]


def headings_of(sheet: Sheet) -> Headings:
    return {heading.key: heading for heading in _headings(sheet)}


def usual_provisions() -> set[str]:
    return {key for key, each in provisions().items() if each.critical or key in _ALSO_USUAL}


def _headings(sheet: Sheet) -> Iterator[Heading]:
    yield _fixed(Nature.CONTRACT, "Contract", "", "An agreement, with its amendments and orders.")
    if sheet.structure:
        yield _fixed(Nature.ACTION, "Action", _DEAL_GROUP, "The most that the deal sets off.")
        yield _fixed(Nature.FLAG, "Gravest flag", _DEAL_GROUP, "By the playbook.")
    if sheet.census.has_values:
        yield _fixed(Nature.VALUE, "Revenue", _DEAL_GROUP, "From the revenue table.")
    for key, provision in provisions().items():
        if key == "expiration_date":
            asked = "Is it in force on the date of the review, and until when?"
            yield _fixed(Nature.TERM, "Status", provision.group, asked)
        yield Heading(key, Nature.PROVISION, provision.name, provision.group, provision.question)
    for column in sheet.columns:
        asked = column.question or "Clauses like the examples that were given."
        yield Heading(column.id, Nature.OWN, column.name, OWN_GROUP, asked, column)


def _fixed(nature: Nature, name: str, group: str, question: str) -> Heading:
    return Heading(nature.value, nature, name, group, question)
