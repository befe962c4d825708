"""What the sections of the report share."""

from collections.abc import Iterable
from dataclasses import dataclass

from veridict.reports import wording
from veridict.reports.contract.record.parts import Agreement, Cited, Count
from veridict.reports.contract.record.report import ContractReport, Detail
from veridict.reports.digest import SOURCES
from veridict.results.risk import stored_at

STATUSES = {
    Agreement.BUILT_IN: "",
    Agreement.SETTLED: "",
    Agreement.AGREED: wording.AGREED.capitalize(),
    Agreement.UNDECIDED: "Undecided",
}


@dataclass(frozen=True, slots=True)
class Link:
    text: str
    href: str


@dataclass(frozen=True, slots=True)
class Field:
    name: str
    value: str


class Links:
    """Addresses that hold from any folder one level below the workspace."""

    def __init__(self, report: ContractReport, alone: bool = False) -> None:
        is_pdf = not alone and report.contract_metadata.format == "pdf"
        self._pdf = f"../{SOURCES}/{report.contract_id}.pdf" if is_pdf else None
        detailed = report.detail_level is Detail.DETAILED
        self._nowhere = alone and not detailed
        self._analysis = "" if detailed else f"../{stored_at(report.contract_id, 'html')}"

    def to_each(self, quotes: Iterable[Cited]) -> tuple[Link, ...]:
        """To its page of a PDF, or else to its place in the clause analysis. One a citation."""
        links: dict[str, Link] = {}
        for quote in quotes:
            text = wording.citation(quote.section, quote.page) or "In the text"
            href = self.page(quote.page) or f"{self._analysis}#q{quote.start}"
            links.setdefault(text, Link(text, "" if self._nowhere else href))
        return tuple(links.values())

    def page(self, number: int | None) -> str | None:
        return f"{self._pdf}#page={number}" if self._pdf and number else None


def fields(*pairs: tuple[str, str | None]) -> tuple[Field, ...]:
    """Those that have a value."""
    return tuple(Field(name, value) for name, value in pairs if value)


def in_words(key: str) -> str:
    return key.replace("_", " ").capitalize()


def tally(count: Count) -> str:
    """Each answer with its weight and its jurors, the leader first."""
    answers = []
    for answer in count.answers:
        jurors = dict.fromkeys(vote.juror for vote in count.ballots if vote.value == answer.value)
        value = "not found" if answer.value == "not_found" else answer.value
        answers.append(f"{value} {round(answer.weight, 1):g} ({', '.join(jurors)})")
    return " against ".join(answers) or "no vote was cast"
