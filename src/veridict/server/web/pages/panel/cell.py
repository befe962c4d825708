"""A provision, as it is in force for a family or as one document has it."""

from dataclasses import dataclass

from veridict.analysis.findings import State
from veridict.analysis.provisions import Provision, provisions
from veridict.deal.flags.figures import listed
from veridict.reports import wording
from veridict.reports.answers import STANDINGS, Answer, Term, answer_for
from veridict.reports.families import CHANGES
from veridict.results.cells import Cell
from veridict.results.deal import RedFlag
from veridict.results.families import Change, Version
from veridict.server.web.pages.panel.fields import Field, term_field
from veridict.server.web.pages.panel.heading import Choices, Heading, heading_of
from veridict.server.web.pages.panel.jury import JuryView, jury_of
from veridict.server.web.pages.panel.links import CellLink, Cited, Links
from veridict.server.web.pages.panel.record import TrackRecord, record_of
from veridict.service.access.permits import Permit
from veridict.service.board.briefs import Brief, brief_of
from veridict.service.board.cells import terms_of
from veridict.service.board.examining import Examined
from veridict.service.board.surroundings import meanings, nearest

_MOST_DOCUMENTS = 20
_FOUND = Choices("it is there, with these terms", "it is not there")
_ABSENT = Choices("it is not there", "it is not there")


@dataclass(frozen=True, slots=True)
class Passage:
    """Words of the documents, under a name."""

    name: str
    quotes: tuple[Cited, ...]
    note: str = ""


@dataclass(frozen=True, slots=True)
class CellView:
    heading: Heading
    provision: Provision
    brief: Brief
    answer: Answer
    standing: str
    document: str | None
    """Its label, if this is what one of several documents says."""
    doubts: tuple[str, ...]
    terms: tuple[Term, ...]
    denied: tuple[Term, ...]
    """Those that are a plain "no"."""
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
    fields: tuple[Field, ...]
    other_fields: tuple[Field, ...]
    """For the terms that are neither stated nor in doubt."""


def view_of(permit: Permit, found: Examined, cell: Cell, links: Links) -> CellView:
    detail, key, family = found.detail, found.subject.key or "", found.detail.family
    assert family
    file, brief, answer = (
        detail.file(found.subject.document_id),
        brief_of(key, cell),
        answer_for(key, cell),
    )
    versions, in_force = family.history.get(key, ()), not file or len(detail.files) == 1
    amended = not file and any(each.change is not Change.SET for each in versions)
    evidence = list(cell.evidence)
    if not evidence and not (amended and versions[-1].change is Change.DELETED):
        paths = [file.path] if file else [m.path for m in family.members if m.binding]
        evidence = nearest(permit, detail, paths, key)
    quotes, history = links.cite(evidence), tuple(_step(each, links) for each in versions)
    shown = (*quotes, *(history[-1].quotes if amended else ()))
    defined = meanings(permit, detail, cell.evidence if brief.found else ())
    beyond = [
        e for e in cell.term_sources if not any(e.overlaps(d) for m in defined for d in m.evidence)
    ]
    parties = file.parties if file and len(file.parties) > 1 else family.parties
    fields = [term_field(term, parties) for term in terms_of(key, cell) if term.kind]
    leading = [f for f in fields if f.open or f.values not in ((), ("no",))] or fields[:4]
    denied = tuple(t for t in answer.terms if t.value == "No" and not (t.open or t.agreed))
    position, provision = family.deal, provisions()[key]
    return CellView(
        heading=heading_of(
            found,
            links,
            provision.name,
            brief.answer,
            _FOUND if brief.found else _ABSENT,
            links.opening(shown, file.path if file else None),
        ),
        provision=provision,
        brief=brief,
        answer=answer,
        standing=STANDINGS[answer.standing],
        document=None if in_force or not file else links.label(file.path),
        doubts=_doubts(cell, answer, versions if not file else (), found, links),
        terms=tuple(term for term in answer.terms if term not in denied),
        denied=denied,
        quotes=quotes,
        term_quotes=links.cite(beyond if brief.found else ()),
        history=history,
        definitions=tuple(Passage(each.term, links.cite(each.evidence)) for each in defined),
        jury=jury_of(cell),
        record=None if brief.decided else record_of(key, cell, found.setting.max_error, amended),
        moves_action=bool(
            position and key in (*position.depends_on, *(s.provision for s in position.steps))
        ),
        flags=tuple(flag for flag in detail.flags if key in flag.provisions),
        documents=() if in_force and len(detail.files) == 1 else _documents(found, key, links),
        fields=tuple(leading),
        other_fields=tuple(field for field in fields if field not in leading),
    )


def _step(version: Version, links: Links) -> Passage:
    name = f"{CHANGES[version.change]} by {links.label(version.path)}"
    return Passage(name, links.cite(version.evidence[:1]), version.note)


def _doubts(
    cell: Cell, answer: Answer, versions: tuple[Version, ...], found: Examined, links: Links
) -> tuple[str, ...]:
    """The causes that the votes do not show come first."""
    if cell.settled:
        return (answer.queued_because,) if answer.queued_because else ()
    family, said = found.detail.family, []
    if family and family.missing and not found.subject.document_id:
        said.append(f"Not in the room, and could change it: {listed(family.missing)}.")
    if unclear := [links.label(v.path) for v in versions if v.change is Change.UNCERTAIN]:
        said.append(f"Perhaps changed by {listed(unclear)}.")
    if cell.state is State.FOUND and cell.probability < 0.5:
        said.append("A close vote is reported as found, since a miss is worse than a false alarm.")
    if not said and cell.lead_needed is not None and cell.lead >= cell.lead_needed:
        said.append(_despite_the_vote(cell, bool(versions)))
    return wording.legible(answer.queued_because), *said


def _despite_the_vote(cell: Cell, amended: bool) -> str:
    if cell.mark:
        return "The jury is sure, but a lawyer had decided otherwise."
    if amended:
        return "The jury is sure of the words, but not of what the later documents leave of them."
    return "The vote alone would settle it. The doubt is from the family or from the audit."


def _documents(found: Examined, key: str, links: Links) -> tuple[CellLink, ...]:
    """In a large family, only those that state it or may."""
    files = [file for file in found.detail.files if key in file.provisions]
    if len(files) > _MOST_DOCUMENTS:
        cells = ((file, file.provisions[key]) for file in files)
        files = [file for file, cell in cells if cell.state is State.FOUND or not cell.settled]
    return tuple(
        CellLink(
            links.label(file.path),
            links.cell(key, file.document_id),
            brief_of(key, file.provisions[key]),
        )
        for file in files
    )
