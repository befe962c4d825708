"""What the findings ask of the purchase agreement."""

from collections import defaultdict
from collections.abc import Iterator

from veridict.reports.blocks import Block, Column, Content, note, paragraph, strong, table
from veridict.reports.redflag.brief import Brief, Finding, Part, references, some
from veridict.reports.redflag.texts import texts

_COLUMNS = (
    Column("Protection", 2.4),
    Column("Against", 3.4),
    Column("Proposal", 3.85),
    Column("Findings", 1.2),
)


def protections(brief: Brief) -> Iterator[Block]:
    yield Part.PROTECTIONS.heading()
    rows = list(_rows(brief))
    yield table(_COLUMNS, rows) if rows else paragraph("No finding calls for one.")


def _rows(brief: Brief) -> Iterator[list[Content]]:
    wanted: dict[str, defaultdict[str, list[Finding]]] = {
        name: defaultdict(list) for name in texts().protections
    }
    for finding in sorted(brief.findings, key=lambda finding: finding.matter.severity.rank):
        if finding.likely and (name := finding.matter.protection):
            wanted.setdefault(name, defaultdict(list))[finding.matter.action].append(finding)
    for name, proposals in wanted.items():
        for place, (action, findings) in enumerate(proposals.items()):
            first = [paragraph(strong(name.capitalize())), note(texts().protections.get(name))]
            titles = "; ".join(dict.fromkeys(finding.matter.title for finding in findings))
            parties = some(flag.counterparty for f in findings for flag in f.matter.flags)
            yield [
                note(name.capitalize()) if place else first,
                [paragraph(titles), note(parties)],
                action,
                paragraph(*references(sorted(findings, key=lambda finding: finding.number))),
            ]
