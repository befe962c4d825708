"""What the client told us goes out only as far as the case needs it.

The tests of `sheltering` look for the wording of a confidence, and cannot know every one. This one
looks the other way: where the point is routine, or open documents already make it, a sentence that
brings in new words is held back.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from veridict.drafting.facts.cast import Names
from veridict.drafting.facts.classifying import Classified
from veridict.drafting.facts.likeness import gist, stems
from veridict.drafting.facts.narrating import Told
from veridict.drafting.facts.sheltering import Withheld
from veridict.drafting.records.facts import CaseFile, Fact, Shelter, Topic

_ONLY_THE_CLIENT_KNOWS = {Topic.INJURY, Topic.TREATMENT, Topic.RELIANCE, Topic.DISCOVERY}
_ROUTINE = {Topic.INVOICE, Topic.PAYMENT, Topic.DEMAND}
"""These, and a failure to pay, can be told in the usual words of a dispute."""
_OF_MONEY = re.compile(r"\b(?:pay\w*|paid|unpaid|owe[sd]?)\b")
_MEANWHILE = re.compile(r"\b(?:after|before|while|when|the (?:same )?(?:day|week|month))\b")
_DISPUTE = stems(
    "pay paid payment unpaid owe owed due balance invoice price money amount rest remainder "
    "deliver delivery ship shipped order goods work service finish complete perform agreement "
    "contract sign send sent write written letter email telephone call demand ask remind reminder "
    "certified mail notice give gave cure fix repair come back within days weeks ten thirty "
    "reply respond response answer refuse fail stop miss receive promise admit refund return make "
    "made nothing since still full further again second first last "
    "january february march april may june july august september october november december"
)
_NEW_WORDS_IN_A_DATED_EVENT = 1


def on_need_to_know(
    told: Sequence[Told], items: Sequence[Classified], names: Names, case: CaseFile
) -> list[Told]:
    public = [item.source.document.text for item in items if item.note.shelter is Shelter.NONE]
    known = _DISPUTE.union(*map(stems, public))

    def is_open(fact: Fact) -> bool:
        return any(map(case.is_open, fact.evidence))

    shown = {
        t for each in told if each.fact.outward and is_open(each.fact) for t in each.fact.topics
    }

    def is_surplus(fact: Fact) -> bool:
        # A sum that was read with the dealings has an id already, and none of the client's words.
        if fact.id or not fact.outward or is_open(fact):
            return False
        topics = set(fact.topics)
        routine = _ROUTINE | ({Topic.BREACH} if _OF_MONEY.search(fact.statement) else set())
        is_needed = Topic.DEMAND not in topics and not topics <= shown | routine
        if topics & _ONLY_THE_CLIENT_KNOWS:
            return False
        if is_needed:
            return len(_of_the_clients_life(fact.statement, names) - known) > 1
        allowed = _NEW_WORDS_IN_A_DATED_EVENT if fact.day else 0
        return len(gist(fact.statement, names) - known) > allowed

    return [_held_back(each) if is_surplus(each.fact) else each for each in told]


def _of_the_clients_life(statement: str, names: Names) -> frozenset[str]:
    """The words of a tail that dates an event by what the client was doing at the time."""
    found = _MEANWHILE.search(statement)
    tail = statement[found.end() :] if found else ""
    is_of_client = any(actor.party and actor.party.is_client for actor in names.all_in(tail))
    return gist(tail, names) if is_of_client else frozenset()


def _held_back(told: Told) -> Told:
    fact = told.fact.model_copy(update={"outward": False})
    return replace(told, fact=fact, withheld=Withheld.SURPLUS)
