"""What a document calls itself, and the reference that it gives itself."""

import re
from collections.abc import Iterator

from veridict.analysis.findings import Contract
from veridict.analysis.particulars.instruments.phrases import REFERENCE, Stretch
from veridict.analysis.particulars.instruments.records import PRINCIPAL, Kind, Name
from veridict.analysis.particulars.instruments.titles import NUMBER, plain_number, read_name
from veridict.analysis.particulars.instruments.wording import NOUN

_TOP, _TOP_LINES, _LONGEST = 1500, 16, 160
_LINE = re.compile(r"^(?:(?P<about>(?:re|subject|fwd?)[:.])\s*)*(?P<words>[^\n]{3,})$", re.I | re.M)
_BODY = re.compile(
    r"(?i)(?:table of )?contents|whereas|(?:section|article) [1I]|1\.?\d?\s+[a-z]+[.:]"
)
_PROSE = re.compile(
    r"\b(?:is|are|shall|will|has|have|this|we|please|means)\b|^\W*\d[\d.]*\s|[a-z]{2}\.$|\t|\.htm",
    re.I,
)
_AFTER_TITLE = re.compile(r"[\s,(]+(?:dated|between|by and|entered into|made)\b.*", re.IGNORECASE)
_RECITAL = re.compile(r"\(?[A-Z][.)]\s|(?i:whereas)")
_UNMISTAKABLE = ("Amendment", "Addendum", "Variation", "Statement of Work")
_FIELD = re.compile(
    r"(?i)^[^:]{0,12}:|:$|\b(?:date|period|term|details|address|value|total|fees?)$"
)
_OWN_REFERENCE = re.compile(
    r"(?i)(?:^|[\n\t(]|\b(?:agreement|contract|lease|our|order|form|sow|po)\s)\W{0,2}$"
)


def own_name(contract: Contract, opening: Stretch) -> Name:
    """The title, unless a heading above it or the first sentence says more."""
    written = _AFTER_TITLE.sub("", contract.facts.title or "")
    title = read_name("" if _RECITAL.match(written) else written)
    said = [name] if (name := opening.own_name()) else []
    names = [title, *_headings(opening.text, title)]
    if not title.title or title.kind not in PRINCIPAL or title.title == "Agreement":
        names += said
    names += [name for name in said if name.series in _UNMISTAKABLE]
    name = next((name for name in names if name.kind is not Kind.AGREEMENT), None)
    if name is None:
        return next((name for name in names if name.title), title)
    alike = (other for other in (*names, *said) if other.series == name.series and other.number)
    number = next((other.number for other in alike), None) or _number_in_form(opening.text, name)
    return Name(name.kind, name.title, name.series, number)


def own_references(text: str) -> tuple[str, ...]:
    return tuple(
        found["code"].upper()
        for found in REFERENCE.finditer(text, 0, _TOP)
        if _OWN_REFERENCE.search(text[max(0, found.start() - 14) : found.start()])
    )


def _headings(text: str, title: Name) -> Iterator[Name]:
    """The subject of a letter, and the headings at the top, down to just below the title."""
    left = _TOP_LINES
    for line in _LINE.finditer(text, 0, _TOP):
        words = _AFTER_TITLE.sub("", line["words"]).strip()
        left -= 1
        if _BODY.match(words) or (len(line[0]) > _LONGEST and "between" in line[0].lower()):
            left = 0
        is_prose = len(words) > _LONGEST or _PROSE.search(words) or _RECITAL.match(words)
        is_heading = left > 0 and not is_prose and not _FIELD.search(words)
        if (line["about"] or is_heading) and NOUN.search(words):
            name = read_name(words)
            yield name
            if name.title.lower() == title.title.lower():
                left = min(left, 3)


def _number_in_form(text: str, name: Name) -> str | None:
    """From a row such as "Variation number: 2"."""
    for noun in NOUN.finditer(text, 0, _TOP):
        in_a_row = text[max(0, noun.start() - 1) : noun.start()] in ("", "\n", "\t")
        number = NUMBER.match(text[noun.end() : noun.end() + 60].replace("\t", " "))
        if in_a_row and number and read_name(noun[0]).series == name.series:
            return plain_number(number["number"])
    return None
