"""What a hearing needs to know of an agent: its reply, and the fields that are voted on."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from pydantic import BaseModel

from veridict.analysis.agents.records import Agent, Item
from veridict.panel.agents.alignment import Claim, ItemT
from veridict.panel.agents.figures import figures_in
from veridict.panel.agents.source import Source, bare

NONE = "none"
NO_FIGURE = "stated without a figure"


class Entry(BaseModel):
    quote: str

    @abstractmethod
    def item(self, source: Source) -> Item:
        """The entry as a record. Raises `Rejected` if the source belies it."""


EntryT = TypeVar("EntryT", bound=Entry)


class Reply(BaseModel, Generic[EntryT]):
    items: list[EntryT]


@dataclass(frozen=True)
class Closed:
    """A field whose values can be counted."""

    name: str
    normalise: Callable[[Any, Source], str] = lambda value, _: str(value)
    carries: tuple[str, ...] = ()
    """Other fields that follow from it."""
    is_grade: bool = False
    """True for a rating, which can change while the item's prose stays true."""


@dataclass(frozen=True)
class Brief(Generic[ItemT]):
    agent: Agent
    stored_as: str
    """The field of `ClauseAnalysis` that holds its items."""
    reply: type[Reply[Any]]
    closed: tuple[Closed, ...]
    """The most telling first."""
    described_by: str
    prose: tuple[str, ...] = ()
    """The fields that a model writes in its own words."""
    more_data: Callable[[Source], Mapping[str, str]] = lambda _: {}
    name: Callable[[ItemT], str | None] = lambda _: None
    claims_absence: Callable[[ItemT, Source], bool] = lambda *_: False
    """Whether a built-in item says that something is nowhere in the contract."""

    def claim(self, item: ItemT, source: Source) -> Claim[ItemT]:
        values = tuple(field.normalise(getattr(item, field.name), source) for field in self.closed)
        return Claim(item, values, getattr(item, self.described_by), self.name(item))


def by_figures(words: str | None, _: Source) -> str:
    """Jurors cut the same deadline or amount at different words, so only its figures count."""
    return NONE if words is None else "; ".join(figures_in(words)) or NO_FIGURE


def by_parties(names: str | Iterable[str], source: Source) -> str:
    """The words "each party", and both parties by any of their names, are one answer."""
    listed = [names] if isinstance(names, str) else names
    roles = {role for name in listed for role in source.roles(name) or [bare(name)]}
    return " and ".join(sorted(roles)) or NONE
