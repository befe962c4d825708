"""Most-favoured-nation promises."""

import re
from dataclasses import dataclass

from veridict.analysis.terms.grammar import PARTIES, acts, tokens
from veridict.analysis.terms.parties import OTHER, THAT
from veridict.analysis.terms.passage import Passage
from veridict.analysis.terms.patterns import phrase
from veridict.analysis.terms.readers.reach import reaches_affiliates
from veridict.analysis.terms.record import Record

_COMPARES = phrase(r"""
    favou?r|lower|lowest|better|best|less\b|cheaper|below|higher|greater|worse|as (?:good|low)|match
    |more than|exceed|parity|undercut|same (?:price|terms|rate|discount)|bigger|larger|deeper
""")
_OFFER = phrase(r"""
    (?:offer(?:s|ed)?|charge[sd]?|sells?|sold|gives?|given|grant(?:s|ed)?|provide[sd]?|enters?
        |entered
    |extend(?:s|ed)?|suppl(?:y|ies|ied)|licen[cs]e[sd]?|quote[sd]?|makes? available|lists?|reduces?
    |lowers?|match(?:es)?|treats?|pass(?:es)?|warrants?|represents?|guarantees?|ensures?
    |promises?)\b
""")
_GIVER = [
    phrase(
        rf"(?:offered|charged|given|granted|provided|extended|sold|made available) by ({PARTIES})"
    ),
    phrase(rf"({PARTIES})'s (?:\w+ ){{0,2}}(?:other|customers?|clients?|best|lowest|most)\b"),
    phrase(
        rf"(?:other|any) (?:\w+ )?(?:customers?|clients?|licensees?|distributors?) of ({PARTIES})"
    ),
]
_RECEIVES = phrase(r"(?:receives?|entitled|gets?|enjoys?|pays?|benefit)\b")


@dataclass(slots=True)
class FavouredNation(Record):
    bound: tuple[str, ...] = ()
    beneficiary: str | None = None
    binds_affiliates: bool = False


def read_favoured_nation(passage: Passage) -> FavouredNation:
    terms, cast = FavouredNation(), passage.cast
    comparing = [s for s in passage.close if _COMPARES.search(s.text)] or passage.close
    promises = [(s, who) for s in comparing if (who := _giver(passage, s.text))]
    bound = promises[0][1] if promises else ()
    terms.bound = terms.parties("bound", bound, cast)
    disputed = len({cast.named(who) for _, who in promises}) > 1
    others = cast.named(cast.others(bound)) if bound else ()
    mentioned = cast.named(t for s, _ in promises for t in tokens(s.text) if t[1:].isdigit())
    candidates = [role for role in mentioned if role not in terms.bound] or list(others)
    terms.beneficiary = candidates[0] if candidates else None
    terms.doubt("beneficiary", when=len(candidates) != 1)
    terms.doubt("bound", "beneficiary", when=disputed)
    passage.rely_on(*(sentence for sentence, _ in promises[:1]))
    terms.binds_affiliates, unsure = reaches_affiliates(passage, [(s, bound) for s, _ in promises])
    terms.doubt("binds_affiliates", when=unsure)
    return terms


def _giver(passage: Passage, text: str) -> tuple[str, ...]:
    """Whoever deals with others on the terms that are compared."""
    for act in acts(text, _OFFER):
        if act.actors and not {OTHER, THAT} & {*act.actors} and (act.negated or act.modal != "may"):
            return act.actors
    if named := next(filter(None, (words.search(text) for words in _GIVER)), None):
        return tokens(named[1])
    for act in acts(text, _RECEIVES):
        if act.actors:
            pays_others = re.match(r"pays? (?:any|another|other|a )", text[act.start :])
            return act.actors if pays_others else passage.cast.others(act.actors)
    return ()
