"""The members that a family's papers name or imply, and the room lacks."""

import datetime
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from veridict.analysis.particulars.instruments.records import PRINCIPAL, Kind, Mention, Name
from veridict.deal.families.matching import Node, fit, is_sort_of
from veridict.results.cells import Evidence

_LONGEST_GAP = 12
"""A longer run of absent numbers shows that they are not counted within the family."""


@dataclass(frozen=True, slots=True)
class Missing:
    node: Node
    named_in: str
    evidence: tuple[Evidence, ...] = ()

    @property
    def label(self) -> str:
        name, date = self.node.name, self.node.date
        if name.number or date is None:
            return name.label
        return f"{name.label} dated {date.day} {date:%B %Y}"


def missing_members(members: Sequence[Node], standing: Sequence[Node]) -> list[Missing]:
    """What a restatement has swept away is not asked for, so only those still standing speak."""
    found = list(_absent_agreement(members, standing))
    held = _Held([*members, *(each.node for each in found)])
    restated = max(
        (n.date for n in members if n.name.kind is Kind.RESTATEMENT and n.date), default=None
    )
    for node in standing:
        for mention in _named(node):
            swept = restated and mention.date and mention.date < restated
            later = node.date and mention.date and mention.date > node.date
            if node.paper and not swept and not later and not held.has(mention):
                absent = _node_for(mention)
                held.add(absent)
                found.append(Missing(absent, node.paper.path, (node.paper.cite(mention.passage),)))
    found += _implied(members, standing, found)
    return sorted(
        found, key=lambda m: (m.node.name.kind not in PRINCIPAL, m.node.name.ordinal or 0)
    )


class _Held:
    """A family's members, by what a mention could know them by."""

    def __init__(self, nodes: Sequence[Node]) -> None:
        self._nodes: defaultdict[object, list[Node]] = defaultdict(list)
        for node in nodes:
            self.add(node)

    def add(self, node: Node) -> None:
        years = {date.year for date in node.dates}
        for key in (node.name.number or node.name.kind, *years, *node.references):
            self._nodes[key].append(node)

    def has(self, mention: Mention) -> bool:
        keys = (mention.name.number, mention.name.kind, mention.year, mention.reference)
        return any(_answers(mention, node) for key in keys for node in self._nodes.get(key, ()))


def _answers(mention: Mention, node: Node) -> bool:
    found, name = fit(mention, node), mention.name
    if name.kind is Kind.RESTATEMENT:
        return node.name.kind in PRINCIPAL and (
            found.date > 0 or (not found.date and node.name.kind is name.kind)
        )
    if found.date > 0.5 and found.number >= 0 and node.name.kind not in PRINCIPAL:
        return True
    if not is_sort_of(name, node) or found.number < 0:
        return False
    if found.number > 0 or found.reference > 0 or found.date > 0:
        return True
    # A first amendment seldom has a number until the second gives it one.
    return (
        not found.date
        and not node.name.number
        and name.number in (None, "1")
        and node.paper is not None
    )


def _absent_agreement(members: Sequence[Node], standing: Sequence[Node]) -> Iterator[Missing]:
    if any(node.name.kind in PRINCIPAL for node in members):
        return
    for node in standing:
        if node.paper and node.root.paper is None:
            evidence = (node.paper.cite(node.link.passage),) if node.link else ()
            yield Missing(node.root, node.paper.path, evidence)
            return


def _named(node: Node) -> Iterator[Mention]:
    if node.paper is None or node.name.kind in PRINCIPAL:
        return
    own = node.paper.particulars.instrument
    if own.subject and own.subject.name.kind is Kind.RESTATEMENT and own.subject.date:
        yield own.subject
    asked_for = (mention for mention in own.history if mention.name.kind is not Kind.NOTICE)
    yield from sorted(asked_for, key=lambda mention: (not mention.name.number, not mention.date))


def _node_for(mention: Mention) -> Node:
    dates = (mention.date,) if mention.date else ()
    return Node(mention.name, dates, (mention.reference,) if mention.reference else (), frozenset())


def _implied(
    members: Sequence[Node], standing: Sequence[Node], named: list[Missing]
) -> Iterator[Missing]:
    """Amendment No. 3 implies two before it. Orders imply only those between two in the room."""
    series: defaultdict[tuple[str, Node | None], list[Node]] = defaultdict(list)
    for node in standing:
        if node.name.ordinal and node.name.kind in (Kind.AMENDMENT, Kind.ORDER, Kind.SIDE_LETTER):
            series[node.name.series, node.order].append(node)
    under: defaultdict[Node | None, list[Node]] = defaultdict(list)
    for node in members:
        under[node.order].append(node)
    for (_, order), nodes in series.items():
        known = [*under[order], *(each.node for each in named)]
        last = max(nodes, key=lambda node: node.name.ordinal or 0)
        for number in _unaccounted(last, nodes, known):
            name = Name(last.name.kind, "", last.name.series, str(number))
            if last.paper:
                evidence = (last.paper.cite(last.link.passage),) if last.link else ()
                yield Missing(Node(name, (), (), frozenset()), last.paper.path, evidence)


def _unaccounted(last: Node, nodes: Sequence[Node], known: Sequence[Node]) -> list[int]:
    name = last.name
    numbered = {n.name.ordinal: n for n in known if n.name.series == name.series and n.name.ordinal}
    first = min(n.name.ordinal or 1 for n in nodes) if name.kind is Kind.ORDER else 1
    gaps = [number for number in range(first, name.ordinal or 0) if number not in numbered]
    if name.kind is Kind.ORDER:
        return gaps if len(gaps) <= len(nodes) else []
    others = (n for n in known if n.name.kind is name.kind or n.name.series == "Letter")
    for other in others:
        unnumbered = not other.name.number
        if other.name.series != name.series and other.name.ordinal in gaps:
            gaps.remove(other.name.ordinal)
        elif unnumbered and (gap := next((g for g in gaps if _fills(other, g, numbered)), None)):
            gaps.remove(gap)
    return gaps if len(gaps) <= _LONGEST_GAP else []


def _fills(node: Node, gap: int, numbered: dict[int, Node]) -> bool:
    """Whether an amendment with no number falls, by its date, where one is absent."""
    before = [n.date for number, n in numbered.items() if number < gap and n.date]
    after = [n.date for number, n in numbered.items() if number > gap and n.date]
    earliest, latest = max(before, default=datetime.date.min), min(after, default=datetime.date.max)
    return node.date is None or earliest < node.date < latest
