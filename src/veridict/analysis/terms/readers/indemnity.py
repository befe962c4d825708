"""Who indemnifies, against whose claims, and above what threshold."""

import re
from dataclasses import dataclass

from veridict.analysis.terms.grammar import PARTIES, acts, modals, tokens
from veridict.analysis.terms.lists import limbs
from veridict.analysis.terms.parties import EACH, OTHER, THAT
from veridict.analysis.terms.passage import Passage, Sentence
from veridict.analysis.terms.patterns import gap, pattern, phrase
from veridict.analysis.terms.quantities.money import sums
from veridict.analysis.terms.readers.currency import currency_of
from veridict.analysis.terms.record import Record

_INDEMNIFY = phrase(r"""
    (?:indemnif(?:y|ies|ied)(?! part| person)
        |(?:holds?|held|saves?|keeps?)(?= [^;]{0,60}?harmless| harmless)
    |defend(?:s|ed)?(?= |,)|(?:makes?|made)(?= (?:\S+ ){0,2}(?:whole|good)\b))\b
""")
_MAKE_GOOD = phrase(r"""
    (?:reimburse[sd]?|compensate[sd]?|cover(?:s|ed)?|pays?|bears?|meets?|protect(?:s|ed)?|repays?)\b
""")


_RECOVERS = phrase(rf"""
    (?:recover|claim|be (?:paid|repaid|reimbursed))\b{gap(80)}\b(?:from|against|by) {PARTIES}
    |{PARTIES}'s (?:\w+ to )?indemni
""")
_SHALL_INDEMNIFY = re.compile(r"indemnify\b")
_CONDUCT = phrase(r"""
    (?:right|entitled|elects?|fails?|option|opportunity|obligations?|duty) to (?!be )(?:\w+ ){0,2}$
""")
_THIRD_PARTY = phrase(r"""
    third[ -](?:part|person)|stranger|outsider|(?:someone|anyone|somebody|anybody)\b
    |(?:brought|made|asserted) against
    |members? of the public|sue[sd]\b|non-?part(?:y|ies)|another (?:person|company|business)
    |brings? against|others (?:bring|make|claim)|alleg(?:es|ing)\b
    |(?:claims?|suits?|actions?) (?:\w+ )?(?:by|from) (?!@)
""")
_DIRECT = phrase(rf"""
    (?:whether or not|with or without){gap(60)}third
    |(?:direct|first[ -]party)(?: or third[ -]party)? (?:claims?|loss)
    |own loss|its own (?:as well|or|and)|as well as third
    |(?<!not apply to claims )between @each|including{gap(30)}third[ -]part
    |regardless of whether{gap(60)}third
    |even (?:if|where) no
""")
_RIGHTS_OF_OTHERS = pattern(r"""
    third[ -]party(?:'s)? (?:\w+ ){0,2}(?:rights?|patents?|property)
    |rights? of (?:any |a )?third[ -]part\w+
""")
_CLAIMS = phrase(r"claims?|suits?|actions?|proceedings?")
_THRESHOLD = phrase(r"""
    until|unless|only (?:if|once|when|after|to the extent|for)|basket|deductible|threshold
    |the first\b
    |once\b|excess\b|(?:above|over|below|under|beyond) (?=\S{0,3} ?[$£€\d])|only the
""")
_FROM_THE_START = phrase(r"""
    first (?:dollar|pound|euro|penny|cent)|dollar one|tipping|from zero|including the first
    |not (?:just|only|merely) (?:for )?the (?:excess|amount|part)|not a deductible
""")
_IN_FULL = phrase(r"(?:entire|whole|full) (?:amount|sum|of)|in full|everything|the lot|all\b")
_DEDUCTIBLE = phrase(r"""
    only (?:\w+ ){0,6}(?:excess|above|over|exceed|beyond)|in excess of|deductible|the first\b
    |only the (?:part|amount|portion)|(?:just|for) the (?:excess|amount (?:above|over|by which))
    |to the extent (?:\w+ ){0,5}exceed
    |excess only
""")


@dataclass(slots=True)
class Indemnity(Record):
    indemnitors: tuple[str, ...] = ()
    third_party_only: bool | None = None
    basket_type: str | None = None
    basket_amount: float | None = None
    currency: str | None = None


def read_indemnity(passage: Passage) -> Indemnity:
    terms = Indemnity()
    promises = _promises(passage.wide, _INDEMNIFY) or _promises(passage.close, _MAKE_GOOD)
    promises = promises or [
        (s, tokens(m[0])[-1:]) for s in passage.close if (m := _RECOVERS.search(s.text))
    ]
    if not promises:
        terms.doubt("indemnitors")
        promises = [(s, who) for s in passage.core if (who := _likeliest_giver(s.text))][:1]
    givers = [token for _, who in promises for token in who]
    terms.indemnitors = terms.parties("indemnitors", givers, passage.cast)
    further = _promises(passage.elsewhere(_SHALL_INDEMNIFY), _INDEMNIFY)
    others = {role for _, who in further for role in passage.cast.named(who)}
    terms.doubt("indemnitors", when=others - {*terms.indemnitors})
    passage.rely_on(*(sentence for sentence, _ in promises))
    scopes = [_third_party_only(sentence.text) for sentence, _ in promises]
    if scopes:
        widened = any(_DIRECT.search(s.text) for s in passage.close)
        terms.third_party_only = all(scopes) and not widened
    terms.doubt("third_party_only", when=not scopes or None in scopes or len(set(scopes)) > 1)
    _read_basket(terms, passage)
    return terms


def _promises(
    sentences: list[Sentence], verb: re.Pattern[str]
) -> list[tuple[Sentence, tuple[str, ...]]]:
    found = []
    for sentence in sentences:
        text = sentence.text
        givers = [
            token
            for act in acts(text, verb)
            if not act.negated and act.modal not in ("may", "can")
            if not _CONDUCT.search(text[: act.start][-50:])
            for token in act.actors
            if token not in (OTHER, THAT)
        ]
        # "The Indemnifying Party shall defend" is procedure for an indemnity given elsewhere.
        if givers and not (EACH in givers and "@that" in text and "indemnif" not in text):
            found.append((sentence, tuple(givers)))
    return found


def _likeliest_giver(text: str) -> tuple[str, ...]:
    return next((act.actors for act in modals(text) if act.actors and not act.negated), ())


def _third_party_only(text: str) -> bool | None:
    """None where it speaks of claims without saying whose."""
    if _DIRECT.search(text):
        return False
    heads = [_RIGHTS_OF_OTHERS.sub("", limb) for limb in limbs(text)]
    outside = [bool(_THIRD_PARTY.search(head)) for head in heads]
    if all(outside):
        return True
    return None if not any(outside) and _CLAIMS.search(text) and "loss" not in text else False


def _read_basket(terms: Indemnity, passage: Passage) -> None:
    for sentence in passage.wide:
        text = sentence.text
        threshold = _THRESHOLD.search(text)
        money = sums(text) if threshold and "insurance" not in text else []
        if not money:
            continue
        whole = " ".join([text, *(s.text for s in passage.following(sentence, 1))])
        only_excess = _DEDUCTIBLE.search(whole)
        tipping = _FROM_THE_START.search(whole) or (not only_excess and _IN_FULL.search(whole))
        terms.basket_type = "tipping" if tipping else "deductible"
        terms.doubt("basket_type", when=not tipping and not only_excess)
        figure = money[0].figure
        terms.basket_amount = figure.number
        terms.doubt("basket_amount", when=figure.doubtful or len({m.figure for m in money}) > 1)
        terms.currency, unsure = currency_of(money[0], passage)
        terms.doubt("currency", when=unsure)
        passage.rely_on(sentence)
        return
