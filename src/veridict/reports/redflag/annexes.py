"""Short annexes. Each says how much it leaves to the workbooks."""

from collections.abc import Iterator
from datetime import date

from veridict.reports.blocks import (
    Block,
    Column,
    Content,
    Heading,
    Look,
    Paragraph,
    Run,
    joined,
    note,
    paragraph,
    strong,
    table,
)
from veridict.reports.outcomes import (
    ACTIONS,
    result_of,
)
from veridict.reports.redflag import tags
from veridict.reports.redflag.brief import (
    Brief,
    Part,
    counterparty,
    left_out,
    references,
    worth,
)
from veridict.reports.redflag.texts import day, sentence
from veridict.results.changes import Moved
from veridict.results.dates import KeyDate, Life, Term
from veridict.results.families import Family
from veridict.results.log import Force, LogEntry
from veridict.results.positions import Action, Position

_SHOWN = 30


def annexes(brief: Brief) -> Iterator[Block]:
    if brief.families:
        yield from _contracts(brief)
        yield from _steps(brief)
        yield from _dates(brief)
    yield from _history(brief)


def _contracts(brief: Brief) -> Iterator[Block]:
    yield Part.CONTRACTS.heading(new_page=True)
    columns = [
        Column("Counterparty, contract and documents", 5.3),
        Column("Term", 2.1),
        Column("Consent or notice", 2),
        Column("Findings", 1.45),
    ]
    yield table(columns, (_contract(brief, f) for f in list(brief.families.values())[:_SHOWN]))
    yield from left_out(len(brief.families), _SHOWN, "the contract chart")


def _contract(brief: Brief, family: Family) -> list[Content]:
    documents = note(f"{family.title}: ", *joined(map(brief.cite.file, family.documents), "; "))
    found = references(brief.findings_on[family.id].values())
    return [
        [paragraph(counterparty(family)), documents],
        _term(family.term),
        tags.result(family.deal),
        note(*found) if found else note("None"),
    ]


def _term(term: Term) -> Paragraph:
    if term.status is Life.UNKNOWN:
        return paragraph(Run("Not established", Look.QUIET))
    said = term.status.replace("_", " ").capitalize()
    if term.expiry and term.status is Life.IN_FORCE:
        said = f"To {day(term.expiry)}" + ", renewing" * term.renews
    return paragraph(said) if term.settled else paragraph(said, " ", tags.UNSETTLED)


def _steps(brief: Brief) -> Iterator[Block]:
    yield Part.STEPS.heading()
    pairs = [(f, f.deal) for f in brief.families.values() if f.deal]
    affected = [pair for pair in pairs if result_of(pair[1]) is not Action.NONE]
    affected.sort(key=lambda pair: list(ACTIONS).index(result_of(pair[1])))
    if not affected:
        yield paragraph("The deal sets off nothing in the contracts reviewed.")
        return
    columns = [Column("Counterparty", 2.9), Column("Result", 1.95), Column("Reason and source", 6)]
    yield table(columns, (_step(brief, *pair) for pair in affected[:_SHOWN]))
    yield from left_out(len(affected), _SHOWN, "the consents and notices schedule")


def _step(brief: Brief, family: Family, position: Position) -> list[Content]:
    about = ", ".join(filter(None, (family.title, worth(family))))
    first = min((step.send_by for step in position.steps if step.send_by), default=None)
    source = note(*brief.cite.source(family, position.evidence))
    return [
        [paragraph(counterparty(family)), note(about)],
        [tags.result(position), *([note(f"Send by {day(first)}")] if first else [])],
        [
            paragraph(sentence(position.reason)),
            source,
            *_open(position),
            *tags.decided(position.mark),
        ],
    ]


def _open(position: Position) -> list[Paragraph]:
    return (
        [note(f"To confirm: {position.doubt}")] if position.doubt and not position.settled else []
    )


def _dates(brief: Brief) -> Iterator[Block]:
    yield Part.DATES.heading()
    start = brief.review.as_of or date.min
    closing = max(start, brief.deal.profile.closing or start)
    leap_day = (closing.month, closing.day) == (2, 29)
    end = closing.replace(year=closing.year + 1, day=closing.day - leap_day)
    known = [(d.date, f, d) for f in brief.families.values() for d in f.dates if d.date]
    near = sorted((item for item in known if start <= item[0] <= end), key=lambda item: item[0])
    unknown = sum(d.date is None for family in brief.review.families for d in family.dates)
    yield paragraph(
        f"Dates from the cut-off to {day(end)}." if near else f"None falls by {day(end)}.",
        f" {unknown:,} more could not be worked out from the documents." if unknown else None,
        keep=bool(near),
    )
    if near:
        columns = [Column("Date", 1.7), Column("Counterparty", 2.9), Column("Event", 6.45)]
        yield table(columns, (_date(brief, *item) for item in near[:_SHOWN]))
        yield from left_out(len(near), _SHOWN, "the schedule of key dates")


def _date(brief: Brief, when: date, family: Family, key: KeyDate) -> list[Content]:
    event = strong(sentence(key.event.replace("_", " ")))
    return [
        [paragraph(day(when)), *([] if key.settled else [paragraph(tags.UNSETTLED)])],
        counterparty(family),
        [paragraph(event, f" {key.calculation}"), note(*brief.cite.source(family, key.evidence))],
    ]


def _history(brief: Brief) -> Iterator[Block]:
    log = [e for e in brief.review.log if e.ruling and e.status in (Force.STALE, Force.STANDS)]
    log.sort(key=lambda entry: (entry.status is not Force.STALE, -entry.number))
    moves = [m for m in brief.review.changes or () if m.kind in (Moved.ACTION, Moved.FLAG)]
    if log or moves:
        yield Part.HISTORY.heading()
    if log:
        yield Heading("Lawyers' decisions", 2)
        columns = [Column("By", 2), Column("Document", 3.2), Column("Decision", 5.65)]
        yield table(columns, (_decision(brief, entry) for entry in log[:_SHOWN]))
        yield from left_out(len(log), _SHOWN, "the review log")
    if moves:
        yield Heading("Advice that has changed since the last draft", 2)
        heads = ("Document", "Subject", "Was", "Is now", "Why")
        rows = (
            (
                note(brief.cite.file(m.path)),
                m.title,
                m.before or "None",
                m.after or "None",
                note(m.why),
            )
            for m in moves[:_SHOWN]
        )
        yield table([Column(head, 1) for head in heads], rows)
        yield from left_out(len(moves), _SHOWN, "the list of changes")


def _decision(brief: Brief, entry: LogEntry) -> list[Content]:
    ruling = strong(f"{sentence(str(entry.ruling))} ")
    said = [paragraph(ruling, entry.summary), *([note(entry.note)] if entry.note else [])]
    if entry.status is Force.STALE:
        said.append(note(tags.STALE, " ", entry.reason))
    return [[paragraph(entry.by), note(day(entry.at))], note(brief.cite.file(entry.path)), said]
