"""The facts that one source tells."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from veridict.analysis.terms.quantities.money import DOLLAR
from veridict.answers.question import Wanted
from veridict.answers.reading.values import values_in
from veridict.drafting.facts.blaming import Bearing, bearing_of
from veridict.drafting.facts.cast import Cast
from veridict.drafting.facts.classifying import SWORN, Classified
from veridict.drafting.facts.cues import topic_cues
from veridict.drafting.facts.english import is_of_the_past
from veridict.drafting.facts.restating import Restated, Restater
from veridict.drafting.facts.sheltering import Withheld, withheld
from veridict.drafting.facts.statutes import statutes_in
from veridict.drafting.facts.tagging import tag
from veridict.drafting.records.brief import Confidences
from veridict.drafting.records.facts import Fact, Shelter, SourceKind, Standing, Topic

_INSTRUCTION = re.compile(
    r"(?i)^(?:please|prepare|write|draft|file|ask|give|show|sue|seek|plead|move|include|send|demand"
    r"|claim|tell|explain|do not|I need|we need|we act)\b"
    r"|\b(?:complaint|motion|memo\w*|letter|claims?|count|jury|damages|court|lawsuit)\b"
)
_SPOKEN = ("by telephone", "in person", SWORN)


@dataclass(frozen=True, slots=True)
class Told:
    fact: Fact
    near: date | None
    """Where it belongs in the order of events."""
    withheld: Withheld | None = None


def narrate(
    item: Classified, cast: Cast, confidences: Confidences, *, is_accident: bool
) -> Iterator[Told]:
    """A contract tells of no events. Its terms are read with the parties' dealings."""
    if item.note.kind is SourceKind.CONTRACT:
        return
    last = item.note.dated if item.note.kind is SourceKind.REPORT else None
    for restated in Restater(item, cast).restated():
        speaker = restated.speaker.party if restated.speaker else None
        tagged = tag(restated.statement, item.names, cast, is_accident=is_accident)
        bearing = bearing_of(tagged, cast, speaker, is_accident=is_accident)
        if _tells_of_an_event(restated, bearing, item):
            reason = withheld(restated, bearing, item, confidences)
            last = restated.day or last
            present = restated.passage.voice.day or date.max
            near = restated.day or (last if is_of_the_past(restated.statement) else present)
            yield Told(_fact(restated, bearing, item, cast, outward=reason is None), near, reason)


def _tells_of_an_event(restated: Restated, bearing: Bearing, item: Classified) -> bool:
    passage = restated.passage
    if item.source.is_request and _INSTRUCTION.search(item.source.document.cut(passage.sentence)):
        return False
    if item.note.kind is SourceKind.INVOICE:
        return Topic.PERFORMANCE in bearing.topics and restated.day is not None
    if topic_cues().aside.search(passage.text):
        return restated.is_clean and not {Topic.REPRESENTATION}.issuperset(bearing.topics)
    is_prose = restated.statement.endswith((".", "”", "…")) and not passage.label
    is_prose = is_prose and restated.statement.count(" ") > 1
    return bool(restated.is_clean or (bearing.topics and is_prose) or statutes_in(passage.text))


def _fact(
    restated: Restated, bearing: Bearing, item: Classified, cast: Cast, *, outward: bool
) -> Fact:
    voice, kind, manner = restated.passage.voice, item.note.kind, restated.manner
    statutes = statutes_in(restated.statement) if kind is not SourceKind.PLEADING else ()
    topics = bearing.topics + (Topic.VIOLATION,) * bool(statutes and kind is SourceKind.REPORT)
    actor = voice.party if kind is SourceKind.INVOICE else bearing.actor
    is_itself = restated.speaker is not None and manner == voice.manner
    is_own_word = voice.manner is not None and not (is_itself or cast.is_theirs(voice.party))
    is_told = item.note.shelter is Shelter.PRIVILEGED or kind is SourceKind.PLEADING
    return Fact(
        id="",
        topics=tuple(dict.fromkeys(topics)) or (Topic.BACKGROUND,),
        statement=restated.statement,
        standing=Standing.ALLEGED
        if is_told or is_own_word or restated.on_belief
        else Standing.DOCUMENTED,
        evidence=(item.source.cite(restated.passage.span),),
        day=restated.day,
        amount=_amount(restated.statement),
        actor=actor.name if actor else None,
        denied=bearing.denied,
        in_writing=(manner not in _SPOKEN and not bearing.denied) if manner else None,
        adverse=bearing.adverse and kind is not SourceKind.PLEADING,
        outward=outward,
        on_belief=restated.on_belief,
        speaker=restated.speaker.name if restated.speaker else None,
        manner=manner,
        signed=voice.signed if is_itself else False if manner in _SPOKEN else None,
        statutes=statutes if Topic.VIOLATION in topics else (),
        inferred=restated.inferred,
    )


def _amount(statement: str) -> Decimal | None:
    """In US dollars, as it will be written."""
    stated = (value for _, value in values_in(statement) if value.kind is Wanted.AMOUNT)
    sums = (value.exact for value in stated if value.unit in (DOLLAR, "USD"))
    return next((exact for exact in sums if isinstance(exact, Decimal)), None)
