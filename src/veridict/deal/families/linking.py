"""Hangs each paper on the one that it names, oldest first, so that later papers find new parties."""

import datetime
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass

from veridict.analysis.particulars.instruments.records import PRINCIPAL, Kind, Mention, Name
from veridict.analysis.particulars.instruments.titles import read_name
from veridict.deal.families.entities import Entities
from veridict.deal.families.index import Index
from veridict.deal.families.matching import Fit, Node, fit, is_sort_of
from veridict.deal.room import Paper

_CLEAR_LEAD = 0.6
_SIGNED_LATE = datetime.timedelta(days=45)


@dataclass(frozen=True, slots=True)
class _Option:
    node: Node
    mention: Mention | None
    score: float
    certain: bool


def link(papers: Sequence[Paper], entities: Entities) -> list[Node]:
    """A node for each paper, with its parent set."""
    linker = _Linker(entities)
    nodes = sorted((node_of(paper, entities) for paper in papers), key=_turn)
    for node in nodes:
        linker.place(node)
    return nodes


def node_of(paper: Paper, entities: Entities) -> Node:
    own = paper.particulars.instrument
    dates = (own.date, *own.other_dates) if own.date else ()
    return Node(own.name, dates, own.references, entities.parties(paper), paper)


def _turn(node: Node) -> tuple[bool, datetime.date, int, str]:
    undated = datetime.date.min if node.name.kind is Kind.ORDER else datetime.date.max
    id = node.paper.id if node.paper else ""
    return node.name.kind not in PRINCIPAL, node.date or undated, node.name.ordinal or 0, id


class _Linker:
    def __init__(self, entities: Entities) -> None:
        self._entities = entities
        self._index: Index[Node] = Index()

    def place(self, node: Node) -> None:
        if node.paper and node.name.kind is not Kind.AGREEMENT:
            self._hang(node, node.paper)
        self._enter(node)

    def _hang(self, node: Node, paper: Paper) -> None:
        own, named = paper.particulars.instrument, self._entities.named(paper)
        agreement = self._best(node, named, own.subject)
        if own.subject is None and own.kind is Kind.RESTATEMENT:
            agreement = self._restated(node, named, paper)
        # An order or an amendment that it names leads to the same family, and more exactly.
        members = [found for m in own.history if (found := self._best(node, named, m))]
        if agreement and agreement.mention:
            members = [found for found in members if found.node.root is agreement.node.root]
        orders = [found for found in members if found.node.name.kind is Kind.ORDER]
        if own.kind is Kind.ORDER or not _is_about_order(node, own.history):
            orders = []
        firm = agreement if agreement and agreement.certain and agreement.mention else None
        best = next(iter(orders), None) or firm or next(iter(members), None) or agreement
        if best is None:
            node.parent, node.link = self._absent(node, own.subject), own.subject
            return
        node.parent, node.link, node.certain = best.node, best.mention, best.certain
        if best.certain:
            self._welcome(best.node, node)

    def _restated(self, node: Node, named: frozenset[str], paper: Paper) -> _Option | None:
        """With no recital to go by, the earlier agreement of the same title."""
        options = self._options(node, named, None)
        alike = [
            o
            for o in options
            if o.node.name.title and o.node.name.title.lower() in node.name.title.lower()
        ]
        return _chosen(alike)

    def _best(self, node: Node, named: frozenset[str], mention: Mention | None) -> _Option | None:
        if mention is None and node.name.kind is Kind.RESTATEMENT:
            return None
        return _chosen(self._options(node, named, mention))

    def _options(self, node: Node, named: frozenset[str], mention: Mention | None) -> list[_Option]:
        name = mention.name if mention else Name()
        near = self._index.find(_wanted(named, mention, name.kind in PRINCIPAL))
        weighed = (self._weigh(node, named, mention, n) for n in near if is_sort_of(name, n))
        return [option for option in weighed if option]

    def _weigh(
        self, node: Node, named: frozenset[str], mention: Mention | None, other: Node
    ) -> _Option | None:
        found = fit(mention, other)
        if _restates_absent(mention, other, found):
            found = Fit(0, 0, 0, found.title)
        early = node.date and other.date and node.date + _SIGNED_LATE < other.date
        if found.excludes or (early and not found.identifies and other.paper):
            return None
        if mention and mention.name.kind not in PRINCIPAL and found.score <= 0:
            return None
        parties = self._party_fit(node, named, other, found)
        if parties is None:
            return None
        certain = parties >= 1 and not found.doubtful and (mention is not None or parties > 1)
        return _Option(other, mention, found.score + parties, certain)

    def _party_fit(self, node: Node, named: frozenset[str], other: Node, found: Fit) -> int | None:
        """2 for the same parties, 1 for enough of them, 0 in doubt, and None for other parties."""
        common, cast = self._entities.common, other.parties | other.successors
        shared = named & cast
        strangers, absent = node.parties - cast, other.parties - named
        if len(shared) >= 2 and (shared - common or not (strangers and absent)):
            return 2
        if not shared:
            return 0 if found.reference > 0 and found.date >= 0 else None
        if shared <= common:
            if found.reference > 0:
                return 0 if strangers and absent else 1
            return 0 if found.identifies and not (strangers and absent) else None
        if not strangers or not absent:
            return 1
        if found.identifies:
            return 1 if found.reference > 0 or (strangers | absent) & common else 0
        return 0 if (strangers | absent) & common and found.score > 0 else None

    def _absent(self, node: Node, subject: Mention | None) -> Node | None:
        """Stands for the agreement, so that all who name it form one family."""
        if node.name.kind is Kind.RESTATEMENT or (subject and subject.online):
            return None
        if subject is None and node.name.kind is not Kind.AMENDMENT:
            return None
        absent = Node(
            subject.name if subject else read_name("Agreement"),
            (subject.date,) if subject and subject.date else (),
            (subject.reference,) if subject and subject.reference else (),
            node.parties,
        )
        self._enter(absent)
        return absent

    def _welcome(self, parent: Node, child: Node) -> None:
        for node in {parent, parent.root}:
            if new := child.parties - node.parties - node.successors:
                node.successors |= new
                self._enter(node)

    def _enter(self, node: Node) -> None:
        principal = node.name.kind in PRINCIPAL
        for party in node.parties | node.successors:
            handles = (None, node.name.number, *node.dates)
            self._index.add(node, [(principal, party, handle) for handle in handles])
        self._index.add(node, node.references)


def _wanted(named: frozenset[str], mention: Mention | None, principal: bool) -> Iterator[Hashable]:
    handles = (None, mention.name.number, mention.date) if mention else (None,)
    yield from ((principal, party, handle) for party in sorted(named) for handle in handles)
    if mention and mention.reference:
        yield mention.reference


def _chosen(options: list[_Option]) -> _Option | None:
    """Within one family a tie goes to the latest text. Between two it is a doubt."""
    if not options:
        return None
    best = max(options, key=lambda option: (option.score, option.node.date or datetime.date.min))
    rivals = (option for option in options if option.node.root is not best.node.root)
    clear = all(rival.score <= best.score - _CLEAR_LEAD for rival in rivals)
    return _Option(best.node, best.mention, best.score, best.certain and clear)


def _restates_absent(mention: Mention | None, other: Node, found: Fit) -> bool:
    """Whether it names a restatement of this agreement, which would have a later date."""
    if not (mention and mention.date and other.date and mention.name.kind is Kind.RESTATEMENT):
        return False
    return mention.date > other.date and found.date < 0 and found.title >= 0.5


def _is_about_order(node: Node, history: Sequence[Mention]) -> bool:
    """False where an amendment to the agreement only speaks of an order further down."""
    subject = node.paper.particulars.instrument.subject if node.paper else None
    order = next((mention for mention in history if mention.name.kind is Kind.ORDER), None)
    return order is not None and (
        subject is None
        or order.passage.span.start < subject.passage.span.end
        or node.name.series.startswith("Change")
    )
