"""The clause stream: each clause as a record that can be analysed on its own."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from datetime import date
from uuid import UUID, uuid5

from pydantic import BaseModel, ConfigDict, Field

from veridict.clauses.exhibits import EXHIBIT_ID, EXHIBIT_WORDS
from veridict.clauses.model import Clause, Outline, Part
from veridict.clauses.taxonomy import ClauseType
from veridict.clauses.types import classify
from veridict.documents.model import BlockKind, Document, Span

_CONTEXT_WORDS = 50
_CONTEXT_REACH = 1200
_TITLE_WORDS = 8
_BATCH_NAMESPACE = UUID("5f0b6c1e-8a53-4c57-9d0e-3b7a41c2e6d9")
_SCHEDULE = re.compile(
    rf"(?:{EXHIBIT_WORDS}|{EXHIBIT_WORDS.upper()})(?:e?s|S)? [“\"]?{EXHIBIT_ID}(?!\w)"
)
_DIVISION_WORD = re.compile(r"article|part|chapter|clause|paragraph", re.IGNORECASE)


class ContractMetadata(BaseModel):
    """What every clause needs to know of its contract."""

    model_config = ConfigDict(frozen=True)

    contract_id: str = Field(description="The SHA-256 of the file.")
    contract_type: str = "Other"
    parties: tuple[str, ...] = ()
    execution_date: date | None = None
    jurisdiction: str | None = Field(
        default=None, description="The governing law, if the contract says."
    )


class ClauseRecord(BaseModel):
    """A clause's own text, without its sub-clauses. A file's records hold all its text, once."""

    model_config = ConfigDict(frozen=True)

    decomposition_batch_id: UUID
    clause_id: str
    file_name: str
    sequence_number: int = Field(description="Counts from 1 within the file.")
    clause_type: ClauseType
    type_confidence: float = Field(description="Below 0.6 the type is a guess to be verified.")
    clause_title: str = Field(description="The heading, or else a title inferred for the clause.")
    clause_text: str
    start_page: int | None = Field(description="Null where the format has no pages.")
    start_offset: int
    end_page: int | None
    end_offset: int = Field(description="One past the last character.")
    context_before: str
    context_after: str
    lead_in: str | None = Field(description="The words of the clauses above that introduce it.")
    parent_section: str | None
    parent_clause_id: str | None
    part: Part
    metadata: ContractMetadata
    extraction_confidence: float
    is_numbered: bool
    section_number: str | None
    character_count: int
    word_count: int
    has_table: bool
    has_schedule_reference: bool


def clause_records(
    document: Document,
    outline: Outline,
    metadata: ContractMetadata,
    file_name: str,
    batch_id: UUID | None = None,
) -> Iterator[ClauseRecord]:
    """With no `batch_id`, the batch is the one file, and its id is the same on every run."""
    text, clauses = document.text, outline.clauses
    batch_id = batch_id or uuid5(_BATCH_NAMESPACE, metadata.contract_id)
    table_rows = [block.span for block in document.blocks if block.kind is BlockKind.TABLE_ROW]
    for clause, classification in zip(clauses, classify(document, outline), strict=True):
        span, wording = clause.span, document.cut(clause.span)
        if not wording:
            continue
        parent = None if clause.parent is None else clauses[clause.parent]
        yield ClauseRecord(
            decomposition_batch_id=batch_id,
            clause_id=_clause_id(metadata, clause),
            file_name=file_name,
            sequence_number=clause.index + 1,
            clause_type=classification.clause_type,
            type_confidence=classification.confidence,
            clause_title=clause.title or _inferred_title(text, clause, outline),
            clause_text=wording,
            start_page=document.page_at(span.start),
            start_offset=span.start,
            end_page=document.page_at(span.end - 1),
            end_offset=span.end,
            context_before=_words_before(text, span.start),
            context_after=_words_after(text, span.end),
            lead_in=_lead_in(text, clause, outline),
            parent_section=_name(text, parent) if parent else None,
            parent_clause_id=_clause_id(metadata, parent) if parent else None,
            part=clause.part,
            metadata=metadata,
            extraction_confidence=clause.confidence,
            is_numbered=clause.number is not None,
            section_number=clause.number,
            character_count=len(wording),
            word_count=len(wording.split()),
            has_table=_touches(table_rows, span),
            has_schedule_reference=bool(_SCHEDULE.search(text, clause.body_start, span.end)),
        )


def _clause_id(metadata: ContractMetadata, clause: Clause) -> str:
    return f"{metadata.contract_id}_{clause.index + 1}"


def _inferred_title(text: str, clause: Clause, outline: Outline) -> str:
    """The nearest heading above the clause, or else its own first words."""
    heading = next((above.title for above in outline.lineage(clause) if above.title), None)
    start = clause.body_start if clause.body_start < clause.span.end else clause.span.start
    words = text[start : min(clause.span.end, start + _CONTEXT_REACH)].split(None, _TITLE_WORDS)
    return heading or " ".join(words[:_TITLE_WORDS]) + ("…" if words[_TITLE_WORDS:] else "")


def _name(text: str, clause: Clause) -> str:
    """Such as "Section 5. Indemnification" or "Article IV. Covenants"."""
    number = clause.number
    if number and not (clause.part is Part.EXHIBIT and clause.parent is None):
        word = _DIVISION_WORD.match(text, clause.span.start)
        number = f"{word[0].title() if word else 'Section'} {number}"
    opening = text[clause.span.start : min(clause.span.end, clause.span.start + 200)].split()
    return ". ".join(filter(None, (number, clause.title))) or " ".join(opening[:_TITLE_WORDS])


def _lead_in(text: str, clause: Clause, outline: Outline) -> str | None:
    """The closing words of each clause above, outermost first."""
    _, *above = outline.lineage(clause)
    parts = (_words_before(text, c.span.end, c.body_start) for c in reversed(above))
    return " ".join(filter(None, parts)) or None


def _words_before(text: str, end: int, limit: int = 0) -> str:
    words = text[max(limit, end - _CONTEXT_REACH) : end].rsplit(None, _CONTEXT_WORDS)
    return " ".join(words[-_CONTEXT_WORDS:])


def _words_after(text: str, start: int) -> str:
    words = text[start : start + _CONTEXT_REACH].split(None, _CONTEXT_WORDS)
    return " ".join(words[:_CONTEXT_WORDS])


def _touches(rows: list[Span], span: Span) -> bool:
    position = bisect_right(rows, span.start, key=lambda row: row.end)
    return position < len(rows) and rows[position].overlaps(span)
