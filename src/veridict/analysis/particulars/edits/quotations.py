"""Tells a sentence's own words from those that it quotes."""

import re
from dataclasses import dataclass

from veridict.analysis.particulars.edits.wording import fold
from veridict.analysis.terms.patterns import pattern
from veridict.clauses.sentences import trim
from veridict.documents.model import Span

_MARK = re.compile(r"""[“”"]|(?<!\w)[‘']|[’'](?!\w)""")
_BEFORE_OPENING = ' \t\n([:—"“'
_LABEL_BEFORE = pattern(r"""
    (?:definitions? (?:of|for)(?: the terms?)?|defined term|entitled|titled|headed|captioned
    |heading|related to|\((?:the|this|each an?)?) ?$
""")
_DEFINES = re.compile(r" (?:means|shall mean|has the meaning|will mean|now means)\b")


@dataclass(frozen=True, slots=True)
class Reading:
    """A stretch of text with its quotations blanked out."""

    span: Span
    masked: str
    quotes: tuple[Span, ...]
    """The words within the marks, but for those that only name a clause or a definition."""

    def before(self, quote: Span) -> str:
        return self.masked[: quote.start - 1 - self.span.start]

    def after(self, quote: Span) -> str:
        return self.masked[quote.end + 1 - self.span.start :]

    def part(self, start: int, end: int) -> "Reading":
        span = Span(self.span.start + start, self.span.start + end)
        return Reading(span, self.masked[start:end], tuple(filter(span.contains, self.quotes)))


def read_aloud(text: str, span: Span) -> Reading:
    masked, quotes = fold(text[span.start : span.end]), []
    position = span.start
    while mark := _MARK.search(text, position, span.end):
        position = mark.end()
        if not _opens(text, mark.start()):
            continue
        close = closing_mark(text, mark.start(), span.end)
        end = span.end if close is None else close
        first, last = position - span.start, end - span.start
        is_label = _LABEL_BEFORE.search(masked, max(0, first - 40), first - 1)
        inner = masked[first:last] if is_label else "_" * (last - first)
        masked = masked[: first - 1] + f'"{inner}' + '"' * bool(close) + masked[last + 1 :]
        if not is_label:
            quotes.append(Span(position, end))
        position = end + 1
    return Reading(span, masked, tuple(quotes))


def closing_mark(text: str, opening: int, limit: int) -> int | None:
    """Marks may nest, and a long quotation may open each of its paragraphs anew."""
    single, depth = text[opening] in "‘'", 0
    for mark in _MARK.finditer(text, opening, limit):
        at = mark.start()
        if (mark[0] in "‘’'") != single:
            continue
        if at == opening or _opens(text, at):
            depth += at == opening or text[at - 1] != "\n" or _names_a_term(text, at)
        elif not (single and text[at - 1] == "s" and _is_possessive(text, at, limit)):
            depth -= 1
            if depth == 0:
                return at
    return None


def unquoted(text: str, span: Span) -> Span:
    """New wording, less the marks around it."""
    span = trim(text, span)
    if is_quoted(text, span):
        close = closing_mark(text, span.start, span.end)
        return trim(text, Span(span.start + 1, span.end if close is None else close))
    return span


def is_quoted(text: str, span: Span) -> bool:
    opens = span.start < span.end and text[span.start] in "“\"‘'"
    return opens and not _names_a_term(text, span.start)


def _names_a_term(text: str, opening: int) -> bool:
    mark = _MARK.search(text, opening + 1, opening + 80)
    return bool(mark and not _opens(text, mark.start()) and _DEFINES.match(text, mark.end()))


def _opens(text: str, at: int) -> bool:
    if text[at] in "“‘”’":
        return text[at] in "“‘"
    return (at == 0 or text[at - 1] in _BEFORE_OPENING) and text[at + 1 : at + 2] not in ("", "\n")


def _is_possessive(text: str, at: int, limit: int) -> bool:
    """As in "30 days' notice", where another mark is left to close the quotation."""
    following = _MARK.search(text, at + 1, limit)
    return following is not None and not _opens(text, following.start())
