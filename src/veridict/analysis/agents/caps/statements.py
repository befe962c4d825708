"""A contract as whole sentences: a list stays with its lead-in, across clause boundaries."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import cached_property

from veridict.analysis.agents.case import Case
from veridict.analysis.terms.patterns import plain
from veridict.analysis.terms.regions import LONGEST, Regions
from veridict.clauses.model import Clause, Part
from veridict.clauses.sentences import trim
from veridict.documents.model import Span

_WORD = re.compile(r"@?\w+|\S")
_LOOSE_END = re.compile(r"(?:[\s,;:.]|\b(?:and/or|and|or|nor)\b|(?<= )\(\w{1,4}\)$)+$", re.I)


class Statement:
    def __init__(self, case: Case, span: Span, clause: Clause) -> None:
        self._case = case
        self.span = span
        self.clause = clause
        """The clause in which it starts."""

    @cached_property
    def words(self) -> str:
        """As written, after its lead-in if a full stop has cut it off from one."""
        return plain(f"{self._lead_in} {self._case.cut(self.span)}")

    @cached_property
    def own_start(self) -> int:
        """Where the lead-in ends in `text`."""
        return len(self._case.parties.mask(self._lead_in))

    @cached_property
    def _lead_in(self) -> str:
        span = Regions(self._case.contract).lead_in(self.span, self.clause)
        return self._case.cut(span) if span else ""

    @cached_property
    def text(self) -> str:
        """In lower case, with a token for each mention of a party."""
        return self._case.parties.mask(self.words)

    def quote(self, start: int, end: int) -> str:
        """The contract's own words for a stretch of `text`."""
        inside = [source for at, source in self._sources if start <= at < end]
        words = self.words[inside[0].start : inside[-1].end] if inside else ""
        return _LOOSE_END.sub("", _balanced(words)).lstrip(" ,;:")

    @cached_property
    def _sources(self) -> list[tuple[int, Span]]:
        """Where each word of `text` starts, and what it stands for in `words`."""
        masked, written = list(_WORD.finditer(self.text)), list(_WORD.finditer(self.words))
        matcher = SequenceMatcher(None, [m[0] for m in masked], [m[0].lower() for m in written])
        found = []
        for change, a, a_end, b, b_end in matcher.get_opcodes():
            for offset, word in enumerate(masked[a:a_end] if b < b_end else ()):
                first, last = (b + offset, b + offset) if change == "equal" else (b, b_end - 1)
                found.append((word.start(), Span(written[first].start(), written[last].end())))
        return found


class Statements:
    def __init__(self, case: Case) -> None:
        whole = Span(0, len(case.text))
        placed = Regions(case.contract).sentences(whole, whole) if case.text else ()
        self.all = [
            Statement(case, piece, clause)
            for span, clause in placed
            if clause.part is not Part.CONTENTS
            for piece in _pieces(case.text, span)
        ]
        self.lowered = case.text.replace("İ", "I").lower().replace("\n", " ")
        self._starts = [statement.span.start for statement in self.all]

    def with_any(self, *cues: str) -> list[Statement]:
        """Those that hold one of these runs of lower-case letters, in order."""
        found = set()
        for cue in cues:
            at = self.lowered.find(cue)
            while at >= 0:
                index = bisect_right(self._starts, at) - 1
                if index >= 0 and at < self.all[index].span.end:
                    found.add(index)
                at = self.lowered.find(cue, at + 1)
        return [self.all[index] for index in sorted(found)]

    def touching(self, span: Span) -> list[Statement]:
        first = max(0, bisect_right(self._starts, span.start) - 1)
        last = bisect_right(self._starts, span.end)
        return [statement for statement in self.all[first:last] if statement.span.overlaps(span)]


def _pieces(text: str, span: Span) -> Iterator[Span]:
    """A sentence too long to read at once is cut at its semicolons, so that none goes unread."""
    start = span.start
    while span.end - start > LONGEST:
        cut = text.rfind(";", start + LONGEST // 4, start + LONGEST) + 1 or start + LONGEST
        yield trim(text, Span(start, cut))
        start = cut
    yield trim(text, Span(start, span.end))


def _balanced(words: str) -> str:
    """The words up to a bracket that they close without opening, or open without closing."""
    opened = []
    for bracket in re.finditer(r"[()]", words):
        if bracket[0] == "(":
            opened.append(bracket.start())
        elif opened:
            opened.pop()
        elif not re.search(r"(?:^| )\w{1,3}$", words[: bracket.start()][-5:]):
            return words[: bracket.start()]
    return words[: opened[0]] if opened else words
