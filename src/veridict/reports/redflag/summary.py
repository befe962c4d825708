"""The executive summary: where the deal stands, and the few matters that move it."""

from collections import Counter
from collections.abc import Iterator

from veridict.deal.flags.figures import listed
from veridict.reports.blocks import (
    Block,
    Column,
    Content,
    Heading,
    Role,
    note,
    paragraph,
    strong,
    table,
)
from veridict.reports.redflag import tags
from veridict.reports.redflag.brief import Brief, Finding, Part, references, some
from veridict.reports.redflag.consents import actions_in_words
from veridict.reports.redflag.revenue import revenue_in_words
from veridict.reports.redflag.texts import agreeing, sentences, texts
from veridict.reports.wording import counted
from veridict.results.log import Force

_NAMED = 5


def summary(brief: Brief) -> Iterator[Block]:
    yield Part.SUMMARY.heading(new_page=True)
    if brief.families:
        yield paragraph(strong("Findings. "), findings_in_words(brief))
        yield paragraph(strong("Consents. "), actions_in_words(brief))
        yield paragraph(strong("Revenue at risk. "), revenue_in_words(brief))
    else:
        yield paragraph("No contract was reviewed, so this report clears nothing.")
    yield from _caveats(brief)
    yield from _buyer_group(brief)
    if brief.leading:
        yield Heading("The matters that move the deal", 2)
        columns = [Column("", 1.3), Column("Matter", 6.55), Column("Recommendation", 3)]
        yield table(columns, (_row(brief, finding) for finding in brief.leading))


def findings_in_words(brief: Brief) -> str:
    reviewed = f"The review of {counted(len(brief.families), 'contract')}"
    levels = Counter(f.matter.severity for f in brief.findings if f.likely)
    each = [f"{levels[level]:,} {level}" for level in sorted(levels, key=lambda level: level.rank)]
    remote = len(brief.findings) - levels.total()
    return sentences(
        f"{reviewed} raised {counted(levels.total(), 'finding')}: {listed(each)}."
        if levels
        else f"{reviewed} established no critical, high or medium issue.",
        f"{counted(remote, 'further point')} could not be ruled out." if remote else None,
    )


def _buyer_group(brief: Brief) -> Iterator[Block]:
    reaching = [finding for finding in brief.findings if finding.matter.reaches_buyer]
    flags = [flag for finding in reaching for flag in finding.matter.flags]
    if not flags:
        return
    verb = "would" if all(flag.settled for flag in flags) else "may"
    yield paragraph(
        strong(f"{counted(len(flags), 'restriction')} {verb} reach the buyer's group. "),
        f"{texts().buyer_group} See {some((flag.counterparty for flag in flags), _NAMED)} (",
        *references(reaching),
        ").",
        role=Role.NOTICE,
    )


def _row(brief: Brief, finding: Finding) -> list[Content]:
    matter, first = finding.matter, finding.matter.flags[0]
    grade = [paragraph(tags.severity(matter.severity)), note(finding.link())]
    if not matter.settled:
        grade.append(paragraph(tags.UNSETTLED))
    said = tags.stated(matter)
    if len(matter.flags) == 1:
        family = brief.families[first.family]
        said += [
            note(*brief.cite.source(family, first.evidence)),
            *tags.decisions_on(first, family),
        ]
    return [grade, said, matter.action]


def _caveats(brief: Brief) -> Iterator[Block]:
    review, unread = brief.review, brief.digest.unread
    names = f"not be read ({some(file.path.rpartition('/')[2] for file in unread)})"
    stale = sum(entry.status is Force.STALE for entry in review.log)
    counts = (
        (len(unread), f"file could {names}", f"files could {names}"),
        (
            len(brief.deal.requests),
            "request to the seller is open",
            "requests to the seller are open",
        ),
        (len(review.queue.pressing), "question awaits a lawyer", "questions await a lawyer"),
        (stale, "decision is stale", "decisions are stale"),
    )
    if said := [agreeing(*count) for count in counts if count[0]]:
        see = (" See ", Part.SCOPE.link(), " and ", Part.REQUESTS.link(), ".")
        yield paragraph(strong("What could change this. "), f"{'; '.join(said)}.", *see)
