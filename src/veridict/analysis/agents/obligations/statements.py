"""A clause's sentences, each made whole with its lead-in and laid bare for the grammar."""

import re
from bisect import bisect_right
from collections.abc import Sequence

from veridict.analysis.agents.case import Case
from veridict.analysis.agents.obligations.wording import (
    ANNOUNCES_A_LIST,
    BOILERPLATE,
    BOILERPLATE_HEADING,
    HONORIFIC,
    VERBS,
)
from veridict.analysis.terms.patterns import pattern
from veridict.analysis.terms.regions import LONGEST
from veridict.clauses.model import Clause, Part
from veridict.clauses.sentences import trim
from veridict.documents.model import Span

ITEM = "•"
"""Stands in the bare text for the mark of a list's item, such as "(a)"."""

_SAME_LENGTH = str.maketrans("’‘“”\n\t\xa0İ", "''\"\"   I")
_BRACKET_OR_GAP = re.compile(r" ?\([^()]{0,600}(?:\([^()]{0,400}\)[^()]{0,600}){0,8}\)|  +")
_MARK = re.compile(r" ?\((?:[a-zA-Z]|[ivx]{1,5}|(?P<digits>\d\d?))\)(?= )")
_CITES = pattern(r"""
    (?i)(?:\d|\b(?:sub)?-?(?:clause|section|paragraph|item)s?|\(\w{1,4}\)(?:,| and| or| through))$
""")
_BEFORE_NUMBERED_ITEM = re.compile(r"(?:[:;,]|\b(?:and|or|shall|will|to|not))$")
_LEADS_IN = pattern(r"""
    (?i)(?:[:—–-]|\b(?:to|not|if|of|shall|will|must|may|that|for|by|except|unless),?)\s*$
""")
_FINISHED = re.compile(r"""(?:[.?!;:]["”’')\]]*|; (?:and|or))\s*$""")
_HEADING_LINES = re.compile(r"(?:(?:(?![a-z]{4})\S+[ \t]){0,9}[A-Z\d$][^\s,;:]*\n){1,12}(?=[A-Z])")
_ENDS_IN_HONORIFIC = re.compile(rf"{HONORIFIC}\s*$")
_DEEPEST = 3


class Statement:
    """Offsets are into `bare`, which is without brackets; `words` gives the source's wording."""

    def __init__(self, case: Case, span: Span, lead_in: str = "", items: Span | None = None):
        self.span = span
        self.items = items
        """The sub-clauses that finish the sentence, if it introduces a list."""
        lead_in = f"{lead_in} {ITEM} " if lead_in else ""
        self._source = lead_in + case.cut(span)
        self._lead = len(lead_in)
        self._starts, self._shifts = [0], [0]
        self.cased = _BRACKET_OR_GAP.sub(self._drop, self._source.translate(_SAME_LENGTH))
        self.bare = self.cased.lower()
        self.own = bisect_right(range(len(self.bare)), self._lead - 1, key=self._in_source)
        """Where the clause's own words start, after the lead-in."""

    def words(self, start: int = 0, end: int | None = None) -> str:
        stop = len(self._source) if end is None else self._in_source(end)
        return " ".join(self._source[self._in_source(start) : stop].replace(ITEM, " ").split())

    def locate(self, start: int, end: int) -> Span:
        """In the document, as far as it lies within the clause's own words."""
        first, last = (max(0, self._in_source(at) - self._lead) for at in (start, end))
        return Span(self.span.start + first, min(self.span.end, self.span.start + last))

    def _in_source(self, offset: int) -> int:
        return offset + self._shifts[bisect_right(self._starts, offset) - 1]

    def _drop(self, match: re.Match[str]) -> str:
        kept = " " if match[0].isspace() else f" {ITEM}" if _marks_an_item(match) else ""
        self._starts.append(match.start() - self._shifts[-1] + len(kept))
        self._shifts.append(self._shifts[-1] + len(match[0]) - len(kept))
        return kept


def _marks_an_item(bracket: re.Match[str]) -> bool:
    mark = _MARK.match(bracket.string, bracket.start())
    before = bracket.string[max(0, bracket.start() - 16) : bracket.start()]
    if not mark or _CITES.search(before) or (before and not mark[0].startswith(" ")):
        return False
    return not mark["digits"] or bool(_BEFORE_NUMBERED_ITEM.search(before))


def statements(case: Case, clause: Clause) -> Sequence[Statement]:
    """Empty for boilerplate."""
    read = case.once(_read_so_far)
    if clause.index not in read:
        read[clause.index] = _statements(case, clause) if _is_operative(case, clause) else []
    return read[clause.index]


def _read_so_far(_: Case) -> dict[int, list[Statement]]:
    return {}


def _has_body(case: Case) -> bool:
    return any(clause.part is Part.BODY for clause in case.outline.clauses)


def _is_operative(case: Case, clause: Clause) -> bool:
    bodiless = clause.part is Part.FRONT and not case.once(_has_body)
    if clause.part not in (Part.BODY, Part.EXHIBIT) and not bodiless:
        return False
    heading = next((c.title for c in case.outline.lineage(clause) if c.title), "")
    return not BOILERPLATE_HEADING.search(heading.lower())


def _statements(case: Case, clause: Clause) -> list[Statement]:
    found = []
    lead_in = _lead_in(case, clause)
    spans = _sentences(case, clause)
    for span in spans:
        items = _items(case, clause) if span is spans[-1] else None
        items = items or _announced(case, clause, span)
        end = _true_end(case, clause) if span is spans[-1] and not items else span.end
        heading = _HEADING_LINES.match(case.text, span.start, span.end)
        start = heading.end() if heading and not lead_in else span.start
        start = span.start if _follows_honorific(case, start) else start
        if lead_in and span is spans[0]:
            start = _with_verb(case, clause, start)
        whole = trim(case.text, Span(start, min(end, start + LONGEST)))
        statement = Statement(case, whole, lead_in if span is spans[0] else "", items)
        if not BOILERPLATE.match(statement.bare[statement.own :][:300]):
            found.append(statement)
    return found


def _sentences(case: Case, clause: Clause) -> list[Span]:
    """The full stop of "Dr." can pass for the end of a heading or, at a line's end, a sentence."""
    spans: list[Span] = []
    for span in case.sentences(clause):
        start = span.start
        if _follows_honorific(case, start):
            title = case.text.rfind(clause.title or "\0", clause.span.start, start)
            start = spans.pop().start if spans else title if title >= 0 else start
        spans.append(Span(start, span.end))
    return spans


def _follows_honorific(case: Case, at: int) -> bool:
    return _ENDS_IN_HONORIFIC.search(case.text, max(0, at - 12), at) is not None


def _with_verb(case: Case, clause: Clause, start: int) -> int:
    """In "(b) Provide You with forms", the verb can pass for a heading."""
    before = case.text[clause.span.start : start].rstrip(" ")
    verb = clause.title if clause.title and clause.title.lower() in VERBS else None
    return clause.span.start + len(before) - len(verb) if verb and before.endswith(verb) else start


def _items(case: Case, clause: Clause) -> Span | None:
    end = clause.span.end
    last = " ".join(case.text[max(clause.span.start, end - 80) : end].split())
    announces = ANNOUNCES_A_LIST.search(last) and not last.endswith(".")
    return _rest(case, clause, end) if announces or _LEADS_IN.search(last) else None


def _announced(case: Case, clause: Clause, sentence: Span) -> Span | None:
    """What comes after "the following Services.", which is no lead-in to sentences of their own."""
    last = " ".join(case.cut(sentence)[-80:].split())
    return _rest(case, clause, sentence.end) if ANNOUNCES_A_LIST.search(last) else None


def _rest(case: Case, clause: Clause, start: int) -> Span | None:
    rest = trim(case.text, Span(start, min(clause.extent.end, start + LONGEST)))
    return rest if rest.start < rest.end else None


def _lead_in(case: Case, clause: Clause, depth: int = _DEEPEST) -> str:
    if clause.parent is None or not depth:
        return ""
    parent = case.outline.clauses[clause.parent]
    spans = _sentences(case, parent)
    if not spans or not _items(case, parent):
        return ""
    own = case.text[max(spans[-1].start, spans[-1].end - LONGEST) : spans[-1].end]
    above = _lead_in(case, parent, depth - 1) if len(spans) == 1 else ""
    return f"{above} {ITEM} {own}" if above else own


def _true_end(case: Case, clause: Clause) -> int:
    """A page break can pass for a new clause in mid-sentence."""
    end, clauses = clause.span.end, case.outline.clauses
    if clause.index + 1 == len(clauses) or _FINISHED.search(case.text, max(0, end - 20), end):
        return end
    after = clauses[clause.index + 1]
    rest = case.sentences(after)
    runs_on = rest and not after.number and case.text[after.span.start].islower()
    return rest[0].end if runs_on else end
