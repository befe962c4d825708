"""The findings by area."""

from collections.abc import Iterator
from itertools import groupby

from veridict.analysis.agents.records import Severity
from veridict.reports.blocks import (
    Block,
    Column,
    Content,
    Heading,
    Paragraph,
    Role,
    note,
    paragraph,
    strong,
    table,
)
from veridict.reports.redflag import tags
from veridict.reports.redflag.brief import Brief, Finding, Part, worth
from veridict.reports.redflag.texts import agreeing, texts
from veridict.reports.wording import opening

_COLUMNS = (Column("", 1.3), Column("Finding and source", 5.85), Column("Why it matters", 3.7))
_QUOTE_LENGTH = 450
_LISTED = {Severity.CRITICAL: 8, Severity.HIGH: 5, Severity.MEDIUM: 3}


def findings(brief: Brief) -> Iterator[Block]:
    yield Part.FINDINGS.heading()
    yield paragraph(texts().exceptions_only, keep=bool(brief.findings))
    likely = [finding for finding in brief.findings if finding.likely]
    for area, own in groupby(likely, key=lambda finding: finding.matter.area):
        yield Heading(area, 2)
        yield table(_COLUMNS, (_row(brief, finding) for finding in own))
    if remote := [finding for finding in brief.findings if not finding.likely]:
        yield Heading("Not ruled out", 2)
        yield paragraph("The best reading is against these, but each would matter.", keep=True)
        columns = (_COLUMNS[0], Column("Point to check", 9.55))
        yield table(columns, ((_grade(f), _described(brief, f, quoted=False)) for f in remote))
    if minor := sum(len(matter.flags) for matter in brief.minor):
        left = agreeing(minor, "point of low severity is", "points of low severity are")
        yield note(f"{left} shown in the contract chart only.")


def _row(brief: Brief, finding: Finding) -> list[Content]:
    matter = finding.matter
    said = _described(brief, finding, quoted=matter.severity.rank <= Severity.HIGH.rank)
    advice = [paragraph(matter.why), paragraph(strong("Recommendation. "), matter.action)]
    return [_grade(finding), said, advice]


def _grade(finding: Finding) -> list[Paragraph]:
    number = Paragraph((strong(finding.id),), anchor=finding.id)
    doubt = [] if finding.matter.settled else [paragraph(tags.UNSETTLED)]
    return [number, paragraph(tags.severity(finding.matter.severity)), *doubt]


def _described(brief: Brief, finding: Finding, quoted: bool) -> list[Paragraph]:
    matter, first = finding.matter, finding.matter.flags[0]
    said = tags.stated(matter)
    several = len(matter.flags) > 1
    if quoted and first.evidence:
        words = f"“{opening(first.evidence[0].quote, _QUOTE_LENGTH)}”"
        said.append(paragraph(f"{first.counterparty}: " * several, words, role=Role.QUOTE))
    if several:
        return said + list(_members(brief, finding))
    family = brief.families[first.family]
    said.append(note(*brief.cite.source(family, first.evidence, most=3)))
    if first.doubt and not first.settled:
        said.append(note(f"To confirm: {first.doubt}"))
    return said + tags.decisions_on(first, family)


def _members(brief: Brief, finding: Finding) -> Iterator[Paragraph]:
    """The largest few, and any on which a lawyer's decision has gone stale."""
    flags, most = finding.matter.flags, _LISTED[finding.matter.severity]
    shown = [
        flag
        for place, flag in enumerate(flags)
        if place < most or len(flags) == most + 1 or (flag.mark and flag.mark.stale)
    ]
    for flag in shown:
        family = brief.families[flag.family]
        name = flag.counterparty + (f" ({value})" if (value := worth(family)) else "")
        doubt = () if flag.settled else (" ", tags.UNSETTLED)
        yield note(f"{name}: ", *brief.cite.source(family, flag.evidence), *doubt)
        yield from tags.decisions_on(flag, family)
    if rest := len(flags) - len(shown):
        yield note(f"The other {rest:,} are in the contract chart.")
