"""Sets the seller's list of material contracts against the room."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from veridict.analysis.facts.dates import Calendar
from veridict.analysis.particulars.instruments.records import Kind
from veridict.deal.engagement import GivenFile
from veridict.deal.lists.schedule import amendments, written
from veridict.deal.names import company_key, first_word, legal_form
from veridict.deal.sheets import read_sheets, text_of
from veridict.documents.errors import ReadError, Spreadsheet
from veridict.errors import InputError
from veridict.results.families import Family
from veridict.results.lists import Limb, ListCheck, Misdescription

_PAPER = re.compile(
    r"\b(?:agreement|contract|lease|licen[cs]e|letter|order|terms|note|deed|indenture|guarant\w+"
    r"|msa|sow|nda)\b",
    re.IGNORECASE,
)
_PARTIES = re.compile(r"\b(?:between|with|among|by|from|to)\b (?:the )?[A-Z]|\t")
_PARTIES_IN_CAPITALS = re.compile(r"\b(?:BETWEEN|WITH|AMONG|Between|With|Among) [A-Z]")
"""Only beside a date, since headings are written so too."""
_HEADING = re.compile(r"\W*(?:\w{1,3}[.)] )?(?:any|each|all|every|the following)\b", re.IGNORECASE)
_AS_AMENDED = re.compile(r"\b(?:amended|supplemented|varied|extended)\b")
_MARK = re.compile(r"\W{0,2}\w{1,3}[.)]\s+")


@dataclass(frozen=True, slots=True)
class ListEntry:
    text: str
    dates: tuple[date, ...]


def read_list(file: GivenFile) -> list[ListEntry]:
    """Each paragraph or row that describes a contract. Raises `InputError`."""
    text = _text(file)
    calendar, entries, start = Calendar(text), [], 0
    for line in text.split("\n"):
        mentions = calendar.dates(start, start + len(line))
        dates = tuple(mention.value for mention in mentions if mention.value)
        start += len(line) + 1
        parties = _PARTIES.search(line) or (dates and _PARTIES_IN_CAPITALS.search(line))
        describes = parties and _PAPER.search(line) and not _HEADING.match(line)
        is_entry = describes
        if "\t" in line:  # A row with neither a date nor a company's name is a heading.
            is_entry = dates or (describes and any(map(legal_form, line.split("\t"))))
        if is_entry:
            words = line[mark.end() :] if (mark := _MARK.match(line)) else line
            entries.append(ListEntry(words.replace("\t", ", "), dates))
    if not entries:
        raise InputError(
            f"{file.name} has no line that names a contract and its parties. "
            "In a table, each row needs a date, or a title and a company's full name."
        )
    return entries


def compare(file: GivenFile, families: Sequence[Family], limbs: Sequence[Limb]) -> ListCheck:
    index: defaultdict[str, list[tuple[str, Family]]] = defaultdict(list)
    for family in families:
        for party in family.deal.sides.counterparties if family.deal else ():
            index[first_word(party)].append((party, family))
            index[str(family.members[0].date)].append((party, family))
    entries = list(dict.fromkeys(read_list(file)))
    absent, wrong, listed = [], [], set()
    for entry in entries:
        if (meant := _family_of(entry, index)) is None:
            absent.append(entry.text)
            continue
        listed.add(meant.id)
        if differences := tuple(_differences(entry, meant)):
            wrong.append(Misdescription(family=meant.id, entry=entry.text, differences=differences))
    contracts = sorted((c for limb in limbs for c in limb.contracts), key=lambda c: c.certain)
    return ListCheck(
        source=file.name,
        entries=len(entries),
        not_in_room=tuple(absent),
        not_listed=tuple({c.family: c for c in contracts if c.family not in listed}.values()),
        misdescribed=tuple(wrong),
    )


def _text(file: GivenFile) -> str:
    from veridict.documents.reading import read_document

    try:
        return read_document(file.data, file.name).text
    except Spreadsheet:
        rows = (row for sheet in read_sheets(file) for row in sheet.rows)
        return "\n".join("\t".join(filter(None, map(text_of, row))) for row in rows)
    except ReadError as error:
        raise InputError(f"{file.name}: {error}") from None


def _family_of(entry: ListEntry, index: dict[str, list[tuple[str, Family]]]) -> Family | None:
    """The family that shares two of counterparty, date and title, or one if it gives no date."""
    words = dict.fromkeys(map(first_word, entry.text.split()))
    whole = "".join(map(company_key, entry.text.split()))

    def merit(candidate: tuple[str, Family]) -> tuple[bool, bool, int]:
        party, family = candidate
        title = set(map(first_word, family.title.split())) - {"agreement", "of", ""}
        dated = any(member.date in entry.dates for member in family.members)
        return company_key(party) in whole, dated, len(title.intersection(words))

    candidates = [
        candidate
        for key in (*words, *map(str, entry.dates[:1]))
        for candidate in index.get(key, ())
    ]
    fitting = [c for c in candidates if sum(map(bool, merit(c))) >= (2 if entry.dates else 1)]
    if len(fitting) > 1:  # Contracts on one form share a title, and may share a date.
        fitting = [c for c in fitting if first_word(c[0]) in words]
    best = max(fitting, key=merit, default=None)
    return best[1] if best else None


def _differences(entry: ListEntry, family: Family) -> Iterator[str]:
    known = [member.date for member in family.members if member.date]
    for place, day in enumerate(entry.dates):
        if day in known or not known:
            continue
        if place == 0 and family.members[0].kind is Kind.AGREEMENT:
            yield f"It is listed as dated {written(day)}. The room's is dated {written(known[0])}."
        else:
            yield f"The room has no paper of this contract dated {written(day)}."
    # "As amended", with no dates, is loose but not wrong.
    if len(entry.dates) > 1 or not _AS_AMENDED.search(entry.text):
        for member in amendments(family):
            if member.date not in entry.dates:
                dated = f" of {written(member.date)}" if member.date else ""
                yield f"It leaves out {member.label}{dated}."
