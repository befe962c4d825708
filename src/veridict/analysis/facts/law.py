"""The law that a contract chooses, told apart from the other laws and places that it names."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from veridict.analysis.facts.forum import find_forum
from veridict.analysis.facts.law_names import named_laws
from veridict.analysis.facts.passages import before, sentence_at
from veridict.analysis.facts.places import Place
from veridict.documents.model import Document, Span

_CHOOSING = re.compile(
    r"""\bgovern(?:ed|s|\b) | constru(?:ed|ction|ing) | interpret | (?:governing|choice\s+of)\s+law
    | \b(?:be|is)\s+read\s+(?:under|in) | \b(?:chooses?|selects?|elects?)\s+(?:\w+\s+){1,3}laws?\b
    """,
    re.IGNORECASE | re.VERBOSE,
)
_LOOSELY_CHOOSING = re.compile(
    r"""\bappl(?:y|ies|ied|ication\s+of)\b | \bcontrol(?:s|led)?\b | subject\s+to | determined
    | decided | resolved | settled | enforced | adjudicat | (?:made|contract|entered\s+into)\s+under
    | applicable\s+(?:law|to\s+this)""",
    re.IGNORECASE | re.VERBOSE,
)
_THIS_CONTRACT = re.compile(
    r"""(?<![a-z])(?:this|these|the)\s+(?:[\w-]+\s+){0,4}(?:agreement|contract|amendment|addendum
        |lease|letter|terms|deed|note|guarant(?:y|ee)|order|licen[cs]e|plan|release|waiver)\b
    | \bhere(?:of|under|to)\b""",
    re.IGNORECASE | re.VERBOSE,
)
_GENERAL = re.compile(r"disput|relations|agreements|(?:applies|apply)\.$", re.IGNORECASE)
_ARBITRATION_OR_SIDE_ISSUE = re.compile(r"arbitra|patent|inventorship", re.IGNORECASE)
# Where a party was formed, what it must obey and what is ruled out are not choices of law.
_NOT_CHOSEN = re.compile(
    r"""
    \b(?: (?:organi[sz]ed|incorporated|existing|formed|registered|established|standing|subsisting
          |chartered|constituted|licen[cs]ed|corporation|company|qualified|authori[sz]ed)
          ,?\s+(?:\w+\s+){0,3}?(?:under|in|of|pursuant\s+to|accordance\s+with)\s+
      | (?:compl(?:y|ies|iance)\s+with|violat\w+|abide\s+by)\s+(?:\w+\s+){0,3}
      | (?:\bnot|other\s+than|rather\s+than|instead\s+of|excluding|regard\s+to|reference\s+to)
          \s+(?:be\s+governed\s+)?(?:by\s+)?
    )
    (?:the\s+)?(?:\w+\s+)?$
    """,
    re.IGNORECASE | re.VERBOSE,
)
_CLEAR, _LIKELY, _WEAK = 3, 2, 1


@dataclass(frozen=True, slots=True)
class ChoiceOfLaw:
    law: str | None
    """None where a law is chosen but its name is redacted or left blank."""
    forum: str | None
    """Where disputes are heard: the state or country of the courts, or of the arbitration."""
    arbitration: bool
    law_span: Span
    forum_span: Span | None = None
    arbitration_span: Span | None = None
    in_doubt: bool = False
    """True where the name is redacted, or the contract chooses two different laws."""


@dataclass(frozen=True, slots=True)
class _Choice:
    place: Place | None
    sentence: Span
    strength: int


def choice_of_law(document: Document, spans: Sequence[Span] | None = None) -> ChoiceOfLaw | None:
    """The choice made in the given evidence or, failing that, anywhere in the document."""
    everywhere = list(_choices(document.text))
    quoted = [c for span in spans or () for c in everywhere if c.sentence.overlaps(span)]
    best = _strongest(quoted) or _strongest(everywhere)
    if best is None:
        return None
    law = best.place.name if best.place else None
    forum = find_forum(document.text, best.sentence, law)
    return ChoiceOfLaw(
        law=law,
        forum=forum.place,
        arbitration=forum.arbitration_span is not None,
        law_span=best.sentence,
        forum_span=forum.span,
        arbitration_span=forum.arbitration_span,
        in_doubt=best.place is None or any(_conflict(best, other) for other in everywhere),
    )


def governing_law(document: Document) -> str | None:
    """The name of the chosen law alone, which is quicker to find."""
    best = _strongest(list(_choices(document.text)))
    return best.place.name if best and best.place else None


def _strongest(choices: Sequence[_Choice]) -> _Choice | None:
    if not choices:
        return None
    best = max(choices, key=lambda choice: choice.strength)
    # "The laws of the United States and of Ohio" chooses Ohio: federal law applies in any case.
    narrower = (
        choice
        for choice in choices
        if choice.sentence == best.sentence and _is_within(choice.place, best.place)
    )
    return next(narrower, best)


def _is_within(part: Place | None, whole: Place | None) -> bool:
    return part is not None and whole is not None and part.country == whole.name


def _conflict(best: _Choice, other: _Choice) -> bool:
    return (
        other.strength >= best.strength
        and other.place not in (best.place, None)
        and not _is_within(best.place, other.place)
        and not _is_within(other.place, best.place)
    )


def _choices(text: str) -> Iterator[_Choice]:
    for law in named_laws(text):
        if _NOT_CHOSEN.search(before(text, law.start, 70)):
            continue
        sentence = sentence_at(text, law.start)
        if strength := _CLEAR if law.labelled else _strength(text[sentence.start : sentence.end]):
            yield from (_Choice(place, sentence, strength) for place in law.places)


def _strength(sentence: str) -> int:
    about_contract = _THIS_CONTRACT.search(sentence) is not None
    if _CHOOSING.search(sentence):
        strength = _CLEAR if about_contract else _LIKELY
    elif _LOOSELY_CHOOSING.search(sentence) and (
        about_contract or _GENERAL.search(sentence) or len(sentence) < 150
    ):
        strength = _LIKELY
    else:
        return 0
    return max(_WEAK, strength - bool(_ARBITRATION_OR_SIDE_ISSUE.search(sentence)))
