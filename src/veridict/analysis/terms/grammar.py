"""Who may, must or must not do what: just enough grammar for operative sentences."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from veridict.analysis.terms.parties import OTHER, PARTY, THAT
from veridict.analysis.terms.patterns import gap, pattern, phrase

PARTIES = rf"{PARTY}(?:(?:,|,? (?:and/or|and|or|nor)) (?:by |of )?{PARTY}(?!'))*"

_TOKEN = re.compile(PARTY)
_BRACKETS = re.compile(r"\([^()]{0,400}\)")
_HEAD = phrase(r"""
    (?:shall|will|may(?! \d)|must|cannot|can't|can|won't|should
    |(?:agrees?|undertakes?|covenants?|promises?)(?=,| (?:not|to|that|and|never|during|with)\b)
    |needs?(?= (?:not|no|to|@|the))
    |(?:is|are)(?= (?:not |also |hereby |expressly )?
        (?:entitled|free|permitted|allowed|prohibited|barred|restricted|precluded|required|to)\b)
    |(?:has|have|reserves?|retains?)(?= (?:the|no|an?) (?:\w+ ){0,3}(?:right|option|power)))\b
""")
_RELATIVE = re.compile(r"\b(?:which|who|as|that|than|whom|whose \w+)(?: it| they)? $")
_FILLER = pattern(r"""
    (?:\s+(?:hereby|also|further|then|each|both|itself|only|jointly|and severally|expressly
    |specifically|irrevocably|therefore|thereafter|alone|first|either|nevertheless))*\s*$
""")
_SUBJECT = pattern(rf"""
    (?:^|[,;:.] |\b(?:that|then|and|but|if|unless|until|when|where|however|event|whereby|so
        |provided|except|term|agreement|date|time|period|thereafter|while|whereupon) |\s\s)\s*
    (?P<no>neither |none of |no )?(?:each of |both |either |only )?(?P<who>{PARTIES})(?!')
""")
_LAST_PARTIES = re.compile(rf"(?P<no>neither |none of )?(?P<who>{PARTIES})$")
_PREPOSITION = re.compile(r"\b(?:of|to|by|with|from|for|against|between|than) $")
_BORROWS_SUBJECT = re.compile(r"(?:\b(?:and|or|but|nor|it|he|she|they|yet)|,)$")
_INVERTED = re.compile(
    r"\b(?:(?:in|under|at) no (?:event|case|circumstances?|time|way)\b[^;]{0,120}|nor|neither)\s*$"
)
_SUBJECT_AFTER = re.compile(rf"[ ,]+(?:either |any of )?(?P<who>{PARTIES})")
_DENIED = pattern(r"""
    (?:cannot|can't|won't)
    |\w+(?:,[^,;]{0,120},)?\s+(?:\w+ly |hereby |also |and \w+ |that it (?:shall|will) )?
    (?:not\b(?! only| later| less| more)|never|neither|(?:have|bear|accept) no|no\b(?! la| le)
        |(?:in|under|at) no\b|(?:to )?(?:refrain|abstain)|(?:be )?(?:prohibited|barred|precluded))
""")
_DENIED_THING = re.compile(r"(?:^|[,;:.] |that |and |but |\s\s)\s*(?:neither|no|none|nothing) ")
_AUXILIARY = re.compile(r"\b(?:is|are|does|do|has|have)(?: not| never| no)?(?: \w+ly)? $")
_PARTICIPLE = re.compile(
    r"(?!liable|answerable|entitled)(?:\w+(?:ed|able)|brought|held|made|given|sold)"
)
_PASSIVE = re.compile(r"\b(?:be|is|are|been|being)\b")
_AGENT = re.compile(rf"{gap(160)}\bby:?\s+(?:either |any of |each of )?(?P<who>{PARTIES})(?!')")
_ENUMERATOR = re.compile(
    r"(?:(?<=[:;,.] )|(?<= or )|(?<= and ))(?:\((?:[a-z]|[ivx]{1,4}|\d\d?)\)|\d+(?:\.\d+)+\.?) "
)
_FIRST_ENUMERATOR = re.compile(r" \((?:a|i|1)\) (?!of |above|below|years?|months?|days?)")
_REACH = 700
"""How far a verb can stand from the "shall" or "may" that governs it."""


@dataclass(frozen=True, slots=True)
class Act:
    """A verb with the parties who do it."""

    actors: tuple[str, ...]
    """Tokens. Empty where no party is named, as in "this Agreement may not be assigned"."""
    modal: str
    """ "shall", "may", "agrees" and so on; empty for a plain present tense."""
    negated: bool
    head: int
    """Where the modal starts, or the verb if there is none."""
    start: int
    end: int

    @property
    def permitted(self) -> bool:
        return not self.negated and self.modal not in ("", "must", "agrees", "agree")


@dataclass(frozen=True, slots=True)
class _Head:
    start: int
    end: int
    word: str
    actors: tuple[str, ...]
    negated: bool


def tokens(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(_TOKEN.findall(text)))


@lru_cache(maxsize=256)
def without_brackets(text: str) -> str:
    """The text with spaces in place of everything in brackets, so that offsets hold."""
    for _ in range(2):
        text = _BRACKETS.sub(lambda match: " " * len(match[0]), text)
    return text


def acts(text: str, verb: re.Pattern[str]) -> Iterator[Act]:
    """Each use of a verb, outside brackets, in a masked sentence."""
    bare = without_brackets(text)
    for match in verb.finditer(bare):
        heads = [head for head in _heads(text) if head.start <= match.start()]
        head = _own_head(bare, match.start(), heads)
        actors = head.actors
        if _is_passive(bare[head.start : match.start()], match[0]):
            agent = _AGENT.match(bare, match.end())
            actors = tokens(agent["who"]) if agent else ()
        negated = head.negated or bare[: match.start()].endswith(
            ("not ", "not to ", "nor ", "non-")
        )
        yield Act(actors, head.word, negated, head.start, *match.span())


def limbs(text: str) -> list[str]:
    """A sentence with a list, as one sentence for each item: the lead-in, then the item."""
    starts = {match.start() for match in _ENUMERATOR.finditer(text)}
    if starts and (first := _FIRST_ENUMERATOR.search(text, 0, min(starts))):
        starts.add(first.start() + 1)
    if len(starts) < 2:
        return [text]
    cuts = sorted(starts)
    lead_in = text[: cuts[0]]
    return [lead_in + text[a:b] for a, b in zip(cuts, [*cuts[1:], len(text)], strict=True)]


def _is_passive(between: str, verb: str) -> bool:
    return bool(_PARTICIPLE.fullmatch(verb) and (_PASSIVE.search(between) or not between))


def _own_head(bare: str, verb: int, heads: list[_Head]) -> _Head:
    """The modal that governs a verb, or the verb itself where it has its own subject."""
    before = bare[max(0, verb - 60) : verb]
    auxiliary = _AUXILIARY.search(before)
    start = verb - len(auxiliary[0]) if auxiliary else verb
    if heads and verb - heads[-1].start < _REACH:
        last = heads[-1]
        between = bare[last.end : start]
        new_subject = _SUBJECT.search(between.rstrip()[-40:])
        follows = new_subject and new_subject.end() == len(between.rstrip()[-40:])
        if last.start == start or not (auxiliary or (follows and not last.negated)):
            return last
    return _head(bare, start, verb, "", [head for head in heads if head.start < start])


@lru_cache(maxsize=256)
def _heads(text: str) -> tuple[_Head, ...]:
    bare = without_brackets(text)
    found: list[_Head] = []
    for match in _HEAD.finditer(bare):
        if not _RELATIVE.search(bare[max(0, match.start() - 24) : match.start()]):
            found.append(_head(bare, *match.span(), match[0], found))
    return tuple(found)


def _head(bare: str, start: int, end: int, word: str, earlier: list[_Head]) -> _Head:
    floor = max(earlier[-1].end if earlier else 0, start - _REACH)
    before = bare[floor:start]
    denied = bool(_DENIED.match(bare, start)) if end > start else False
    if _INVERTED.search(before[-160:]):
        after = _SUBJECT_AFTER.match(bare, end)
        borrowed = earlier[-1].actors if earlier and before.rstrip().endswith("nor") else ()
        return _Head(start, end, word, tokens(after["who"]) if after else borrowed, True)
    actors, none = _subject(before, earlier)
    if actors == (THAT,) and earlier and earlier[-1].actors not in ((), (OTHER,)):
        actors = earlier[-1].actors
    return _Head(start, end, word, actors, denied or none)


def _subject(before: str, earlier: list[_Head]) -> tuple[tuple[str, ...], bool]:
    """The parties that the words before a verb make its subject, and whether it is "neither"."""
    tail = before[-80:]
    before = before[: len(before) - len(tail)] + _FILLER.sub("", tail.rstrip())
    last = _LAST_PARTIES.search(before[-80:])
    if last and not _PREPOSITION.search(before[: -len(last[0])][-12:]):
        return tokens(last["who"]), bool(last["no"])
    if earlier and (not before or (_BORROWS_SUBJECT.search(before[-6:]) and before[-1] != ",")):
        return earlier[-1].actors, False
    limb = before.rpartition(";")[2]
    candidates = list(_SUBJECT.finditer(limb))
    if candidates and not re.search(r"\b(?:this|the) (?:agreement|lease|term)$", limb):
        chosen = next((c for c in candidates if c["no"]), candidates[-1])
        return tokens(chosen["who"]), bool(chosen["no"])
    if earlier and before.endswith(","):
        return earlier[-1].actors, False
    return (), bool(_DENIED_THING.search(limb))
