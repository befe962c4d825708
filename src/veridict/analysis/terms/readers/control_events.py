"""What counts as a change of control, and whose."""

import re
from dataclasses import dataclass

from veridict.analysis.terms.grammar import PARTIES, tokens, without_brackets
from veridict.analysis.terms.parties import PARTY, THAT
from veridict.analysis.terms.passage import Passage
from veridict.analysis.terms.patterns import gap, joined, named_in, pattern, phrase
from veridict.analysis.terms.quantities.numbers import Figure, percentages, tidy
from veridict.analysis.terms.readers.control_names import any_of, event_names
from veridict.analysis.terms.readers.wording import ASSET_SALE, MERGER

_CHANGE = joined(r"""
    changes?[ -](?:of|in)[ -](?:the |its |@\w+'s )?(?:\w+ (?:or |and )?){0,2}?(?:control|ownership)
""")
_SHARES = r"(?:shares?|stock|equity|securities|voting|votes|ownership|membership interest|capital)"
_BOUGHT = r"(?:acquired|bought|sold|taken over|purchased|merged|controlled|owned)"
_WHO_CONTROLS = joined(r"""
    (?:who|that|which) (?:\w+ly )?(?:owns? (?:or|and) )?controls? @|shareholding
    |changes?,? [\w ,]{0,40}\b(?:in|of|to) (?:the |its |@\w+'s )(?:\w+ )?(?:controllers?|owners)\b
""")

BY_NAME = phrase(rf"{_CHANGE}|ownership change|control change")
EVENT = phrase(rf"""
    {BY_NAME.pattern}|{MERGER.pattern}|take-?over|takes? (?:@\w+ )?(?:over|control)
    |(?:liquidity|sale|exit|acquisition|control) event|changes? hands|new owner|{_WHO_CONTROLS}
    |(?:is|are|be|being|been|gets?) {_BOUGHT}|controlling (?:interest|stake|share)|control of
    |(?:acquir|buy|purchas|sale|sell|transfer|hold|own|dispos|issu|majority|%|percent|half)
        {gap(90)}\b{_SHARES}
    |{_SHARES}{gap(60)}\b(?:changes?|passe?s?|{_BOUGHT}|transferred)\b
    |power to (?:direct|appoint)|who owns?|owner(?:s|ship)? of @|shareholders|substantially all
    |(?:acquires|buys|acquisition of|sale of|controls) @
    |under (?:the |new )?control
""")
_SUBJECTS = [
    phrase(
        rf"{_CHANGE}(?: event| transaction)?(?:,? (?:or )?\w+){{0,3}}?\"? +"
        rf"(?:of|in|by|affecting|involving|with respect to) (?:either )?({PARTIES})"
    ),
    phrase(rf"({PARTIES})(?:'s)? (?:competitor )?{_CHANGE}"),
    phrase(rf"changes? (?:of|in|to) ({PARTIES})'s"),
    phrase(rf"({PARTY}'s (?:and|or) {PARTY})'s"),
    phrase(rf"""
        ({PARTIES})(?: or (?:its|any)[\w ]{{0,30}}?)?(?: either)?:? +
        (?:(?:shall|will|may|must|does|should|can|has|to|not|ever|itself) )*
        (?:undergo|(?:taken|deemed) to|experienc|suffer|merge|consolidat|amalgamat|ceases? to be
            |comes? under|changes?\b
        |sells?\b|no longer|(?:is|be|gets?|been) (?:\w+ )?(?:{_BOUGHT}|subject|party to)|effects?
        |becomes? (?:a sub|cont|own)
        |(?:enters? into|has an?|goes through|completes?){gap(50)}\b(?:merger|change|sale))
    """),
    phrase(rf"""
        ({PARTIES})'s? (?:\w+ ){{0,4}}?
            (?:{_SHARES}|assets|business|board|parent|owner|control|merger|affairs)
    """),
    phrase(rf"""
        (?:{_SHARES}|assets|control|interests?|(?<!notice of such )merger|consolidation|acquisition
            |sale|take-?over
            |power
        |business|stake|half|majority|%|more)\)? (?:of|in|over|by|involving) (?:either )?({PARTIES})
    """),
    phrase(rf"""
        (?:acquires?|buys?|takes? over|controls?|purchases?|owns?|merges with
            |owners? of) ({PARTIES})
    """),
]
_TRIGGERS = {
    "share_sale": phrase(rf"""
        {_SHARES}\b|controlling (?:interest|stake)|power to direct|control of|owners?\b
        |changes? hands|{_WHO_CONTROLS}
        |taken? ?over|takes? (?:@\w+ )?over
        |(?<!assets )(?<!business )(?:is|are|be|being|gets?) (?:acquired|bought|sold)
        |(?:acquires|buys|acquisition of|sale of|sells) @\w+\b(?!')|who (?:owns|controls)|ownership
        |acquisition(?=,| or| and| by| involving)|controlled by|under (?:the |new )?control
        |(?:acquires?|gains?|obtains?|takes?|ceases? to) (?:\w+ )?control|(?:share|stock)holders
        |(?:partnership|membership|beneficial) interests?|becomes? a subsidiary
    """),
    "merger": MERGER,
    "asset_sale": ASSET_SALE,
    "board_change": phrase(r"board\b|directors"),
    "management_change": phrase(r"management(?! (?:and|or) polic)|key (?:person|leader|employee)"),
}
_EXCLUDED = pattern(rf"""
    (?<=[.;] )[^.;]{{0,200}}\b(?:is|are|does|do|shall|will) not
        (?: be| constitute| count as| amount to| deemed| to| considered){{0,4}} an? "?{_CHANGE}
    |(?:but not|(?:does|shall) not include|excludes) (?:an?|any|the) (?:sale|merger)[^.;)]{{0,200}}
""")
_INDIRECT = phrase(r"indirect|ultimate|parent|holding company|beneficial")
_DISREGARDS = phrase(r"""
    disregard|ignored|(?:not|never) (?:be )?(?:count|apply|include|constitute|trigger|treated|deemed
        |regarded|an?\b|caught|covered|entitle|give|affect|require)|exclud|no (?:effect|account)
""")
_ABOVE = phrase(r"ultimate|parent|holding company|indirect change|upstream")
_MAJORITY = phrase(
    rf"(?:majority|half|most)\b{gap(60)}(?:{_SHARES}|@|interest|own)|majority[ -]own"
)
_OF_SHARES = rf"\b(?: or more)? of\b{gap(40)}(?:{_SHARES}|@)"
_FRACTIONS = {
    75: phrase(rf"three[ -](?:quarters|fourths){_OF_SHARES}"),
    66.67: phrase(rf"two[ -]thirds{_OF_SHARES}"),
    33.33: phrase(rf"(?:a|one)[ -]third{_OF_SHARES}"),
    25: phrase(rf"(?:a|one)[ -](?:quarter|fourth){_OF_SHARES}"),
    20: phrase(rf"(?:a|one)[ -]fifth{_OF_SHARES}"),
    10: phrase(rf"(?:a|one)[ -]tenth{_OF_SHARES}"),
    50: _MAJORITY,
}
_ABOUT_SHARES = phrase(rf"{_SHARES}|interests?\b|control|stake|own|of @")
_CHARGE = re.compile(r"(?:premium|fee|interest|rate|penalty|bonus|charge) (?:of|at|equal to) $")
_OF_MONEY = pattern(r"""
    \)? (?:of (?:\S+ ){0,3}?
        (?:principal|amount|fees?|price|loans?|revenues?|sales|salary|rent|charges|proceeds)\b
    |premium|fee\b|per annum|a year)
""")
_DEFINED = pattern(r"""
    (?:\w+ )?(?:change[ -](?:of|in)[ -](?:control|ownership)|(?:ownership|control) change)(?: \w+)?
    |(?:liquidity|sale|exit|trigger(?:ing)?|acquisition|control) (?:event|transaction)
    |sale of the \w+|take-?over
""")
_CONTROL = re.compile("control")


@dataclass(frozen=True, slots=True)
class Event:
    subjects: tuple[str, ...]
    triggers: tuple[str, ...]
    indirect: bool | None
    threshold: float | None
    threshold_unsure: bool
    definition: str


def read_event(passage: Passage, operative: list[str], related: list[str]) -> Event:
    """From the operative sentences first, then their neighbours, then the defined term."""
    definition = _definition(passage, " ".join(related))
    whole = " ".join([*operative, definition])
    if not definition:
        whole = " ".join([whole, *related])
    subjects = subjects_of(operative) or subjects_of(related)
    if not subjects and len(defined := subjects_of([definition])) == 1 and defined[0][1].isdigit():
        subjects = defined
    nearby = [Figure(figure.value, doubtful=True) for figure in _thresholds(" ".join(related))]
    figures = _thresholds(" ".join([*operative, definition])) or nearby
    values = [figure.value for figure in figures if figure.value is not None]
    counted = _EXCLUDED.sub("", whole)
    triggers = named_in(counted, _TRIGGERS)
    if BY_NAME.search(whole) and not definition:
        triggers = ("undefined", *named_in(BY_NAME.sub("", counted), _TRIGGERS))
    return Event(
        subjects,
        triggers,
        _reaches_parent(whole, related),
        tidy(values[0]) if values else None,
        len(set(values)) > 1 or any(figure.doubtful for figure in figures),
        definition,
    )


def _reaches_parent(whole: str, related: list[str]) -> bool | None:
    """A parent may be named only to say that what happens to it does not count."""
    limbs = re.split(r"[.;] |, (?:and|but) |\bprovided\b", " ".join([whole, *related]))
    if any(_ABOVE.search(limb) and _DISREGARDS.search(limb) for limb in limbs):
        return False
    return True if _INDIRECT.search(whole) else None


def _definition(passage: Passage, text: str) -> str:
    """What the contract says that the event means and, if that is not enough, what control does."""
    coined = any_of([name.term for name in event_names(passage.contract)])
    meaning = passage.definition(_DEFINED, used_in=text) or passage.definition(coined, used_in=text)
    found = [*filter(None, [meaning])]
    capitalised = any("Control" in passage.contract.document.cut(s.span) for s in passage.close)
    if BY_NAME.search(text) and capitalised and not any(_thresholds(s.text) for s in found):
        found += filter(None, [passage.definition(_CONTROL)])
    passage.rely_on(*found)
    return " ".join(sentence.text for sentence in found)


def subjects_of(texts: list[str]) -> tuple[str, ...]:
    found: list[str] = []
    for text in map(without_brackets, texts):
        named = next((n for words in _SUBJECTS if (n := words.findall(text))), [])
        found.extend(tokens(" ".join(named)))
    return tuple(token for token in dict.fromkeys(found) if token != THAT)


def _thresholds(text: str) -> list[Figure]:
    stated = [
        share.figure
        for share in percentages(text)
        if _ABOUT_SHARES.search(text, max(0, share.start - 40), share.end + 90)
        and not _OF_MONEY.match(text, share.end)
        and not _CHARGE.search(text, max(0, share.start - 30), share.start)
    ]
    in_words = [Figure(share) for share, words in _FRACTIONS.items() if words.search(text)]
    return stated or in_words[:1]
