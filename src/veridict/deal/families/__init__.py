"""Puts each agreement together with its amendments, letters and orders, by what they say."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from veridict.deal.families.entities import Entities
from veridict.deal.families.linking import link
from veridict.deal.families.matching import Node
from veridict.deal.families.members import family_of
from veridict.deal.families.versions import preferred_versions
from veridict.deal.room import Paper, Room
from veridict.results.families import Family


@dataclass(frozen=True, slots=True)
class Fix:
    """A lawyer's word that a document belongs with another, or with None stands alone."""

    document_id: str
    belongs_with: str | None


def link_families(room: Room, fixes: Sequence[Fix] = ()) -> list[Family]:
    papers = list(room.papers.values())
    entities = Entities(papers)
    apart = {fix.document_id for fix in fixes}
    preferred = preferred_versions(papers, entities)
    preferred = {
        path: best
        for path, best in preferred.items()
        if _is_upheld(room.papers[path], best, apart, fixes)
    }
    nodes = link([paper for paper in papers if paper.path not in preferred], entities)
    by_id = {node.paper.id: node for node in nodes if node.paper}
    versions: defaultdict[str, list[Paper]] = defaultdict(list)
    for path, best in preferred.items():
        versions[best.path].append(room.papers[path])
        by_id[room.papers[path].id] = by_id[best.id]
    for fix in fixes:
        if fix.document_id in by_id:
            _apply(by_id[fix.document_id], by_id.get(fix.belongs_with or ""), nodes)
    groups: defaultdict[Node, list[Node]] = defaultdict(list)
    for node in nodes:
        groups[node.root].append(node)
    places = {path: place for place, path in enumerate(room.papers)}
    families = (family_of(group, versions) for group in groups.values())
    return sorted(families, key=lambda family: places[family.documents[0]])


def _is_upheld(version: Paper, best: Paper, fixed: set[str], fixes: Sequence[Fix]) -> bool:
    return version.id not in fixed or Fix(version.id, best.id) in fixes


def _apply(node: Node, other: Node | None, nodes: Sequence[Node]) -> None:
    """A paper that moves takes along what hangs on it. One that stands alone does not."""
    if other is None:
        _release([each for each in nodes if each.parent is node], node.parent)
        node.parent = node.link = None
    elif other.root is not node.root:
        node.parent, node.link = other, None
    node.certain = True


def _release(children: Sequence[Node], parent: Node | None) -> None:
    for child in children:
        child.parent = parent
        parent = parent or child
