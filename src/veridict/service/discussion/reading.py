"""One subject's discussion, and the signs of discussion on a page of families."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from heapq import merge

from veridict.errors import InputError
from veridict.service.access.membership import list_members
from veridict.service.access.permits import Permit
from veridict.service.board.current import board_of
from veridict.service.board.rows import Row
from veridict.service.board.snapshot import Board
from veridict.service.board.subjects import Subject
from veridict.service.discussion.kept import remarks_in, threads_of
from veridict.service.discussion.records import Colleague, Remark, Spot, Thread
from veridict.service.refusals import NotFound
from veridict.store.firm.members import Role
from veridict.store.matter import Matter


@dataclass(frozen=True, slots=True)
class Discussion:
    assignee: Colleague | None
    raised: bool
    remarks: tuple[Remark, ...]
    """Comments, and each change of the two above, oldest first."""


@dataclass(frozen=True, slots=True)
class Signs:
    comments: int = 0
    assignee: Colleague | None = None
    raised: bool = False

    @classmethod
    def of(cls, threads: Sequence[Thread], team: Sequence[Colleague]) -> "Signs":
        """What was assigned to someone who has left the team is nobody's."""
        assigned = {thread.assignee.id for thread in threads if thread.assignee}
        return cls(
            comments=sum(thread.comments for thread in threads),
            assignee=next((each for each in team if each.id in assigned), None),
            raised=any(thread.raised for thread in threads),
        )


def team_of(permit: Permit) -> list[Colleague]:
    """Those who can decide, and so can be given a point."""
    return [
        Colleague(member.user.id, member.user.name)
        for member in list_members(permit)
        if member.role.covers(Role.REVIEWER) and not member.user.disabled
    ]


def discussion_of(permit: Permit, subject: Subject) -> Discussion:
    row = row_under(board_of(permit), subject)
    threads = threads_of(permit).in_family(row).get(Spot.of(subject), [])
    signs = Signs.of(threads, team_of(permit))
    return Discussion(signs.assignee, signs.raised, remarks_on(permit.matter, threads))


def signs_on(permit: Permit, family_ids: Iterable[str]) -> dict[tuple[str, Spot], Signs]:
    """By family and spot, wherever there is something to show. It opens no comment."""
    threads = threads_of(permit)
    if not threads.all:
        return {}
    rows, team = board_of(permit).rows, team_of(permit)
    return {
        (id, spot): signs
        for id in family_ids
        if id in rows
        for spot, own in threads.in_family(rows[id]).items()
        if (signs := Signs.of(own, team)) != Signs()
    }


def remarks_on(matter: Matter, threads: Iterable[Thread]) -> tuple[Remark, ...]:
    each = (remarks_in(matter, thread) for thread in threads)
    return tuple(merge(*each, key=lambda remark: remark.at))


def row_under(board: Board, subject: Subject) -> Row:
    if not subject.is_whole:
        raise InputError("Name the subject with the fields that it was given with, and no others.")
    row = board.rows.get(subject.family_id or "")
    if row is None or row.unreadable or not row.documents:
        raise NotFound("This contract is no longer in the review.")
    return row
