"""The words of one sentence that limit liability by amount, from above or from below."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from veridict.analysis.agents.records import CapType
from veridict.analysis.terms.grammar import without_brackets
from veridict.analysis.terms.patterns import gap, pattern, phrase
from veridict.analysis.terms.quantities.money import sums
from veridict.analysis.terms.quantities.numbers import REDACTION, is_redacted
from veridict.analysis.terms.readers.cap_carve_outs import without_exceptions
from veridict.analysis.terms.readers.cap_ceilings import FEES

_OWED = phrase(rf"""
    liable\b|liability\b(?! (?:insurance|compan|polic|coverage|partnership|limits?\b))
    |(?:aggregate|total|maximum|cumulative)(?: \w+)?[ ]
        (?:liabilities|exposure|recovery|damages|obligation)
    |damages (?:\w+ ){{0,8}}(?:shall|will|are|is)\b
    |(?:entitled to|may|can|shall|will)(?: not)? recover
    |indemnif(?:y|ication|ied)\b|indemnity\b|required\b{gap(40)}to contribute
    |responsib(?:le|ility)\b|no claims? (?:may|shall|will|can) be (?:made|brought|asserted)
    |(?:sole|exclusive|only) (?:remedy|recourse)|remed(?:y|ies) (?:\w+ ){{0,8}}(?:shall|is|will)\b
""")
_CEILING = phrase(rf"""
    (?P<denied>exceed(?:s|ing)?\b|in excess (?:in the aggregate )?of|(?:more|greater|higher) than
        |beyond|(?:amounts?|sums?|anything) (?:above|over))
    |(?:(?<!not )(?:be|is|are) (?:\w+ly |hereby )?|(?<=and ))(?:limited|restricted|capped)
        (?:,? (?:in|for|with|under|per|as)\b{gap(120)})? (?:\w+ly )?(?:to|at)\b
    |(?:up to|subject to) (?:a|an|the) (?:\w+ )?(?:maximum|cap|limit)(?: \w+){{0,2}} of
    |(?:(?<=liable )|(?<=liable only ))up to|up to(?= the (?:greater|lesser) of)
    |(?:limits?|caps?) (?:its|their|@\w+'s) liability{gap(80)}\b(?:to|at)\b
    |(?P<stated>(?:shall|will) (?:instead )?be|is)\b
        (?= (?:the (?:greater|lesser|higher|lower|amount|total|sum|fees)|an amount|equal to
            |\S{{0,4}}\d|\[))
""")
_STATED_MAXIMUM = phrase(rf"""
    (?:maximum|total|aggregate|entire) (?:\w+ ){{0,3}}liability|liability cap
    |the most (?:that )?@\w+{gap(40)}\b(?:pay|owe|recover|liable)\b{gap(60)}\b(?:claim|loss|damage)
""")
_SOLE_FUND = phrase(rf"""
    (?P<fund>the (?:\w+ )?(?:escrow|holdback) (?:funds?|amount|account)) (?:shall|will|is|are)
        (?! not)\b{gap(40)}\b(?:sole|only|exclusive) (?:and \w+ )?(?:source|recourse|remedy)
""")
_DISREGARDED = phrase(rf"""
    (?:claims?|loss(?:es)?) (?:of|for|below|under) (?:less than )?(?P<sum>\S{{1,4}}\d[\d,.]*)
        (?: or less)? (?:shall|will|is|are)\b{gap(20)}\bdisregarded
""")
_DENIAL = phrase(r"(?:not|no|neither|never|nor|none|cannot)\b(?! limited| less| later)")
_FORBIDDEN = phrase(r"""
    (?:shall|will|may|must|can|cannot)\b(?! be )[^;]{0,120}$|(?:in|under) no (?:event|case|circum)
""")
_NOT_ANSWERABLE = phrase(rf"""
    liable\b|responsible for|recover\b|(?:required|obligated|obliged)\b{gap(40)}
        to (?:pay|contribute|indemnify)|(?:shall|will) (?:not )?indemnify
    |(?:shall|will)\b{gap(60)}have (?:any|no) (?:\w+ )?(?:liability|obligation)
    |liability{gap(200)}\b(?:shall|will)\b{gap(60)}\b(?:be|exceed)\b{gap(30)}$
    |(?:event|case) (?:shall|will)\b{gap(60)}liability{gap(200)}\bbe $
""")
_CONDITION = pattern(r"""
    \b(?:if|unless|until|once|when|where|in the event(?: that)?|to the extent(?: that)?)\b
    (?:(?!\b(?:shall|will|then)\b)[^,;])*$
""")
_OTHER_SUBJECT = phrase(r"""
    insurance|insurers?\b|coverage|interest (?:at|rate|on)|rate of interest
    |(?:as|of) (?:principal|interest)\b|judgment|(?:no|any|material) liabilities
    |indebtedness|balance sheet|audit|underpa|late (?:fee|charge)
""")
_FORMULA_ENDS = pattern(r"""
    [,;(] ?(?:provided|however|other than|unless|while|whereas|whether|regardless|even if
        |it being|in which case|and in no)\b
    |,? \(?(?:except|save (?:for|in|that)|provided(?:,| that| however)|regardless|even if)\b
    |,? (?:and|or|nor|but) (?:\(\w{1,3}\) )?(?:in no |neither |under no |its liab|liability
        |the (?:total|aggregate|maximum|liab)(?:\w* ){1,3}?liab|@\w+(?:'s| shall| will)|shall|will)
    |; (?!(?:and |or )?\(?\w{1,3}\) (?!@|in no|neither|the (?:\w+ ){0,2}liab))|\. (?=[a-z]{3})|$
""")
_FIRST_OF_TWO = pattern(r"""
    [^;]{0,30}(?:greater|lesser|higher|lower) of:? \(\w{1,3}\)[^;]*; (?:and|or) (?=\()
""")
_NAMED_SUM = pattern(r"""
    [ ](?:an amount equal to )?(?:the|its|such \w+'s) (?:[\w-]+ ){0,4}?
    (?:cap|maximum liability|liability limit|escrow (?:amount|funds?)|holdback|amount|pro rata)\b
""")
_SUM_OPENS = pattern(rf"""
    [ ,:]*(?:(?:in (?:the )?aggregate|in total),? )?(?:\(\w\) )?(?:[^ ]+ ){{0,14}}?
    (?:{FEES.pattern}|{REDACTION}|amounts?\b|sums?\b|costs?\b|value\b|refund|insurance)
""")
_NOT_A_SUM = pattern(r"""
    [ ]such amount|[ ]the extent (?!of )|[ ](?:\w+ ){0,2}(?:repair
        |replac(?!ement (?:cost|value))|re-?perform|correct
        |those|direct damages|actual (?:direct )?damages
        |\S+(?: \(\d+\))? (?:days|months|years|separate|counsel|firm))
""")
_FLOOR = phrase(rf"""
    (?:unless|until|only (?:if|once|when|after|to the extent))\b{gap(260)}
        \b(?:exceeds?|exceeded|in excess of|(?:greater|more) than
            |equals? or exceeds?|reach(?:es)?)\b
    |(?:claims?|loss(?:es)?|damages)\b{gap(140)}\b(?:less than|below|under|(?:does|do) not exceed)\b
    |for the first\b|(?:deductible|basket) of
""")
_BARS_CLAIM = phrase(rf"""
    (?:not|no|neither|none|only)\b{gap(200)}\b(?:liable|liability|indemni|recover|claim)
    |(?:indemni|liab|recover){gap(120)}\b(?:only|not apply|subject to a)
""")
_CLAIMED = phrase(r"loss|damages|claims?\b|liable|indemni")
_FLOOR_ENDS = pattern(
    r"""[,;] |,? (?:in which|at which|and then|after which|whereupon|but)\b|\.?$"""
)
_THRESHOLD = pattern(r"""
    [ ](?:the (?:\w+ ){0,2}(?:basket|deductible|threshold|de minimis)|(?:\S+ ){0,6}\S*(?:%|percent))
""")
_INDEMNITY = phrase(r"""
    (?<!liability and/or )(?<!liability or )indemni|contribute
    |amount of (?:all )?losses for which
""")
_NEW_LIMB = pattern(r"""
    ;[ ]|(?<=[a-z]{5})\. |,? provided(?:,? however| further)?,? that|,? except that|,? but (?!not)
""")
_NEAR, _FAR = 260, 600
"""How many characters before a limit the liability that it limits can be named."""


@dataclass(frozen=True, slots=True)
class Limit:
    """Offsets are into the masked sentence."""

    kind: CapType
    start: int
    """Where the words begin that say whose liability is limited, and for what."""
    mark: int
    """Where they end."""
    measure: tuple[int, int]
    """The amount or formula, or the kinds of loss."""

    @property
    def has_amount(self) -> bool:
        return self.kind is not CapType.DAMAGES_LIMITATION


def amounts_in(text: str) -> list[Limit]:
    floors = list(_floors(text))
    taken = {floor.measure[0] for floor in floors}
    found = [*floors, *(c for c in _ceilings(text) if c.measure[0] not in taken)]
    return found or list(_amounts_as_subject(text))


def limb_start(text: str, mark: int, floor: int) -> int:
    """The start of the last limb before the mark that speaks of what is owed."""
    starts = [floor, *(limb.end() for limb in _NEW_LIMB.finditer(text, floor, mark))]
    listed = re.match(r"(?:and |or )?\(?\w{1,4}\) ", text[starts[-1] :])
    if listed and not _OWED.search(text, starts[-1], mark):
        return floor
    return starts[-1]


def end_of(text: str, start: int, ending: re.Pattern[str]) -> int:
    found = ending.search(without_brackets(text), start)
    return found.start() if found else len(text)


def _amounts_as_subject(text: str) -> Iterator[Limit]:
    """Where the amount comes first: "the Escrow Fund is the sole source of recovery"."""
    if fund := _SOLE_FUND.search(text):
        yield Limit(CapType.INDEMNITY_CAP, 0, fund.start(), fund.span("fund"))
    if small := _DISREGARDED.search(text):
        yield Limit(CapType.DEDUCTIBLE, 0, small.start(), small.span("sum"))


def _ceilings(text: str) -> Iterator[Limit]:
    floor, after_cap = 0, False
    bare = without_brackets(text)
    for mark in _CEILING.finditer(text):
        if mark.start() < floor:
            continue
        start = limb_start(text, mark.start(), floor)
        scope = bare[start : mark.start()]
        first = _FIRST_OF_TWO.match(text, mark.end())
        end = end_of(text, (first or mark).end(), _FORMULA_ENDS)
        if _caps(mark, scope, after_cap) and _is_amount(text[mark.end() : end]):
            kind = CapType.INDEMNITY_CAP if _for_indemnity(scope) else CapType.LIABILITY_CAP
            yield Limit(kind, start, mark.start(), (mark.end(), end))
            floor, after_cap = end, True


def _caps(mark: re.Match[str], scope: str, after_cap: bool) -> bool:
    if mark["stated"]:
        return bool(_STATED_MAXIMUM.search(scope[-_NEAR:]))
    owed = _OWED.search(scope[-_FAR:] + mark[0])
    owed = owed or (re.search(r"\b(?:cap|limit)\b", scope) if after_cap else None)
    if not owed or _OTHER_SUBJECT.search(scope[-160:]):
        return False
    if not mark["denied"]:
        return True
    # Warranties and covenants also speak of liabilities above a sum, but bind nobody to a limit.
    finite = mark[0] == "exceed" and not scope.endswith("to ")
    binding = _FORBIDDEN.search(scope) if finite else _NOT_ANSWERABLE.search(scope[-_FAR:])
    return bool(binding and _DENIAL.search(scope) and not _CONDITION.search(scope))


def _for_indemnity(scope: str) -> bool:
    own = re.split(r"\b(?:whether|including)\b", without_exceptions(scope))[0]
    return bool(_INDEMNITY.search(re.split(r"; |and its (?=liability)", own)[-1]))


def _is_amount(formula: str) -> bool:
    if _NOT_A_SUM.match(formula):
        return False
    return bool(sums(formula[:140]) or _NAMED_SUM.match(formula) or _SUM_OPENS.match(formula))


def _floors(text: str) -> Iterator[Limit]:
    for mark in _FLOOR.finditer(text):
        start = limb_start(text, mark.start(), 0)
        scope, end = text[start : mark.end()], end_of(text, mark.end(), _FLOOR_ENDS)
        figure = text[mark.end() : end]
        stated = sums(figure[:70]) or is_redacted(figure[:12]) or _THRESHOLD.match(figure)
        barred = _BARS_CLAIM.search(scope) and _CLAIMED.search(scope[-_FAR:])
        if stated and barred and _OWED.search(scope) and not _OTHER_SUBJECT.search(scope[-_NEAR:]):
            yield Limit(CapType.DEDUCTIBLE, start, mark.start(), (mark.end(), end))
