"""One document of a matter, kept at hand while its pages are being read."""

import re
from collections import OrderedDict
from dataclasses import dataclass, field
from functools import cached_property
from threading import Lock

from veridict.documents.model import Document, Flag, Line, Page, Span
from veridict.reports.html.text_view import pages_by_offset
from veridict.service.access.permits import Permit
from veridict.service.board.current import board_of
from veridict.service.memory import remembered
from veridict.service.refusals import NotFound, NotReady
from veridict.service.sources.finding import Searchable
from veridict.service.uploads.files import file_id
from veridict.store.records import Stage, Work

_DOCUMENT_ID = re.compile(r"[0-9a-f]{64}")
_MATTERS_KEPT = 8
_DOCUMENTS_KEPT = 4
_GONE = "This document is not in the matter. It may have been removed or replaced."


@dataclass(frozen=True)
class Opened:
    id: str
    reading: str
    """Changes whenever the file is read again, which may move every offset."""
    document: Document
    failures: dict[int, float] = field(default_factory=dict)
    """When each page last hung or crashed the process that drew it."""

    @cached_property
    def lines(self) -> dict[int, list[Line]]:
        """By page. Each runs on to the next, so that together they hold every character."""
        by_page: dict[int, list[Line]] = {page.number: [] for page in self.document.pages}
        lines = self.document.lines
        ends = [*(line.span.start for line in lines[1:]), len(self.document.text)]
        for line, end in zip(lines, ends, strict=False):
            by_page[line.box.page].append(Line(Span(line.span.start, end), line.box))
        return by_page

    @cached_property
    def page_starts(self) -> dict[int, list[Page]]:
        return pages_by_offset(self.document)

    @cached_property
    def searchable(self) -> Searchable:
        return Searchable(self.document.text)

    def page(self, number: int) -> Page:
        if not 1 <= number <= len(self.document.pages):
            raise NotFound("The document has no such page.")
        return self.document.pages[number - 1]

    def span_of(self, number: int) -> Span:
        """Text that is set sideways may lie inside the span of the next page."""
        lines = self.lines[number]
        return Span(lines[0].span.start, lines[-1].span.end) if lines else Span(0, 0)


@dataclass(frozen=True, slots=True)
class Source:
    id: str
    path: str
    file_id: str
    opened: Opened | None
    """None while it waits to be read, and if it could not be."""
    reason: str | None
    """Why it was not reviewed."""
    flags: tuple[Flag, ...]
    is_reviewed: bool


class _AtHand:
    def __init__(self) -> None:
        self.documents: OrderedDict[str, Opened] = OrderedDict()
        self.lock = Lock()


def source_of(permit: Permit, document_id: str) -> Source:
    matter, work = permit.matter, _work(permit, document_id)
    reviewed_as = _reviewed_path(permit, document_id)
    path = reviewed_as or next(
        (file.path for file in matter.room() if file.document_id == document_id), None
    )
    if path is None:
        raise NotFound(_GONE)
    outcome = matter.outcome(document_id) if work.finished else None
    return Source(
        id=document_id,
        path=path,
        file_id=file_id(matter, path),
        opened=_opened(permit, work) if _has_text(work) else None,
        reason=outcome.reason if outcome else None,
        flags=outcome.flags if outcome else (),
        is_reviewed=reviewed_as is not None,
    )


def open_document(permit: Permit, document_id: str) -> Opened:
    work = _work(permit, document_id)
    if work.stage is Stage.REFUSED:
        raise NotFound("This file could not be read, so it has no text.")
    if not _has_text(work):
        raise NotReady("This file is being read. Try again in a moment.")
    return _opened(permit, work)


def _work(permit: Permit, document_id: str) -> Work:
    """Asked of the store each time, so that nothing is shown of a document that has gone."""
    if not (_DOCUMENT_ID.fullmatch(document_id) and (work := permit.matter.find_work(document_id))):
        raise NotFound(_GONE)
    return work


def _has_text(work: Work) -> bool:
    return work.stage in (Stage.READ, Stage.ANALYSED)


def _reviewed_path(permit: Permit, document_id: str) -> str | None:
    try:
        return board_of(permit).concluded.path_of(document_id)
    except NotReady:
        return None


def _opened(permit: Permit, work: Work) -> Opened:
    at_hand = remembered(permit.service, permit.matter.id, _AtHand, _MATTERS_KEPT)
    id, documents = work.document_id, at_hand.documents
    with at_hand.lock:
        opened = documents.pop(id, None)
        if opened is None or opened.reading != work.job_id:
            opened = Opened(id, work.job_id, permit.matter.document(id))
        documents[id] = opened
        if len(documents) > _DOCUMENTS_KEPT:
            documents.popitem(last=False)
    return opened
