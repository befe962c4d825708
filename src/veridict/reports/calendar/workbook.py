"""The key dates workbook: the dates, each contract's term, and how notice is given."""

from datetime import date

from veridict.reports.calendar import diary
from veridict.reports.chart.book import Book
from veridict.reports.chart.looks import Look
from veridict.reports.chart.sheet import Column, Entry, Sheet
from veridict.reports.wording import NOT_STATED
from veridict.results.cells import Evidence
from veridict.results.dates import Event, KeyDate, Life
from veridict.results.families import Family
from veridict.results.review import Review

_DATE_COLUMNS = (
    Column("Date", 12),
    Column("Event", 14),
    Column("Contract", 20),
    Column("Counterparty", 20),
    Column("Falls", 14),
    Column("Settled", 10),
    Column("Who must act", 19),
    Column("If nobody acts", 17),
    Column("Window opens", 12),
    Column("Send by", 12),
    Column("Days counted", 10),
    Column("Deemed receipt", 10),
    Column("Calculation", 50),
    Column("Source", 32),
)
_TERM_COLUMNS = (
    Column("Contract", 22),
    Column("Counterparty", 22),
    Column("Status", 12),
    Column("Settled", 10),
    Column("Start", 12),
    Column("Initial term", 11),
    Column("Current expiry", 13),
    Column("Renews by itself", 11),
    Column("Calculation", 46),
    Column("Words relied on", 60),
    Column("Source", 32),
)
_NOTICE_COLUMNS = (
    Column("Contract", 24),
    Column("Counterparty", 24),
    Column("Notice to", 24),
    Column("Address", 40),
    Column("Copy to", 34),
    Column("Methods", 18),
    Column("Deemed receipt", 14),
    Column("Source", 36),
)
_BASIS = (
    (
        "Terms",
        "A term counts its first day: one year from 1 March ends on the last day of February.",
    ),
    ("Renewals", "A contract is taken to have renewed unless a notice in the room stops it."),
    ("Business days", "Saturdays and Sundays are skipped. Public holidays are not: check them."),
    (
        "Send by",
        "The last weekday to send a notice by the slowest method that the contract allows.",
    ),
    (
        "Settled",
        '"To check" marks a date or a status that rests on a doubt. The calculation names it.',
    ),
    (
        "Limits",
        "Only papers in the room count. Parties may go on trading under an expired contract.",
    ),
)
_NOT_APPLICABLE = Entry("n/a", Look.QUIET)
_NOT_STATED = Entry(NOT_STATED, Look.QUIET)
_UNCOMPUTED = Entry("Cannot be computed", Look.UNSETTLED)
_DEADLINES = (Event.NOTICE_DEADLINE, Event.OPTION_DEADLINE)
_LOOKS = {
    diary.BEFORE_SIGNING: Look.ALERT,
    diary.BEFORE_CLOSING: Look.ALERT,
    diary.PAST: Look.QUIET,
}


def render_key_dates(review: Review) -> bytes:
    with Book("Key dates") as book:
        lists = {"Key dates": _write_dates, "Terms": _write_terms, "Notices": _write_notices}
        for name, write in {**lists, "Basis": _write_basis}.items():
            write(sheet := book.sheet(name), review)
            sheet.print_one_page_wide()
            if name in lists:
                sheet.add_filters()
    return book.data


def _write_dates(sheet: Sheet, review: Review) -> None:
    sheet.start(_DATE_COLUMNS, frozen_columns=2)
    for entry in diary.diary(review):
        key, timing = entry.key, entry.timing
        sheet.add(
            (
                _day(key.date, _UNCOMPUTED, Look.STRONG),
                Entry(diary.EVENTS[key.event]),
                *_identity(entry.family, review),
                Entry(timing, _LOOKS.get(timing, Look.PLAIN)) if timing else _NOT_APPLICABLE,
                _settled(key.settled),
                _text(entry.actors, _NOT_STATED if key.event in _DEADLINES else _NOT_APPLICABLE),
                _text(None if timing == diary.PAST else key.result_of_silence, _NOT_APPLICABLE),
                *_deadline(key),
                Entry(key.calculation),
                _sources(key.evidence),
            )
        )


def _deadline(key: KeyDate) -> tuple[Entry, ...]:
    if key.event not in _DEADLINES:
        return (_NOT_APPLICABLE,) * 4
    return (
        _day(key.window_opens, _NOT_STATED),
        _day(key.send_by, _NOT_APPLICABLE),
        Entry("Business" if key.business_days else "Calendar"),
        _text(diary.receipt(key), Entry("None found", Look.QUIET)),
    )


def _write_terms(sheet: Sheet, review: Review) -> None:
    sheet.start(_TERM_COLUMNS, frozen_columns=2)
    for family in review.families:
        term = family.term
        no_expiry = Entry("No fixed end") if term.status is Life.IN_FORCE else _UNCOMPUTED
        sheet.add(
            (
                *_identity(family, review),
                Entry(diary.LIVES[term.status], Look.STRONG),
                _settled(term.settled),
                _day(term.start, _NOT_STATED),
                _text(term.initial, _NOT_APPLICABLE),
                _day(term.expiry, no_expiry),
                Entry("Yes") if term.renews else Entry("Not found", Look.QUIET),
                _text(term.calculation, _NOT_APPLICABLE),
                _text("\n".join(f"“{e.quote}”" for e in term.evidence), _NOT_APPLICABLE),
                _sources(term.evidence) if term.evidence else Entry(family.documents[0]),
            )
        )


def _write_notices(sheet: Sheet, review: Review) -> None:
    sheet.start(_NOTICE_COLUMNS, frozen_columns=2)
    none_found = Entry("None found", Look.QUIET)
    for family in review.families:
        if not family.notices:
            no_clause = Entry("No notices clause found", Look.NOT_RULED_OUT)
            rest = (*(_NOT_APPLICABLE,) * 4, Entry(family.documents[0]))
            sheet.add((*_identity(family, review), no_clause, *rest))
        for terms in family.notices:
            sheet.add(
                (
                    *_identity(family, review),
                    Entry(terms.party or "Any party"),
                    _text(terms.address, Entry("None found in the clause", Look.QUIET)),
                    _text(terms.copy_to, none_found),
                    _text(", ".join(terms.methods).capitalize(), none_found),
                    _text(diary.receipt(terms), none_found),
                    _sources(terms.evidence),
                )
            )


def _write_basis(sheet: Sheet, review: Review) -> None:
    sheet.start((Column("Subject", 18), Column("Basis", 110)))
    profile = review.deal.profile if review.deal else None
    days = {"Reckoned as of": review.as_of}
    if profile:
        days |= {"Signing": profile.signing, "Closing": profile.closing}
    for subject, day in days.items():
        sheet.add((Entry(subject, Look.STRONG), _day(day, Entry("Not given", Look.QUIET))))
    for subject, basis in _BASIS:
        sheet.add((Entry(subject, Look.STRONG), Entry(basis)))


def _identity(family: Family, review: Review) -> tuple[Entry, Entry]:
    return Entry(family.title), _text(diary.counterparty(family, review), _NOT_STATED)


def _settled(settled: bool) -> Entry:
    return Entry("Yes") if settled else Entry("To check", Look.UNSETTLED)


def _sources(evidence: tuple[Evidence, ...]) -> Entry:
    return _text("\n".join(dict.fromkeys(map(diary.source, evidence))), _NOT_APPLICABLE)


def _day(day: date | None, otherwise: Entry, look: Look = Look.PLAIN) -> Entry:
    return Entry(day, look, number_format="d mmm yyyy") if day else otherwise


def _text(text: str | None, otherwise: Entry) -> Entry:
    return Entry(text) if text else otherwise
