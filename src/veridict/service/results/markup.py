"""A contract's highlighted PDF, redline and rider."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from functools import partial

from pydantic import ConfigDict, with_config

from veridict.jobs import rendering
from veridict.jobs.contract_names import stem_of
from veridict.jobs.report_orders import markup_order
from veridict.reports.markup.wording import HIGHLIGHTS, REDLINE, RIDER
from veridict.service.refusals import Conflict, NotFound
from veridict.service.results.editions import Download, Edition
from veridict.store.shape import Shape


class MarkupFile(StrEnum):
    HIGHLIGHTS = "highlighted.pdf"
    REDLINE = "redline.docx"
    RIDER = "rider.docx"


_KINDS = {MarkupFile.HIGHLIGHTS: HIGHLIGHTS, MarkupFile.REDLINE: REDLINE, MarkupFile.RIDER: RIDER}


@with_config(ConfigDict(ser_json_bytes="base64", val_json_bytes="base64"))
@dataclass(frozen=True, slots=True)
class Markup:
    files: dict[MarkupFile, bytes]
    remarks: list[str]
    """The departures that are not redlined, and why."""


_MARKUP = Shape(Markup)


def markup_of(edition: Edition, document_id: str) -> Markup:
    """Changes are tracked under the reader's name."""
    conclusion, author = edition.conclusion, edition.permit.user.name
    path = conclusion.contract(document_id).path
    if edition.masked:
        raise Conflict("Markup is made on the contract's own file, so it cannot be masked.")

    def make() -> bytes:
        order = markup_order(edition.permit.matter, document_id, conclusion.orders.library, author)
        review = conclusion.packed_review()
        made, remarks = edition.press.run(
            partial(rendering.markup, order, review, path), len(review)
        )
        files = {file: made[kind] for file, kind in _KINDS.items() if kind in made}
        return _MARKUP.pack(Markup(files, remarks))

    return _MARKUP.unpack(edition.kept(f"{document_id} markup {date.today()} {author}", make))


def markup_file(edition: Edition, document_id: str, file: MarkupFile) -> Download:
    if (data := markup_of(edition, document_id).files.get(file)) is None:
        raise NotFound(
            "The contract has no such markup. Only a PDF is highlighted and only a Word file is "
            "redlined; a rider holds the other changes, if there are any."
        )
    stem = stem_of(edition.conclusion.contract(document_id).path)
    return Download(f"{stem} - {_KINDS[file]}", data)
