"""What the viewer's templates show."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from veridict.analysis.provisions import Provision, provisions
from veridict.documents.model import Document, Page, Span
from veridict.reports.wording import flag_name
from veridict.server.web.frame import MatterFrame
from veridict.service.access.permits import Permit
from veridict.service.sources.layer import Layer
from veridict.service.sources.opening import Source, open_document, source_of
from veridict.service.sources.pages import layer_of
from veridict.service.sources.typesetting import Paragraph, paragraphs, stretches

_STRAYS = 0.03
"""The share of lines, such as stamps and margin notes, that may stand outside the text's column."""


@dataclass(frozen=True, slots=True)
class Viewer:
    source: Source
    url: str
    name: str
    length: int = 0
    pages: Sequence[tuple[Page, Span]] = ()
    stretches: Sequence[Span] = ()
    column: tuple[float, float] = (0, 1)
    """Where the text stands across the page, in fractions. A narrow viewer leaves out the rest."""
    provisions: dict[str, list[Provision]] = field(default_factory=dict)
    """By group. Empty unless this person can add one to this document."""

    @property
    def flag_names(self) -> list[str]:
        return list(dict.fromkeys(map(flag_name, self.source.flags)))


@dataclass(frozen=True, slots=True)
class PageView:
    page: Page
    picture: str
    text: str
    layer: Layer | None
    paragraphs: Sequence[Paragraph]
    """Shown instead, if the page cannot be drawn."""


def viewer_of(matter: MatterFrame, document_id: str) -> Viewer:
    source = source_of(matter.permit, document_id)
    url, name = matter.source_url(source.id), source.path.rpartition("/")[2]
    if (opened := source.opened) is None:
        return Viewer(source, url, name)
    document = opened.document
    return Viewer(
        source=source,
        url=url,
        name=name,
        length=len(document.text),
        pages=[(page, opened.span_of(page.number)) for page in document.pages],
        stretches=list(stretches(document)),
        column=_column(document),
        provisions=_by_group() if matter.can_review and source.is_reviewed else {},
    )


def page_view(permit: Permit, document_id: str, number: int) -> PageView:
    opened = open_document(permit, document_id)
    page, layer = opened.page(number), layer_of(permit, opened, number)
    instead = () if layer else list(paragraphs(opened, opened.span_of(number), with_pages=False))
    picture = f"/matters/{permit.matter.id}/documents/{opened.id}/pages/{number}/picture"
    return PageView(page, picture, opened.document.text, layer, instead)


def _column(document: Document) -> tuple[float, float]:
    boxes = [line.box for line in document.lines]
    flat = [box for box in boxes if box.right - box.left > box.bottom - box.top]
    if 2 * len(flat) <= len(boxes):
        return 0, 1
    strays = int(len(flat) * _STRAYS)
    left = sorted(box.left for box in flat)[strays]
    right = sorted(box.right for box in flat)[-1 - strays]
    return round(left, 3), round(right, 3)


def _by_group() -> dict[str, list[Provision]]:
    groups: dict[str, list[Provision]] = {}
    for provision in provisions().values():
        groups.setdefault(provision.group, []).append(provision)
    return groups
