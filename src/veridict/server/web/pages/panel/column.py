"""A family's cell in an own column."""

from dataclasses import dataclass

from veridict.reports.answers import STANDINGS, Answer
from veridict.reports.columns import UNMEASURED, answer_of, asked
from veridict.results.columns import AnswerType, ColumnCell
from veridict.server.web.pages.panel.fields import Field, value_field
from veridict.server.web.pages.panel.heading import Choices, Heading, heading_of
from veridict.server.web.pages.panel.links import Cited, Links, Passage
from veridict.service.access.permits import Permit
from veridict.service.board.briefs import Brief, brief_of
from veridict.service.board.examining import Examined
from veridict.service.board.surroundings import meanings

_SILENT = "the contract does not say"


@dataclass(frozen=True, slots=True)
class ColumnView:
    heading: Heading
    question: str
    brief: Brief
    answer: Answer
    standing: str
    quotes: tuple[Cited, ...]
    definitions: tuple[Passage, ...]
    field: Field
    unmeasured: str = UNMEASURED


def view_of(permit: Permit, found: Examined, cell: ColumnCell, links: Links) -> ColumnView:
    column = next(each for each in found.setting.columns if each.key == found.subject.key)
    brief, answer, value = brief_of(column.key, cell), answer_of(cell), cell.value
    choices = Choices("this is the answer" if brief.found else _SILENT, _SILENT)
    if brief.found and value is None and column.type is not AnswerType.TEXT:
        choices = Choices("No value could be read. Give it as a correction.", _SILENT, False)
    quotes = links.cite(cell.evidence)
    defined = meanings(permit, found.detail, cell.evidence if brief.found else ())
    return ColumnView(
        heading=heading_of(found, links, column.name, brief.answer, choices, links.opening(quotes)),
        question=asked(column),
        brief=brief,
        answer=answer,
        standing=STANDINGS[answer.standing],
        quotes=quotes,
        definitions=links.definitions(defined),
        field=value_field(column.type, value and value.exact, value.shown if value else ""),
    )
