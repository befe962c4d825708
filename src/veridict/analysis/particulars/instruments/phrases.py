"""Finds the names of instruments in running text, each with its date and reference."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from veridict.analysis.facts.dates import Calendar, DateMention
from veridict.analysis.particulars.instruments.records import PRINCIPAL, Kind, Name
from veridict.analysis.particulars.instruments.titles import NUMBER, read_name
from veridict.analysis.particulars.instruments.wording import NOUN
from veridict.documents.model import Span

_LEAD, _TAIL, _MOST_WORDS = 220, 420, 9
_DEFINED = re.compile(r"""\([^()]{0,160}?["“‘][^()]{0,120}\)|\((?:the|this)\s[A-Z][\w ]{1,40}\)""")
_WORD_BEFORE = re.compile(r"(?<!\S)\(?([\w&][\w&'’/-]*)[ ]$")
_DETERMINERS = frozenset(("the", "a", "an", "that", "certain", "our", "your", "their", "its", "my"))
_NO_TITLE_WORD = re.compile(
    r"""this|these|to|by|under|in|into|with|on|or|for|from|as|is|are|was|be|any|each|such|all|no|not
    |said|between|re|whereas|dated|inc|llc|ltd|limited|plc|gmbh|\d+|\w+['’]s|shall|will|may|other
    |amends|hereby|which|per|further|we|you|if""",
    re.IGNORECASE | re.VERBOSE,
)
_RUNS_ON = re.compile(r"[ ](?:(?:[A-Z][\w/-]*,?|and|&|of)[ ]){0,7}")
_NEW_NAME = re.compile(r"(?i)\b(?:to|the|this|by|between|under|is|dated|for)\b")
_SENTENCE_END = re.compile(
    r"(?<!\b[A-Z])(?<!\bNo)(?<!\b(?i:inc|ltd|ref|nos))(?<!\bCo)(?<!Corp)\.\s+(?=[A-Z(\d])|;|\n"
)
_MID_SENTENCE = re.compile(r"(?<=[a-z,])\n(?=[a-z(])|(?<=\b(?:of|to|an))\n|(?<=\b(?:the|and))\n")
_DATED = re.compile(
    r"""(?:\b(?:dated?|effective|made|entered[ ]into|signed|executed|concluded|commenc\w+|start\w+|began
        |agreed|issued|effect)(?:[ ](?:as|of|on|from|with|effect|date|the|this|or|about|is|by[ ]us))*
      | \bas[ ]of(?:[ ]the)? | ^[ ]*(?:of|from) | \bon(?:[ ]the)? | ^ )[ ,:(\t–-]*$""",
    re.IGNORECASE | re.VERBOSE,
)
_SAYS_MORE = re.compile(
    r"""(?<!which[ ])(?<!that[ ])\b(?:is|are|shall|will|would)\b(?![ ]dated) | \bthis[ ](?!\d)
    | \b(?:expir|terminat|end(?:s|ing)\b|until|with[ ]effect|hereby|wish|agree\b)""",
    re.IGNORECASE | re.VERBOSE,
)
_AMENDED_ON = re.compile(
    r"\b(?:amended|varied|modified)(?P<restated> and restated)?(?: (?:on|as of|effective))+ $", re.I
)
_AND_ON = re.compile(r",? (?:and )?(?:again )?(?:on )?")
_SAID_FIRST = re.compile(
    r"(?i)[ ,]+(?:(?:(?!\bthis\b)[^;]){0,160}\b(?:entered into|signed|executed|made|concluded) (?:\w+ ){1,2})?"
)
_YEAR_BEFORE = re.compile(r"\b((?:19|20)\d\d) $")
_YEAR_AFTER = re.compile(
    r" (?:of|from|dated|(?:we )?(?:signed|made) in) (?:[A-Z][a-z]+ )?(\d{4})\b"
)
REFERENCE = re.compile(
    r"""\b(?:(?:no|number|id|ref|reference)\b\.?|\#)[ ]?(?:(?:no|number)\b\.?)?[ :\t\#]{0,3}
    (?P<code>(?=[\w/.-]{0,24}\d)[A-Z\d][A-Z\d/.-]{2,30}[A-Z\d])\b""",
    re.IGNORECASE | re.VERBOSE,
)
_CODE = re.compile(r"[ ,(]{1,2}(?P<code>[A-Z]{1,6}[/-](?=[\w/-]{0,12}\d)[A-Z\d/-]{2,24})\b")
_OF_A_COMPANY = re.compile(r"(?i)(?:compan|regist|vat|tax|charity|phone|fax)\w*\W+(?:\w+\W+){0,2}$")


@dataclass(frozen=True)
class Phrase:
    name: Name
    span: Span
    sentence: Span
    determiner: str
    """The word before the name: "this" for the document's own."""
    date: DateMention | None = None
    year: int | None = None
    reference: str | None = None

    @property
    def is_own(self) -> bool:
        return self.determiner in ("this", "these")

    @property
    def is_identified(self) -> bool:
        return bool(self.date or self.year or self.reference or self.name.number)


class Stretch:
    """Part of a document, with its defining brackets blanked out so that offsets hold."""

    def __init__(self, text: str, span: Span) -> None:
        self._calendar = Calendar(text)
        self.span = span
        part = _DEFINED.sub(lambda m: " " * len(m[0]), text[span.start : span.end])
        self.text = " " * span.start + _MID_SENTENCE.sub(" ", part)

    @cached_property
    def dates(self) -> list[DateMention]:
        return self._calendar.dates(self.span.start, self.span.end)

    @cached_property
    def phrases(self) -> list[Phrase]:
        bare = list(self._bare_phrases())
        limits = [*(phrase.span.start for phrase in bare[1:]), self.span.end]
        found = [
            self._identified(phrase, limit) for phrase, limit in zip(bare, limits, strict=False)
        ]
        return sorted([*found, *self._dated_changes()], key=lambda phrase: phrase.span)

    def lead(self, phrase: Phrase) -> str:
        return self.text[phrase.sentence.start : phrase.span.start]

    def tail(self, phrase: Phrase) -> str:
        return self.text[phrase.span.end : phrase.sentence.end]

    def _bare_phrases(self) -> Iterator[Phrase]:
        reached = self.span.start
        while noun := NOUN.search(self.text, reached):
            start, determiner = self._start(noun.start(), reached)
            span = Span(start, self._end(noun.end()))
            reached = span.end
            name = read_name(self.text[start : span.end])
            yield Phrase(name, span, self._sentence(span), determiner)

    def _start(self, noun: int, floor: int) -> tuple[int, str]:
        """Small words belong to a name only when a word such as "the" shows where it begins."""
        start = capitals = noun
        for _ in range(_MOST_WORDS):
            before = _WORD_BEFORE.search(self.text, max(floor, start - 40), start)
            word = before[1].lower() if before else ""
            if word in _DETERMINERS or word in ("this", "these"):
                linked = self.text[start:capitals].split()
                return (capitals, "") if len(linked) > 4 or "of" in linked[-1:] else (start, word)
            if before is None or _NO_TITLE_WORD.fullmatch(word):
                return capitals, word if capitals == start else ""
            if capitals == start or self.text[start:capitals] in ("and ", "of ", "& "):
                capitals = capitals if before[1].islower() or word == "&" else before.start(1)
            start = before.start(1)
        return capitals, ""

    def _end(self, end: int) -> int:
        """Takes in the later nouns of a name such as "Licence and Support Agreement"."""
        for _ in range(_MOST_WORDS):
            words = _RUNS_ON.match(self.text, end)
            noun = NOUN.search(self.text, end, words.end() + 40) if words else None
            if not (words and noun) or noun.start() > words.end():
                break
            if _NEW_NAME.search(self.text, end, noun.start()) or self._ends_name(end, noun):
                break
            end = noun.end()
        number = NUMBER.match(self.text, end)
        numbered = number and read_name(self.text[max(0, end - 30) : number.end()]).number
        return number.end() if number and numbered else end

    def _ends_name(self, end: int, noun: re.Match[str]) -> bool:
        first = self.text[max(0, end - 9) : end].lower()
        between = self.text[end : noun.start()].lower()
        return first.endswith(("agreement", "amendment")) and between.startswith((" and", " of"))

    def _sentence(self, span: Span) -> Span:
        floor = max(self.span.start, span.start - _LEAD)
        ends = [end.end() for end in _SENTENCE_END.finditer(self.text, floor, span.start + 1)]
        start = max((end for end in ends if end <= span.start), default=floor)
        end = _SENTENCE_END.search(self.text, span.end, span.end + _TAIL)
        return Span(start, end.start() if end else min(self.span.end, span.end + _TAIL))

    def _identified(self, phrase: Phrase, limit: int) -> Phrase:
        tail = Span(phrase.span.end, min(limit, phrase.sentence.end))
        year = _YEAR_AFTER.match(self.text, tail.start) or _YEAR_BEFORE.search(self.lead(phrase))
        return replace(
            phrase,
            date=self._date_after(tail) or self._date_before(phrase),
            year=int(year[1]) if year else None,
            reference=self._reference(tail),
        )

    def _date_after(self, tail: Span) -> DateMention | None:
        date = next((d for d in self.dates if tail.start <= d.span.start < tail.end), None)
        if date is None:
            return None
        between = self.text[tail.start : date.span.start]
        its_own = _DATED.search(between) and not _AMENDED_ON.search(between)
        return date if its_own and not _SAYS_MORE.search(between) else None

    def _date_before(self, phrase: Phrase) -> DateMention | None:
        """As in "On 1 May 2020 we signed a lease", or "the May 1, 2020 Lease"."""
        lead = Span(phrase.sentence.start, phrase.span.start)
        for date in reversed([d for d in self.dates if lead.contains(d.span)]):
            between = self.text[date.span.end : lead.end]
            if _SAID_FIRST.fullmatch(between) and "," not in between[-2:] and not phrase.is_own:
                return date
        return None

    def _reference(self, tail: Span) -> str | None:
        found = _CODE.match(self.text, tail.start) or REFERENCE.search(
            self.text, tail.start, min(tail.end, tail.start + 120)
        )
        if found is None or _OF_A_COMPANY.search(self.text, tail.start, found.start()):
            return None
        return found["code"].upper()

    def _dated_changes(self) -> Iterator[Phrase]:
        """The nameless amendments in "as amended on 1 May 2020 and 2 June 2021"."""
        reached = None
        for date in self.dates:
            start = date.span.start
            said = _AMENDED_ON.search(self.text, max(0, start - 50), start)
            if said or (reached and _AND_ON.fullmatch(self.text, reached, start)):
                reached = date.span.end
                name = read_name("Restatement" if said and said["restated"] else "Amendment")
                yield Phrase(name, date.span, self._sentence(date.span), "an", date)


def names_agreement(phrase: Phrase) -> bool:
    """False for the common nouns in "the terms of this letter" and "a licence to use"."""
    if phrase.name.kind not in PRINCIPAL or phrase.is_own:
        return False
    last = phrase.name.title.rpartition(" ")[2].lower()
    if last in ("letter", "letters", "agreements", "contracts"):
        return last == "letter" and phrase.name.kind is Kind.AGREEMENT and " " in phrase.name.title
    return phrase.is_identified or last not in ("terms", "conditions") or " " in _kernel(phrase)


def _kernel(phrase: Phrase) -> str:
    return re.sub(r"(?i) (?:and|&) conditions$", "", phrase.name.title)
