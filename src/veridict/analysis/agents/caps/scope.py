"""The claims to which a limit applies."""

from veridict.analysis.agents.caps.carve_outs import without_exceptions
from veridict.analysis.agents.caps.limits import Limit
from veridict.analysis.agents.caps.statements import Statement
from veridict.analysis.agents.records import CapType
from veridict.analysis.terms.grammar import without_brackets
from veridict.analysis.terms.patterns import pattern, phrase

_LIABILITY = phrase(
    r"(?<='s )liability|(?:the|its|such|total|aggregate|maximum|entire) liability|liable"
)
_SUBJECT = phrase(
    r"liab|indemni|(?:liquidated )?damages|recover|responsib|remed|contribute|obligation"
)
_PURPOSE = phrase(r"""
    (?<!whether )(?:for(?! (?:no|more|the first)\b)|arising|under(?! no )|in connection with
    |with respect to|in respect of|relat(?:ing|ed) to|resulting from|pursuant to|hereunder
    |in relation to|in any matter)\b
""")
_PURPOSE_ENDS = pattern(r"""
    ,? (?:shall|will|is|are|may|must)(?: not| never)?
        (?:,? (?:in (?:no|any|the) \w+|under \w+ \w+),?)?(?: be)?$
    |,? (?:(?:for |in )?(?:an?|any) (?:\w+ ){0,2}(?:amounts?|sums?)|for|which|that)
        (?: in the aggregate)?$
    |,? (?:whether|regardless|however caused|even if)\b|,? (?:shall|will)\b(?:,| not| apply)
    |\s{8}|$
""")
_FRONTED = pattern(r"""
    (?:^|(?<=[,;:)] )|(?<=that )|(?<=but )) *+(?:and |solely |only )?
    ((?:with (?:respect|regard) to|in (?:respect of|relation to|connection with|the case of)
        |as (?:to|regards)
        |for(?! (?:the )?(?:avoidance|clarity|greater|purposes?|sake|example|so)\b))
    [ ][^;]{3,300}?)
    (?:,? (?:(?:in|under) no|neither)\b
        |, (?:the |its |each |no )?(?:@\w+|[\w-]+)(?:'s?)? (?:\w+ ){0,3}?(?:liab|shall|will))
""")
_SUPPOSED = phrase(r"""
    (?:if|should|where|in the event|to the extent)\b[^,;]{0,80}\bliable (?:to @\w+ )?
    (for [^;]{3,300}?), (?:then )?(?:such|its|the|@\w+'s) (?:\w+ ){0,3}liability
""")
_AFTER_AMOUNT = phrase(
    r"(?:for|in respect of|with respect to) (?:any|all) (?:loss|claim|damage|breach)\w* (?=\w)"
)
_GENERAL = {
    CapType.LIABILITY_CAP: "liability in general",
    CapType.INDEMNITY_CAP: "liability under the indemnity",
    CapType.DEDUCTIBLE: "claims up to the threshold",
}


def purpose(statement: Statement, limit: Limit) -> str:
    """What is limited: "liability for a breach of Section 4"."""
    text = without_exceptions(statement.text)
    own = _before_verb(text[: limit.mark].rstrip(), limit) or _after_verb(text, limit)
    if own and text.startswith("liquidated damages", own[0]):
        return statement.quote(*own)
    front = _FRONTED.search(without_brackets(text), limit.start, own[0] if own else limit.mark)
    quotes = (statement.quote(*words) for words in (front and front.span(1), own) if words)
    words = ", ".join(quote for quote in quotes if len(quote) > len("under"))
    words = words[:1].lower() + words[1:] if words[1:2].islower() else words
    return f"liability {words}" if words else _GENERAL[limit.kind]


def _before_verb(text: str, limit: Limit) -> tuple[int, int] | None:
    bare = without_brackets(text)
    subjects = [
        subject
        for subject in _LIABILITY.finditer(bare, limit.start)
        if "including" not in bare[: subject.start()][-20:]
    ]
    subject = subjects[-1] if subjects else _SUBJECT.search(bare, limit.start)
    own_noun = subject and subject[0] == "liquidated damages"
    opening = subject if own_noun else subject and _PURPOSE.search(bare, subject.start())
    if opening:
        return opening.start(), next(_PURPOSE_ENDS.finditer(text, opening.start())).start()
    supposed = _SUPPOSED.search(bare, limit.start)
    return supposed.span(1) if supposed else None


def _after_verb(text: str, limit: Limit) -> tuple[int, int] | None:
    """As in "limits its liability for rust to $5", or "shall not exceed $5 for any loss"."""
    start, end = limit.measure
    if within := _PURPOSE.search(text, limit.mark, start):
        last = text.rfind(" ", within.start(), start)
        return (within.start(), last) if text.endswith((" to", " at"), 0, start) else None
    after = _AFTER_AMOUNT.search(text, start, end)
    return (after.start(), end) if after else None
