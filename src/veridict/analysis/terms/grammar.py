"""Who may, must or must not do what: just enough grammar for operative sentences."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from veridict.analysis.terms.parties import OTHER, PARTY, THAT
from veridict.analysis.terms.patterns import gap, pattern, phrase

PARTIES = rf"{PARTY}(?:(?:(?:, {PARTY})+,?)? (?:and/or|and|or|nor) (?:by |of )?{PARTY}(?!'))*"

_TOKEN = re.compile(PARTY)
_BRACKETS = re.compile(r"\([^()]{0,400}\)")
_HEAD = phrase(r"""
    (?:shall|will|may(?! \d)|must|cannot|can't|can|won't|should
    |(?:agrees?|undertakes?|covenants?|promises?)(?=,| (?:not|to|that|and|never|during|with)\b)
    |needs?(?= (?:not|no|to|@|the))
    |(?:is|are)(?= (?:not |also |hereby |expressly )?
        (?:entitled|free|permitted|allowed|prohibited|barred|restricted|precluded|forbidden|to)\b)
    |(?<!shall )(?<!will )(?<!not )(?:has|have|reserves?|retains?)
        (?= (?:the|no|an?) (?:\w+ ){0,3}(?:right|option|power)))\b
""")
_RELATIVE = re.compile(r"\b(?:which|who|as|that|than|whom|whose \w+) $|\b(?:as|than) (?:it|they) $")
_FILLER = pattern(r"""
    (?: (?:hereby|also|further|then|each|both|itself|only|jointly|and severally|expressly
    |specifically|irrevocably|therefore|thereafter|alone|first|either|nevertheless|ever)){0,4}$
""")
_BOUNDARY = (
    r"(?:^|[,;:.] |\s\s|\b(?:that|then|and|but|if|unless|until|when|where|however|event|whereby|so"
    r"|provided|except|term|agreement|date|time|period|thereafter|while|whereupon|once|case) )\s*"
)
_QUANTIFIER = r"(?P<no>neither |none of |no )?(?:each of |both |either |only )?"
_SUBJECT = re.compile(rf"{_BOUNDARY}{_QUANTIFIER}(?P<who>{PARTIES})(?!')")
_ENDS_WITH_SUBJECT = re.compile(rf"{_SUBJECT.pattern}\s*$")
_LAST_PARTY = re.compile(rf"(?<! of )(?<! to )(?<! by )(?<! with )(?<! from )(?<! for ){PARTY}$")
_NONE_OF_A_GROUP = re.compile(rf"\bno (?:member|company|entity|affiliate) (?:of|in) ({PARTY})")
_BORROWS_SUBJECT = re.compile(r"\b(?:and|or|but|nor|it|he|she|they|yet)$")
_THING = re.compile(r"\b(?:this|the) (?:agreement|lease|contract|term)$")
_INVERTED = pattern(r"""
    \b(?:(?:in|under|at) no (?:event|case|circumstances?|time|way)\b[^;]{0,160}|nor|neither)\s*$
""")
_SUBJECT_AFTER = re.compile(
    rf"[ ,]+(?:either |any of )?(?P<who>{PARTY}(?:,? (?:or |and )?{PARTY})*)"
)
_DENIED = pattern(r"""
    (?:cannot|can't|won't)
    |\w+(?:,[^,;]{0,120},)?:?\s+(?:[\d.]+ |\w\) )?(?:\w+ly |hereby |also |and \w+ )?
    (?:not\b(?! only| later| less| more)|never|neither|(?:\w+ )?no\b(?! la| le| mo)
        |(?:to )?(?:refrain|abstain)|(?:be )?(?:prohibited|barred|precluded|forbidden))
""")
_DENIED_THING = re.compile(r"(?:^|[,;:.] |that |and |but |\s\s)\s*(?:neither|no|none|nothing) ")
_AUXILIARY = re.compile(r"\b(?:is|are|does|do|has|have)(?: not| never| no)?(?: \w+ly)? $")
_PARTICIPLE = re.compile(
    r"(?!liable|answerable|entitled|prohibited|barred|precluded|engaged|involved|associated)"
    r"(?:\w+(?:ed|able)|brought|held|made|given|sold|kept)\b"
)
_BE = re.compile(r"\b(?:be|is|are|been|being)\b")
_PASSIVE_NEXT = re.compile(rf"(?: not)? be {_PARTICIPLE.pattern}")
_AGENT = re.compile(
    rf"{gap(160)}(?<!consent )(?<!approval )(?<!writing )(?<!signed )\bby:?\s+"
    rf"(?:either |any of |each of )?(?P<who>{PARTIES})(?!')"
)
_REACH = 700
"""How far a verb can stand from the "shall" or "may" that governs it."""


@dataclass(frozen=True, slots=True)
class Act:
    """A verb with the parties who do it."""

    actors: tuple[str, ...]
    """Tokens. Empty where no party is named, as in "this Agreement may not be assigned"."""
    modal: str
    """Such as "shall", "may" or "agrees"; empty for a plain present tense."""
    negated: bool
    head: int
    """Where the modal starts, or the verb if there is none."""
    start: int
    end: int

    @property
    def permitted(self) -> bool:
        return not self.negated and self.modal not in ("", "must", "agrees", "agree", "needs")


@dataclass(frozen=True, slots=True)
class _Head:
    start: int
    end: int
    word: str
    actors: tuple[str, ...]
    nobody: bool
    """Whether the subject is "neither party", "no assignment" or the like."""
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
        between = bare[head.start : match.start()]
        passive = _PARTICIPLE.fullmatch(match[0]) and (_BE.search(between) or not between)
        actors = _agent(bare, match.end()) if passive else head.actors
        negated = head.negated or bare.endswith(("not ", "not to ", "nor "), 0, match.start())
        yield Act(actors, head.word, negated, head.start, *match.span())


def modals(text: str) -> Iterator[Act]:
    """Each "shall", "may" or "agrees", whatever the verb. The act spans the words it governs."""
    bare, heads = without_brackets(text), _heads(text)
    for head, after in zip(heads, [*heads[1:], None], strict=True) if heads else ():
        passive = _PASSIVE_NEXT.match(bare, head.end)
        actors = _agent(bare, passive.end()) if passive else head.actors
        own_subject = after and after.actors != head.actors
        end = after.start if after and own_subject else len(text)
        yield Act(actors, head.word, head.negated, head.start, head.end, end)


def _agent(bare: str, verb_end: int) -> tuple[str, ...]:
    agent = _AGENT.match(bare, verb_end)
    return tokens(agent["who"]) if agent else ()


def _own_head(bare: str, verb: int, heads: list[_Head]) -> _Head:
    """The modal that governs a verb, or the verb itself where it has its own subject."""
    auxiliary = _AUXILIARY.search(bare[max(0, verb - 40) : verb])
    start = verb - len(auxiliary[0]) if auxiliary else verb
    if heads and verb - heads[-1].start < _REACH:
        last = heads[-1]
        between = bare[last.end : start]
        inverted = not between.strip() or _SUBJECT_AFTER.fullmatch(between.rstrip())
        own_subject = auxiliary or _ENDS_WITH_SUBJECT.search("-" + _unfilled(between))
        if last.start == start or inverted or not own_subject:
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
    previous = earlier[-1] if earlier else None
    before = bare[max(previous.end if previous else 0, start - _REACH) : start]
    after = _SUBJECT_AFTER.match(bare, end)
    if _INVERTED.search(before[-200:]):
        borrowed = previous.actors if previous and before.rstrip().endswith("nor") else ()
        return _Head(start, end, word, tokens(after["who"]) if after else borrowed, False, True)
    actors, nobody = _subject(before, previous)
    if word == "should" and after:
        actors = tokens(after["who"])
    if actors == (THAT,) and previous and previous.actors not in ((), (OTHER,)):
        actors = previous.actors
    denied = end > start and _DENIED.match(bare, start)
    return _Head(start, end, word, actors, nobody, bool(denied or nobody))


def _unfilled(before: str) -> str:
    """The last words before a verb, less adverbs such as "hereby"."""
    return _FILLER.sub("", before.rstrip()[-100:])


def _subject(before: str, previous: _Head | None) -> tuple[tuple[str, ...], bool]:
    """The parties that the words before a verb make its subject, and whether it is "neither"."""
    tail = _unfilled(before)
    if last := _ENDS_WITH_SUBJECT.search(tail if len(before) < 100 else "-" + tail):
        return tokens(last["who"]), bool(last["no"])
    if previous and (not tail or _BORROWS_SUBJECT.search(tail)):
        return previous.actors, previous.nobody and not tail.endswith(("but", "it"))
    limb = before.rstrip().rpartition(";")[2]
    if group := _NONE_OF_A_GROUP.search(limb):
        return (group[1],), True
    candidates = [] if _THING.search(tail) else list(_SUBJECT.finditer(limb))
    denial = next((candidate for candidate in candidates if candidate["no"]), None)
    if denial:
        rest = re.findall(rf"(?:,| n?or) {PARTY}(?=,| n?or |\s*$)", limb[denial.end() :][:120])
        return tokens(" ".join([denial["who"], *rest])), True
    if party := _LAST_PARTY.search(tail):
        return (party[0],), "neither" in tail[-50:]
    if candidates:
        return tokens(candidates[-1]["who"]), False
    if previous and tail.endswith(","):
        return previous.actors, previous.nobody
    return (), bool(_DENIED_THING.search(limb))
