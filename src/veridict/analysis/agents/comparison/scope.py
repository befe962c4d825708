"""Which parts of a contract an entry of the library applies to."""

from collections.abc import Iterable

from veridict.analysis.agents.case import Case
from veridict.analysis.agents.comparison import phrases
from veridict.analysis.agents.comparison.library import Entry, Library
from veridict.analysis.agents.comparison.values import is_sure
from veridict.analysis.terms.regions import LONGEST, Regions
from veridict.clauses.model import Clause, Part
from veridict.documents.model import Span

LONGEST_HEADING = 80


def entries_for(case: Case, clause: Clause, library: Library) -> tuple[Entry, ...]:
    return tuple(
        entry
        for entry in library.entries.values()
        if any(clause.span.overlaps(region) for region in regions_of(case, entry))
    )


def regions_of(case: Case, entry: Entry) -> list[Span]:
    """The clauses quoted for the provision, best first, then those under the entry's headings."""
    known = case.once(_regions_known)
    key = (entry.provision, entry.headings, entry.not_for)
    if key not in known:
        known[key] = _regions(case, entry)
    return known[key]


def _regions_known(_: Case) -> dict[object, list[Span]]:
    return {}


def _regions(case: Case, entry: Entry) -> list[Span]:
    finding = case.findings.get(entry.provision)
    unsuited = case.contract.facts.contract_type in entry.not_for
    if unsuited or not case.outline.clauses or (finding and not is_sure(finding)):
        return []
    quoted = (_around(case, span) for span in (finding.evidence if finding else ()))
    headed = (
        clause.extent
        for title, clause in (case.once(_headings) if entry.headings else ())
        if phrases.occurs(entry.headings, title)
    )
    return _outermost([*quoted, *headed])


def _around(case: Case, span: Span) -> Span:
    """Bounded, since a document with no structure is one clause."""
    clause = Regions(case.contract).clause_around(span)
    return Span(max(clause.start, span.start - LONGEST), min(clause.end, span.end + LONGEST))


def _headings(case: Case) -> list[tuple[str, Clause]]:
    return [
        (phrases.folded(clause.title), clause)
        for clause in case.outline.clauses
        if clause.title
        and len(clause.title) <= LONGEST_HEADING
        and (clause.part is Part.BODY or (clause.part is Part.EXHIBIT and clause.parent))
    ]


def _outermost(spans: Iterable[Span]) -> list[Span]:
    """Without those that lie within the one before."""
    kept: list[Span] = []
    for span in dict.fromkeys(spans):
        if not (kept and kept[-1].contains(span)):
            kept.append(span)
    return kept
