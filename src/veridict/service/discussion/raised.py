"""The points to raise in negotiation, each as the review now has it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from veridict.analysis.findings import State
from veridict.reports.negotiation import Comment, Passage, Talking, negotiation_paper
from veridict.results.cells import Cell, Evidence
from veridict.results.columns import ColumnCell
from veridict.results.deal import RedFlag
from veridict.results.families import Member
from veridict.results.positions import Position
from veridict.service.access.permits import Permit
from veridict.service.board.current import board_of, on_board
from veridict.service.board.details import Detail
from veridict.service.board.listing import Listed
from veridict.service.board.present import present_of
from veridict.service.board.quoting import Quotation, quotations
from veridict.service.board.snapshot import Board
from veridict.service.board.subjects import Held, Subject, held
from veridict.service.discussion.kept import Threads, home_of, threads_of
from veridict.service.discussion.reading import remarks_on
from veridict.service.discussion.records import Remark, Spot, Thread
from veridict.service.matters import standing_of
from veridict.service.refusals import NotFound, NotReady
from veridict.service.results.current import RETRY_SECONDS, conclusion_of
from veridict.service.results.editions import Download
from veridict.store import shapes

PAPER = "negotiation-points.docx"


@dataclass(frozen=True, slots=True)
class RaisedPoint:
    subject: Subject
    counterparty: str
    family_title: str
    title: str
    answer: str | None
    """None if the review no longer has the point."""
    settled: bool
    recommendation: str | None
    evidence: tuple[Quotation, ...]
    comments: tuple[Remark, ...]


def count_raised(permit: Permit) -> int:
    threads = threads_of(permit)
    return len(_raised(threads, board_of(permit))) if threads.all else 0


def list_raised(permit: Permit, offset: int = 0, limit: int | None = None) -> Listed[RaisedPoint]:
    """By counterparty, since that is whom they are raised with."""
    threads = threads_of(permit)

    def read(board: Board) -> Listed[RaisedPoint]:
        @cache
        def detail(family_id: str) -> Detail:
            return board.detail(permit.matter, family_id)

        raised = _raised(threads, board)
        window = raised[offset:][:limit]
        return Listed(
            [_point(permit, board, detail(id), id, own) for id, own in window], len(raised)
        )

    return on_board(permit, read)


def raised_paper(permit: Permit, masked: bool = False) -> Download:
    """A reader may ask for masking, but cannot decline the operator's."""
    from veridict.reports.word.paper import as_word  # Slow to import, and seldom needed.

    if not (points := list_raised(permit).items):
        raise NotFound("No point has been marked to raise in negotiation.")
    name = standing_of(permit).registration.name
    if masked or permit.service.settings.mask_exports:
        if (conclusion := conclusion_of(permit.service, permit.matter)) is None:
            raise NotReady("The review is being finished.", retry_after=RETRY_SECONDS)
        name, points = conclusion.redactor.text(name), conclusion.redactor.record(points)
    engagement = permit.matter.memos.get(shapes.ENGAGEMENT)
    paper = negotiation_paper(name, list(map(_talking, points)))
    return Download(PAPER, as_word(paper, engagement.template if engagement else None))


def _raised(threads: Threads, board: Board) -> list[tuple[str, Sequence[Thread]]]:
    """Each with its family's id, and the thread that raised it first among its spot's."""
    homes = {home_of(thread, board) for thread in threads.all if thread.raised}
    rows = [board.rows[id] for id in homes if id]
    rows.sort(key=lambda row: (row.counterparty.casefold(), board.concluded.place_of(row)))

    def by_name(each: tuple[Spot, list[Thread]]) -> str:
        return each[1][0].name

    return [
        (row.id, sorted(own, key=lambda thread: not thread.raised))
        for row in rows
        for _, own in sorted(threads.in_family(row).items(), key=by_name)
        if any(thread.raised for thread in own)
    ]


def _point(
    permit: Permit, board: Board, detail: Detail, family_id: str, threads: Sequence[Thread]
) -> RaisedPoint:
    row, subject = board.rows[family_id], threads[0].subject_in(family_id)
    thing, answer = held(detail, subject), present_of(board, detail, subject).answer
    flag = thing if isinstance(thing, RedFlag) and thing not in detail.dismissed else None
    why = flag.finding if flag else thing.reason if isinstance(thing, Position) else None
    return RaisedPoint(
        subject=subject,
        counterparty=row.counterparty,
        family_title=row.title,
        title=threads[0].name,
        answer=f"{answer}. {why}" if why else answer,
        settled=thing.certain if isinstance(thing, Member) else thing is None or thing.settled,
        recommendation=flag.action if flag else None,
        evidence=quotations(_evidence(thing), detail),
        comments=tuple(each for each in remarks_on(permit.matter, threads) if each.text),
    )


def _evidence(thing: Held | None) -> Sequence[Evidence]:
    """Where a provision is not found, its nearest candidates must not pass for it."""
    if isinstance(thing, Member):
        return [thing.link] if thing.link else []
    if thing is None or (isinstance(thing, Cell | ColumnCell) and thing.state is not State.FOUND):
        return []
    return thing.evidence


def _talking(point: RaisedPoint) -> Talking:
    return Talking(
        counterparty=point.counterparty,
        contract=point.family_title,
        point=point.title,
        answer=point.answer,
        settled=point.settled,
        recommendation=point.recommendation,
        passages=tuple(Passage(q.quote, q.path, q.citation) for q in point.evidence),
        comments=tuple(Comment(c.by.name, c.at.date(), c.text or "") for c in point.comments),
    )
