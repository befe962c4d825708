"""A review arranged for reading. The chart and the report are both drawn from one digest."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from itertools import accumulate

from veridict.analysis.provisions import provisions
from veridict.documents.model import Flag
from veridict.reports import wording
from veridict.reports.answers import Answer, Quote, Standing, answer_for, quotes_of
from veridict.reports.cited import cited_by_path
from veridict.results.cells import Cell, Evidence
from veridict.results.dates import NoticeTerms
from veridict.results.documents import Party, ReviewedFile, Status
from veridict.results.families import Version
from veridict.results.review import Review
from veridict.results.risk import RiskSummary

SOURCES = "sources"

# Only formats that a browser shows or saves without running them. A user's HTML, text or email
# is never copied: its text view stands in for it.
COPY_SUFFIXES = {"pdf": "pdf", "docx": "docx", "png": "png", "jpeg": "jpg", "tiff": "tiff"}

_AMBIGUOUS = "The date is ambiguous: the day and the month could be the other way round."
_FACT_DOUBTS = {
    "parties": "The parties could not be read with confidence.",
    "agreement_date": _AMBIGUOUS,
    "effective_date": _AMBIGUOUS,
}

_NUMBER = re.compile(r"[0-9]+")
UNREAD = (Status.UNREADABLE, Status.UNSUPPORTED)
_UNSETTLED = (Standing.PERHAPS_FOUND, Standing.PERHAPS_ABSENT)


@dataclass(frozen=True, slots=True)
class Fact:
    """The parties or a date, with the words that they were read from."""

    name: str
    text: str
    quotes: tuple[Quote, ...]
    queued_because: str = ""


@dataclass(frozen=True, slots=True)
class Row:
    """One reviewed contract."""

    number: int
    document_id: str
    path: str
    name: str
    title: str | None
    contract_type: str
    warnings: tuple[str, ...]
    text_view: str
    """This and `copy` are addresses relative to the workspace."""
    copy: str | None
    facts: dict[str, Fact]
    answers: dict[str, Answer]
    risk: RiskSummary | None = None
    advised: tuple[Quote, ...] = ()
    """What its family's terms in force, dates, steps and flags quote from it."""

    def link(self, quote: Quote) -> str:
        """Where one click on a quote leads: its page of a PDF, or else its place in the text."""
        if self.copy and self.copy.endswith(".pdf") and quote.page:
            return f"{self.copy}#page={quote.page}"
        return self.text_link(quote)

    def text_link(self, quote: Quote) -> str:
        return f"{self.text_view}#{quote.anchor}"

    def quotes(self) -> Iterator[Quote]:
        for fact in self.facts.values():
            yield from fact.quotes
        for answer in self.answers.values():
            yield from answer.quotes
            yield from answer.term_quotes
        yield from self.advised


class Digest:
    def __init__(self, review: Review, with_copies: bool = True, served: bool = False) -> None:
        """Without copies of the original files, every link leads to a text view."""
        self.review = review
        self.served = served
        """Its reader got it from a server, and has no workspace to run a command on."""
        self.reviewed = self.files(Status.REVIEWED)
        self.unread = self.files(*UNREAD)
        names = _short_names([file.path for file in self.reviewed])
        cited = _cited(review)
        self.rows = [
            _row(number, file, names[file.path], cited[file.path], with_copies)
            for number, file in enumerate(self.reviewed, 1)
        ]
        self.row_at = {file.path: row for row, file in self.contracts()}
        standings = Counter(answer.standing for answer in self.answers())
        self.cells = standings.total()
        self.unsettled = sum(standings[standing] for standing in _UNSETTLED)

    def files(self, *statuses: Status) -> list[ReviewedFile]:
        """In the order of the room's index, where 3.2 comes before 3.10."""
        files = (file for file in self.review.documents if file.status in statuses)
        return sorted(files, key=lambda file: _NUMBER.sub(_padded, file.path.casefold()))

    def contracts(self) -> Iterator[tuple[Row, ReviewedFile]]:
        return zip(self.rows, self.reviewed, strict=True)

    def answers(self) -> Iterator[Answer]:
        return (answer for row in self.rows for answer in row.answers.values())


def warning(flag: Flag) -> str:
    return f"{wording.flag_name(flag)}: {flag.message}"


def _cited(review: Review) -> defaultdict[str, list[Evidence]]:
    """By document: what the advice cites, and what the families and dismissed flags show."""
    cited = cited_by_path(review)
    shown = [evidence for flag in review.dismissed_flags for evidence in flag.evidence]
    own = {file.path: file.provisions for file in review.documents}
    for family in review.families:
        first = own[family.documents[0]]
        changed = [cell for key, cell in family.provisions.items() if cell != first.get(key)]
        versions = (version for history in family.history.values() for version in history)
        holders: tuple[Cell | Version | NoticeTerms, ...] = (*changed, *versions, *family.notices)
        for holder in holders:
            shown += holder.evidence
        shown += (evidence for cell in changed for evidence in cell.term_sources)
        shown += (member.link for member in family.members if member.link)
    for evidence in shown:
        if evidence.start < evidence.end:
            cited[evidence.path].append(evidence)
    return cited


def _padded(number: re.Match[str]) -> str:
    return number[0].zfill(12)


def _short_names(paths: list[str]) -> dict[str, str]:
    """Each file's name, with as many of its folders as tell it from the room's other files."""
    endings = {path: list(_endings(path)) for path in paths}
    uses = Counter(ending for options in endings.values() for ending in options)
    return {path: next((e for e in endings[path] if uses[e] == 1), path) for path in paths}


def _endings(path: str) -> Iterator[str]:
    return accumulate(reversed(path.split("/")), lambda rest, folder: f"{folder}/{rest}")


def _row(number: int, file: ReviewedFile, name: str, cited: list[Evidence], copied: bool) -> Row:
    if file.document_id is None:
        raise ValueError(f"{file.path} is marked as reviewed but has no document id.")
    stem = f"{SOURCES}/{file.document_id}"
    suffix = COPY_SUFFIXES.get(file.format or "") if copied else None
    return Row(
        number=number,
        document_id=file.document_id,
        path=wording.legible(file.path),
        name=wording.legible(name),
        title=wording.legible(file.title) if file.title else None,
        contract_type=file.contract_type or "Other",
        warnings=tuple(map(warning, file.flags)),
        text_view=f"{stem}.html",
        copy=f"{stem}.{suffix}" if suffix else None,
        facts={
            "parties": _fact(file, "parties", "\n".join(map(_party, file.parties))),
            "agreement_date": _fact(file, "agreement_date", _day(file.agreement_date)),
            "effective_date": _fact(file, "effective_date", _day(file.effective_date)),
        },
        answers={key: answer_for(key, file.provisions[key]) for key in provisions()},
        risk=file.risk,
        advised=quotes_of(dict.fromkeys(cited)),
    )


def _fact(file: ReviewedFile, key: str, text: str) -> Fact:
    return Fact(
        wording.FACTS[key],
        wording.legible(text) or wording.NOT_FOUND,
        quotes_of(file.fact_evidence.get(key, ())),
        _FACT_DOUBTS[key] if key in file.open_facts else "",
    )


def _party(party: Party) -> str:
    return f"{party.name} ({party.role})" if party.role else party.name


def _day(day: date | None) -> str:
    return wording.day(day) if day else ""
