"""Assignments that need no consent: the exceptions, whose they are and on what conditions."""

import re
from dataclasses import dataclass

from veridict.analysis.terms.grammar import PARTIES, acts, tokens
from veridict.analysis.terms.lists import limbs
from veridict.analysis.terms.parties import OTHER, THAT
from veridict.analysis.terms.passage import Passage, Sentence
from veridict.analysis.terms.patterns import gap, named_in, pattern, phrase
from veridict.analysis.terms.readers.consent import CONSENT
from veridict.analysis.terms.readers.wording import AFFILIATES, ASSET_SALE, MERGER, NOTICE

_EXCEPT = phrase(r"""
    except(?! with)|provided|other than|save(?! with)|but\b|however|excluding|apart from|although
    |unless (?:to|such|the assign|in connection|it is to|the transfer)|notwithstanding|though
""")
_NO_CONSENT = phrase(rf"""
    no (?:such |prior |written )*{CONSENT}|needs? no\b|requires? no\b
    |{CONSENT}{gap(40)}\b(?:not|n't) (?:be )?(?:required|needed|necessary)
    |not (?:be )?(?:necessary|needed|required)|none is|exempt|excepted|carved out|is fine|freely
    |(?:hereby )?consents? to any
    |the (?:one |only |sole )?exceptions? (?:is|are)|is the (?:one |only )?exception
    |not (?:require|need|apply|restrict|prevent|prohibit)
    |not (?:be )?(?:deemed|considered|constitute|treated|count)
    |(?:is|are) (?:not an assignment|permitted|allowed)
    |nothing{gap(60)}(?:prevent|prohibit|restrict)
""")
KINDS = {"affiliate": phrase(AFFILIATES), "merger": MERGER, "asset_sale": ASSET_SALE}
_SUCCESSION = {"merger", "asset_sale"}
_SUCCESSOR = phrase(r"successor(?!s)|acqui|change (?:of|in) control|sold|reorgani[sz]|purchaser")
_CONDITIONS = {
    "not_competitor": phrase(r"compet|rival"),
    "assumption": phrase(r"assum(?:es?|ed|ption)|(?:be|is) bound|agrees? in writing|takes? on"),
    "notice": phrase(NOTICE),
    "remains_liable": phrase(
        r"(?:remains?|stays?) (?:\w+ )?(?:liable|responsible)|guarant|relieve"
    ),
    "financial_standing": phrase(r"net worth|financial(?:ly)? \w+|creditworth|solven"),
}
_WIDENS = phrase(rf"""
    {CONSENT}|(?:is|as|be|constitutes?) an? \W?(?:assignment|transfer)|includ|applies|counts?\b
    |no exception
    |binding|inure|assume|deleted|not an exception
""")
_COVERED = phrase(r"""
    includ|whether|even\b|deemed|treated|constitut|operation of law|inure|applies|is an assignment
    |(?:no|not an) exception|deleted
""")
_POINTS_ELSEWHERE = phrase(
    r"(?:except|subject to|save|other than)\b[^;]{0,70}?\b(?:section|clause)"
)
_BY = phrase(rf"(?:assign\w+|transfer\w*|merger|sale|combination) (?:\w+ )?(?:by|of) ({PARTIES})")
_WHO_MAY = phrase(rf"""
    ({PARTIES})(?:,[^,]{{0,80}},| \([^()]{{0,80}}\))?[ ]
    (?:may|can|shall be \w+ to|shall have the right)(?! (?:to )?(?:terminate|cancel|end)\b)
""")
_NO_EXCEPTION = pattern(r"""
    (?:^|;|, but)[^;]{0,120}?\b(?:(?:is|are) (?:not an?|no) exception|still (?:needs|requires))[^;]*
""")
_NOT_EVEN = phrase(r"(?:not )?even to|including to|\bnot\b (?:to(?! be)|in connection)")


def stray_kinds(text: str) -> set[str]:
    """Kinds of transfer that the text names other than to say that the rule covers them."""
    return {
        kind
        for kind, words in KINDS.items()
        for mention in words.finditer(text)
        if not _COVERED.search(text, max(0, mention.start() - 200), mention.end() + 150)
    }


def split_rule(text: str) -> tuple[str, str]:
    """A restriction, and whatever follows its "except" or "provided"."""
    turn = _EXCEPT.search(text)
    return (text[: turn.start()], text[turn.start() :]) if turn else (text, "")


@dataclass(frozen=True, slots=True)
class Leave:
    """Words that let a party assign without consent."""

    kinds: tuple[str, ...]
    holders: tuple[str, ...]
    conditions: tuple[str, ...]
    unclear: bool
    cited: tuple[Sentence, ...] = ()
    successor_holders: tuple[str, ...] = ()
    """Those of the holders whose leave takes in a merger or a sale of assets."""

    @classmethod
    def of(
        cls,
        passage: Passage,
        sentence: Sentence,
        bound: tuple[str, ...] | None,
        verb: re.Pattern[str],
    ) -> tuple[str, "Leave | None"]:
        """Split a sentence into words that restrict and words that permit.

        `bound` is None unless the sentence itself states a restriction.
        """
        text = next(
            (limb for limb in limbs(sentence.text) if _only_item(limb, sentence, verb)),
            sentence.text,
        )
        if bound is None:
            permits = _NO_CONSENT.search(text) or any(act.permitted for act in acts(text, verb))
            if permits:
                return "", _leave(text, ())
            # Neither plainly an exception nor plainly part of the rule: for a lawyer to say.
            unplaced = (
                named_in(text, KINDS) and not _WIDENS.search(text) and sentence in passage.core
            )
            return text, cls((), (), (), unclear=True) if unplaced else None
        barred = next((act for act in acts(text, verb) if act.negated), None)
        head = barred.head if barred else 0
        opening = text[:head] if _EXCEPT.match(text) else ""
        rule, rest = split_rule(text[head:])
        rest = f"{opening} {rest}".strip()
        cited = tuple(passage.cited(rest)) if _POINTS_ELSEWHERE.search(rest) else ()
        known = [c for c in cited if not any(c.span.overlaps(s.span) for s in passage.close)]
        elsewhere = [c for c in known if any(act.permitted for act in acts(c.text, verb))]
        rest = " ".join([rest, *(c.text for c in elsewhere)])
        rule = rule if opening else text[:head] + rule
        return rule, _leave(rest, tuple(elsewhere)) if rest else None


def _only_item(limb: str, sentence: Sentence, verb: re.Pattern[str]) -> bool:
    """Whether this is the item about assignment in a list of unrelated promises."""
    return bool(verb.search(limb)) and not verb.search(sentence.text.partition(":")[0])


def _leave(text: str, cited: tuple[Sentence, ...]) -> Leave:
    text = _NO_EXCEPTION.sub("", text)
    if limit := _NOT_EVEN.search(text):
        text = text[: limit.start()]
    kinds = named_in(text, KINDS)
    named = [match[1] for match in _WHO_MAY.finditer(text)] or _BY.findall(text)[:1]
    holders = tuple(t for t in tokens(" ".join(named)) if t not in (OTHER, THAT))
    # "To its successor" may or may not take in a merger and a sale of assets.
    vague = bool(_SUCCESSOR.search(text)) and "asset_sale" not in kinds
    successors = _successor_holders(text) or holders if _SUCCESSION & {*kinds} else ()
    return Leave(kinds, holders, named_in(text, _CONDITIONS), vague, cited, successors)


def _successor_holders(text: str) -> tuple[str, ...]:
    """In "A may assign to an affiliate and B may assign on a merger", B alone."""
    _, *parts = _WHO_MAY.split(text)
    limbs = zip(parts[::2], parts[1::2], strict=True)
    named = " ".join(who for who, leave in limbs if _SUCCESSION & {*named_in(leave, KINDS)})
    return tuple(token for token in tokens(named) if token not in (OTHER, THAT))
