"""Words by which a contract may outlast its term.

This net is wide on purpose and does not rest on the jury: all it can do is keep a contract from
being settled as expired.
"""

from collections.abc import Iterator
from itertools import islice

from veridict.analysis.agents.case import Case
from veridict.analysis.particulars.durations.records import Ending
from veridict.analysis.particulars.durations.statements import (
    PERIOD,
    has_term_heading,
    sentences_with,
    spans_of,
)
from veridict.analysis.particulars.passages import Passage, passage
from veridict.analysis.terms.patterns import pattern, phrase, plain
from veridict.analysis.terms.quantities.numbers import NUMBER, read_pair
from veridict.analysis.terms.quantities.periods import periods
from veridict.documents.model import Span

_MOST_HINTS = 3
_CUES = (
    "renew", "extend", "extens", "evergreen", " roll", "successive", "holdover", " over ", "-over",
    "-to-", " to year", " to month", "prolong", " over,", " over.",
)  # fmt: skip
_RENEWS = phrase(r"""
    (?:auto-?|non-?)?renew|evergreen|prolong|roll(?:s|ed|ing)? (?:over|on|forward|basis|term)
        |rollover
    |hold(?:s|ing)?[ -]?over
    |(?:continu|remain|run|tenan|thereafter)[^.;]{0,80}(?:year[ -]to[ -]year|month[ -]to[ -]month)
    |successive [^.;]{0,30}(?:terms?|periods?)\b
    |(?:term|agreement|contract|lease|it)\b[^.;]{0,60}
        \b(?:extend(?:ed|able|ible)|extends?(?= (?:for|by|itself|auto|until|through|from|each
        |it\b)))
    |(?:extend|extensions? (?:of|to)) (?:(?:the|this|its|that|such) (?:\w+ )?)
        (?:term|agreement|contract|lease|period|expir\w+)\b
    |(?:option|right|elect\w*) to extend|extension (?:term|period|option|notice)|extended term
""")
_GOES_ON = phrase(r"""
    thereafter(?![,.]? ?(?:\(|$|unless))|after (?:that|which|this|then)|then\b|again\b
        |carr\w+ on|keeps?\b
    |(?:further|additional|another|subsequent|new|second|each|every|next) [^.;]{0,25}(?:term
        |period|year|month)
    |unless[^.;]{0,120}(?:before|prior to|in advance of) (?:the |its |that )?(?:end|expir|anniv)
    |(?:and|or) until(?![^.;]{0,30}(?:otherwise|earlier|sooner) terminated)|beyond
    |if (?!earlier|sooner)|later\b(?! than)|long\b|initial (?:term|period)|outstanding|in progress
""")
_STAYS = phrase(r"continu|remain|stays?\b|in force|in effect|restart|repeat|lasts?\b|runs?\b")
_OF_TIME = phrase(r"(?:period|year|month|anniversary)s?\b|once more|so on")
_OTHER_THINGS = phrase(r"""
    insur|polic(?:y|ies)|registrations?\b|permits?\b|patents?\b|trademarks?\b|copyrights?\b
        |renewable
    |force majeure|reasonable control|tolled|letter of credit|authori[sz]ations|certificat
        |subscribers|domain name
""")
_OF_THE_TERM = phrase(
    r"(?:agreement|term|lease) (?:shall|will|may|is|renews)|(?:renewal|initial) term"
)
_BY_ITSELF = phrase(r"""
    (?:shall|will) (?:\w+ ){0,2}(?:renew|exten)|renews|extends|automatic(?!ally (?:without|on
        |upon))|option|elect|right to
""")
_BY_AGREEMENT = pattern(r"""
    (?:upon|by|with) (?:the )?mutual [^.;]{0,70}may be (?:renew|exten)
    |(?:may|can|only|unless|or)\b[^.;]{0,60}(?:renew|exten)[^.;]{0,110}
        (?:mutual|written (?:agreement|amendment)|agreement (?:of|between|in writing)|both parties
        |parties agree|unanimous|(?:instrument|writing|amendment) signed by)
    |(?:parties|both) (?:may )?(?:mutually )?agree (?:in writing )?to (?:renew|extend)
    |only be (?:renewed|extended) if [^.;]{0,60}agree in writing
""")
_DENIED = pattern(r"""
    \b(?:not|no|never|without)(?: (?:be|any|automatic\w*|right|option|of|to|subject))* (?:renew
        |exten)
    (?:\w* (?:automatically )?(?:or|nor) (?:be )?(?:renew|exten))?
""")
_CONDITION = phrase(r"unless|if\b|noti[cf]|until|except|more than|beyond|elect")
_WAY_OUT = phrase(r"""
    surviv|accrued|(?:upon|on|after|following|notwithstanding) (?:the |any )?(?:terminat|expir)
    |breach|default|within (?:\S+ ){1,3}days (?:after|of|following)
    |may (?:be )?terminate|after (?:it|this agreement) (?:ends|expires)
""")
_NO_FURTHER_END = phrase(r"""
    (?:thereafter|after (?:that|which|the (?:initial|minimum|first) \w+)|then)\b[^.;]{0,90}
        (?:until[^.;]{0,40}(?:terminat|cancel|end(?:ed|s)\b|notice)|indefinite)
    |indefinitely (?:thereafter|after)
""")
_TIMES = pattern(rf"""
    \b(?:for|up to|maximum of|more than) (?:(?P<one>an?|a single)|(?P<count>{NUMBER})(?: \(\d+\))?)
    [ ](?:(?:additional|further|successive|consecutive|renewal|more|final),? )*
    (?:{PERIOD}[ -])?(?:(?:renewal|extension) )?(?:terms?|periods?|renewals?|times)\b
""")
_REPEATS = phrase(r"each|every|successive|thereafter|annual|year to year|subsequent|terms|periods")


def runs_on(case: Case, ending: Ending | None) -> tuple[Passage, ...]:
    return tuple(passage(case.contract, s) for s in islice(_hints(case, ending), _MOST_HINTS))


def _hints(case: Case, ending: Ending | None) -> Iterator[Span]:
    yield from (span for _, span, text in sentences_with(case, _CUES) if _renews(plain(text)))
    for span in _near(case, ending):
        text = plain(case.cut(span)).lower()
        if ending and span == ending.passage.span:
            if _GOES_ON.search(text):
                yield span
        elif _carries_on(text):
            yield span


def _carries_on(text: str) -> bool:
    """For a sentence beside the term's own."""
    goes_on, stays = _GOES_ON.search(text), _STAYS.search(text)
    if _BY_AGREEMENT.search(text) and not stays:
        return False
    if _WAY_OUT.search(text):
        return bool(goes_on and stays and "surviv" not in text)
    return bool(goes_on or stays or (_OF_TIME.search(text) and not _DENIED.search(text)))


def until_terminated(case: Case, ending: Ending | None) -> Passage | None:
    for span in _near(case, ending):
        text = plain(case.cut(span)).lower()
        if _NO_FURTHER_END.search(text) and _STAYS.search(text) and "surviv" not in text:
            return passage(case.contract, span)
    return None


def most_renewals(clause: str) -> int | None:
    """The limit in words such as "for up to two further one-year terms", if there is one."""
    text = plain(clause).lower()
    for period in reversed(periods(text)):
        text = f"{text[: period.start]}@p0{text[period.end :]}"
    if not (times := _TIMES.search(text)):
        return None
    count = 1 if times["one"] else read_pair(times["count"], None).value
    return None if not count or (count == 1 and _REPEATS.search(text)) else int(count)


def _renews(text: str) -> bool:
    if not _CONDITION.search(text):
        text = _DENIED.sub("", text)
    if not _RENEWS.search(text) or (_OTHER_THINGS.search(text) and not _OF_THE_TERM.search(text)):
        return False
    return not _BY_AGREEMENT.search(text) or _BY_ITSELF.search(text) is not None


def _near(case: Case, ending: Ending | None) -> list[Span]:
    """The sentences of the term's clause and, under a heading on the term, of the next one."""
    if ending is None:
        return []
    own = case.outline.clause_at(ending.passage.span.start)
    after = case.outline.clauses[own.index + 1 : own.index + 3]
    clauses = [own, *(clause for clause in after if has_term_heading(case, clause))]
    spans = [span for clause in clauses for span in spans_of(case, clause)]
    return [span for span in spans if span.end > ending.passage.span.start][:8]
