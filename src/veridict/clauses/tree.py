"""Collects clause beginnings in reading order and turns them into a tree of spans."""

from dataclasses import dataclass

from veridict.clauses.model import Clause, Method, Part
from veridict.documents.model import Span

# How far each kind of evidence is trusted, when it is clear and when it is not (PRD 3.3.2).
_CONFIDENCE = {
    Method.NUMBERING: (0.99, 0.95),
    Method.HEADING: (0.95, 0.85),
    Method.MARKER: (0.85, 0.70),
    Method.LAYOUT: (0.75, 0.60),
}


@dataclass(slots=True, eq=False)
class Node:
    start: int
    body_start: int
    part: Part
    method: Method
    parent: "Node | None" = None
    number: str | None = None
    title: str | None = None
    is_clear: bool = True
    is_definition: bool = False


def to_clauses(text: str, nodes: list[Node]) -> tuple[Clause, ...]:
    """Each clause runs to the start of the next, less the white space between them."""
    indexes = {node: index for index, node in enumerate(nodes)}
    limits = [*(node.start for node in nodes[1:]), len(text)]
    ends = [
        node.start + len(text[node.start : limit].rstrip())
        for node, limit in zip(nodes, limits, strict=True)
    ]
    extents = list(ends)
    for index, node in reversed(list(enumerate(nodes))):
        if node.parent:
            parent = indexes[node.parent]
            extents[parent] = max(extents[parent], extents[index])
    return tuple(
        Clause(
            index=index,
            parent=indexes[node.parent] if node.parent else None,
            span=Span(node.start, ends[index]),
            extent=Span(node.start, extents[index]),
            body_start=min(node.body_start, ends[index]),
            number=node.number,
            title=node.title,
            part=node.part,
            method=node.method,
            confidence=_CONFIDENCE[node.method][not node.is_clear],
        )
        for index, node in enumerate(nodes)
    )
