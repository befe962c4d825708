"""A point as a line of the queue."""

import re
from dataclasses import dataclass

from veridict.analysis.agents.records import Severity
from veridict.deal.decisions.records import Topic
from veridict.reports.queue import PRESSING, REST
from veridict.reports.wording import capitalised, term_name
from veridict.server.web.pages.panel.links import panel_url
from veridict.service.board.listing import structure_of
from veridict.service.board.points import Point
from veridict.service.board.snapshot import Board
from veridict.service.board.subjects import Subject
from veridict.service.discussion.agenda import Item
from veridict.service.discussion.naming import name_of
from veridict.service.discussion.reading import Signs

_OPEN_TERMS = re.compile(r"(?<=Open terms: )[a-z_, ]+(?=\.$)")
_KEY = re.compile(r"([a-z_]+):(\w*):(\w*):(\d{0,9}):(.*)", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Line:
    key: str
    panel: str
    group: str
    title: str
    contract: str
    path: str
    answer: str
    reason: str
    severity: Severity | None
    speculative: bool
    is_stale: bool
    signs: Signs


def line_of(item: Item, board: Board, matter_url: str) -> Line:
    point, row = item.point, item.row
    is_terse = point.subject.topic in (Topic.ACTION, Topic.FAMILY)
    contract = row.counterparty or row.title or point.path
    if point.subject.document_id and len(row.documents) > 1:
        contract = f"{contract}, {point.path.rpartition('/')[2]}"
    return Line(
        key=key_of(point),
        panel=panel_url(matter_url, point.subject, point.stale),
        group=_group(item),
        title=name_of(point.subject, None, board.setting) if is_terse else point.title,
        contract=contract,
        path=point.path,
        answer=_answer(item, board),
        reason=_OPEN_TERMS.sub(_named, point.reason),
        severity=point.severity,
        speculative=item.speculative,
        is_stale=point.stale is not None,
        signs=item.signs,
    )


def key_of(point: Point) -> str:
    """`queue.js` spells a subject in the same way."""
    subject = point.subject
    parts = (subject.topic, subject.family_id, subject.document_id, point.stale, subject.key)
    return ":".join(str(part or "") for part in parts)


def named_by(key: str) -> tuple[Subject, int | None] | None:
    """With the number of its stale decision. None for an address that was cut or mistyped."""
    if not (match := _KEY.fullmatch(key)) or match[1] not in list(Topic):
        return None
    topic, family_id, document_id, stale, own = match.groups()
    subject = Subject(Topic(topic), family_id or None, document_id or None, own or None)
    return subject, int(stale) if stale else None


def _group(item: Item) -> str:
    if item.point.pressing:
        return f"{PRESSING} by a new flag" if item.speculative else PRESSING
    return REST if item.waits else "Not in doubt"


def _answer(item: Item, board: Board) -> str:
    """In the grid's words, where the grid has the point."""
    row, subject, structure = item.row, item.point.subject, structure_of(board)
    is_alone = subject.topic is Topic.CELL and len(row.documents) == 1
    if not row.documents:
        return "No longer in the review"
    if subject.topic is Topic.IN_FORCE or is_alone:
        return row.cell(subject.key or "").answer
    if subject.topic is Topic.COLUMN and subject.key in row.columns:
        return row.column(subject.key or "").answer
    if subject.topic is Topic.ACTION and structure:
        return row.results[structure].label
    return capitalised(item.point.answer)


def _named(terms: re.Match[str]) -> str:
    return ", ".join(term_name(each).lower() for each in terms[0].split(", "))
