"""Finds mentions of the agreement's own sections and exhibits, and the clauses that they mean."""

import re
from collections import defaultdict
from collections.abc import Iterator

from veridict.clauses.exhibits import EXHIBIT_ID, EXHIBIT_WORDS
from veridict.clauses.labels import read_number
from veridict.clauses.model import Clause, Outline, Part, Reference
from veridict.documents.model import Span

_LONGEST_RANGE = 60

_LIMB = r"\((?:[a-z]{1,5}|[A-Z]{1,3}|\d\d?)\)"
_SECTION = r"(?:(?:[A-Z]\.)?\d{1,4}(?:\.\d{1,3})*[A-Z]?|[IVXL]{1,6})(?![\w%]|[.-]\d)"
_CITATION = re.compile(rf"(?:{_SECTION}|{_LIMB})(?: \([a-z]\)(?! [a-z]+ [a-z]))?(?:{_LIMB}){{0,8}}")
_EXHIBIT_CITATION = re.compile(rf"{EXHIBIT_ID}(?!\w)")
_SECTION_WORDS = "ection|ECTION|lause|LAUSE|rticle|RTICLE|aragraph|ARAGRAPH"
_MENTION = re.compile(
    rf"""(?=[SsCcAaPpER§])
    (?: \b(?: (?:[Ss]ub-?|SUB)?[SsCcAaPp](?:{_SECTION_WORDS})
            | (?P<exhibit>{EXHIBIT_WORDS}|{EXHIBIT_WORDS.upper()}) ) (?P<plural>e?s|S)?\ +
      | §(?P<marks>§)?\ * )""",
    re.VERBOSE,
)
_JOINT = re.compile(
    r"""(?:\ \([A-Z][^()\n]{2,60}\))?
    (?:(?P<range>\ (?:through|to)\ |\ ?[-–]\ ?)|,?\ (?:and/or|and|or|AND|OR)\ |,\ )""",
    re.VERBOSE,
)
_UNIT = re.compile(r" ?(?:\(\w+\) )?(?:business |calendar )?(?:days?|months?|years?|percent)\b")
_OF_EXHIBIT = re.compile(rf",? (?:of|in|to) (?P<word>{EXHIBIT_WORDS}) (?P<id>{EXHIBIT_ID})(?!\w)")
_OF_SECTION = re.compile(rf" of (?:this )?(?:Section|[Cc]lause) (?P<number>{_CITATION.pattern})")
_OF_OTHER_DOCUMENT = re.compile(
    r"""(?:\ \([^()\n]{2,60}\)|,\ respectively|\(\w+\))?,?[ ]
    (?: et\ seq|thereof|thereto|therein|thereunder
      | (?:of|OF|under|to(?=\ the\ (?:[A-Z]\w+\ ){1,4}Agreement))[ ]
        (?!(?i:this|these|the\ (?:agreement|contract|terms)|article|section)\b)
        (?: (?:the|THE|such|that|said)\ (?:applicable\ )?[A-Z\d] | [A-Z]{2}
          | Title|Chapter|Regulation|Directive | (?:[A-Z]\w+\ ){1,3}(?:Law|Code|Act) ) )""",
    re.VERBOSE,
)
_OF_THE_AGREEMENT = re.compile(r" (?:of|to) the (?:Agreement|Contract)\b", re.IGNORECASE)
_OWN_NAME = re.compile(
    r"[Tt]his (?:(Agreement|Contract)|(?:[A-Z]\w+ )?(?:Amendment|Addendum|Order|SOW|[Ll]etter|DPA))"
)
_STATUTE_BEFORE = re.compile(
    r"(?:\b(?:Code|Act|Regulations?|Regs?\.|Stat\.|Law|ERISA|DGCL|UCC|IRC|GDPR|USC|FAR)"
    r"|CFR|\b[A-Z]\. ?[A-Z]\.|\bC\.),? ?$"
)
_LETTER_SUFFIX = re.compile(r"(?<=\d)([A-Z])$")
_PLAIN_NUMBER = re.compile(r"[\d.]+|[IVXL]+|[A-Z][a-z]+")

Key = tuple[str, ...]


def find_references(text: str, outline: Outline) -> tuple[Reference, ...]:
    index = _Index(text, outline)
    return tuple(
        reference
        for clause in outline.clauses
        if clause.part is not Part.CONTENTS
        for mention in _MENTION.finditer(text, clause.body_start, clause.span.end)
        for reference in _references(text, mention, clause, index)
    )


def is_supplement(text: str) -> bool:
    """Whether this is an amendment or a side letter, in which "the Agreement" is another text."""
    own_names = _OWN_NAME.findall(text)
    return own_names.count("") > len(own_names) / 2


class _Index:
    """Clauses by number, each within the body or the exhibit that numbers it."""

    def __init__(self, text: str, outline: Outline) -> None:
        self.is_supplement = is_supplement(text)
        self._outline = outline
        self._clauses: dict[tuple[str, Key], Clause] = {}
        self._children: dict[int | None, list[Clause]] = defaultdict(list)
        for clause in outline.clauses:
            self._children[clause.parent].append(clause)
            if clause.number:
                number, _, exhibit = clause.number.partition(" of ")
                # "Paragraph 2 of Schedule 1" need not name the part that holds it.
                for scope in (exhibit, exhibit.rpartition(" of ")[2]):
                    self._clauses.setdefault((scope, _key(number)), clause)

    def exhibit(self, name: str) -> Clause | None:
        return self._clauses.get(("", _key(name)))

    def find(self, number: str, source: Clause, exhibit: str | None) -> Clause | None:
        if number.startswith("("):
            return self._near(_key(number), source)
        home = self._home(source)
        key = _key(number)
        if ("", key) not in self._clauses and (home, key) not in self._clauses:
            key = _key(_LETTER_SUFFIX.sub(r"(\1)", number))  # "4A" may be written for 4(A).
        # A limb that runs within a sentence is no clause, so the clause that holds it is meant.
        while key:
            for scope in (home, "") if exhibit is None else (exhibit,):
                if clause := self._clauses.get((scope, key)):
                    return clause
            key = key[:-1] if key[-1].startswith("(") else ()
        return None

    def between(self, first: Clause, last: Clause) -> list[Clause]:
        if first.parent != last.parent:
            return []
        siblings = self._children[first.parent]
        inner = [c for c in siblings if first.index < c.index < last.index and c.number]
        return inner[:_LONGEST_RANGE]

    def _home(self, source: Clause) -> str:
        """The exhibit, or the part of one, whose numbering the clause is in."""
        *lineage, root = self._outline.lineage(source)
        if root.part is not Part.EXHIBIT or not root.number:
            return ""
        numbers = (clause.number or "" for clause in lineage)
        return next((number for number in numbers if number.startswith("Part ")), root.number)

    def _near(self, limbs: Key, source: Clause) -> Clause:
        """The nearest clause with that letter, looking outwards from where it is mentioned."""
        for clause in self._outline.lineage(source):
            number, _, exhibit = (clause.number or "").partition(" of ")
            if found := self._clauses.get((exhibit, (*_key(number), *limbs))):
                return found
        return source  # No clause has that letter: it is a limb of the sentence itself.


def _references(
    text: str, mention: re.Match[str], clause: Clause, index: _Index
) -> Iterator[Reference]:
    cited = list(_citations(text, mention, clause.span.end))
    if not cited or _points_outside(text, mention.start(), cited[-1][0].end):
        return
    end = cited[-1][0].end
    of_exhibit, of_section = _OF_EXHIBIT.match(text, end), _OF_SECTION.match(text, end)
    exhibit = f"{of_exhibit['word']} {of_exhibit['id']}" if of_exhibit else None
    if _OF_THE_AGREEMENT.match(text, end):
        if index.is_supplement:
            return
        exhibit = ""
    stem = of_section["number"] if of_section else ""
    previous = None
    for span, number, closes_range in cited:
        if mention["exhibit"]:
            number = f"{mention['exhibit'].title()} {number}"
            target = index.exhibit(number)
        else:
            number = stem + number if number.startswith("(") else number
            target = index.find(number, clause, exhibit)
        if closes_range and previous and target:
            for inner in index.between(previous, target):
                yield Reference(span, inner.number or "", inner.index)
        yield Reference(span, number, target.index if target else None)
        previous = target


def _citations(text: str, mention: re.Match[str], limit: int) -> Iterator[tuple[Span, str, bool]]:
    """Each number in "Sections 4.1(a), (b) and 7 through 9", and whether it closes a range."""
    pattern = _EXHIBIT_CITATION if mention["exhibit"] else _CITATION
    is_plural = bool(mention["plural"] or mention["marks"])
    start, position, last, closes_range = mention.start(), mention.end(), "", False
    while citation := pattern.match(text, position, limit):
        number = citation[0].replace(" ", "")
        if last and (_UNIT.match(text, citation.end()) or not _continues(last, number, is_plural)):
            return
        if last and number.startswith("("):
            number = last[: last.rindex("(")] + number
        yield Span(start, citation.end()), number, closes_range
        joint = _JOINT.match(text, citation.end(), limit)
        if joint is None:
            return
        start = position = joint.end()
        last, closes_range = number, bool(joint["range"])


def _continues(last: str, number: str, is_plural: bool) -> bool:
    """In "under Section 4.1, and (b) the Buyer", the (b) belongs to the sentence."""
    if number.startswith("("):
        limb = last[last.rfind("(") :]
        return last.endswith(")") and number > limb and _kind(number) == _kind(limb)
    return is_plural or ("." in number and "." in last)


def _kind(limb: str) -> tuple[bool, bool, bool]:
    mark = limb[1 : limb.index(")")]
    return mark.isdigit(), mark.isupper(), not mark.strip("ivx")


def _points_outside(text: str, start: int, end: int) -> bool:
    is_statute = _STATUTE_BEFORE.search(text, max(0, start - 16), start) is not None
    return is_statute or _OF_OTHER_DOCUMENT.match(text, end) is not None


def _key(number: str) -> Key:
    """The same for "2.01" and "2.1", and for "IV" and "4"."""
    head = number.partition("(")[0]
    limbs = re.findall(_LIMB, number)
    if _PLAIN_NUMBER.fullmatch(head):
        head = ".".join(map(str, read_number(head)[1]))
    return (head, *limbs) if head else tuple(limbs)
