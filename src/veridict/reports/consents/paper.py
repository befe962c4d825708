"""The schedule as tables for Word."""

from collections.abc import Iterator, Sequence

from veridict.reports import wording
from veridict.reports.answers import quotes_of
from veridict.reports.blocks import (
    Block,
    Column,
    Content,
    Heading,
    Look,
    Paper,
    Paragraph,
    Run,
    note,
    paragraph,
    strong,
    table,
)
from veridict.reports.consents.schedule import BASIS, LEGEND, TITLE, Item, Schedule
from veridict.reports.outcomes import ACTIONS, HOW_COUNTED

_LONGEST_QUOTE = 600
_PARTY = (Column("No.", 0.7), Column("Counterparty and contract", 3.6))
_TRIGGERED = (
    *_PARTY,
    Column("Action", 2.7),
    Column("Trigger", 6.4),
    Column("Timing and consequence", 3.2),
    Column("Notice to", 2.6),
)
_IDLE = (*_PARTY, Column("Reason", 7.2), Column("Source", 3.2))


def consents_paper(schedule: Schedule) -> Paper:
    blocks = (*_opening(schedule), *_lists(schedule), *_basis())
    return Paper(TITLE, blocks, schedule.profile.name or TITLE, LEGEND, landscape=True)


def _opening(schedule: Schedule) -> Iterator[Block]:
    yield Heading(TITLE)
    yield note(" ".join(f"{name}: {v.rstrip('.')}." for name, v in schedule.particulars()))
    yield paragraph(f"{schedule.summary()} {schedule.unread()}".strip())
    figures = (Column(name, 1.4, figures=True) for name in ACTIONS.values())
    rows = (
        [
            Run(words, Look.STRONG if tally.chosen else Look.PLAIN)
            for words in (tally.name, *map(tally.figure, ACTIONS))
        ]
        for tally in schedule.tallies
    )
    yield table((Column("Contracts under each structure", 3), *figures), rows)
    yield note(f"{HOW_COUNTED} A figure in brackets says how many are unsettled.")


def _lists(schedule: Schedule) -> Iterator[Block]:
    yield Heading("1. Consents, waivers, payments and notices", 2)
    if schedule.triggered:
        yield table(_TRIGGERED, (_triggered(item, schedule) for item in schedule.triggered))
    else:
        yield paragraph("None was found.")
    yield Heading("2. Not cleared", 2)
    if schedule.uncleared:
        yield paragraph(BASIS["Not cleared"], keep=True)
    yield _idle(schedule.uncleared, schedule)
    yield Heading("3. Considered, not triggered", 2)
    yield _idle(schedule.cleared, schedule)


def _basis() -> Iterator[Block]:
    yield Heading("Basis", 2)
    yield from (note(strong(f"{subject}. "), words) for subject, words in BASIS.items())


def _triggered(item: Item, schedule: Schedule) -> Sequence[Content]:
    step = item.step
    words = (f"“{wording.opening(q.text, _LONGEST_QUOTE)}”" for q in item.quotes[:1])
    trigger = [paragraph(step.reason), *map(note, words), _source(item, schedule)]
    return (
        str(item.number),
        _party(item),
        _action(item),
        trigger,
        _timing(item, schedule),
        _to(item),
    )


def _idle(items: Sequence[Item], schedule: Schedule) -> Block:
    if not items:
        return paragraph("None.")
    rows = ((str(i.number), _party(i), _reason(i), _source(i, schedule)) for i in items)
    return table(_IDLE, rows)


def _reason(item: Item) -> list[Paragraph]:
    if item.settled:
        return [paragraph(item.step.reason), *_notes(item.decision)]
    doubt = paragraph(Run("Not cleared", Look.DOUBT), f" {item.doubt}")
    return [doubt, *_notes(f"Best reading: {item.step.reason}", item.decision)]


def _party(item: Item) -> list[Paragraph]:
    row, target = item.row, item.position.sides.target
    entity = target and item.step.label and f"Target entity: {target}"
    return [
        paragraph(strong(row.counterparty or row.title)),
        *_notes(row.as_amended, entity, row.worth),
    ]


def _action(item: Item) -> list[Paragraph]:
    said = [paragraph(strong(item.action))]
    if not item.settled:
        said.append(paragraph(Run("Unsettled", Look.DOUBT)))
    return said + _notes(
        item.doubt,
        item.standard and f"Standard: {item.standard.lower()}.",
        "Silence counts as consent." if item.step.deemed_consent else None,
        "Proposed closing condition." if item.closing_condition else None,
        item.decision,
    )


def _timing(item: Item, schedule: Schedule) -> list[Paragraph]:
    step, said = item.step, []
    if step.send_by:
        late = Run(" Already past", Look.ALERT) if schedule.is_late(item) else None
        said.append(paragraph(strong(f"Send by {wording.day(step.send_by)}"), late))
    period = step.period and f"Period in the clause: {step.period}."
    result = step.if_not_obtained and f"Otherwise: {step.if_not_obtained}"
    return said + _notes(step.calculation, period, result) or [note("No date to meet.")]


def _to(item: Item) -> list[Paragraph]:
    if (notice := item.notice) is None:
        return [note("No notices clause found.")]
    return _notes(
        notice.address or "No address found in the clause.",
        f"By {', '.join(notice.methods)}." if notice.methods else None,
        notice.copy_to and f"Copy to: {notice.copy_to}",
        *(item.row.cite(quote) for quote in quotes_of(notice.evidence[:1])),
    )


def _source(item: Item, schedule: Schedule) -> Paragraph:
    if not item.quotes:
        return paragraph(Run(item.row.first.name, Look.CITATION))
    quote = item.quotes[0]
    where, name = item.row.cite(quote), schedule.digest.row_at[quote.path].name
    return paragraph(Run(f"{where} ({name})" if where else name, Look.CITATION))


def _notes(*lines: str | None) -> list[Paragraph]:
    return [note(line) for line in lines if line]
