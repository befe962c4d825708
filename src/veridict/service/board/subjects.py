"""What a decision can be about, and the version of it that a lawyer has seen."""

import hashlib
import json
from dataclasses import dataclass

from veridict.deal.decisions.records import About, Topic
from veridict.results.cells import Cell, Mark
from veridict.results.columns import ColumnCell
from veridict.results.deal import RedFlag
from veridict.results.families import Member
from veridict.results.log import LogEntry
from veridict.results.positions import Position
from veridict.service.board.details import Detail

Held = Cell | ColumnCell | Position | RedFlag | Member

_OF_ONE_DOCUMENT = (Topic.CELL, Topic.FAMILY)
_OF_A_PROVISION = (Topic.CELL, Topic.IN_FORCE)


@dataclass(frozen=True, slots=True)
class Subject:
    topic: Topic
    family_id: str | None
    """None only for a stale decision whose family has left the room."""
    document_id: str | None = None
    """For a document's own cell, or for its place in a family."""
    key: str | None = None
    """Of a provision, an issue of the playbook or an own column."""

    @property
    def about(self) -> About:
        return About(self.topic, self.key or "")

    @property
    def is_whole(self) -> bool:
        """Whether it has what its topic needs, and no more."""
        keyed = self.topic not in (Topic.ACTION, Topic.FAMILY)
        needs_document = self.topic in _OF_ONE_DOCUMENT and self.family_id is not None
        return (bool(self.key), bool(self.document_id)) == (keyed, needs_document)


def subject_at(detail: Detail, path: str, about: str) -> Subject:
    """From the way that the log and the queue name it."""
    named = About.spelt(about)
    document_id = detail.id_of(path) if named.topic in _OF_ONE_DOCUMENT else None
    return Subject(named.topic, detail.id, document_id, named.key or None)


def held(detail: Detail, subject: Subject) -> Held | None:
    """None if the family has no such thing, or no longer."""
    family, file, key = detail.family, detail.file(subject.document_id), subject.key or ""
    if family is None:
        return None
    match subject.topic:
        case Topic.CELL:
            return file.provisions.get(key) if file else None
        case Topic.IN_FORCE:
            return family.provisions.get(key)
        case Topic.ACTION:
            return family.deal
        case Topic.FLAG:
            return next((f for f in (*detail.flags, *detail.dismissed) if f.issue == key), None)
        case Topic.FAMILY:
            return next((m for m in family.members if file and m.path == file.path), None)
        case Topic.COLUMN:
            return detail.columns.get(key)


def mark_on(detail: Detail, subject: Subject) -> Mark | None:
    thing = held(detail, subject)
    return thing.mark if thing else None


def history_of(detail: Detail, subject: Subject) -> list[LogEntry]:
    """The entries of the log that bear on it, oldest first."""
    if detail.family is None:
        return []
    return [e for e in detail.log if _overlap(subject, subject_at(detail, e.path, e.about))]


def version_of(detail: Detail, subject: Subject) -> str:
    """Changes with each decision on the subject, and whenever its answer does; never otherwise."""
    last = max((entry.number for entry in history_of(detail, subject)), default=0)
    answer = json.dumps(_answer(held(detail, subject)), sort_keys=True)
    return f"{last}-{hashlib.sha256(answer.encode()).hexdigest()[:12]}"


def _overlap(one: Subject, other: Subject) -> bool:
    """A document's cell and the term in force above it are one cell to whoever edits either."""
    if one.topic is not other.topic and {one.topic, other.topic} == set(_OF_A_PROVISION):
        return one.key == other.key
    return one == other


def _answer(thing: Held | None) -> object:
    """What a lawyer who confirms it would be putting their name to."""
    match thing:
        case Cell():
            return thing.state, _quotes(thing), thing.terms, sorted(thing.open_terms)
        case ColumnCell():
            return thing.state, _quotes(thing), thing.value and thing.value.shown
        case Position():
            return thing.action, thing.reason
        case RedFlag():
            return thing.severity, thing.finding
        case Member():
            return thing.parent, thing.version_of
        case None:
            return None


def _quotes(cell: Cell | ColumnCell) -> list[tuple[int, str]]:
    return [(evidence.start, evidence.quote) for evidence in cell.evidence]
