"""Whether all that a contract says on a provision lies in clauses that have been read."""

from veridict.analysis.agents.case import Case
from veridict.analysis.findings import Doubt, Finding, State
from veridict.analysis.particulars.ownership.records import Accounted, Unquoted
from veridict.analysis.particulars.ownership.sweep import BAR, CONTROL, mentions, read_with
from veridict.analysis.particulars.passages import passage
from veridict.analysis.terms import read_terms
from veridict.documents.model import Span

LIKELY = 0.1
"""From this probability the jury has seen something, which the sweep must have seen too."""
_MOST_MENTIONS = 200
_MOST_CLAUSES = 5


def account_for(case: Case, lowered: str, provision: str) -> Accounted | None:
    own = case.findings.get(provision)
    if own is None or Doubt.UNREAD_TEXT in own.doubts:
        return None
    clauses = _mentioning(case, lowered, own)
    if clauses is None or len(clauses) > _MOST_CLAUSES:
        return None
    seen = any(best.overlaps(s) for best in own.evidence[:1] for spans in clauses for s in spans)
    if own.probability >= LIKELY and not seen:
        return None
    # One at a time, or a clause that reads as harmless would hide one that cannot be read.
    readings = tuple(reading_of(case, provision, spans) for spans in clauses)
    return None if any(map(_may_hide_more, readings)) else Accounted(provision, readings)


def reading_of(case: Case, provision: str, spans: list[Span]) -> Unquoted:
    cited = tuple(passage(case.contract, span) for span in spans)
    return Unquoted(provision, cited, read_terms(provision, case.contract, spans))


def _mentioning(case: Case, lowered: str, own: Finding) -> list[list[Span]] | None:
    """The sentences with a cue, by clause. None if one is far from all that the jury quoted."""
    known = [*read_with(case, [*own.evidence, *_beside(case, own)]), *own.terms.sources]
    clauses: dict[int, dict[Span, None]] = {}
    for count, cue in enumerate(mentions(case, lowered, own.provision)):
        if count > _MOST_MENTIONS or not any(map(cue.overlaps, known)):
            return None
        clause = case.outline.clause_at(cue.start)
        sentences = case.sentences(clause)
        # A cue in a heading stands for the whole of its clause.
        cued = [s for s in sentences if s.overlaps(cue)] or sentences
        clauses.setdefault(clause.index, {}).update(dict.fromkeys(cued))
    return [sorted(spans) for spans in clauses.values() if spans]


def _beside(case: Case, own: Finding) -> tuple[Span, ...]:
    """The clause on assignment may name a merger, if only to except it."""
    bar = case.findings.get(BAR)
    return bar.evidence if own.provision == CONTROL and bar and bar.state is State.FOUND else ()


def _may_hide_more(reading: Unquoted) -> bool:
    """A harmless exception for successors says nothing of the sentence next to it."""
    assigning = {"assign" in each.quote.lower() for each in reading.passages}
    return reading.terms.values.get("effect") == "none" and len(assigning) > 1
