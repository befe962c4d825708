"""The terms that a contract coins for a change of control, such as "Relevant Transaction"."""

import re
from itertools import islice

from veridict.analysis.findings import Contract
from veridict.analysis.terms.patterns import pattern, phrase
from veridict.clauses.model import Definition

_TRANSACTION = phrase(r"""
    changes? (?:of|in) (?:\S+ ){0,3}(?:control|ownership)|merge[rs]?\b|amalgamat|take-?over
    |(?:sale|sell|sold|transfer|dispos|acqui|purchas|buy)[^;.]{0,90}
        \b(?:voting|share capital
        |(?:majority|half|%\)?|cent\)?) of [^;.]{0,40}(?:shares|stock|equity)
        |(?:substantially (?:all|the whole))[^;.]{0,30}(?:assets|business|undertaking))
    |(?:acquir\w+|obtain\w*|gain\w*|ceas\w+ to(?: have)?) control
""")
_SOMETHING_ELSE = pattern(r"""
    affiliat|subsidiar|group|^control(?:s|led)?$|part(?:y|ies)|compan|entit|person|successor|assignee
    |acquir[eo]r|parent|sales|revenue|product|licen[cs]|confidential|patent|rights|technology|stock
""")
_OPENING = 400
_MOST = 8


def event_names(contract: Contract) -> list[Definition]:
    def is_event(definition: Definition) -> bool:
        if _SOMETHING_ELSE.search(definition.term.lower()):
            return False
        meaning = " ".join(contract.document.cut(definition.span)[:_OPENING].lower().split())
        _, term, after = meaning.partition(definition.term.lower())
        coined_in_brackets = after[1:2] == ")"
        return bool(term and _TRANSACTION.search(meaning if coined_in_brackets else after))

    return list(islice(filter(is_event, contract.outline.definitions), _MOST))


def any_of(terms: list[str]) -> re.Pattern[str]:
    """Matches the terms in lower case, however their words are spaced."""
    spelt = (r"\s+".join(map(re.escape, term.lower().split())) for term in terms)
    return re.compile(rf"(?:{'|'.join(spelt) or '(?!)'})s?\b")
