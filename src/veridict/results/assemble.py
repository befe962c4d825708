"""Stored analyses to a `Review`. The error that the user accepts is applied here and only here."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from veridict.analysis.findings import Facts, Finding, State, Terms, TermValue
from veridict.clauses.model import Outline
from veridict.documents.model import Document, Flag, Span
from veridict.results.cells import Cell, Evidence, Rival, Vote
from veridict.results.compacting import compact
from veridict.results.documents import Party, ReviewedFile, Status
from veridict.results.review import ErrorChoice, Review
from veridict.voting.tally import Tally

_COPY_MARK = re.compile(
    r"""
    (?<![a-z]) (?: copy | copies | copie | copia | kopie | duplicates? ) (?![a-z])
    | \( \d{1,2} \)     # what a browser adds to a second download
    """,
    re.IGNORECASE | re.VERBOSE,
)
READ = frozenset({Status.REVIEWED, Status.NOT_CONTRACT})
"""The statuses of a file whose content is known."""


@dataclass(frozen=True, slots=True)
class RoomFile:
    """A path in the room. It has a document or, as a zip or a missing file does, a status."""

    path: str
    document_id: str | None = None
    status: Status | None = None
    reason: str | None = None


@dataclass(frozen=True, slots=True)
class Outcome:
    """What came of a document, apart from its findings."""

    status: Status
    reason: str | None = None
    format: str | None = None
    page_count: int | None = None
    flags: tuple[Flag, ...] = ()
    facts: Facts | None = None
    """Only for a document that was reviewed."""


class Analyses(Protocol):
    def outcome(self, document_id: str) -> Outcome: ...

    def document(self, document_id: str) -> Document: ...

    def outline(self, document_id: str) -> Outline: ...

    def findings(self, document_id: str) -> Sequence[Finding]: ...


def originals(files: Iterable[RoomFile]) -> dict[str, str]:
    """For each document, the one path under which it is reviewed and cited."""
    paths = defaultdict(list)
    for file in files:
        if file.document_id:
            paths[file.document_id].append(file.path)
    return {
        document_id: min(names, key=_likeness_to_a_copy) for document_id, names in paths.items()
    }


def _likeness_to_a_copy(path: str) -> tuple[int, int, int, str]:
    return len(_COPY_MARK.findall(path)), path.count("/"), len(path), path


@dataclass(frozen=True, slots=True)
class Tabulated:
    """One contract's row, which nothing else in the room bears on."""

    file: ReviewedFile
    to_review: dict[float, int]
    """How many of its cells are left open by each error that the user might accept."""

    def at(self, path: str) -> ReviewedFile:
        """The row under the name that the contract has in the room."""
        if path == self.file.path:
            return self.file

        def moved(quotes: Iterable[Evidence]) -> tuple[Evidence, ...]:
            return tuple(quote.model_copy(update={"path": path}) for quote in quotes)

        def cited(cell: Cell) -> Cell:
            quotes = {"evidence": moved(cell.evidence), "term_sources": moved(cell.term_sources)}
            return cell.model_copy(update=quotes) if any(quotes.values()) else cell

        facts = {name: moved(quotes) for name, quotes in self.file.fact_evidence.items()}
        cells = {key: cited(cell) for key, cell in self.file.provisions.items()}
        compact(cells)
        update = {"path": path, "fact_evidence": facts, "provisions": cells}
        return self.file.model_copy(update=update)


def assemble(
    files: Sequence[RoomFile],
    analyses: Analyses,
    max_error: float,
    ready: Mapping[str, Tabulated] | None = None,
) -> Review:
    """Holds one document's text at a time, and opens none whose row is `ready`."""
    cited_as = originals(files)
    queue_sizes = Counter(dict.fromkeys(_error_choices(max_error), 0))
    rows = []
    for file in files:
        if (id := file.document_id) is None:
            status = file.status or Status.UNREADABLE
            rows.append(ReviewedFile(path=file.path, status=status, reason=file.reason))
            continue
        contract = ready.get(id) if ready and file.path == cited_as[id] else None
        if contract is None:
            outcome = analyses.outcome(id)
            row = file_row(file, outcome, cited_as[id])
            if row.status is not Status.REVIEWED or not outcome.facts:
                rows.append(row)
                continue
            source = Source(file.path, analyses.document(id), analyses.outline(id))
            contract = tabulate(id, outcome, source, analyses.findings(id), max_error)
        queue_sizes.update(contract.to_review)
        rows.append(contract.at(file.path))
    choices = (ErrorChoice(max_error=e, cells_to_review=n) for e, n in queue_sizes.items())
    return Review(max_error=max_error, error_choices=tuple(choices), documents=tuple(rows))


def tabulate(
    document_id: str,
    outcome: Outcome,
    source: "Source",
    findings: Sequence[Finding],
    max_error: float,
) -> Tabulated:
    from veridict.panel.settling import settle

    row = file_row(RoomFile(source.path, document_id), outcome, source.path)
    row = _with_facts(row, outcome.facts, source) if outcome.facts else row
    cells = {finding.provision: _cell(finding, source, max_error) for finding in findings}
    to_review = {
        choice: sum(not settle(finding, choice).settled for finding in findings)
        for choice in _error_choices(max_error)
    }
    return Tabulated(row.model_copy(update={"provisions": cells}), to_review)


def _error_choices(max_error: float) -> list[float]:
    from veridict.analysis.jury.settling import ERROR_CHOICES

    return sorted({*ERROR_CHOICES, max_error})


def review_json(review: Review) -> bytes:
    return review.model_dump_json(indent=2).encode() + b"\n"


@dataclass(frozen=True, slots=True)
class Source:
    """A document to quote from."""

    path: str
    document: Document
    outline: Outline

    def cite(self, spans: Iterable[Span]) -> tuple[Evidence, ...]:
        return tuple(
            Evidence(
                path=self.path,
                quote=self.document.cut(span),
                page=self.document.page_at(span.start),
                section=self.outline.section_at(span.start) if self.outline.clauses else None,
                start=span.start,
                end=span.end,
            )
            for span in spans
        )


def file_row(file: RoomFile, outcome: Outcome, original: str) -> ReviewedFile:
    # Two copies of a locked file are both unreadable: "duplicate" would suggest it was covered.
    duplicate = file.path != original and outcome.status in READ
    return ReviewedFile(
        path=file.path,
        status=Status.DUPLICATE if duplicate else outcome.status,
        reason=f"An exact copy of {original}." if duplicate else outcome.reason,
        document_id=file.document_id,
        duplicate_of=original if duplicate else None,
        format=outcome.format,
        page_count=outcome.page_count,
        flags=() if duplicate else outcome.flags,
    )


def _with_facts(row: ReviewedFile, facts: Facts, source: Source) -> ReviewedFile:
    dates = {"agreement_date": facts.agreement_date, "effective_date": facts.effective_date}
    spans = {"parties": [party.span for party in facts.parties if party.span]}
    spans |= {name: [stated.span] for name, stated in dates.items() if stated}
    return row.model_copy(
        update={
            "title": facts.title,
            "contract_type": facts.contract_type,
            "parties": tuple(Party(name=party.name, role=party.role) for party in facts.parties),
            **{name: stated.value for name, stated in dates.items() if stated},
            "fact_evidence": {name: source.cite(found) for name, found in spans.items() if found},
            "open_facts": tuple(name for name, date in dates.items() if date and date.ambiguous),
        }
    )


def _cell(finding: Finding, source: Source, max_error: float) -> Cell:
    from veridict.panel.settling import settle

    settlement = settle(finding, max_error)
    # The nearest candidates help whoever checks an open cell. Under a settled "not found" they
    # would read as a finding.
    ruled_out = settlement.settled and finding.state is State.NOT_FOUND
    terms = Terms() if ruled_out else finding.terms
    return Cell(
        state=finding.state,
        settled=settlement.settled,
        probability=finding.probability,
        evidence=() if ruled_out else source.cite(finding.evidence),
        terms=terms.values,
        open_terms=terms.open,
        term_sources=source.cite(terms.sources),
        votes=tuple(
            Vote(juror=ballot.juror, value=ballot.value, weight=ballot.weight)
            for ballot in settlement.ballots
        ),
        lead=round(settlement.lead, 6),
        lead_needed=settlement.needed,
        unmeasured=settlement.doubts,
        rivals=_rivals(finding.verdict.tally, str) if finding.verdict else (),
        term_rivals={name: _rivals(tally, _term) for name, tally in terms.tallies.items()},
        agreed_terms=terms.agreed,
    )


def _term(vote: str) -> TermValue:
    """A vote on a term is its value in JSON, or else the word "unclear"."""
    try:
        value: TermValue = json.loads(vote)
    except ValueError:
        return vote
    return value


def _rivals(tally: Tally[str], read: Callable[[str], TermValue]) -> tuple[Rival, ...]:
    votes = Counter(ballot.value for ballot in tally.ballots)
    return tuple(Rival(value=read(value), votes=votes[value]) for value, _ in tally.standings())
