"""Whether a restriction reaches the bound party's group, and so perhaps a buyer's."""

import re

from veridict.analysis.terms.grammar import PARTIES, tokens
from veridict.analysis.terms.parties import Cast
from veridict.analysis.terms.passage import Passage, Sentence
from veridict.analysis.terms.patterns import pattern, phrase
from veridict.analysis.terms.readers.wording import AFFILIATES
from veridict.analysis.terms.record import Statement

_AFFILIATES = phrase(AFFILIATES)
_LEFT_OUT = pattern(r"""
    (?:(?<!one )(?<!body )other than|except|excluding|but not|save
    |(?:not|n't|nothing[\w ]{0,30}) (?:binds?|appl\w+ to|extends? to|restricts?|reach|covers?
        |stops?|prevents?))
    \b[^;]{0,70}$
""")
_FREE = pattern(r"""
    [^;]{0,50}\b(?:(?:are|is|remains?|stays?) (?:free
        |not (?:bound|restricted|covered|caught|subject|counted)
    |ignored|disregarded|excluded|outside|unaffected)|(?:do|does) not count)
""")
_OWNER = pattern(rf"""
    ({PARTIES})(?:'s?|,? (?:and|or|nor|and/or|together with))? ?\(?
    (?:(?:and|or|any|all|each|of|its|their|respective|the|an|one|other|affiliates,?
        |subsidiaries,?) )*$
""")
_OWNER_AFTER = re.compile(r"\w*(?: compan\w+)? of (@\w+)")
_AS_OBJECT = re.compile(
    r"\b(?:to|with|from) (?:(?:any|an|of|its|one) )*$|\bto [^;]{0,40} (?:or|and) their $"
)
_EXTENDS = phrase(r"""
    (?:binds?|bound|appl(?:y|ies)|extends?|covers?|includes?|counts?|same|ensure|procure|cause
    |make sure|too|also|likewise|treated|goes for)\b
""")
_ABOUT_THE_PROMISE = phrase(r"""
    (?:this|that|these|the|such) (?:\w+ )?
        (?:restri|covenant|promise|obligation|clause|section|ban|same
    |binds|applies|goes|purpose|foregoing)|too\b|also\b|likewise|as well|count|references? to
""")


def reaches_affiliates(passage: Passage, restraints: list[Statement]) -> tuple[bool, bool]:
    """Whether a bound party's affiliates are bound too, and whether that is in doubt."""
    if not restraints:
        return False, any(_AFFILIATES.search(s.text) for s in passage.close)
    verdicts = [
        (candidate, _is_bound(passage.cast, candidate.text, mention, bound))
        for sentence, bound in restraints
        for candidate in (sentence, *filter(_extends, passage.following(sentence)))
        for mention in _AFFILIATES.finditer(candidate.text)
    ]
    passage.rely_on(*[sentence for sentence, verdict in verdicts if verdict][:1])
    if any(verdict for _, verdict in verdicts):
        return True, False
    return False, any(verdict is None for _, verdict in verdicts)


def _extends(sentence: Sentence) -> bool:
    text = sentence.text
    return bool(_EXTENDS.search(text) and (_ABOUT_THE_PROMISE.search(text) or len(text) < 200))


def _is_bound(cast: Cast, text: str, mention: re.Match[str], bound: tuple[str, ...]) -> bool | None:
    before = text[max(0, mention.start() - 120) : mention.start()]
    if _LEFT_OUT.search(before) or _FREE.match(text, mention.end()):
        return False
    owner = _OWNER_AFTER.match(text, mention.end()) or _OWNER.search(before)
    whose = tokens(mention[0]) or (tokens(owner[1]) if owner else ())
    if whose and not {*cast.named(whose)} & {*cast.named(bound)}:
        return False
    return None if not whose and _AS_OBJECT.search(before) and not _EXTENDS.search(before) else True
