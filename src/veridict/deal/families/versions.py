"""Finds the drafts and second copies of a document."""

from collections.abc import Hashable, Sequence

from veridict.analysis.particulars.instruments.records import Instrument, Signing
from veridict.analysis.particulars.instruments.sketches import overlap
from veridict.analysis.particulars.instruments.titles import title_words
from veridict.deal.families.entities import Entities
from veridict.deal.families.index import Index
from veridict.deal.room import Paper
from veridict.documents.model import FlagKind

_BEST_FIRST = (
    *(Signing.SIGNED, Signing.PARTLY_SIGNED, Signing.UNKNOWN),
    *(Signing.UNSIGNED, Signing.DRAFT, Signing.BLANK_FORM),
)
_DRAFTED, _COPIED = 0.35, 0.6
"""The overlap that is left after negotiation, and after a poor scan."""
_NEGOTIATION_DAYS = 120


def preferred_versions(papers: Sequence[Paper], entities: Entities) -> dict[str, Paper]:
    """By the id of each lesser version, the one that stands for it."""
    kept: Index[int] = Index()
    ranked, preferred = sorted(papers, key=_rank), {}
    for place, paper in enumerate(ranked):
        keys = _keys(paper, entities)
        twins = [ranked[other] for other in kept.find(keys) if _is_version(paper, ranked[other])]
        if twins:
            preferred[paper.id] = max(twins, key=lambda twin: _closeness(paper, twin))
        else:
            kept.add(place, keys)
    return preferred


def _rank(paper: Paper) -> tuple[int, bool, int, str]:
    """Between equals, a scan or a PDF is likelier to bear signatures than a Word file."""
    instrument = paper.particulars.instrument
    flawed = _has(paper, FlagKind.UNREAD_PAGES) or _has(paper, FlagKind.MARKUP)
    picture = instrument.scanned == (instrument.signing is Signing.UNKNOWN)
    form = 2 * picture + (paper.file.format == "pdf")
    return _BEST_FIRST.index(instrument.signing), flawed, -form, paper.id


def _has(paper: Paper, kind: FlagKind) -> bool:
    return any(flag.kind is kind for flag in paper.file.flags)


def _keys(paper: Paper, entities: Entities) -> list[Hashable]:
    instrument, parties = paper.particulars.instrument, entities.parties(paper)
    identity = (parties, instrument.kind, instrument.name.number)
    if parties <= entities.common and len(parties) < 2:
        return [(identity, instrument.digest)]
    return [identity, (identity, instrument.date)]


def _is_version(paper: Paper, better: Paper) -> bool:
    one, other = paper.particulars.instrument, better.particulars.instrument
    alike = overlap(one.sketch, other.sketch)
    if alike < _DRAFTED or _named_apart(one, other):
        return False
    days = abs((one.date - other.date).days) if one.date and other.date else None
    if one.signing is Signing.DRAFT or _has(paper, FlagKind.MARKUP):
        return days is None or days <= _NEGOTIATION_DAYS
    if days or alike < _COPIED:
        return False
    less_signed = one.signing is not other.signing and one.signing is not Signing.SIGNED
    copied = one.scanned or other.scanned or paper.file.format != better.file.format
    return less_signed or copied or one.digest == other.digest


def _named_apart(one: Instrument, other: Instrument) -> bool:
    words, other_words = title_words(one.name.title), title_words(other.name.title)
    if words and other_words and not words & other_words:
        return True
    if one.references and other.references and not {*one.references} & {*other.references}:
        return not (one.scanned or other.scanned)
    dates = {each.subject.date for each in (one, other) if each.subject and each.subject.date}
    return len(dates) > 1


def _closeness(paper: Paper, twin: Paper) -> tuple[bool, float]:
    one, other = paper.particulars.instrument, twin.particulars.instrument
    return one.date == other.date, overlap(one.sketch, other.sketch)
