"""Capitalised terms that a contract uses and never defines."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Container, Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from veridict.analysis.agents.case import Case
from veridict.analysis.agents.definitions.usage import (
    rests_on_another,
    sentence_around,
    severity_at,
)
from veridict.analysis.agents.records import Gap, GapKind, Severity
from veridict.clauses.exhibits import EXHIBIT_WORDS
from veridict.clauses.model import Part
from veridict.documents.model import FlagKind, Span

Words = tuple[str, ...]
"""A phrase in lower case and in the singular."""

_FEWEST_DEFINITIONS = 2
"""With fewer, the drafter does not use capitals to mark defined terms."""
_LONGEST = 5

_WORD = r"[A-Z][a-z]+(?:-[A-Za-z][a-z]+)*"
_PHRASE = rf"{_WORD}(?:[ ]{_WORD}){{0,{_LONGEST - 1}}}"
_USE = re.compile(
    rf"""\b(?:(?<![a-z]\ )(?:The|Any|All|Each)|the|any|all|an?|each|such|no|its|their|applicable
        |other
        |(?:from|against|with)(?=\ {_WORD}\ [A-Z])|\d+\)?(?=\ (?:Business|Working)))[ ]
    ((?>{_PHRASE}))
    (?! [\w-] | [ /\n][A-Z\d#®™] | \ (?:of|and|for|&)\ (?:the\ )?[A-Z] | \ \([“"]?[A-Z]{{2}}
        | \ (?:basis|provisions|clause|form|report|endorsement)\b
        | ,?\ (?:Inc|LLC|Ltd|within\ the\ meaning)\b )""",
    re.VERBOSE,
)
# Drafters define a term in more ways than the outline knows. Any of these might be one.
_INTRODUCTIONS = tuple(
    re.compile(pattern, re.VERBOSE | re.MULTILINE)
    for pattern in (
        r"""(?<!\w)[“"‘'`]{1,2}\ ?(?=([A-Za-z][^“”"\n]{1,70}?)[,.:]?\ ?[”"’'](?!\w))""",
        rf"""[“"(]((?>{_PHRASE}))[”"]?\)""",
        rf"""\b((?>{_PHRASE}))\ \((?:hereinafter|as\ defined|defined)""",
        r"""\b[Tt]he\ ([a-z]+(?:\ [a-z]+){0,2}?)\ (?:here\w+\ )?(?:shall\ mean|means)\b""",
        r"""(?i)\bthe\ (\w+\ (?:date|period|price|fee))(?:\ of\ [^.,;\n]{1,40}?)?\ shall\ be\b""",
        rf"""\((?:[^()\n]{{0,80}}?[ ,])??((?>{_PHRASE}))(?:\(s\))?\)""",
        r"""(?:^|(?<=\t)|(?<=[.):;\d]\ ))([A-Z][\w /&-]{2,50}?)\ ?(?=[:\t=–—]|\ -\ |\.\ |$)""",
        rf"""\b((?>{_PHRASE}))
        (?: \ of\ (?:[a-z-]+\ \()?[$\d\[]
          | (?:\ (?:of|for|under)\ [^.,;\n]{{1,50}}?)?[,@]?\ (?:(?:shall|will)\ (?:also\ |not\ )?)?
            (?: means? | includes? | consists? | refers? | equals? | commences? | begins? | starts?
              | (?:be|is|are)\ (?:the|an?|as|for|from|equal|calculated|determined|[$\d\[])
              | \(?(?:(?:as|be|is|are|as\ (?:such|that)\ term\ is)\ )?
                (?:defined|described|set\ (?:forth|out)|specified|listed|identified) ))""",
        rf"""(?:referred\ to(?:\ \w+){{0,3}}\ as|called|constitutes?|deemed|known\ as|as(?=\ an?\ ))
        \ (?:the\ |an?\ )?({_PHRASE})""",
    )
)
_POINTS_ELSEWHERE = re.compile(
    rf"\b(?:(?:in|on|as) (?:the attached )?(?:{EXHIBIT_WORDS})|as defined|Rule \d+|[Ff]orm \d+)\b"
)
_BORROWS = re.compile(
    r"""(?:terms|words|expressions|definitions)\b[^.]{0,160}?\b(?:meanings?|defined)\b[^.]{0,100}?
    \ (?:in|under)\ the\ (?:[\w-]+\ ){0,5}?(?:[A-Z]{2,4}\b|Agreement|Contract|Lease|Plan|Terms)
    | (?:[Cc]apitali[sz]ed|not\ (?:otherwise\ )?defined)\b[^.]{0,240}?
      \ (?:in|under)\ the\ (?!Preamble|Recital|Section)[A-Z]
    | ISDA\ (?:Master|Definitions)""",
    re.VERBOSE,
)


@dataclass(frozen=True, slots=True)
class _Vocabulary:
    heads: frozenset[str]
    ordinary: frozenset[Words]
    names: frozenset[str]


def undefined_terms(case: Case) -> Iterator[Gap]:
    """Each term once, where it matters most or else where it is first used."""
    if not _defines_its_own_terms(case):
        return
    uses = _uses(case)
    known = _known(case)
    defined = {_words(definition.term): definition.term for definition in case.outline.definitions}
    lacks_exhibit = any(
        r.target is None and r.number[0].isalpha() and " " in r.number
        for r in case.outline.references
    )
    owners = {_words(party.name)[:1] for party in case.contract.facts.parties}
    for words, spans in uses.items():
        if words in known or words[:1] in owners or _qualifies(words, defined):
            continue
        if any(_POINTS_ELSEWHERE.search(case.cut(sentence_around(case, s))) for s in spans):
            continue
        if _is_stray_capital(case, case.cut(spans[0])):
            continue
        use = min(spans, key=lambda span: severity_at(case, span.start) is not Severity.HIGH)
        alike = (term for key, term in defined.items() if key[-1:] == words[-1:])
        yield Gap(
            span=sentence_around(case, use),
            kind=GapKind.TERM,
            term=case.cut(use),
            severity=severity_at(case, use.start),
            likelihood_defined_elsewhere=lacks_exhibit,
            search_suggestions=tuple(alike)[:3],
        )


def _defines_its_own_terms(case: Case) -> bool:
    return (
        len(case.outline.definitions) >= _FEWEST_DEFINITIONS
        and not case.contract.document.has_flag(FlagKind.UNREAD_PAGES, FlagKind.WEAK_SCAN)
        and not rests_on_another(case)
        and not _BORROWS.search(case.text)
    )


def _is_stray_capital(case: Case, term: str) -> bool:
    """Whether the drafter mostly writes it in lower case, as an ordinary word."""
    stem = term.removesuffix("s")
    return case.text.count(f" {stem.lower()}") >= max(2, case.text.count(stem))


def _uses(case: Case) -> dict[Words, list[Span]]:
    vocabulary = _vocabulary()
    uses: defaultdict[Words, list[Span]] = defaultdict(list)
    for clause in case.outline.clauses:
        if clause.part is not Part.BODY:
            continue
        for use in _USE.finditer(case.text, clause.body_start, clause.span.end):
            words = _words(use[1])
            if (
                words[-1] in vocabulary.heads
                and words not in vocabulary.ordinary
                and vocabulary.names.isdisjoint(words)
            ):
                uses[words].append(Span(*use.span(1)))
    return uses


def _known(case: Case) -> set[Words]:
    """All that is defined, might be, or is a name or a heading."""
    facts = case.contract.facts
    phrases = [
        *(definition.term for definition in case.outline.definitions),
        *(clause.title for clause in case.outline.clauses),
        *(name for party in facts.parties for name in (party.name, party.role, *party.aliases)),
        *(found[1] for pattern in _INTRODUCTIONS for found in pattern.finditer(case.text)),
    ]
    parts = (part for phrase in phrases if phrase for part in re.split(r"[;/]| and | or ", phrase))
    known = {words[words[:1] == ("the",) :] for words in map(_words, parts)}
    # "Products" may be short for "Licensed Products".
    terms = (_words(definition.term) for definition in case.outline.definitions)
    tails = {words[-2:] for words in known}
    return (
        known
        | tails
        | {part for words in terms for at in range(len(words)) for part in (words[at:], words[:at])}
    )


def _qualifies(words: Words, defined: Container[Words]) -> bool:
    """Whether it only narrows a defined term, as in "Licensee Affiliates"."""
    return any(words[start:] in defined for start in range(1, len(words)))


def _words(phrase: str) -> Words:
    words = re.findall(r"[a-z]+(?:-[a-z]+)*", re.sub(r"\(e?s\)", "", phrase.lower()))
    return tuple(map(_singular, words))


def _singular(word: str) -> str:
    if word.endswith("ies"):
        return word[:-3] + "y"
    if word.endswith(("sses", "xes")):
        return word[:-2]
    return word if word.endswith("ss") else word.removesuffix("s")


@cache
def _vocabulary() -> _Vocabulary:
    lists = tomllib.loads((files(__package__) / "vocabulary.toml").read_text("utf-8"))
    return _Vocabulary(
        heads=frozenset(_words(lists["heads"])),
        ordinary=frozenset(map(_words, lists["ordinary"].split(","))),
        names=frozenset(_words(lists["names"])),
    )
