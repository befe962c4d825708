"""Pictures of pages: drawn in other processes when first wanted, and kept under the seal."""

import weakref
from functools import partial
from time import monotonic

import structlog

from veridict.documents.model import PageSource
from veridict.jobs import fingerprints
from veridict.jobs.pool import Pool, usable_cores
from veridict.jobs.process import TaskFailed
from veridict.service.access.permits import Permit
from veridict.service.context import Service
from veridict.service.refusals import NotFound
from veridict.service.sources.drawing import Drawn, Order, draw
from veridict.service.sources.layer import Layer
from veridict.service.sources.opening import Opened
from veridict.service.sources.placing import Printed
from veridict.store.shape import Shape

_WORKERS = 2
_PAUSE_SECONDS = 300
"""Before a page that failed may hold up a worker again."""
_LAYER = Shape(Layer, compressed=True)

_log = structlog.get_logger(__name__)


def layer_of(permit: Permit, opened: Opened, number: int) -> Layer | None:
    """None if the page cannot be drawn."""
    if kept := permit.matter.shelf.get(opened.id, f"pages/{number}.layer", _stamp(permit, opened)):
        return _LAYER.unpack(kept)
    drawn = _drawn(permit, opened, number)
    return drawn.layer if drawn else None


def picture_of(permit: Permit, opened: Opened, number: int) -> bytes:
    """As WebP."""
    if kept := permit.matter.shelf.get(opened.id, f"pages/{number}.webp", _stamp(permit, opened)):
        return kept
    if drawn := _drawn(permit, opened, number):
        return drawn.webp
    raise NotFound("This page cannot be drawn.")


def _drawn(permit: Permit, opened: Opened, number: int) -> Drawn | None:
    matter, pool, order = permit.matter, permit.service.part(_pool), _order(permit, opened, number)
    if number in opened.failures and monotonic() < opened.failures[number] + _PAUSE_SECONDS:
        return None
    try:
        drawn = pool.run(partial(draw, order, None))
        drawn = drawn or pool.run(partial(draw, order, matter.original(opened.id)))
    except TaskFailed as failure:
        _log.warning("page_not_drawn", page=number, cause=str(failure))
        opened.failures[number] = monotonic()
        return None
    if drawn:
        stamp = _stamp(permit, opened)
        matter.shelf.put(opened.id, f"pages/{number}.webp", stamp, drawn.webp)
        matter.shelf.put(opened.id, f"pages/{number}.layer", stamp, _LAYER.pack(drawn.layer))
    return drawn


def _order(permit: Permit, opened: Opened, number: int) -> Order:
    page, document = opened.page(number), opened.document
    lines = [Printed(it.span.start, document.cut(it.span), it.box) for it in opened.lines[number]]
    file = f"{permit.matter.id}/{opened.id}"
    return Order(file, document.format == "pdf", number, page.source is PageSource.OCR, lines)


def _stamp(permit: Permit, opened: Opened) -> str:
    return fingerprints.digest([permit.service.part(_release), opened.reading])


def _release(service: Service) -> str:
    return fingerprints.release()


def _pool(service: Service) -> Pool:
    """Apart from the one for reports, so that no page waits behind an export."""
    pool = Pool(min(_WORKERS, usable_cores()))
    weakref.finalize(service, pool.close)
    return pool
