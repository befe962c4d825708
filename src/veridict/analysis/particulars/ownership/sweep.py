"""Finds every word that may bear on assignment or control, to show that none went unread.

Any use of a cue counts unless it is part of a phrase known to be harmless. A false alarm only
leaves an action unsettled, whereas a miss may clear a contract that needs a consent.
"""

import re
from collections.abc import Iterator, Sequence

from veridict.analysis.agents.case import Case
from veridict.analysis.terms.patterns import joined, pattern
from veridict.analysis.terms.readers.control_names import any_of, event_names
from veridict.documents.model import Span

BAR, CONTROL = "anti_assignment", "change_of_control"

_HEIRS = r"""
    (?:successors?|heirs)(?:[ -]in[ -]\w+)?,? (?:and|or|&)(?:/or)? (?:\w+ )?assign(?:s|ees)\b
"""
_CONTRACT = r"(?:agreement|contract|lease|licen[cs]e|deed|terms|order|arrangement|deal|benefit)"
_NO_RIGHTS = r"(?:(?!agreement|contract|right|lease|licen|assign|terms)[^.;]){0,60}?"
_HARMLESS = {
    BAR: rf"""
        {_HEIRS}|hereby (?:irrevocably )?assigns? to
        |assignment for the benefit of (?:its )?creditors
        |meanings? assigned|(?:wire|bank|electronic|funds|data|file|technology) transfers?
        |transfer (?:tax|pric)|(?:shares|stock|equity){_NO_RIGHTS}(?:is|are|be) transferred
        |transfers? of {_NO_RIGHTS}(?:shares|stock|equity)\b
    """,
    CONTROL: rf"""
        {_HEIRS}|(?:beyond|outside|within|under) (?:of )?(?:its|their|our|your|his|her|the
            |\S+ party's|\S+'s) (?:reasonable )?control(?! of (?:an?|any|another|some))
        |reasonable control|(?:quality|export|pest|access|version|temperature|inventory|security
            |internal|process|exchange) controls?|(?:shall|will) control(?=[.,;]| over| in )
        |(?:possession|custody),? (?:or|and) control
        |control (?:of |over )?(?:the|its|such) defen[cs]e
        |controls, is controlled by,? or is under common control|joint-stock|seed stock
        |(?:amendment|agreement|order|exhibit|schedule|version|terms) controls?(?=[.,;]| over| if)
        |buys (?:under|at|from)\b|controller(?!s? of)
        |merges? (?:all|any) prior|merged (?:herein|into this)
        |(?:in|out of|safety|buffer) stock\b(?! of)|(?:law or|or in|law and) (?:in )?equity
    """,
}
_CUES = {
    BAR: rf"""
        (?:non-?|un)?(?:assign|transfer|delega)|novat|personal (?:to|in nature)|(?:is|are) personal
        |part with|cede[sd]?\b|cession|alienat|convey|encumb|hypothec|mortgag|pledg
        |sub-?(?:let|leas|contract|licen)|underlet|successor|operation of law
        |deal (?:in any|with (?:its|any))
        |(?:hand|pass|giv|sell|sold|mov|sign|dispos|tak|charg|vest|substitut|step)\w*
            (?: \w+){{0,3}}? (?:(?:this|these|the|our|your|its)
                \s(?:{_CONTRACT}|rights?|place|shoes)\b
                [^.;]{{0,40}}?\b(?:to|over|on|without|unless)\b|over\b|(?:it|them) (?:on|to)\b)
        |(?:handed|passed|sold|given|moved|taken) (?:on|over|to (?:an|some))
        |(?:its|their|your|our) rights (?:or|and) (?:obligations|duties)
        |(?:any|some)(?:one|body) else|in (?:its|our|your|their) (?:place|stead)
    """,
    CONTROL: r"""
        control|merg(?:e|ing)|consolidat|amalgamat|combin(?:ation|es? with)|take-?over|buy-?out
        |(?:takes?|taken|taking|took) (?:\w+ ){0,2}over\b|acqui(?:r|si)|bought|buys
        |purchased by|substantially (?:all|the whole)|voting|votes|shares|share (?:capital|sale)
        |stock|equity|securities|shareh|stake\b|majority|(?:membership|partnership) interest
        |ownership(?! (?:of|in) (?:\w+ ){0,3}(?:intellectual|data|goods|work|material|deliverable))
        |new (?:owner|management|partner)|owners\b|owner of|owned by|wholly|who owns|hands\b
        |parent|holding compan|reorgani[sz]|reconstruct|restructur|recapitali|spin-?off|divest
        |successor|public offering|listing|flotation|(?<!per\s)board\b
        |operation of law|assets|undertaking\b
        |chang\w+ (?:\S+ ){0,4}(?:management|owner|director|partner|structure|legal (?:form|status))
        |(?:management|owner|directors?) (?:\S+ ){0,4}chang
        |(?:ceas\w+ to be|no longer|becomes?) (?:\S+ ){0,3}
            (?:affiliat|subsidiar|own|part of|member|independent|run|managed)
        |(?:sale|sells?|sold|selling|transfers?|dispos\w+|purchase[sr]?|buy(?:er)?) (?:\S+ ){0,4}
            (?:business(?! day)|company|division|firm|practice|interests?)\b
        |(?:business|company|we|you|party) (?:is|are|be|gets?) (?:\w+ )?sold|is sold to
        |(?:deemed|treated|considered|counts?|constitutes?) (?:\w+ ){0,3}(?:assignment|transfer)
    """,
}
_SWEEPS = {
    provision: re.compile(
        rf"\b(?:{joined(_HARMLESS[provision])}|(?P<cue>{joined(cues)}))".replace(
            "[ -]", r"[\s-]"
        ).replace(" ", r"(?:\s{1,4})")
    )
    for provision, cues in _CUES.items()
}
# These speak of control in order to say who is in a group, and set nothing off.
_OF_A_GROUP = pattern(r"(?:affiliate|subsidiar|control(?:s|led)?$|group|person$|holding compan)")
_REACH = 1500


def mentions(case: Case, lowered: str, provision: str) -> Iterator[Span]:
    """The cues, and then the uses of any term that the contract coins for a change of control."""
    harmless = [d.span for d in case.outline.definitions if _defines_group(case, d.term, d.span)]
    for match in _SWEEPS[provision].finditer(lowered):
        span = Span(*match.span())
        if match["cue"] and not (provision == CONTROL and any(map(span.overlaps, harmless))):
            yield span
    if provision == CONTROL and (names := event_names(case.contract)):
        yield from (Span(*use.span()) for use in any_of([n.term for n in names]).finditer(lowered))


def _defines_group(case: Case, term: str, span: Span) -> bool:
    opening = case.cut(span)[: len(term) + 60].lower()
    return bool(_OF_A_GROUP.match(term.lower())) and "mean" in opening.partition(term.lower())[2]


def read_with(case: Case, quotes: Sequence[Span]) -> list[Span]:
    """What a reader of terms takes in with these quotes: their clauses, and the headings above."""
    regions = []
    for quote in quotes:
        clause = case.outline.clause_at(quote.start)
        start = max(clause.span.start, quote.start - _REACH)
        regions.append(Span(start, max(quote.end, min(clause.span.end, quote.end + _REACH))))
        regions += [Span(c.span.start, c.body_start) for c in case.outline.lineage(clause)]
    return regions
