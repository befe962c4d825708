"""Finds the names of instruments in running text, each with its date and reference."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from veridict.analysis.facts.dates import Calendar, DateMention
from veridict.analysis.findings import StatedDate
from veridict.analysis.particulars.instruments.bounds import name_end, name_start, sentence_of
from veridict.analysis.particulars.instruments.records import PRINCIPAL, Kind, Name
from veridict.analysis.particulars.instruments.titles import listed_numbers, read_name
from veridict.analysis.particulars.instruments.wording import NOUN
from veridict.documents.model import Span

_DEFINED = re.compile(r"""\([^()]{0,160}?["“‘][^()]{0,120}\)|\((?:the|this)\s[A-Z][\w ]{1,40}\)""")
_MID_SENTENCE = re.compile(r"(?<=[a-z,])\n(?=[a-z(])|(?<=\b(?:of|to|an))\n|(?<=\b(?:the|and))\n")
_DATED = re.compile(
    r"""(?:\b(?:dated?|effective|made|entered[ ]into|signed|executed|concluded
        |commenc\w+|start\w+|began|agreed|issued|effect)
        (?:[ ](?:as|of|on|from|with|effect|date|the|this|or|about|is|by[ ]us))*
      | \bas[ ]of(?:[ ]the)? | (?:^|\))[ ]*(?:of|from)
      | \bon(?:[ ]the|[ ]or[ ]about)? | ^ )[ ,:(\t–-]*$""",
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
_TO = re.compile(r" +to (?:the )?", re.IGNORECASE)
_IN_A_TITLE = re.compile(r"(?i)\b(?:to|of)\s(?:the\s)?$|^\W*$")
_REFERS = re.compile(
    r"(?i)refer|(?:part(?:y|ies)|subject|pursuant|further) to|part of|\b(?:is|are)\b"
)
_LETTER = re.compile(
    r"(?:^|\s(?=Dear))(?:dear\s|hi\s|hello\s|ladies and gentlemen|gentlemen"
    r"|(?:re|subject|to|attn)[:.]\s|we refer to|reference is (?:hereby )?made)",
    re.I | re.M,
)
_LETTERHEAD = 1500
_AND_ON = re.compile(r",? (?:and )?(?:again )?(?:on )?")
_SAID_FIRST = re.compile(
    r"(?i)[ ,]+(?:(?:(?!\bthis\b)[^;]){0,160}"
    r"\b(?:entered into|signed|executed|made|concluded) (?:\w+ ){1,2})?"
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
    """The opening of a document, with its defining brackets blanked out so that offsets hold."""

    def __init__(self, text: str, end: int, own_date: StatedDate | None) -> None:
        self._calendar = Calendar(text)
        self._own_date = own_date.value if own_date else None
        self.span = Span(0, min(end, len(text)))
        self.is_letter = _LETTER.search(text, 0, _LETTERHEAD) is not None
        self.text = _MID_SENTENCE.sub(" ", _DEFINED.sub(lambda m: " " * len(m[0]), text[:end]))

    def own_name(self) -> Name | None:
        """The first that follows "this"."""
        return next((phrase.name for phrase in self._bare_phrases() if phrase.is_own), None)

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
        found = [each for phrase in self._dates_moved(found) for each in self._listed(phrase)]
        return sorted([*found, *self._dated_changes()], key=lambda phrase: phrase.span)

    def lead(self, phrase: Phrase) -> str:
        return self.text[phrase.sentence.start : phrase.span.start]

    def tail(self, phrase: Phrase) -> str:
        return self.text[phrase.span.end : phrase.sentence.end]

    def _bare_phrases(self) -> Iterator[Phrase]:
        reached = self.span.start
        while noun := NOUN.search(self.text, reached):
            start, determiner = name_start(self.text, noun.start(), reached)
            span = Span(start, name_end(self.text, noun.end()))
            reached = span.end
            name = read_name(self.text[start : span.end])
            yield Phrase(name, span, sentence_of(self.text, span), determiner)

    def _identified(self, phrase: Phrase, limit: int) -> Phrase:
        tail = Span(phrase.span.end, min(limit, phrase.sentence.end))
        year = _YEAR_AFTER.match(self.text, tail.start) or _YEAR_BEFORE.search(self.lead(phrase))
        date = self._date_after(tail) or self._date_before(phrase)
        return replace(
            phrase,
            date=None if date and self._is_own_date(phrase, date) else date,
            year=int(year[1]) if year else None,
            reference=self._reference(tail),
        )

    def _is_own_date(self, phrase: Phrase, date: DateMention) -> bool:
        """In "This Amendment to the Lease, dated 1 May, is made by", it is the amendment's."""
        lead = self.lead(phrase)
        in_title = _IN_A_TITLE.search(lead) and not _REFERS.search(lead) and not self.is_letter
        in_a_row = self.tail(phrase).lower().startswith(" date:")
        return bool(in_title) and not in_a_row and date.value == self._own_date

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

    def _dates_moved(self, phrases: list[Phrase]) -> list[Phrase]:
        """Once the lease has a date, that in "the Amendment to Lease dated" is another's."""
        first = None
        for place, phrase in enumerate(phrases):
            if phrase.date is None or phrase.name.kind not in PRINCIPAL:
                continue
            first, change = first or phrase.date, phrases[place - 1]
            follows = _TO.fullmatch(self.text, change.span.end, phrase.span.start)
            recited = change.name.kind not in PRINCIPAL and not change.is_own
            if follows and recited and first.value != phrase.date.value:
                phrases[place - 1] = replace(change, date=phrase.date)
                phrases[place] = replace(phrase, date=None)
        return phrases

    def _listed(self, phrase: Phrase) -> list[Phrase]:
        """Each of "Amendments 1, 2 and 3", or of "the amendments dated 1 May and 2 June"."""
        name = phrase.name
        if name.kind in PRINCIPAL or phrase.is_own:
            return [phrase]
        if numbers := listed_numbers(self.text, phrase.span):
            return [replace(phrase, name=replace(name, number=n), date=None) for n in numbers]
        listed = [phrase]
        for date in self.dates if name.title.endswith("s") else ():
            last = listed[-1].date
            if last and _AND_ON.fullmatch(self.text, last.span.end, date.span.start):
                listed.append(replace(phrase, date=date))
        singular = replace(name, title=name.title.removesuffix("s"))
        return [replace(each, name=singular) for each in listed]

    def _dated_changes(self) -> Iterator[Phrase]:
        """The nameless amendments in "as amended on 1 May 2020 and 2 June 2021"."""
        reached = None
        for date in self.dates:
            start = date.span.start
            said = _AMENDED_ON.search(self.text, max(0, start - 50), start)
            if said or (reached and _AND_ON.fullmatch(self.text, reached, start)):
                reached = date.span.end
                name = read_name("Restatement" if said and said["restated"] else "Amendment")
                yield Phrase(name, date.span, sentence_of(self.text, date.span), "an", date)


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
