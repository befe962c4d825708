"""The findings by area, and the protections that they call for."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from veridict.analysis.agents.records import Severity
from veridict.deal.flags.figures import listed
from veridict.reports.blocks import (
    Block,
    Column,
    Content,
    Heading,
    Look,
    Paragraph,
    Role,
    Run,
    note,
    paragraph,
    strong,
    table,
)
from veridict.reports.redflag import tags
from veridict.reports.redflag.brief import Brief, Finding, Part, references, worth
from veridict.reports.redflag.texts import agreeing, texts
from veridict.reports.wording import opening
from veridict.results.deal import RedFlag

_COLUMNS = (Column("", 1.35), Column("Finding and source", 6.1), Column("Why it matters", 3.4))
_QUOTE_LENGTH = 450
_LISTED = {Severity.CRITICAL: 12, Severity.HIGH: 6, Severity.MEDIUM: 3}
_NAMED = 3


def findings(brief: Brief) -> Iterator[Block]:
    yield Part.FINDINGS.heading()
    yield paragraph(texts().exceptions_only)
    likely = [finding for finding in brief.findings if finding.likely]
    for area, own in groupby(likely, key=lambda finding: finding.matter.area):
        yield Heading(area, 2)
        yield table(_COLUMNS, (_row(brief, finding) for finding in own))
    if remote := [finding for finding in brief.findings if not finding.likely]:
        yield Heading("Not ruled out", 2)
        yield paragraph("The best reading is against these, but each would matter.", keep=True)
        columns = (_COLUMNS[0], Column("Point to check", 9.5))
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
    reach = (" ", tags.REACHES_BUYER) if matter.reaches_buyer else ()
    said = [paragraph(strong(matter.title), *reach), paragraph(matter.finding)]
    if len(matter.flags) > 1:
        return said + list(_members(brief, finding))
    family = brief.families[first.family]
    if quoted and first.evidence:
        said.append(
            paragraph(f"“{opening(first.evidence[0].quote, _QUOTE_LENGTH)}”", role=Role.QUOTE)
        )
    said.append(note(*brief.source(family, first.evidence, most=2)))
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
        yield note(strong(f"{name}: "), *brief.source(family, flag.evidence), *doubt)
        yield from tags.decisions_on(flag, family)
    if rest := len(flags) - len(shown):
        yield note(f"The other {rest:,} are in the contract chart.")


def protections(brief: Brief) -> Iterator[Block]:
    yield Part.PROTECTIONS.heading()
    wanted: defaultdict[str, defaultdict[tuple[str, str], list[Finding]]]
    wanted = defaultdict(lambda: defaultdict(list))
    for finding in sorted(brief.findings, key=lambda finding: finding.matter.severity.rank):
        if finding.likely and (protection := finding.matter.protection):
            wanted[protection][finding.matter.title, finding.matter.action].append(finding)
    if not wanted:
        yield paragraph("No finding calls for a protection in the purchase agreement.")
    columns = (Column("Issue", 4.6), Column("Proposal", 4.9), Column("Findings", 1.35))
    for name in dict.fromkeys([*texts().protections, *wanted]):
        if name in wanted:
            yield Heading(name.capitalize(), 2)
            if purpose := texts().protections.get(name):
                yield paragraph(Run(purpose, Look.QUIET), keep=True)
            yield table(columns, map(_protection, wanted[name].values()))


def _protection(findings: list[Finding]) -> list[Content]:
    matter = findings[0].matter
    flags: list[RedFlag] = [flag for finding in findings for flag in finding.matter.flags]
    names = list(dict.fromkeys(flag.counterparty for flag in flags))
    if len(names) > _NAMED + 1:
        names[_NAMED:] = [f"{len(names) - _NAMED:,} others"]
    return [
        [paragraph(strong(matter.title)), note(listed(names))],
        matter.action,
        paragraph(*references(sorted(findings, key=lambda finding: finding.number))),
    ]
