"""Notes the sentences that speak of each topic."""

import re
from collections.abc import Iterator

from veridict.analysis.agents.caps.statements import Statement, Statements
from veridict.analysis.agents.case import Case
from veridict.analysis.agents.risks.checks import CHECKS
from veridict.analysis.findings import State
from veridict.analysis.particulars.passages import passage
from veridict.analysis.particulars.signals.records import Signal, Signals
from veridict.analysis.particulars.signals.topics import Topic, topics
from veridict.analysis.terms.grammar import acts, tokens
from veridict.analysis.terms.parties import is_named
from veridict.analysis.terms.patterns import named_in, plain
from veridict.clauses.model import Part
from veridict.clauses.sentences import trim
from veridict.documents.model import Span

_MOST = 12
"""Signals kept on one topic."""
_LIMB = re.compile(r"[^;\n]+")
_LONG = 600
_LEAD_UP = 160
_LIKELY = 0.1
"""Below this chance, a provision's nearest candidates are not worth reading."""


def read_signals(case: Case) -> Signals:
    facts = case.contract.facts
    title = plain(f"{facts.title or ''} {facts.contract_type}").lower()
    found: list[Signal] = []
    for key, topic in topics().items():
        if topic.titled is None or topic.titled.search(title):
            signals = [*_in_party_names(case, key, topic), *_in_sentences(case, key, topic)]
            found += signals[:_MOST]
    return Signals(tuple(found))


def _in_party_names(case: Case, key: str, topic: Topic) -> Iterator[Signal]:
    words = topic.in_party_names
    for party in case.contract.facts.parties:
        if words and party.span and words.search(plain(party.name).lower()):
            yield Signal(key, passage(case.contract, party.span), (party.role or party.name,))


def _in_sentences(case: Case, key: str, topic: Topic) -> Iterator[Signal]:
    """Of sentences that say the same, only the first, unless the jury quotes them."""
    quoted, seen = _quoted(case, topic), set()
    for statement in dict.fromkeys([*quoted, *_worded(case, topic)]):
        said = (_parties(case, topic, statement.text), named_in(statement.text, topic.marks))
        if said not in seen or statement in quoted:
            seen.add(said)
            yield Signal(key, passage(case.contract, _limb(case, topic, statement.span)), *said)


def _limb(case: Case, topic: Topic, sentence: Span) -> Span:
    """Of a long list, such as the events of default, the item that has the wording."""
    if topic.wording and not topic.provision and sentence.end - sentence.start > _LONG:
        for limb in _LIMB.finditer(case.text, sentence.start, sentence.end):
            if topic.wording[0].search(case.parties.mask(limb[0])):
                return trim(case.text, Span(*limb.span()))
    return sentence


def _quoted(case: Case, topic: Topic) -> list[Statement]:
    if topic.check:
        return [hit.statement for hit in CHECKS[topic.check](case)][:_MOST]
    finding = case.findings.get(topic.provision or "")
    if not finding or (finding.state is State.NOT_FOUND and finding.probability < _LIKELY):
        return []
    touched = (s for span in finding.evidence for s in case.once(Statements).touching(span))
    return [statement for statement in touched if _says_it(topic, statement)]


def _worded(case: Case, topic: Topic) -> list[Statement]:
    return [s for s in case.once(Statements).with_any(*topic.cues) if _says_it(topic, s)]


def _says_it(topic: Topic, statement: Statement) -> bool:
    if statement.clause.part is Part.EXHIBIT and not topic.in_exhibits:
        return False
    text = statement.text
    found = [match for words in topic.wording if (match := words.search(text))]
    if len(found) < len(topic.wording) or (topic.unless and topic.unless.search(text)):
        return False
    start = found[0].start() if found else 0
    return not (topic.not_after and topic.not_after.search(text, max(0, start - _LEAD_UP), start))


def _parties(case: Case, topic: Topic, text: str) -> tuple[str, ...]:
    cast, found = case.parties, _bearers(case, topic, text)
    return cast.named(found) if all(map(cast.is_sure, found)) else ()


def _bearers(case: Case, topic: Topic, text: str) -> tuple[str, ...]:
    for words in topic.party:
        if named := [token for m in words.finditer(text) for token in tokens(m["party"])]:
            return tuple(named)
    for words in topic.other_party:
        if named := [token for m in words.finditer(text) for token in tokens(m["party"])]:
            others = case.parties.others(named) if all(map(is_named, named)) else ()
            return others or tuple(named)
    doers = (act.actors for act in (acts(text, topic.does) if topic.does else ()))
    return next(filter(None, doers), ())
