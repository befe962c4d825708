"""The term that was broken, and the contract's own terms for curing a breach."""

import re
from collections.abc import Iterator, Sequence

from veridict.analysis.terms.quantities.periods import periods
from veridict.answers.search.words import terms
from veridict.clauses.model import Part
from veridict.clauses.sentences import sentences
from veridict.documents.model import Span
from veridict.drafting.bundle import Source
from veridict.drafting.records.room import Default
from veridict.drafting.room.choosing import is_among
from veridict.results.cells import Evidence
from veridict.results.documents import Party
from veridict.results.families import Change, Family

_SECTION = re.compile(
    r"(?i)(?:\b(?:sections?|clauses?|paragraphs?|articles?)|§§?)\s*"
    r"((?:\d[\d.]{0,9}(?:\(\w{1,4}\)){0,3}(?:,? and |, | & )?){1,8})"
)
_NUMBER = re.compile(r"\d+(?:\.\d+)*(?:\(\w+\))*")
_UNPAID = re.compile(
    r"(?i)\b(?:unpaid|overdue|past due|arrears|non-?payment|owes|outstanding invoices?"
    r"|(?:not|never|fail\w* to|stopped|missed|late)\W+(?:\w+ ){0,2}(?:pa(?:y|id)\w*|rent))\b"
)
_PAYS = re.compile(r"(?i)\b(?:pay\w*|rent|due)\b")
_REPRICES = re.compile(
    r"(?i)\b(?:fees?|prices?|rent|charges?|rates?)\b[^.;]{0,80}?"
    r"\b(?:increased|reduced|decreased|changed)\b[^;]{0,60}?[$£€]"
)
_DUTY = re.compile(r"(?i)\b(?:shall|will|must|agrees|warrants|may not|is responsible)\b")
_FOR_BREACH = re.compile(r"(?i)\b(?:breach\w*|default\w*|fail\w*)\b")
_CURES = re.compile(r"(?i)\b(?:(?:un)?cure\w*|(?:un)?remed\w+|correct\w*|fails? to pay)\b")
_HOLDER = re.compile(r"\b([A-Z]\w+) (?:may|shall have the right to|is entitled to)\b")
_OF_ANY_REQUEST = "notice breach default cure client agreement contract days prepare write draft"
_LEAST_SHARED = 2


def default_of(
    family: Family, sources: Sequence[Source], sender: Party, other: Party | None, request: str
) -> Default:
    """`sources` are the family's binding papers, the agreement first."""
    in_force = [quote for source in sources for quote in _sentences(source, family)]
    is_for_payment = bool(_UNPAID.search(request))
    remedy = _remedy(family, is_for_payment=is_for_payment)
    lengths = _cure_periods(remedy.quote, is_for_payment=is_for_payment) if remedy else []
    numbers = [n for found in _SECTION.findall(request) for n in _NUMBER.findall(found)]
    sections = {number: _section(number, in_force, sources[0].path) for number in numbers}
    named = [q for found in sections.values() for q in found if not _overlap(q, remedy)]
    candidates = [q for q in in_force if not _overlap(q, remedy) and not _binds(q, sender, family)]
    duties = named or (
        _payment(family, candidates, other)
        if is_for_payment
        else _likest(request, candidates, family)
    )
    holder = _HOLDER.search(remedy.quote) if remedy else None
    changes = _changes(duties, in_force, sources[0].path)
    if any(_PAYS.search(quote.quote) and re.search("[$£€]", quote.quote) for quote in duties):
        # An amendment can change a price without citing its section.
        changes += (q for q in in_force if q.path != sources[0].path and _REPRICES.search(q.quote))
    return Default(
        duties=tuple(dict.fromkeys((*duties, *changes))),
        is_named=bool(named),
        unknown_sections=tuple(number for number, found in sections.items() if not found),
        is_for_payment=is_for_payment,
        remedy=remedy,
        cure=lengths[0] if lengths else None,
        has_other_periods=len(set(lengths)) > 1,
        is_ours=not (holder and other and is_among([holder[1]], other)),
    )


def _sentences(source: Source, family: Family) -> Iterator[Evidence]:
    """Without those that a later paper replaced or deleted."""
    gone = [
        quote
        for versions in family.history.values()
        for n, version in enumerate(versions)
        if any(later.change in (Change.REPLACED, Change.DELETED) for later in versions[n + 1 :])
        for quote in version.evidence[:1]
    ]
    for clause in source.outline.clauses:
        if clause.part in (Part.BODY, Part.EXHIBIT):
            for span in sentences(source.document.text, Span(clause.body_start, clause.span.end)):
                quote = source.cite(span)
                if not any(_overlap(quote, old) for old in gone):
                    yield quote


def _remedy(family: Family, *, is_for_payment: bool) -> Evidence | None:
    cell = family.provisions.get("termination_for_cause")
    quotes = [quote for quote in (cell.evidence if cell else ()) if _FOR_BREACH.search(quote.quote)]
    return max(
        quotes,
        key=lambda q: (bool(_CURES.search(q.quote)), bool(_PAYS.search(q.quote)) == is_for_payment),
        default=None,
    )


def _cure_periods(clause: str, *, is_for_payment: bool) -> list[str]:
    """First the one for this kind of breach, and of those the longest, which is the safer."""
    found, start = [], 0
    for period in periods(clause):
        if period.written:
            fits = bool(_PAYS.search(clause, start, period.start)) == is_for_payment
            found.append((fits, period.days or 0, period.written))
        start = period.end
    return [written for *_, written in sorted(found, reverse=True)]


def _section(number: str, in_force: Sequence[Evidence], base: str) -> list[Evidence]:
    """Its own words, or else those of the amendment that replaced them."""
    within = re.compile(rf"{re.escape(number)}(?:$|[.(])")
    own = [q for q in in_force if q.path == base and within.match(q.section or "")]
    return own or _citing({number}, in_force, base)


def _changes(duties: Sequence[Evidence], in_force: Sequence[Evidence], base: str) -> list[Evidence]:
    return _citing({q.section for q in duties if q.path == base and q.section}, in_force, base)


def _citing(numbers: set[str], in_force: Sequence[Evidence], base: str) -> list[Evidence]:
    """The whole of each later clause that names one of the agreement's sections."""
    later = [quote for quote in in_force if quote.path != base]
    places = {
        (quote.path, quote.section or quote.start)
        for quote in later
        if any(numbers.intersection(_NUMBER.findall(n)) for n in _SECTION.findall(quote.quote))
    }
    return [quote for quote in later if (quote.path, quote.section or quote.start) in places]


def _payment(family: Family, candidates: Sequence[Evidence], other: Party | None) -> list[Evidence]:
    cell = family.provisions.get("payment_terms")
    paying = [
        quote
        for quote in candidates
        if _PAYS.search(quote.quote)
        and any(_overlap(quote, e) for e in (cell.evidence if cell else ()))
    ]
    first = next(
        (q for q in paying if other and _binds(q, other, family)), next(iter(paying), None)
    )
    return [q for q in paying if first and (q.path, q.section) == (first.path, first.section)]


def _likest(request: str, candidates: Sequence[Evidence], family: Family) -> list[Evidence]:
    names = " ".join(f"{party.name} {party.role or ''}" for party in family.parties)
    wanted = set(terms(request)) - set(terms(f"{names} {family.title} {_OF_ANY_REQUEST}"))
    duties = [quote for quote in candidates if _DUTY.search(quote.quote)]
    shared = [len(wanted.intersection(terms(quote.quote))) for quote in duties]
    best = max(shared, default=0)
    return (
        [duties[shared.index(best)]]
        if best >= _LEAST_SHARED or (best and shared.count(best) == 1)
        else []
    )


def _binds(quote: Evidence, party: Party, family: Family) -> bool:
    """Whether that party alone is told to do something."""
    bound = {
        each.name
        for each in family.parties
        if re.search(
            rf"\b{re.escape(each.role or each.name)} (?:shall|will|must|agrees)", quote.quote
        )
    }
    return bound == {party.name}


def _overlap(one: Evidence, other: Evidence | None) -> bool:
    return bool(
        other and one.path == other.path and one.start < other.end and other.start < one.end
    )
