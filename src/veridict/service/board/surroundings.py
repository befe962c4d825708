"""What the documents hold around a cell, beyond what the board keeps of it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from veridict.analysis.particulars.instruments.records import Kind
from veridict.answers.columns.values import source_of
from veridict.answers.search.terms_defined import Defined
from veridict.reports.contract.terms_used import TermsUsed
from veridict.results.assemble import Source
from veridict.results.cells import Evidence
from veridict.service.access.permits import Permit
from veridict.service.board.details import Detail
from veridict.store.errors import Damaged

MOST_DOCUMENTS = 12
"""Of one family, opened for one cell."""
_MOST_PASSAGES = 3
_DEFINING = (Kind.AGREEMENT, Kind.RESTATEMENT, Kind.AMENDMENT, Kind.SIDE_LETTER)


@dataclass(frozen=True, slots=True)
class Meaning:
    term: str
    evidence: tuple[Evidence, ...]
    """Each document's definition, the latest first."""


def meanings(permit: Permit, detail: Detail, quotes: Sequence[Evidence]) -> list[Meaning]:
    """Of the terms that the quotes use. An amendment takes its terms from the agreement."""
    if not (quotes and detail.family):
        return []
    quoted = {quote.path for quote in quotes}
    members = detail.family.members
    paths = [m.path for m in members if m.path in quoted or (m.binding and m.kind in _DEFINING)]
    found: dict[str, dict[str, Evidence]] = {}
    definitions = []
    for path, document_id in reversed(_bounded(paths, detail)):
        with suppress(Damaged):  # It is being removed, or read again.
            contract = permit.matter.contract(document_id)
            names = {n for party in contract.facts.parties for n in (party.role, *party.aliases)}
            source = Source(path, contract.document, contract.outline)
            for each in Defined(source_of(contract)).definitions:
                if each.term not in names and each.term not in ("Agreement", "Party", "Parties"):
                    definitions.append(each)
                    found.setdefault(each.term, {}).setdefault(path, source.cite([each.span])[0])
    used = TermsUsed(definitions).within("\n".join(" ".join(q.quote.split()) for q in quotes))
    apart = (Meaning(term, tuple(_beyond(quotes, found[term].values()))) for term in used)
    return [meaning for meaning in apart if meaning.evidence]


def nearest(permit: Permit, detail: Detail, paths: Sequence[str], key: str) -> list[Evidence]:
    """The passages that came nearest to stating a provision, from the likeliest document."""
    matter = permit.matter
    with suppress(Damaged):
        weighed = [
            (finding, path, document_id)
            for path, document_id in _bounded(paths, detail)
            for finding in matter.findings(document_id)
            if finding.provision == key and finding.evidence
        ]
        if weighed:
            finding, path, document_id = max(weighed, key=lambda each: each[0].probability)
            source = Source(path, matter.document(document_id), matter.outline(document_id))
            return list(source.cite(finding.evidence[:_MOST_PASSAGES]))
    return []


def _bounded(paths: Sequence[str], detail: Detail) -> list[tuple[str, str]]:
    """The first and the latest, with their ids."""
    kept = [*paths[:1], *paths[1:][1 - MOST_DOCUMENTS :]]
    return [(path, document_id) for path in kept if (document_id := detail.id_of(path))]


def _beyond(quotes: Sequence[Evidence], others: Iterable[Evidence]) -> Iterator[Evidence]:
    def is_within(other: Evidence, quote: Evidence) -> bool:
        return other.path == quote.path and quote.start <= other.start and other.end <= quote.end

    return (other for other in others if not any(is_within(other, quote) for quote in quotes))
