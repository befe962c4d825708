"""A draft that has ended, set out for its page. It holds only what the API gives the reader."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from veridict.drafting.records.authorities import CitationState, Found, Quoted
from veridict.drafting.records.common import Unresolved
from veridict.drafting.records.facts import Fact
from veridict.drafting.records.paper import Block, Heading, Paper, plain
from veridict.jobs.drafting.exporting import DRAFT_NAME
from veridict.reports.legal.note import Section
from veridict.server.web.pages.drafts.sheet import Sheet, sheet_of
from veridict.service.access.permits import Permit
from veridict.service.drafts.following import DraftStatus
from veridict.service.drafts.reading import DraftView, draft_view
from veridict.service.drafts.tracing import origins_of
from veridict.service.refusals import NotFound

_AS_WRITTEN = (Section.RESEARCH, Section.ELEMENTS, Section.WORKINGS, Section.STRATEGY)
"""The other sections of the note are set out afresh, with links."""

Shape = Literal["seen", "unchecked", "faulty"]
_LOOKS: dict[Shape, str] = {"seen": "good", "unchecked": "warning", "faulty": "alert"}


@dataclass(frozen=True, slots=True)
class Named:
    file: str
    """Less its suffix."""
    paper: Paper


@dataclass(frozen=True, slots=True)
class Authority:
    state: CitationState
    shape: Shape
    words: str
    block: int | None

    @property
    def look(self) -> str:
        return _LOOKS[self.shape]


@dataclass(frozen=True, slots=True)
class Result:
    papers: list[Named]
    number: int
    """Of the one that is shown, from 1."""
    sheet: Sheet | None
    is_merged: bool
    """Whether the draft's own file only binds the letters together."""
    authorities: list[Authority]
    blockers: list[Unresolved]
    checks: list[Unresolved]
    facts: tuple[Fact, ...]
    note: dict[str, list[Block]]
    ids: dict[str, str]

    @property
    def has_note(self) -> bool:
        return bool(self.sheet or self.blockers or self.checks or self.facts or self.note)


def result_of(permit: Permit, status: DraftStatus, number: int) -> Result:
    view, origins = draft_view(permit, status.id), origins_of(permit, status.id)
    is_merged = status.document_type.is_from_room and bool(view.companions)
    papers = list(_papers(view, status))[is_merged:]
    if papers and number > len(papers):
        raise NotFound("The draft has no such paper.")
    lda = view.result and view.result.artifacts.lda
    facts = lda.facts.sourced_facts if lda else ()
    paper = papers[number - 1].paper if papers else None
    sheet = sheet_of(paper, facts, origins.clauses_for(paper)) if paper else None
    doubtful_first = sorted(view.citations, key=lambda state: not state.needs_a_look)
    return Result(
        papers=papers,
        number=number,
        sheet=sheet,
        is_merged=is_merged,
        authorities=[authority_of(state, sheet) for state in doubtful_first],
        blockers=[point for point in view.unresolved or () if point.blocking],
        checks=[point for point in view.unresolved or () if not point.blocking],
        facts=facts,
        note=_sections(view.review_note) if view.review_note else {},
        ids=origins.ids,
    )


def _papers(view: DraftView, status: DraftStatus) -> Iterator[Named]:
    files = (name.removesuffix(".pdf") for name in status.files if name.endswith(".pdf"))
    if view.paper:
        yield Named(DRAFT_NAME, view.paper)
        yield from map(Named, (file for file in files if file != DRAFT_NAME), view.companions)


def authority_of(state: CitationState, sheet: Sheet | None) -> Authority:
    is_seen = state.found is Found.TEXT_FOUND and state.quoted is not Quoted.NOT_CHECKED
    shape: Shape = "faulty" if state.needs_a_look else "seen" if is_seen else "unchecked"
    quoted = "" if state.quoted is Quoted.NONE else f"; {state.quoted}"
    block = sheet.block_citing(state.cite) if sheet else None
    return Authority(state, shape, state.found.capitalize() + quoted, block)


def _sections(note: Paper) -> dict[str, list[Block]]:
    sections: dict[str, list[Block]] = {}
    current: list[Block] = []
    for block in note.blocks:
        if isinstance(block, Heading) and block.level == 1:
            current = sections[plain(block.text)] = []
        else:
            current.append(block)
    return {title: blocks for title, blocks in sections.items() if title in _AS_WRITTEN}
