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
from veridict.reports.redflag.brief import Brief, Finding, Part, references
from veridict.reports.redflag.consents import actions_in_words, revenue_in_words
from veridict.reports.redflag.texts import agreeing, sentences, texts
from veridict.reports.wording import counted
from veridict.results.log import Force

_NAMED = 5


def summary(brief: Brief) -> Iterator[Block]:
    yield Part.SUMMARY.heading(new_page=True)
    if not brief.families:
        yield paragraph("No contract was reviewed, so this report clears nothing.")
        yield from _caveats(brief)
        return
    yield paragraph(sentences(_tally(brief), actions_in_words(brief), revenue_in_words(brief)))
    yield from _buyer_group(brief)
    if brief.leading:
        yield Heading("The matters that move the deal", 2)
        columns = [Column("", 1.35), Column("Matter", 6.3), Column("Recommendation", 3.2)]
        yield table(columns, (_row(brief, finding) for finding in brief.leading))
    yield from _caveats(brief)


def _tally(brief: Brief) -> str:
    reviewed = f"The review of {counted(len(brief.families), 'contract')}"
    levels = Counter(f.matter.severity for f in brief.findings if f.likely)
    if not levels:
        return f"{reviewed} found no critical, high or medium issue."
    each = [f"{levels[level]:,} {level}" for level in sorted(levels, key=lambda level: level.rank)]
    return f"{reviewed} raised {counted(levels.total(), 'finding')}: {listed(each)}."


def _buyer_group(brief: Brief) -> Iterator[Block]:
    reaching = [f for f in brief.findings if f.matter.reaches_buyer]
    flags = [flag for finding in reaching for flag in finding.matter.flags]
    if not flags:
        return
    names = list(dict.fromkeys(flag.counterparty for flag in flags))
    if len(names) > _NAMED + 1:
        names[_NAMED:] = [f"{len(names) - _NAMED:,} others"]
    verb = "would" if all(flag.settled for flag in flags) else "may"
    yield paragraph(
        strong(f"{counted(len(flags), 'restriction')} {verb} reach the buyer's group. "),
        f"{texts().buyer_group} See {listed(names)} (",
        *references(reaching),
        ").",
        role=Role.NOTICE,
    )


def _row(brief: Brief, finding: Finding) -> list[Content]:
    matter, first = finding.matter, finding.matter.flags[0]
    grade = [paragraph(tags.severity(matter.severity)), note(finding.link())]
    if not matter.settled:
        grade.append(paragraph(tags.UNSETTLED))
    reach = (" ", tags.REACHES_BUYER) if matter.reaches_buyer else ()
    said = [paragraph(strong(matter.title), *reach), paragraph(matter.finding)]
    if len(matter.flags) == 1:
        family = brief.families[first.family]
        said += [note(*brief.source(family, first.evidence)), *tags.decisions_on(first, family)]
    return [grade, said, matter.action]


def _caveats(brief: Brief) -> Iterator[Block]:
    review = brief.review
    counts = (
        (len(brief.digest.unread), "file was not read", "files were not read"),
        (
            sum(bool(family.lacks) for family in review.families),
            "contract is incomplete in the data room",
            "contracts are incomplete in the data room",
        ),
        (len(review.queue.pressing), "question awaits a lawyer", "questions await a lawyer"),
        (
            sum(entry.status is Force.STALE for entry in review.log),
            "decision is stale",
            "decisions are stale",
        ),
    )
    if said := [agreeing(*count) for count in counts if count[0]]:
        yield paragraph(
            strong("What could change this. "),
            f"{listed(said)}. See ",
            *(Part.SCOPE.link(), " and ", Part.REQUESTS.link(), "."),
        )
