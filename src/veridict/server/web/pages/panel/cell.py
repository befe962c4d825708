"""A provision, as it is in force for a family or as one document has it."""

from collections.abc import Sequence
from dataclasses import dataclass

from veridict.analysis.findings import State
from veridict.analysis.provisions import Provision, provisions
from veridict.reports.answers import STANDINGS, Answer, answer_for
from veridict.reports.families import CHANGES, last_change
from veridict.results.cells import Cell, Evidence
from veridict.results.deal import RedFlag
from veridict.results.families import Change, Version
from veridict.results.positions import Position
from veridict.server.web.pages.panel.doubts import doubts_of
from veridict.server.web.pages.panel.heading import Choices, Heading, heading_of
from veridict.server.web.pages.panel.jury import JuryView, jury_of
from veridict.server.web.pages.panel.links import CellLink, Cited, Links, Passage
from veridict.server.web.pages.panel.record import TrackRecord, record_of
from veridict.server.web.pages.panel.terms import TermsView, terms_view
from veridict.service.access.permits import Permit
from veridict.service.board.briefs import Brief, brief_of
from veridict.service.board.details import Detail
from veridict.service.board.examining import Examined
from veridict.service.board.surroundings import Meaning, meanings, nearest
from veridict.service.board.worksheet import judged_wrong

_MOST_DOCUMENTS = 20
_NO_CLAUSE = "there is no such clause"
_FOUND = Choices("the quote and terms are right", _NO_CLAUSE)
_ABSENT = Choices(_NO_CLAUSE, _NO_CLAUSE)


@dataclass(frozen=True, slots=True)
class CellView:
    heading: Heading
    provision: Provision
    brief: Brief
    answer: Answer
    standing: str
    document: str | None
    """Its label, if this is what one of several documents says."""
    amended: str
    """For what is in force, what the last document to touch it did."""
    doubts: tuple[str, ...]
    terms: TermsView
    quotes: tuple[Cited, ...]
    """For what is not found, the nearest passages."""
    term_quotes: tuple[Cited, ...]
    history: tuple[Passage, ...]
    definitions: tuple[Passage, ...]
    jury: JuryView | None
    record: TrackRecord | None
    """None once a lawyer has decided."""
    moves_action: bool
    flags: tuple[RedFlag, ...]
    documents: tuple[CellLink, ...]
    """What each document says by itself."""


def view_of(permit: Permit, found: Examined, cell: Cell, links: Links) -> CellView:
    detail, family, key = found.detail, found.detail.family, found.subject.key or ""
    assert family
    file, provision = detail.file(found.subject.document_id), provisions()[key]
    brief, answer = brief_of(key, cell), answer_for(key, cell)
    history = tuple(_step(version, links) for version in family.history.get(key, ()))
    changes = [] if file else [v for v in family.history.get(key, ()) if v.change is not Change.SET]
    unclear = [links.label(each.path) for each in changes if each.change is Change.UNCERTAIN]
    paths = [file.path] if file else [member.path for member in family.members if member.binding]

    quotes: tuple[Cited, ...]
    if changes and changes[-1].change is Change.DELETED and not brief.found:
        quotes, opening = (), history[-1].quotes  # The words that deleted it are in the history.
    else:
        quotes = opening = links.cite(cell.evidence or nearest(permit, detail, paths, key))
    source = links.opening(opening, file.path if file else None)
    choices, amended = _FOUND if brief.found else _ABSENT, bool(changes)
    defined = meanings(permit, detail, cell.evidence) if brief.found else []
    parties = file.parties if file and len(file.parties) > 1 else family.parties
    missing = () if file else family.missing
    is_beyond_audit = brief.decided or (amended and cell.settled)
    verdict = None if is_beyond_audit else judged_wrong(permit, paths, key)
    return CellView(
        heading=heading_of(found, links, provision.name, brief.answer, choices, source),
        provision=provision,
        brief=brief,
        answer=answer,
        standing=STANDINGS[answer.standing],
        document=links.label(file.path) if file and detail.files[1:] else None,
        amended=last_change(family, key) if amended else "",
        doubts=doubts_of(cell, answer, missing, unclear, amended, verdict),
        terms=terms_view(key, cell, answer, parties),
        quotes=quotes,
        term_quotes=links.cite(_apart(cell.term_sources, defined)) if brief.found else (),
        history=history,
        definitions=links.definitions(defined),
        jury=jury_of(cell),
        record=None if brief.decided else record_of(key, cell, found.setting.max_error, amended),
        moves_action=_moves(family.deal, key),
        flags=tuple(flag for flag in detail.flags if key in flag.provisions),
        documents=_documents(detail, key, links) if detail.files[1:] else (),
    )


def _step(version: Version, links: Links) -> Passage:
    name = f"{CHANGES[version.change]} by {links.label(version.path)}"
    return Passage(name, links.cite(version.evidence[:1]), version.note)


def _apart(sources: Sequence[Evidence], defined: Sequence[Meaning]) -> list[Evidence]:
    shown = [evidence for meaning in defined for evidence in meaning.evidence]
    return [source for source in sources if not any(map(source.overlaps, shown))]


def _moves(position: Position | None, key: str) -> bool:
    if position is None:
        return False
    return key in position.depends_on or any(step.provision == key for step in position.steps)


def _documents(detail: Detail, key: str, links: Links) -> tuple[CellLink, ...]:
    """In a large family, only those that state it or may."""
    cells = [(file, file.provisions[key]) for file in detail.files if key in file.provisions]
    if len(cells) > _MOST_DOCUMENTS:
        cells = [(f, cell) for f, cell in cells if cell.state is State.FOUND or not cell.settled]
    return tuple(
        CellLink(links.label(file.path), links.cell(key, file.document_id), brief_of(key, cell))
        for file, cell in cells
    )
