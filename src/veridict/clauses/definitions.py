"""Finds the terms that an agreement defines, and the words that define them."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from operator import attrgetter

from veridict.clauses.cues import DEFINING_VERB, DEFINITION_ENTRY
from veridict.clauses.model import Clause, Definition, Outline
from veridict.clauses.sentences import sentences
from veridict.documents.model import Span

_REACH = 160
_MOST_WORDS = 9

_QUOTED = re.compile(
    r"""[“"‘'](?<![\w.,)][“"‘'])\ ?((?:[^“”"‘’'\n]|[’'](?=s\b)){1,80}?)[,.]?\ ?[”"’'](?!\w)"""
)
_DEFINED_AFTER = re.compile(
    rf"""(?:,?\ (?:(?:or|and)\ )?[“"][^“”"\n]{{1,60}}[”"]){{0,4}}
    (?:,?\ (?:as\ used|when\ used|with\ respect\ to|in\ relation\ to|for\ (?:the\ )?purposes|of)
        \b[^.;“"\n]{{0,80}}?)?
    [,:]?\s*{DEFINING_VERB}""",
    re.VERBOSE,
)
_NAMED_BEFORE = re.compile(
    r"""\b(?:referred\ to(?:\ [\w,]+){0,5}\ as|called|known\ as|hereinafter|hereafter)
    ,?\ (?:(?:the|an?)\ )?$""",
    re.VERBOSE | re.IGNORECASE,
)
_INTRODUCED_IN_BRACKETS = re.compile(
    r"""(?:\(|[,;”"]|\b(?:the|an?|this|each|or|and|as|collectively|together|individually|herein))\s*$""",
    re.IGNORECASE,
)
_EXAMPLE = re.compile(r"e\.g\.|such as|\bas (?:such term is )?defined|\bthe (?:words?|phrase) ")
_UNQUOTED = re.compile(
    r"""\((?:(?:each\ an?|together,?\ the|collectively,?\ the|the|hereinafter,?(?:\ the)?
        |hereinafter\ (?:called|referred\ to\ as)(?:\ the)?)\ )
    ([A-Z][\w&-]*(?:\ [A-Z][\w&-]*){0,3})\)""",
    re.VERBOSE,
)


def find_definitions(text: str, outline: Outline) -> tuple[Definition, ...]:
    found = (d for clause in outline.clauses for d in _in_clause(text, clause))
    return tuple(dict.fromkeys(found))


def definitions_used(text: str, outline: Outline, span: Span) -> list[Definition]:
    """The definitions of the terms that a passage uses, in the order in which it uses them.

    A longer term hides those within it: "Licensed Products" is no use of "Products".
    """
    passage = text[span.start : span.end]
    used: dict[int, Definition] = {}
    for definition in sorted(outline.definitions, key=lambda d: -len(d.term)):
        term = definition.term.removesuffix("(s)").removesuffix("s")
        for form in (term, term.title()) if term.isupper() else (term,):
            if form not in passage:
                continue
            pattern = re.compile(rf"(?<!\w){re.escape(form)}(?:e?s)?(?!\w)")
            if (use := pattern.search(passage)) and not definition.span.contains(span):
                used[use.start()] = definition
            passage = pattern.sub(lambda match: " " * len(match[0]), passage)
    return [used[offset] for offset in sorted(used)]


def _in_clause(text: str, clause: Clause) -> Iterator[Definition]:
    start, end = clause.span.start, clause.span.end
    entry = DEFINITION_ENTRY.match(text, clause.body_start, end)
    if entry:
        yield Definition(entry["quoted"] or entry["bare"], Span(entry.start(), clause.extent.end))
    elif clause.title and text.startswith(("means", "shall mean"), clause.body_start):
        yield Definition(clause.title.strip('“”"'), clause.extent)
    terms = [m for m in _QUOTED.finditer(text, start, end) if _is_defined_here(text, m, start)]
    terms += _UNQUOTED.finditer(text, start, end)
    own_sentences = sentences(text, clause.span) if terms else []
    for term in terms:
        if entry and term.start() < entry.end():
            span = Span(entry.start(), clause.extent.end)
        else:
            position = bisect_right(own_sentences, term.start(), key=attrgetter("start"))
            span = own_sentences[max(0, position - 1)]
            if text[span.end - 1] == ":":  # It goes on in the list below.
                span = Span(span.start, clause.extent.end)
        yield Definition(term[1], span)


def _is_defined_here(text: str, quoted: re.Match[str], limit: int) -> bool:
    if quoted[1].count(" ") >= _MOST_WORDS:
        return False
    before = text[max(limit, quoted.start() - _REACH) : quoted.start()]
    bracket = before.rfind("(")
    if bracket > before.rfind(")") or text.startswith(")", quoted.end()):
        is_example = _EXAMPLE.search(before, max(0, bracket)) is not None
        if not is_example and _INTRODUCED_IN_BRACKETS.search(before[-20:]):
            return True
    return bool(_DEFINED_AFTER.match(text, quoted.end()) or _NAMED_BEFORE.search(before[-70:]))
