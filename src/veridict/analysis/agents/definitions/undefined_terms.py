"""Capitalised terms that a contract uses and never defines."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Container, Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from veridict.analysis.agents.case import Case
from veridict.analysis.agents.definitions.usage import sentence_around, severity_at
from veridict.analysis.agents.records import Gap, GapKind, Severity
from veridict.clauses.exhibits import EXHIBIT_WORDS
from veridict.clauses.model import Part
from veridict.clauses.references import is_supplement
from veridict.documents.model import FlagKind, Span

Words = tuple[str, ...]
"""A phrase in lower case and in the singular."""

_FEWEST_DEFINITIONS = 2
"""With fewer, the drafter does not use capitals to mark defined terms."""
_LONGEST = 5

_WORD = r"[A-Z][a-z]+(?:-[A-Za-z][a-z]+)*"
_PHRASE = rf"{_WORD}(?:[ ]{_WORD}){{0,{_LONGEST - 1}}}"
_USE = re.compile(
    rf"""\b(?:[Tt]he|[Aa]ny|[Aa]ll|an?|[Ee]ach|such|no|its|their|applicable|other
        |\d+\)?(?=\ (?:Business|Working)))[ ]
    ((?>{_PHRASE}))
    (?! [\w-] | [ /\n][A-Z\d#®™] | \ (?:of|and|for|&)\ (?:the\ )?[A-Z] | \ \([A-Z]{{2}} )""",
    re.VERBOSE,
)
# Drafters define a term in more ways than the outline knows. Any of these might be one.
_INTRODUCTIONS = tuple(
    re.compile(pattern, re.VERBOSE | re.MULTILINE)
    for pattern in (
        r"""(?<!\w)[“"‘'`]{1,2}\ ?(?=([A-Za-z][^“”"\n]{1,70}?)[,.:]?\ ?[”"’'](?!\w))""",
        rf"""\((?:[^()\n]{{0,80}}?[ ,])??((?>{_PHRASE}))(?:\(s\))?\)""",
        r"""(?:^|(?<=\t)|(?<=[.):;\d]\ ))([A-Z][\w /&-]{2,50}?)\ ?(?=[:\t=–—]|\ -\ |\.\ |$)""",
        rf"""\b((?>{_PHRASE}))
        (?: \ of\ (?:[a-z-]+\ \()?[$\d]
          | (?:\ (?:of|for|under)\ [^.,;\n]{{1,50}}?)?,?\ (?:(?:shall|will)\ (?:also\ |not\ )?)?
            (?: means? | includes? | consists? | refers? | equals? | commences? | begins? | starts?
              | (?:be|is|are)\ (?:the|an?|as|for|from|equal|calculated|determined|[$\d\[])
              | \(?(?:(?:as|be|is|are)\ )?
                (?:defined|described|set\ (?:forth|out)|specified|listed|identified) ))""",
        rf"""(?:referred\ to(?:\ \w+){{0,3}}\ as|called|constitutes?|deemed|considered|known\ as)
        \ (?:the\ |an?\ )?({_PHRASE})""",
    )
)
_POINTS_TO_EXHIBIT = re.compile(rf"\b(?:in|on|as) (?:the attached )?(?:{EXHIBIT_WORDS})\b")
_BORROWS = re.compile(
    r"""(?:terms|words|expressions|definitions)\b[^.]{0,160}?\b(?:meanings?|defined)\b[^.]{0,100}?
    \ (?:in|under)\ the\ (?:[\w-]+\ ){0,5}?(?:[A-Z]{2,4}\b|Agreement|Contract|Lease|Plan|Terms)""",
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
        if any(_POINTS_TO_EXHIBIT.search(case.cut(sentence_around(case, s))) for s in spans):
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
        and not is_supplement(case.text)
        and not _BORROWS.search(case.text)
    )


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
    return known | {words[start:] for words in terms for start in range(len(words))}


def _qualifies(words: Words, defined: Container[Words]) -> bool:
    """Whether it only narrows a defined term, as in "Licensee Affiliates"."""
    return any(words[start:] in defined for start in range(1, len(words)))


def _words(phrase: str) -> Words:
    words = re.findall(r"[a-z]+(?:-[a-z]+)*", phrase.lower().replace("(s)", ""))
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
