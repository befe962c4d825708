"""Hangs each paper on the one that it names, oldest first, so that new parties are known."""

import datetime
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass

from veridict.analysis.particulars.instruments.records import (
    PRINCIPAL,
    Instrument,
    Kind,
    Mention,
    Name,
)
from veridict.analysis.particulars.instruments.titles import read_name
from veridict.deal.families.entities import Entities
from veridict.deal.families.index import Index
from veridict.deal.families.matching import Fit, Node, fit, is_sort_of
from veridict.deal.families.parties import Parties, party_fit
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
    nodes = sorted((_node_of(paper, entities) for paper in papers), key=_turn)
    for node in nodes:
        linker.place(node)
    return nodes


def _node_of(paper: Paper, entities: Entities) -> Node:
    own = paper.particulars.instrument
    return Node(own.name, own.dates, own.references, entities.parties(paper), paper)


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
            own = node.paper.particulars.instrument
            self._hang(node, own, self._entities.named(node.paper))
        self._enter(node)

    def _hang(self, node: Node, own: Instrument, named: frozenset[str]) -> None:
        best = self._parent(node, own, named)
        if best is None:
            node.link = own.subject or _order_amended(own)
            node.parent = self._absent(node, node.link)
            return
        node.parent, node.link, node.certain = best.node, best.mention, best.certain
        if best.node.paper is None and not best.node.dates and own.subject and own.subject.date:
            best.node.name, best.node.dates = own.subject.name, (own.subject.date,)
        if best.certain:
            self._welcome(best.node, node)

    def _parent(self, node: Node, own: Instrument, named: frozenset[str]) -> _Option | None:
        if own.kind is Kind.RESTATEMENT and own.subject is None:
            title, earlier = node.name.title.lower(), self._options(node, named, None)
            return _chosen([o for o in earlier if (o.node.name.title.lower() or "?") in title])
        agreement = _chosen(self._options(node, named, own.subject))
        # An order or an amendment that it names leads to the same family, and more exactly.
        members = [o for each in own.history if (o := _chosen(self._options(node, named, each)))]
        if agreement and agreement.certain and own.subject:
            members = [each for each in members if each.node.root is agreement.node.root]
        orders = [each for each in members if each.node.name.kind is Kind.ORDER]
        if orders and _order_amended(own):
            return orders[0]
        if agreement and agreement.certain and own.subject:
            return agreement
        # Every agreement has an "Amendment No. 1": that alone does not outweigh a dated recital.
        vague = own.subject is None or own.subject.date is None
        return next(
            (each for each in members if vague or (each.mention and each.mention.date)), agreement
        )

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
        parties = party_fit(node, named, other, found, self._entities.common)
        if parties is Parties.OTHERS:
            return None
        certain = parties >= (Parties.ENOUGH if mention else Parties.SAME) and not found.doubtful
        return _Option(other, mention, found.score + parties, certain)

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


def _order_amended(own: Instrument) -> Mention | None:
    """None where an amendment to the agreement only speaks of an order further down."""
    order = next((each for each in own.history if each.name.kind is Kind.ORDER), None)
    if order is None or own.kind is Kind.ORDER:
        return None
    first = own.subject is None or order.passage.span.start < own.subject.passage.span.end
    return order if first or own.name.series.startswith("Change") else None
