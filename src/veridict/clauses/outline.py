"""Builds the clause tree of a document."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise
from operator import attrgetter

from veridict.clauses.contents import find_contents
from veridict.clauses.definitions import find_definitions
from veridict.clauses.division import Division
from veridict.clauses.exhibits import Exhibit, find_exhibits
from veridict.clauses.model import Method, Outline, Part
from veridict.clauses.openings import Opening, find_openings
from veridict.clauses.parts import find_parts, next_agreement
from veridict.clauses.references import find_references
from veridict.clauses.tree import Node, to_clauses
from veridict.documents.model import Document, Span

_START = attrgetter("start")


def build_outline(document: Document) -> Outline:
    """The clauses of a document, with its defined terms and cross-references."""
    text = document.text
    openings = find_openings(document)
    tables = find_contents(text, openings)
    openings = [opening for opening in openings if not _is_within(opening.start, tables)]
    nodes = _with_contents(_read_divisions(text, openings), tables)
    clauses = to_clauses(text, nodes or [Node(0, 0, Part.BODY, Method.LAYOUT)])
    tree = Outline(clauses)
    return Outline(clauses, find_definitions(text, tree), find_references(text, tree))


def _read_divisions(text: str, openings: list[Opening]) -> list[Node]:
    exhibits = find_exhibits(text, openings)
    limits = [*(exhibit.position for exhibit in exhibits), len(openings)]
    nodes = Division(text, openings[: limits[0]]).read()
    for exhibit, limit in zip(exhibits, limits[1:], strict=True):
        own = openings[exhibit.position : limit]
        end = next_agreement(text, own)
        nodes += _read_exhibit(text, own[1:end], _exhibit_node(exhibit, own))
        nodes += Division(text, own[end:]).read()
    return nodes


def _read_exhibit(text: str, openings: list[Opening], exhibit: Node) -> list[Node]:
    limits = [*find_parts(text, openings), len(openings)]
    nodes = Division(text, openings[: limits[0]], exhibit).read()
    for start, end in pairwise(limits):
        part = _part_node(openings[start], exhibit)
        nodes += Division(text, openings[start + 1 : end], part).read()
    return nodes


def _part_node(heading: Opening, exhibit: Node) -> Node:
    assert heading.label is not None
    node = Node(heading.start, heading.after_label, Part.EXHIBIT, Method.HEADING, exhibit)
    node.number = f"Part {heading.label.text} of {exhibit.number}"
    if heading.title:
        node.title, node.body_start = heading.title.text, heading.title.end
    return node


def _exhibit_node(exhibit: Exhibit, openings: Sequence[Opening]) -> Node:
    heading, title = openings[0], exhibit.title
    if exhibit.label_end >= heading.end and len(openings) > 1:
        below = openings[1]
        title = below.title if below.is_heading_only and not below.label else None
    node = Node(heading.start, exhibit.label_end, Part.EXHIBIT, Method.HEADING)
    node.number = exhibit.number
    if title:
        node.title, node.body_start = title.text, title.end
    return node


def _with_contents(nodes: list[Node], tables: list[Span]) -> list[Node]:
    """Puts each table of contents in its place, within the exhibit that it stands in."""
    for table in tables:
        position = bisect_right(nodes, table.start, key=_START)
        root = nodes[position - 1] if position else None
        while root and root.parent:
            root = root.parent
        parent = root if root and root.part is Part.EXHIBIT else None
        node = Node(
            table.start, table.start, Part.CONTENTS, Method.LAYOUT, parent, title="Contents"
        )
        nodes.insert(position, node)
    return nodes


def _is_within(offset: int, spans: list[Span]) -> bool:
    position = bisect_right(spans, offset, key=_START)
    return position > 0 and offset < spans[position - 1].end
