"""Whether a restriction reaches the bound party's group, and so perhaps a buyer's."""

import re

from veridict.analysis.terms.grammar import PARTIES, tokens
from veridict.analysis.terms.passage import Passage, Sentence
from veridict.analysis.terms.patterns import pattern, phrase
from veridict.analysis.terms.readers.wording import AFFILIATES

_AFFILIATES = phrase(AFFILIATES)
_LEFT_OUT = pattern(r"""
    (?:other than|except|excluding|but not
        |(?:not|n't) (?:bind|apply to|extend to|restrict|reach|cover))\b[^;]{0,40}$
""")
_FREE = pattern(r"""
    [^;]{0,40}\b(?:(?:are|is|remains?) (?:free|not (?:bound|restricted|covered))|do not count
        |may\b(?! not))
""")
_OWNER = pattern(rf"""
    ({PARTIES})(?:'s?|,? (?:and|or|nor|and/or))? ?\(?
        (?:(?:and|or|any|all|each|of|its|their|respective|the|an|one|other) )*$
""")
_EXTENDS = phrase(
    r"(?:binds?|appl(?:y|ies)|extends?|covers?|includes?|counts?|same|ensure|procure|cause)\b"
)


def reaches_affiliates(
    passage: Passage, restraints: list[tuple[Sentence, tuple[str, ...]]]
) -> tuple[bool, bool]:
    """Whether a bound party's affiliates are bound too, and whether that is in doubt."""
    if not restraints:
        return False, any(_AFFILIATES.search(s.text) for s in passage.close)
    unsure = False
    for sentence, bound in restraints:
        extensions = [s for s in passage.following(sentence) if _EXTENDS.search(s.text)]
        for candidate in (sentence, *extensions):
            for mention in _AFFILIATES.finditer(candidate.text):
                verdict = _is_bound(passage, candidate.text, mention, bound)
                if verdict:
                    passage.rely_on(candidate)
                    return True, False
                unsure = unsure or verdict is None
    return False, unsure


def _is_bound(
    passage: Passage, text: str, mention: re.Match[str], bound: tuple[str, ...]
) -> bool | None:
    before = text[max(0, mention.start() - 120) : mention.start()]
    if _LEFT_OUT.search(before) or _FREE.match(text, mention.end()):
        return False
    named = tokens(mention[0]) or tokens(
        " ".join(re.findall(r"^\w* of (@\w+)", text[mention.end() :]))
    )
    owner = _OWNER.search(before)
    whose = named or (tokens(owner[1]) if owner else ())
    if whose and not {*passage.cast.named(whose)} & {*passage.cast.named(bound)}:
        return False
    if re.search(r"\b(?:to|with) (?:(?:any|an|of|its|one) )*$", before) and not _EXTENDS.search(
        before
    ):
        return None
    return True
