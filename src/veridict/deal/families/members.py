"""One family, from the papers that were linked."""

import datetime
from collections.abc import Mapping, Sequence

from veridict.analysis.particulars.instruments.records import PRINCIPAL, Kind, Signing
from veridict.deal.families.lacks import lacks_of
from veridict.deal.families.matching import Node
from veridict.deal.families.missing import missing_members
from veridict.deal.room import Paper
from veridict.results.families import Family, Member

_NOT_FINAL = (Signing.DRAFT, Signing.BLANK_FORM)


def family_of(nodes: Sequence[Node], versions: Mapping[str, Sequence[Paper]]) -> Family:
    """`versions` holds the drafts and copies of a paper, by its path."""
    papers = {node: node.paper for node in _in_order(nodes) if node.paper}
    standing = _standing(list(papers))
    final = [n for n in standing if papers[n].particulars.instrument.signing not in _NOT_FINAL]
    binding = set(final or standing) | {n for n in standing[:1] if n.name.kind in PRINCIPAL}
    members = []
    for node, paper in papers.items():
        members.append(_member(node, paper, node in binding))
        members += [_version(members[-1], version) for version in versions.get(paper.path, ())]
    missing = missing_members(list(papers), standing)
    first, lead = next(iter(papers.values())), standing[0]
    return Family(
        id=first.id[:12],
        title=_title(lead, papers[lead]),
        contract_type=papers[lead].file.contract_type or "Other",
        parties=papers[lead].file.parties,
        documents=tuple(member.path for member in members),
        members=tuple(members),
        missing=tuple(each.label for each in missing),
        lacks=tuple(lacks_of([papers[node] for node in standing], missing)),
    )


def _in_order(nodes: Sequence[Node]) -> list[Node]:
    """By date. An undated member follows the one with the number before its own."""
    when: dict[Node, datetime.date] = {}
    reached: dict[str, datetime.date] = {}
    for node in sorted(nodes, key=lambda node: node.name.ordinal or 0):
        series = node.name.series
        if node.name.ordinal:
            reached[series] = node.date or reached.get(series, datetime.date.min)
        when[node] = node.date or (reached[series] if node.name.ordinal else datetime.date.max)
    first = min(
        nodes,
        key=lambda node: (
            node.name.kind is not Kind.AGREEMENT,
            node.name.kind not in PRINCIPAL,
            when[node],
        ),
    )
    if first.name.kind is Kind.AGREEMENT:
        when[first] = datetime.date.min
    return sorted(nodes, key=lambda n: (when[n], n.name.kind not in PRINCIPAL, n.name.ordinal or 0))


def _standing(nodes: list[Node]) -> list[Node]:
    """A restatement takes the place of the text and the amendments before it."""
    for place in reversed(range(len(nodes))):
        node = nodes[place]
        final = node.paper and node.paper.particulars.instrument.signing not in _NOT_FINAL
        if node.name.kind is Kind.RESTATEMENT and final and node.certain:
            kept = [
                n
                for n in nodes[:place]
                if n.name.kind not in (*PRINCIPAL, Kind.AMENDMENT) or n.order
            ]
            return [node, *kept, *nodes[place + 1 :]]
    return nodes


def _title(lead: Node, paper: Paper) -> str:
    if lead.root.paper is None and " " in lead.root.name.title:
        return lead.root.name.title
    return lead.name.title or paper.file.title or paper.path


def _member(node: Node, paper: Paper, binding: bool) -> Member:
    own = paper.particulars.instrument
    return Member(
        path=paper.path,
        kind=own.kind,
        label=own.label or "Agreement",
        date=own.date,
        signing=own.signing,
        binding=binding,
        certain=node.certain,
        link=paper.cite(node.link.passage) if node.link else None,
        parent=node.parent.paper.path if node.parent and node.parent.paper else None,
    )


def _version(preferred: Member, paper: Paper) -> Member:
    own = paper.particulars.instrument
    return Member(
        path=paper.path,
        kind=own.kind,
        label=preferred.label,
        date=own.date,
        signing=own.signing,
        binding=False,
        certain=own.date == preferred.date,
        parent=preferred.parent,
        version_of=preferred.version_of or preferred.path,
    )
