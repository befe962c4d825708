"""Adding to a discussion. Every change is a remark, so none overwrites another unseen."""

import secrets
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from veridict.deal.decisions.records import Topic
from veridict.errors import InputError
from veridict.reports.wording import legible
from veridict.service.access.permits import Permit
from veridict.service.board.current import detail_of, on_board
from veridict.service.board.rows import Row
from veridict.service.board.snapshot import Board
from veridict.service.board.subjects import Subject, held
from veridict.service.discussion import kept
from veridict.service.discussion.naming import name_of
from veridict.service.discussion.reading import Discussion, discussion_of, row_under, team_of
from veridict.service.discussion.records import Colleague, Remark, RemarkKind, Thread
from veridict.service.events.emitting import EventType, emit
from veridict.service.refusals import Conflict, Forbidden, NotFound
from veridict.store.firm.members import Role
from veridict.store.firm.moments import now
from veridict.store.firm.turns import taking_turn

MOST_CHARACTERS = 5_000
MOST_COMMENTS = 200

_HALF_AN_ID = 8
"""In bytes. A remark's id begins with its thread's."""


@dataclass(frozen=True, slots=True)
class Assignment:
    user_id: str | None
    """None for nobody."""


@dataclass(frozen=True, slots=True)
class _Place:
    row: Row
    blank: Thread
    """The thread to begin, if there is none."""
    is_gone: bool
    decisions: int


def remark_on(
    permit: Permit,
    subject: Subject,
    *,
    comment: str | None = None,
    assignment: Assignment | None = None,
    raised: bool | None = None,
) -> Discussion:
    """To assign or raise what already is changes nothing."""
    permit.require(Role.REVIEWER)
    if (comment, assignment, raised) == (None, None, None):
        raise InputError("Give a comment, an assignee or whether to raise it.")
    text = None if comment is None else _checked(comment)
    assignee = _assignee(permit, assignment.user_id) if assignment else None
    place = on_board(permit, lambda board: _place(permit, board, subject))
    with taking_turn(permit.service.engine, permit.matter.id):
        threads = kept.stored_threads(permit.matter)
        before = threads.in_family(place.row).get(place.blank.spot, [])
        own, others = _own_among(before, place)
        if text and sum(each.comments for each in before) >= MOST_COMMENTS:
            raise Conflict(f"A point takes {MOST_COMMENTS} comments at most.")
        if assignment:
            own = replace(own, assignee=assignee, assigned_after=place.decisions)
            others = [replace(each, assignee=None) for each in others]
        if raised is not None:
            own = replace(own, raised=raised)
            others = [replace(each, raised=False) for each in others]
        new = list(_remarks(permit, own.id, text, before, [own, *others]))
        _keep(permit, threads, own, [*kept.remarks_in(permit.matter, own), *new], others)
    _announce(permit, own)
    return discussion_of(permit, subject)


def delete_comment(permit: Permit, comment_id: str) -> None:
    """One's own. An owner may delete anyone's."""
    permit.require(Role.REVIEWER)
    permit.require_no_hold()
    with taking_turn(permit.service.engine, permit.matter.id):
        threads = kept.stored_threads(permit.matter)
        own = next((each for each in threads.all if comment_id.startswith(each.id)), None)
        remarks = kept.remarks_in(permit.matter, own) if own else ()
        comment = next((each for each in remarks if each.id == comment_id and each.text), None)
        if not (own and comment):
            raise NotFound("There is no such comment.")
        if comment.by.id != permit.user.id and not permit.role.covers(Role.OWNER):
            raise Forbidden("Only its author, or an owner of the matter, can delete a comment.")
        _keep(permit, threads, own, [each for each in remarks if each is not comment])
    _announce(permit, own)


def _checked(comment: str) -> str:
    text = legible("\n".join(comment.strip().splitlines()))
    if not 0 < len(text) <= MOST_CHARACTERS:
        raise InputError(f"Write a comment of 1 to {MOST_CHARACTERS:,} characters.")
    return text


def _assignee(permit: Permit, user_id: str | None) -> Colleague | None:
    assignee = next((each for each in team_of(permit) if each.id == user_id), None)
    if user_id is not None and assignee is None:
        raise InputError("A point can be assigned only to a reviewer or an owner of this matter.")
    return assignee


def _place(permit: Permit, board: Board, subject: Subject) -> _Place:
    row = row_under(board, subject)
    detail = detail_of(permit, board, row.id)
    thing, topic = held(detail, subject), subject.topic
    if topic is Topic.CELL and thing == held(detail, replace(subject, topic=Topic.IN_FORCE)):
        topic = Topic.IN_FORCE  # So that the point follows a later amendment.
    file = detail.file(subject.document_id) or detail.files[0]
    name = name_of(subject, thing, board.setting)
    id = secrets.token_hex(_HALF_AN_ID)
    blank = Thread(id, file.document_id or "", file.path, topic, subject.key, name)
    return _Place(row, blank, thing is None, len(board.log))


def _own_among(threads: Sequence[Thread], place: _Place) -> tuple[Thread, list[Thread]]:
    """A subject that has gone from the review can still be discussed, if it was before."""
    blank = place.blank
    if place.is_gone and not threads:
        raise NotFound("This contract has no such point.")
    same = (t for t in threads if (t.topic, t.document_id) == (blank.topic, blank.document_id))
    own = next(same, threads[0] if place.is_gone else blank)
    return own, [each for each in threads if each is not own]


def _remarks(
    permit: Permit, id: str, text: str | None, before: Sequence[Thread], after: Sequence[Thread]
) -> Iterator[Remark]:
    def remark(kind: RemarkKind, text: str | None = None, to: Colleague | None = None) -> Remark:
        by = Colleague(permit.user.id, permit.user.name)
        return Remark(id + secrets.token_hex(_HALF_AN_ID), kind, by, now(), text, to)

    was, is_now = ({t.assignee for t in each if t.assignee} for each in (before, after))
    if was != is_now:
        to = next(iter(is_now), None)
        yield remark(RemarkKind.ASSIGNED if to else RemarkKind.UNASSIGNED, to=to)
    if (raised := any(t.raised for t in after)) != any(t.raised for t in before):
        yield remark(RemarkKind.RAISED if raised else RemarkKind.DROPPED)
    if text:
        yield remark(RemarkKind.COMMENT, text)


def _keep(
    permit: Permit,
    threads: kept.Threads,
    own: Thread,
    remarks: Sequence[Remark],
    others: Sequence[Thread] = (),
) -> None:
    kept.keep_remarks(permit.matter, own, remarks)
    own = replace(own, comments=sum(each.kind is RemarkKind.COMMENT for each in remarks))
    by_id = {each.id: each for each in (*threads.all, own, *others)}
    kept.keep_threads(permit.matter, threads, by_id.values())


def _announce(permit: Permit, thread: Thread) -> None:
    """The key of a flag or of an own column is a lawyer's wording, so it stays out."""
    family_id = on_board(permit, lambda board: kept.home_of(thread, board))
    topic = thread.spot.topic
    emit(
        permit.service,
        permit.matter.id,
        EventType.DISCUSSION_CHANGED,
        topic=topic.value,
        family_id=family_id,
        provision=thread.key if topic is Topic.IN_FORCE else None,
    )
