"""Reads what one document says of itself and of the papers that it belongs with."""

import datetime
import re
from dataclasses import replace

from veridict.analysis.agents.case import Case
from veridict.analysis.facts.dates import Calendar
from veridict.analysis.facts.signatures import signature_block
from veridict.analysis.findings import Contract
from veridict.analysis.particulars.instruments import omissions
from veridict.analysis.particulars.instruments.companies import names_around, renamings
from veridict.analysis.particulars.instruments.heading import own_name, own_references
from veridict.analysis.particulars.instruments.phrases import Phrase, Stretch
from veridict.analysis.particulars.instruments.records import Instrument, Kind, Mention
from veridict.analysis.particulars.instruments.signing import read_signing
from veridict.analysis.particulars.instruments.sketches import digest_of, sketch_of
from veridict.analysis.particulars.instruments.ties import (
    history_of,
    may_hang_on_another,
    settled_name,
    subject_of,
)
from veridict.analysis.particulars.passages import passage
from veridict.clauses.model import Part
from veridict.documents.model import PageSource, Span

_OPENING, _RECITALS, _SIGNING = 3000, 7000, 900
_DATE_ROW = re.compile(
    r"(?im)^(?:(?:order|amendment|variation|change) date|date of (?:change|notice|this \w+)):\s*"
)
_ONLINE = re.compile(r"https?://|www\.|\bwebsite\b|\bonline at\b", re.IGNORECASE)


def read_instrument(case: Case) -> Instrument:
    contract, text = case.contract, case.text
    signing, doubt = read_signing(contract)
    return replace(
        _identity(contract),
        renamings=tuple(renamings(text)),
        signing=signing,
        signing_doubt=passage(contract, doubt) if doubt else None,
        redactions=omissions.redactions(contract),
        absent_exhibits=tuple(omissions.absent_exhibits(contract)),
        online_terms=tuple(omissions.online_terms(contract)),
        scanned=any(page.source is PageSource.OCR for page in contract.document.pages),
        sketch=sketch_of(text),
        digest=digest_of(text),
    )


def _identity(contract: Contract) -> Instrument:
    text, own_date = contract.document.text, contract.facts.agreement_date
    stretch = Stretch(text, _OPENING, own_date)
    name, subject = own_name(contract, stretch), None
    if name.kind is not Kind.AGREEMENT:
        stretch = Stretch(text, _end_of_recitals(contract), own_date)
    if name.kind is not Kind.AGREEMENT or may_hang_on_another(stretch):
        subject = subject_of(name, stretch)
        name = settled_name(name, stretch, subject, len(text))
    if name.kind is Kind.AGREEMENT:
        return Instrument(name, _own_dates(contract, stretch, []), own_references(text))
    history = list(history_of(name, stretch))
    return Instrument(
        name,
        _own_dates(contract, stretch, [subject, *history] if subject else history),
        own_references(text),
        _mention(contract, stretch, subject) if subject else None,
        tuple(_mention(contract, stretch, phrase) for phrase in history),
        names_around(text),
    )


def _end_of_recitals(contract: Contract) -> int:
    """Well past a contents page, but short of any paper that is bound in after the signatures."""
    text = contract.document.text
    contents = (c.span.end for c in contract.outline.clauses if c.part is Part.CONTENTS)
    end = max((end for end in contents if end < 3 * _RECITALS), default=0) + _RECITALS
    signatures = signature_block(text[:end])
    return min(
        len(text), signatures.start if signatures and signatures.start > _OPENING // 3 else end
    )


def _own_dates(
    contract: Contract, stretch: Stretch, others: list[Phrase]
) -> tuple[datetime.date, ...]:
    """A date that is given for another instrument is not among them."""
    facts, text = contract.facts, contract.document.text
    taken = {phrase.date.span for phrase in others if phrase.date}
    stated = [date for date in (facts.agreement_date, facts.effective_date) if date]
    row = _DATE_ROW.search(stretch.text) if others else None
    in_row = (
        [d.value for d in stretch.dates if d.span.start == row.end() and d.value] if row else []
    )
    dates = in_row + [date.value for date in stated if date.span not in taken]
    block = signature_block(text)
    signed = (
        Calendar(text).dates(block.start, min(block.end, block.start + _SIGNING)) if block else []
    )
    spare = stretch.dates[:3] if stated and not dates else []
    dates += [d.value for d in (*spare, *signed) if d.value and d.span not in taken]
    return tuple(dict.fromkeys(dates))


def _mention(contract: Contract, stretch: Stretch, phrase: Phrase) -> Mention:
    date = phrase.date.value if phrase.date else None
    return Mention(
        phrase.name,
        passage(contract, _trimmed(contract.document.text, phrase.sentence)),
        date,
        date.year if date else phrase.year,
        phrase.reference,
        online=not date and _ONLINE.search(stretch.tail(phrase)) is not None,
    )


def _trimmed(text: str, span: Span) -> Span:
    """With its full stop, and without a word that the limit on its length cut in two."""
    start = span.start
    if start and text[start - 1].isalnum():
        start = text.find(" ", start, span.end) + 1 or start
    return Span(start, span.end + (text[span.end : span.end + 1] == "."))
