"""Puts each agreement together with its amendments, letters and orders, by what they say."""

from collections import defaultdict
from collections.abc import Sequence

from veridict.deal.families.entities import Entities
from veridict.deal.families.fixes import Fix, apply_fixes, upheld
from veridict.deal.families.linking import link
from veridict.deal.families.matching import Node
from veridict.deal.families.members import family_of
from veridict.deal.families.versions import preferred_versions
from veridict.deal.room import Paper, Room
from veridict.results.families import Family

__all__ = ["Fix", "link_families"]


def link_families(room: Room, fixes: Sequence[Fix] = ()) -> list[Family]:
    papers = list(room.papers.values())
    entities = Entities(papers)
    preferred = upheld(preferred_versions(papers, entities), fixes)
    nodes = link([paper for paper in papers if paper.id not in preferred], entities)
    apply_fixes(fixes, nodes, preferred)
    versions: defaultdict[str, list[Paper]] = defaultdict(list)
    for paper in papers:
        if paper.id in preferred:
            versions[preferred[paper.id].path].append(paper)
    groups: defaultdict[Node, list[Node]] = defaultdict(list)
    for node in nodes:
        groups[node.root].append(node)
    places = {path: place for place, path in enumerate(room.papers)}
    families = (family_of(group, versions) for group in groups.values())
    return sorted(families, key=lambda family: places[family.documents[0]])
