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
from veridict.analysis.particulars.instruments.records import Instrument, Kind, Mention, Name
from veridict.analysis.particulars.instruments.signing import read_signing
from veridict.analysis.particulars.instruments.sketches import digest_of, sketch_of
from veridict.analysis.particulars.instruments.ties import history_of, settled_name, subject_of
from veridict.analysis.particulars.passages import passage
from veridict.clauses.model import Part
from veridict.documents.model import PageSource, Span

_OPENING, _RECITALS = 3000, 7000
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
    text = contract.document.text
    stretch = Stretch(text, Span(0, min(len(text), _OPENING)))
    name = own_name(contract, stretch)
    if name.kind is not Kind.AGREEMENT:
        stretch = Stretch(text, Span(0, min(len(text), _body_start(contract) + _RECITALS)))
    stretch.phrases = [_without_own_date(contract, stretch, p) for p in stretch.phrases]
    subject = subject_of(name, stretch)
    name = settled_name(name, stretch, subject, len(text))
    if name.kind is Kind.AGREEMENT:
        date, *others = _own_dates(contract, []) or [None]
        return Instrument(name, date, tuple(filter(None, others)), own_references(text))
    history = list(history_of(name, stretch))
    named = [subject, *history] if subject else history
    date, *others = _own_dates(contract, named, stretch) or [None]
    return Instrument(
        name,
        date,
        tuple(filter(None, others)),
        own_references(text),
        _mention(contract, stretch, subject) if subject else None,
        tuple(_mention(contract, stretch, phrase) for phrase in history),
        names_around(text),
    )


def _body_start(contract: Contract) -> int:
    """Past a contents page, if there is one."""
    contents = (c.span.end for c in contract.outline.clauses if c.part is Part.CONTENTS)
    return max((end for end in contents if end < 3 * _RECITALS), default=0)


def _without_own_date(contract: Contract, stretch: Stretch, phrase: Phrase) -> Phrase:
    """In "This Amendment to the Lease, dated 1 May, is made by", the date is the amendment's."""
    own = contract.facts.agreement_date
    if not (own and phrase.date and phrase.date.value == own.value):
        return phrase
    of_a_title = re.search(r"(?i)\b(?:to|of)\s(?:the\s)?$|^\W*$", stretch.lead(phrase))
    refers = re.search(
        r"(?i)refer|part(?:y|ies) to|subject to|pursuant to|further to|part of|\b(?:is|are)\b",
        stretch.lead(phrase),
    )
    return replace(phrase, date=None) if of_a_title and not refers else phrase


def _own_dates(
    contract: Contract, others: list[Phrase], stretch: Stretch | None = None
) -> list[datetime.date]:
    """The best first. A date that is given for another instrument is not among them."""
    facts, text = contract.facts, contract.document.text
    taken = {phrase.date.span for phrase in others if phrase.date}
    stated = [date for date in (facts.agreement_date, facts.effective_date) if date]
    dates = [date.value for date in stated if date.span not in taken]
    block = signature_block(text)
    signed = Calendar(text).dates(block.start, block.end) if block else []
    spare = stretch.dates if stretch and stated and not dates else []
    dates += [d.value for d in (*signed, *spare[:3]) if d.value and d.span not in taken]
    return list(dict.fromkeys(dates))


def _mention(contract: Contract, stretch: Stretch, phrase: Phrase) -> Mention:
    date = phrase.date.value if phrase.date else None
    name: Name = phrase.name
    return Mention(
        name,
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
