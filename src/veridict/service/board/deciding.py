"""Recording a decision on what a lawyer saw, and only if that still stands.

An entry takes the next number of the log, which only one process can have. The loser reads what
the winner wrote and checks its version again, so a race on one subject ends in `Changed`, and a
race between two subjects ends with both recorded.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import timedelta

from veridict.answers.columns.values import lawyers_value
from veridict.deal.decisions.quotes import pointed_at, quoted
from veridict.deal.decisions.recording import Recorder
from veridict.deal.decisions.records import Entry, Source, Topic, Words
from veridict.deal.decisions.request import Decision, Verb
from veridict.errors import InputError
from veridict.service.access.permits import Permit
from veridict.service.board.current import detail_of, kept_for, on_board
from veridict.service.board.details import Detail
from veridict.service.board.listing import FamilyLine, line_of
from veridict.service.board.log import Logged, logged
from veridict.service.board.present import Changed, Present, present_of
from veridict.service.board.refreshing import refresh
from veridict.service.board.rows import STRAYS
from veridict.service.board.snapshot import Board
from veridict.service.board.subjects import Subject, held, history_of, mark_on, version_of
from veridict.service.events.emitting import EventType, emit
from veridict.service.refusals import NotFound, NotReady, Unavailable
from veridict.store.decisions import LogMovedOn
from veridict.store.firm.members import Role
from veridict.store.firm.moments import now

_MOST_TRIES = 50


@dataclass(frozen=True, slots=True)
class Pointer:
    """A quote, by its words, its offsets or both."""

    document_id: str | None = None
    text: str | None = None
    start: int | None = None
    end: int | None = None


@dataclass(frozen=True, slots=True)
class Instruction:
    ruling: Verb
    subject: Subject
    version: str
    """Of the subject, as the lawyer saw it."""
    quote: Pointer | None = None
    terms: Mapping[str, object] = field(default_factory=dict)
    to: str | None = None
    """The right action, severity or value; for a family link, the other document's id."""
    number: int | None = None
    """Of the decision to withdraw, if not the one that the subject shows."""
    note: str | None = None


@dataclass(frozen=True, slots=True)
class Decided:
    decision: Logged
    present: Present
    row: FamilyLine | None


def decide(permit: Permit, given: Instruction) -> Decided:
    permit.require(Role.REVIEWER)
    if not given.subject.is_whole:
        raise InputError(
            "A cell needs a document_id and a key, a family link a document_id, and an action "
            "neither. Any other subject needs only a key."
        )
    entry = _recorded(permit, given)
    refresh(permit)
    decided = on_board(permit, lambda board: _decided(permit, board, entry))
    _announce(permit, decided.decision.subject, entry.number)
    return decided


def _recorded(permit: Permit, given: Instruction) -> Entry:
    with kept_for(permit).deciding:
        for _ in range(_MOST_TRIES):
            entry = on_board(permit, lambda board: _entry(permit, board, given))
            try:
                permit.matter.decisions.append([entry])
            except LogMovedOn:
                continue
            return entry
    raise Unavailable("Many decisions are being made at once. Try again.", retry_after=1)


def _entry(permit: Permit, board: Board, given: Instruction) -> Entry:
    subject, matter = given.subject, permit.matter
    if subject.family_id is None:
        detail = board.detail(matter, STRAYS)
    else:
        detail = detail_of(permit, board, subject.family_id)
    if not board.is_intact(matter, detail):
        raise NotReady("A document of this family has changed. Wait for the review to finish.")
    is_gone, withdrawing = held(detail, subject) is None, given.ruling == "withdraw"
    if is_gone and not (withdrawing or history_of(detail, subject) or subject.topic is Topic.FLAG):
        raise NotFound("This family has no such subject.")
    if given.version != version_of(detail, subject):
        raise Changed(present_of(board, detail, subject), given.version)
    if is_gone and not withdrawing:
        raise NotFound("This family no longer has that subject.")
    # Whether a decision is stale turns on which came later, and servers' clocks differ.
    at = max(now(), board.log[-1].at + timedelta(microseconds=1)) if board.log else now()
    part = board.setting.among_the_rest(board.setting.review_of(detail))
    recorder = Recorder(part, matter, board.log, at, lawyers_value)
    if withdrawing:
        return recorder.record(_withdrawal(given, detail), permit.user.name)
    words = _words(permit, given, detail) if given.quote else None
    return recorder.record(_decision(given, board, detail, words), permit.user.name, words)


def _withdrawal(given: Instruction, detail: Detail) -> Decision:
    if given.quote or given.terms or given.to:
        raise InputError("Only a correction takes a quote, terms or a new value.")
    mark = mark_on(detail, given.subject)
    number = given.number or (mark.number if mark else None)
    if number is None:
        raise InputError("No decision shows on this subject. Give the number of one to withdraw.")
    entries = history_of(detail, given.subject) if detail.family else detail.log
    if number not in (entry.number for entry in entries):
        raise InputError(f"Decision {number} is not about this subject.")
    return Decision("withdraw", number=number, note=given.note)


def _decision(given: Instruction, board: Board, detail: Detail, words: Words | None) -> Decision:
    if given.number is not None:
        raise InputError("Only a withdrawal takes a number.")
    subject, to = given.subject, given.to
    if to and subject.topic is Topic.FAMILY and not (to := board.concluded.path_of(to)):
        raise InputError("Give the id of the reviewed document that it belongs with, as `to`.")
    return Decision(
        given.ruling,
        (detail.file(subject.document_id) or detail.files[0]).path,
        str(subject.about),
        to=to,
        quote=words.text if words else None,
        terms=given.terms,
        note=given.note,
    )


def _words(permit: Permit, given: Instruction, detail: Detail) -> Words:
    """With no document named, the family's latest is searched first."""
    quote = given.quote or Pointer()
    named = quote.document_id or given.subject.document_id
    files = (file for file in reversed(detail.files) if named in (None, file.document_id))
    if not (sources := [Source(file.document_id or "", file.path) for file in files]):
        raise InputError("The quote's document is not of this family.")
    if quote.start is None and quote.end is None and quote.text:
        return quoted(quote.text, sources, permit.matter)
    if quote.start is None or quote.end is None:
        raise InputError("Give the quote's text, or both its start and its end.")
    if sources[1:]:
        raise InputError("Say which document the quote's offsets are in.")
    words = pointed_at(sources[0], quote.start, quote.end, permit.matter)
    if quote.text is not None and quote.text.split() != words.text.split():
        raise InputError("The quote's text is not what stands between its offsets.")
    return words


def _announce(permit: Permit, subject: Subject, number: int) -> None:
    """The key of a flag or of an own column is a lawyer's wording, so it stays out."""
    of_a_provision = subject.family_id and subject.topic in (Topic.CELL, Topic.IN_FORCE)
    emit(
        permit.service,
        permit.matter.id,
        EventType.CELL_CHANGED,
        number=number,
        topic=subject.topic.value,
        family_id=subject.family_id,
        document_id=subject.document_id,
        provision=subject.key if of_a_provision else None,
    )


def _decided(permit: Permit, board: Board, entry: Entry) -> Decided:
    """By the entry, since a conclusion may already have moved its document to another family."""
    decision, home = logged(entry, board), board.concluded.home_of(entry)
    present = present_of(board, board.detail(permit.matter, home), decision.subject)
    return Decided(decision, present, line_of(board.rows[home], board) if home else None)
