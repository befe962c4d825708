"""An answer as people read it in a terminal: plain text, with every quote indented."""

import shutil
import textwrap
from collections.abc import Iterable, Sequence

from veridict.answers.holodata import Answer, AnswerEvidence, Standing, Survey, Surveyed
from veridict.answers.output.prose import certainty_line
from veridict.reports.asked import STANDINGS, cautions, is_calculated, working
from veridict.reports.wording import citation, opening
from veridict.results.cells import Evidence

_NARROWEST, _WIDEST = 40, 100
_NEAR_MISSES = 2
_EXTRACT = 280
"""In characters. A near miss or one row of many is cut to this; the JSON has all of it."""
_LISTED = (Standing.MATCHES, Standing.UNDECIDED, Standing.UNREAD)


def page_width() -> int:
    return max(_NARROWEST, min(shutil.get_terminal_size((_WIDEST, 0)).columns, _WIDEST))


def answer_text(answer: Answer, width: int, number: int | None = None) -> str:
    """With a `number`, it opens with the question."""
    page = _Page(width)
    certainty = certainty_line(answer.certainty, answer.completeness)
    if number:
        page.add(f"Question {number}: {answer.scope.question_asked}")
        page.gap()
    page.add(answer.answer.removesuffix(certainty))
    if answer.survey:
        _survey(page, answer.survey)
    else:
        _evidence(page, answer)
    if is_calculated(answer):
        page.section("Working", working(answer))
    shown = {(e.path, e.quote) for e in answer.evidence if e.quality != "indirect"}
    for conflict in answer.contradictions:
        page.section("Conflict", [conflict.resolution])
        for statement in conflict.statements:
            if (statement.path, statement.quote) not in shown:
                page.quote(statement, indent=2)
    page.section("Take care", list(cautions(answer)))
    page.section("Next", answer.suggestions)
    page.gap()
    page.add(certainty)
    return "\n".join(page.lines)


class _Page:
    """No text keeps its own line breaks, so a document cannot pass for our words."""

    def __init__(self, width: int) -> None:
        self.lines: list[str] = []
        self._width = width

    def add(self, text: str, indent: int = 0, hanging: int = 0) -> None:
        self.lines += textwrap.wrap(
            " ".join(text.split()),
            self._width,
            initial_indent=" " * indent,
            subsequent_indent=" " * (indent + hanging),
            break_long_words=False,
            break_on_hyphens=False,
        )

    def gap(self) -> None:
        self.lines.append("")

    def heading(self, title: str) -> None:
        self.gap()
        self.add(title)

    def section(self, title: str, items: Sequence[str]) -> None:
        if items:
            self.heading(title)
        bullet = "- " if items[1:] else ""
        for item in items:
            self.add(bullet + item, indent=2, hanging=len(bullet))

    def quote(self, evidence: Evidence, indent: int, *, whole: bool = True) -> None:
        where = filter(None, [evidence.path, citation(evidence.section, evidence.page)])
        self.add(", ".join(where), indent)
        lead_in = evidence.lead_in if isinstance(evidence, AnswerEvidence) else None
        words = f"{lead_in} … {evidence.quote}" if lead_in else evidence.quote
        words = words.replace("\t", " | ")  # Between the cells of a table.
        self.add(f"“{words if whole else opening(words, _EXTRACT)}”", indent + 2)


def _evidence(page: _Page, answer: Answer) -> None:
    def group(title: str, quotes: Iterable[AnswerEvidence], whole: bool = True) -> None:
        for position, evidence in enumerate(quotes):
            page.gap()
            if not position:
                page.add(title)
            page.quote(evidence, indent=2, whole=whole)

    if answer.status == "not_found":
        group("Nearest passages", answer.evidence[:_NEAR_MISSES], whole=False)
    else:
        group("Evidence", (e for e in answer.evidence if e.quality != "indirect"))
        group("See also", (e for e in answer.evidence if e.quality == "indirect"), whole=False)


def _survey(page: _Page, survey: Survey) -> None:
    page.section("Understood as", [survey.understood_as])
    for standing in _LISTED:
        rows = [row for row in survey.rows if row.standing is standing]
        for position, row in enumerate(rows):
            if not position:
                page.heading(f"{STANDINGS[standing]} ({len(rows):,})")
            elif row.evidence or rows[position - 1].evidence:
                page.gap()
            _row(page, row)
    if others := sum(row.standing is Standing.DOES_NOT_MATCH for row in survey.rows):
        page.heading(f"Not matching: {others:,} of {survey.contracts:,}. --json lists them.")


def _row(page: _Page, row: Surveyed) -> None:
    cited = any(evidence.path == row.path for evidence in row.evidence[:1])
    name = row.name if cited or row.name == row.path else f"{row.name} ({row.path})"
    page.add(f"{name}: {row.value}" if row.value else name, indent=2, hanging=2)
    if row.reason:
        page.add(row.reason, indent=4)
    for evidence in row.evidence[:1]:
        page.quote(evidence, indent=4, whole=False)
