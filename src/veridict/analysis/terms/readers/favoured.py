"""Most-favoured-nation promises."""

import re
from dataclasses import dataclass

from veridict.analysis.terms.grammar import PARTIES, acts, modals, tokens
from veridict.analysis.terms.parties import OTHER, THAT, Cast, is_named
from veridict.analysis.terms.passage import Nearness, Passage
from veridict.analysis.terms.patterns import pattern, phrase
from veridict.analysis.terms.readers.reach import reaches_affiliates
from veridict.analysis.terms.record import Record
from veridict.analysis.terms.roll import SUPPLYING_ROLES

_COMPARES = phrase(r"""
    favou?r|lower|lowest|better|best|less\b|cheaper|below|higher|greater|worse|as (?:good|low)|match
    |more than|exceed|parity|undercut|same (?:price|terms|rate|discount)|bigger|larger|deeper
""")
_OFFER = phrase(r"""
    (?:offer(?:s|ed)?|charge[sd]?|sells?|sold|gives?|given|grant(?:s|ed)?|provide[sd]?|enters?
        |entered
    |extend(?:s|ed)?|suppl(?:y|ies|ied)|licen[cs]e[sd]?|quote[sd]?|makes? available|lists?|reduces?
    |lowers?|match(?:es)?|treats?|pass(?:es)?|warrants?|represents?|guarantees?|ensures?|promises?
    |cuts?|drops?|refunds?|advertises?|agrees)\b
""")
_OUTSIDER = r"(?:(?:any|some) ?(?:one|body)|another|others?|(?:an?|any|its) (?:other|third|custom))"
_GIVER = [
    phrase(rf"""
        ({PARTIES})(?: or [\w ]{{0,40}}?)? (?:\w+ )?
        (?:offers?|charges?|sells?|gives?|grants?|pays|supplies|quotes?|treats?
            |accepts?)\b[^,;]{{0,50}}?\b{_OUTSIDER}
    """),
    phrase(rf"""
        (?:offered|charged|given|granted|provided|extended|sold|made available
            |paid) by ({PARTIES}) to {_OUTSIDER}
    """),
    phrase(rf"({PARTIES})'s (?:\w+ ){{0,2}}(?:other|customers?|clients?|best|lowest|most)\b"),
    phrase(
        rf"(?:other|any) (?:\w+ )?(?:customers?|clients?|licensees?|distributors?) of ({PARTIES})"
    ),
    phrase(rf"""
        {_OUTSIDER}\b[^,;]{{0,30}}\b(?:obtains?|gets?|receives?|buys?|pays?)\b[^,;]{{0,40}}
            (?:from|to) ({PARTIES})
    """),
]
_SUPPOSING = pattern(rf"""
    (?:if|should|where|whenever|when|in the event(?: that)?),? ({PARTIES}) (?!finds|learns|shows
        |can|discovers|is offered|receives)
""")
_OWN_PRICES = phrase(rf"""
    ({PARTIES})'s (?:\w+ )?(?:prices?|rates?|terms|fees)\b[^;]{{0,80}}\b
        (?:than|as|exceed) (?:its|those it|what it)
""")
_LETS = re.compile(r"(?: not| never)? (?:let|allow|permit)")
_PAYS_OTHERS = phrase(rf"it pays (?:to )?{_OUTSIDER}")
_RECEIVES = phrase(
    r"(?:receives?|entitled|gets?|enjoys?|pays?|benefit|be (?:charged|treated|offered|given))\b"
)


@dataclass(slots=True)
class FavouredNation(Record):
    bound: tuple[str, ...] = ()
    beneficiary: str | None = None
    binds_affiliates: bool = False


def read_favoured_nation(passage: Passage) -> FavouredNation:
    terms, cast = FavouredNation(), passage.cast
    comparing = [s for s in passage.close if _COMPARES.search(s.text)] or passage.close
    promises = [(s, who) for s in comparing if (who := _giver(cast, s.text))]
    promises = [p for p in promises if p[0].nearness is Nearness.EVIDENCE] or promises
    bound = promises[0][1] if promises else cast.in_role(*SUPPLYING_ROLES)
    terms.doubt("bound", "beneficiary", when=not promises)
    terms.bound = terms.parties("bound", bound, cast)
    mentioned = cast.named(t for s, _ in promises for t in tokens(s.text) if is_named(t))
    candidates = [role for role in mentioned if role not in terms.bound]
    if bound and not candidates:
        candidates = list(cast.named(cast.others(bound)))
    terms.beneficiary = candidates[0] if candidates else None
    terms.doubt("beneficiary", when=len(candidates) != 1)
    terms.doubt("bound", "beneficiary", when=len({cast.named(who) for _, who in promises}) > 1)
    passage.rely_on(*(sentence for sentence, _ in promises[:1]))
    terms.binds_affiliates, unsure = reaches_affiliates(passage, [(s, bound) for s, _ in promises])
    terms.doubt("binds_affiliates", when=unsure)
    return terms


def _giver(cast: Cast, text: str) -> tuple[str, ...]:
    """Whoever deals with others on the terms that are compared."""
    if named := next(filter(None, (words.search(text) for words in _GIVER)), None):
        return tokens(named[1])
    if supposing := _SUPPOSING.match(text) or _OWN_PRICES.search(text):
        return tokens(supposing[1])
    if banned := next(
        (a.actors for a in modals(text) if a.negated and _LETS.match(text, a.start)), None
    ):
        return banned
    for act in acts(text, _OFFER):
        if act.actors and not {OTHER, THAT} & {*act.actors} and (act.negated or act.modal != "may"):
            return act.actors
    for act in acts(text, _RECEIVES):
        if act.actors:
            return act.actors if _PAYS_OTHERS.search(text) else cast.others(act.actors)
    return next((act.actors for act in modals(text) if act.actors and act.modal != "may"), ())
