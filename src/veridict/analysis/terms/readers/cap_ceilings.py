"""Finds the words that put a ceiling on liability, and whose liability it is."""

import re
from dataclasses import dataclass

from veridict.analysis.terms.grammar import PARTIES, acts, tokens, without_brackets
from veridict.analysis.terms.parties import EACH, OTHER, Cast
from veridict.analysis.terms.passage import Nearness, Passage, Sentence
from veridict.analysis.terms.patterns import gap, joined, named_in, pattern, phrase
from veridict.analysis.terms.quantities.money import Money, sums
from veridict.analysis.terms.quantities.numbers import is_redacted
from veridict.analysis.terms.readers.cap_carve_outs import CARVE_OUTS, without_exceptions

FEES = phrase(r"""
    fees?\b|charges|paid|payable|payments?|price|compensation|remuneration|royalt|revenue
    |receive[sd]
    |consideration|commissions?|invoice|rent\b|pays|owed|contract(?:ual)? (?:value|sum)|value of
    |cost of
    |spent
    |billed|amounts? due|subscription|premium|proceeds|charged|earned
""")
_LIABILITY = phrase(r"""
    liab|damages|recover|responsib|exposure|owes?\b|pay\b|claims?\b|indemni|losses|cap\b|limit
    |answerable|ceiling|compensat|that (?:amount|sum)|remed|obligation|figure|maximum|the most
""")
_CEILING = phrase(rf"""
    exceeds?\b|(?:limited|restricted|confined)\b(?! warrant){gap(90)}\bto\b|capped
    |in excess (?:in the aggregate )?of
    |(?:more|greater|higher) than|up to|(?:cap|ceiling|limit|maximum|figure) (?:of|is|becomes)\b
    |(?:the most|maximum|ceiling|cap on|limit (?:on|of)|(?:total|aggregate) liability)\b{gap(160)}
        \b(?:is|be)\b(?! (?:\w+ly )?(?:liable|limited|capped|entitled|required|not|in))
    |(?:limits?|caps?) (?:its|their|@\w+'s){gap(60)}\b(?:to|at)\b|stops at|tops out at|beyond
    |(?:go(?:es)?|rises?|anything|sum|amount) (?:above|over|past)
    |(?:rises|rising|increases|increasing|raised|increased|doubles) to
    |(?:replaced by|instead (?:is|be)|becomes)(?= \S{{0,4}}\d| \w+ (?:million|thousand))|at most
    |(?<=, )or(?= \S{{0,4}} ?\d[^,;]{{0,30}}(?:,\d{{3}})* (?:where|if|for|in))
    |only (?:for|to|the)\b(?= (?:the )?(?:first|\W|\d))
""")
_NOT_A_CEILING = re.compile(r"(?:(?:but|and|though) (?:is |are )?not|without being|, not) $")
_NOT_A_CAP = phrase(r"insurance|until|deductible|basket|per occurrence|interest at")
_OVERALL = phrase(r"(?:total|aggregate|maximum|entire|cumulative|overall)\b[^;]{0,30}liabilit")
_FORMULA_ENDS = pattern(r"""
    [,;] (?:provided|however|other than|rising|unless|while|whereas
        |and (?:its|@\w+'s|for|the total))\b
    |(?=, or \S{0,4} ?\d[\d,.]*(?: \w+)? (?:where|if (?!lower|less|higher|greater|more)|for|in) )
    |,? (?:except|save|but|and liability|and (?:does|will|shall) not)\b|; @|[ ]and @\w+'s
""")
_BY_NAME = re.compile(r" (?:at )?the (?:\w+ )?(?:cap|liability limit)\b")
_DEFINED_CAP = re.compile(r"(?:\w+ )?(?:cap|liability limit|cap amount|maximum liability)")
_LIABLE = phrase(
    r"(?:liable|responsible|(?<=any )liability|(?<=no )liability|answerable|pay|owes?|answers?)\b"
)
_RECOVER = phrase(r"(?:recover|claim|entitled to|seek|waives?|get|sue|collect)\b")
_ADJECTIVES = joined(r"""
    (?:(?:total|aggregate|maximum|entire|cumulative|overall|sole|exclusive|and|combined|whole|full
    |collective|respective|monetary|financial|own|annual|direct|only|indemnification),? )*
""")
_WHOSE = [
    phrase(rf"""
        ({PARTIES}(?:'s (?:and|or|nor) {PARTIES})?)(?:'s|s'|')? (?:(?:and|or|nor) its \S+ )?
        {_ADJECTIVES}(?:liabilit|exposure|responsibilit|obligation)
    """),
    phrase(
        rf"(?:liabilit(?:y|ies)|exposure|obligations?) (?:of|incurred by) (?:either )?({PARTIES})"
    ),
    phrase(
        rf"(?:damages|sums?|amounts?|compensation) (?:payable|owed|due) (?:by|from) ({PARTIES})"
    ),
    phrase(
        rf"(?:claims?|damages|recovery|(?:ir)?recoverable)\b{gap(40)}\b(?:against|from) ({PARTIES})"
    ),
]
_AGAINST = phrase(rf"(?:from|against) ({PARTIES})")
_CLAIMANT = phrase(
    rf"({PARTIES})'s (?:\w+ ){{0,3}}(?:remed|recovery|damages|claims?)|recoverable by ({PARTIES})"
)


@dataclass(frozen=True, slots=True)
class Ceiling:
    sentence: Sentence
    scope: str
    """The words before the limit, which say whose liability and for what."""
    formula: str
    money: list[Money]

    @property
    def special(self) -> bool:
        """Whether it is for one kind of claim, such as a data breach."""
        scope = re.split(r"\bincluding\b|\bwhether\b|\beven\b", without_exceptions(self.scope))[0]
        purpose = re.search(
            r"\b(?:for|where|if|in respect of|in the case of) .*", self.formula[:160]
        )
        return bool(named_in(f"{scope} {purpose[0] if purpose else ''}", CARVE_OUTS))


def find_ceilings(passage: Passage, sentences: list[Sentence]) -> list[Ceiling]:
    """Limits on overall liability first, then the rest by nearness to the evidence."""
    found = [ceiling for sentence in sentences for ceiling in _in_sentence(passage, sentence)]
    return sorted(
        found, key=lambda c: (not _OVERALL.search(c.sentence.text), "liab" not in c.scope)
    )


def unworded_ceilings(passage: Passage) -> list[Ceiling]:
    """Sums in the evidence that no known wording makes a limit. Only ever read as doubtful."""
    return [
        Ceiling(s, s.text, s.text, money)
        for s in passage.core
        if not _NOT_A_CAP.search(s.text)
        if (money := sums(s.text))
    ]


def sounds_like_a_ceiling(text: str) -> bool:
    """Whether a sentence seems to limit liability, though perhaps to nothing that we can read."""
    marks = (
        m for m in _CEILING.finditer(text) if not _NOT_A_CEILING.search(text[: m.start()][-20:])
    )
    return "liab" in text and any(re.match("exceed|limited|capped|in excess", m[0]) for m in marks)


def protected(cast: Cast, text: str) -> tuple[str, ...]:
    """Tokens for the parties whose liability the words limit."""
    text = without_brackets(without_exceptions(text))
    liable = [act for act in acts(text, _LIABLE) if act.actors and act.actors != (OTHER,)]
    if denied := [token for act in liable if act.negated for token in act.actors]:
        return tuple(dict.fromkeys(denied))
    if owners := next(filter(None, (words.findall(text) for words in _WHOSE)), None):
        return tuple(EACH if token == OTHER else token for token in tokens(" ".join(owners)))
    if liable:
        return liable[0].actors
    owed = _CLAIMANT.search(text)
    claimant = next(
        (a.actors for a in acts(text, _RECOVER) if a.actors), tokens(owed[0] if owed else "")
    )
    if claimant and (against := _AGAINST.search(text)) and against[1] != OTHER:
        return tokens(against[1])
    return (cast.others(claimant) or (EACH,)) if claimant else ()


def _in_sentence(passage: Passage, sentence: Sentence) -> list[Ceiling]:
    text = sentence.text
    far = sentence.nearness is Nearness.SECTION
    if not _LIABILITY.search(text) or (far and not re.search(r"liab|\bcap\b", text)):
        return []
    found: list[Ceiling] = []
    floor = 0
    for mark in _CEILING.finditer(text):
        scope = text[floor : mark.end()]
        if mark.start() < floor or _NOT_A_CEILING.search(text[: mark.start()][-20:]):
            continue
        formula = _formula(passage, text[mark.end() :])
        money = sums(formula)
        stated = money or FEES.search(formula[:200]) or is_redacted(formula[:60])
        if stated and not _NOT_A_CAP.search(without_exceptions(scope)):
            found.append(Ceiling(sentence, scope, formula, money))
            floor = mark.end() + len(formula)
    return found


def _formula(passage: Passage, rest: str) -> str:
    formula = _FORMULA_ENDS.split(rest, maxsplit=1)[0]
    if _BY_NAME.match(formula) and (defined := passage.definition(_DEFINED_CAP)):
        passage.rely_on(defined)
        return defined.text
    return formula
