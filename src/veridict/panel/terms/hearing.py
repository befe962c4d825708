"""Puts the terms of one provision to the panel, and counts the votes term by term."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace

from veridict.analysis.findings import Contract, Finding, State, Terms, TermValue
from veridict.analysis.provisions import provisions
from veridict.analysis.terms.quantities.numbers import is_redacted
from veridict.analysis.terms.roll import members_of
from veridict.documents.model import Span
from veridict.llm.asking import Subject
from veridict.llm.contracts import load_contract
from veridict.panel.excerpts import excerpts
from veridict.panel.panel import Panel, Scope
from veridict.panel.sitting import Sitting
from veridict.panel.terms.mentions import STATED, mentions
from veridict.panel.terms.questions import Term, groups, reply_type, term_questions
from veridict.panel.terms.replies import Reading, ReplyReader
from veridict.voting.jury import decided
from veridict.voting.tally import Tally

UNCLEAR = "unclear"
"""The vote that the text does not decide a term. It is not JSON, so no value can equal it."""


def hear_terms(panel: Panel, document_id: str, contract: Contract, finding: Finding) -> Finding:
    terms, questions = finding.terms, term_questions().get(finding.provision)
    if finding.state is not State.FOUND or not questions or not terms.values:
        return finding
    wording = "\n".join(map(contract.document.cut, (*finding.evidence, *terms.sources)))
    wanted = terms.values if panel.scope is Scope.ALL else terms.open
    asked = [g for g in groups(finding.provision, wanted) if _legible(g, questions, wording)]
    if not asked:
        return finding
    names = tuple(name for group in asked for name in group)
    tallies, readings = _poll(panel, document_id, contract, finding, names)
    heard = replace(terms, tallies=tallies)
    answers = {name: _answer(tally) for name, tally in tallies.items() if decided(tally, panel.k)}
    for group in asked:
        heard = _applied(heard, group, answers, questions, wording)
    if heard.agreed:
        heard = replace(heard, sources=_sources(finding, heard, readings))
    return replace(finding, terms=heard)


def _legible(group: Sequence[str], questions: Mapping[str, Term], wording: str) -> bool:
    """No number of votes can read a redaction, or choose between "sixty" and "(90)"."""
    stated = (mention for name in group for mention in mentions(questions[name].kind, wording))
    return not is_redacted(wording.lower()) and not any(mention.doubtful for mention in stated)


def _poll(
    panel: Panel, document_id: str, contract: Contract, finding: Finding, names: tuple[str, ...]
) -> tuple[dict[str, Tally[str]], list[Reading]]:
    provision = finding.provision
    shown = excerpts(contract, finding.evidence, finding.terms.sources)
    parties = members_of(contract)
    data = {
        "parties": "\n".join(party.label for party in parties),
        "contract": shown.text,
        "provision": "\n\n".join(map(contract.document.cut, finding.evidence)),
    }
    prompt = load_contract("veridict.panel", "prompts/terms", reply_type(provision, names))
    title = provisions()[provision].name
    prompts = [prompt.render(wording, data, name=title) for wording in range(len(prompt.wordings))]
    read = ReplyReader({name: term_questions()[provision][name] for name in names}, shown, parties)
    sitting = Sitting(panel, Subject(document_id, "terms", provision), prompts, read)
    return dict(zip(names, sitting.poll(names, _vote), strict=True)), sitting.replies


def _vote(reading: Reading, name: str) -> str:
    if name in reading.unclear:
        return UNCLEAR
    return json.dumps(reading.values[name], ensure_ascii=False)


def _answer(tally: Tally[str]) -> TermValue:
    leader = tally.standings()[0][0]
    value = leader if leader == UNCLEAR else json.loads(leader)
    return tuple(value) if isinstance(value, list) else value


def _applied(
    terms: Terms,
    group: Sequence[str],
    answers: Mapping[str, TermValue],
    questions: Mapping[str, Term],
    wording: str,
) -> Terms:
    """The terms once the votes on one group are in. A settled value is never changed."""
    disputed = [
        name
        for name in group
        if name in answers
        and name not in terms.open
        and not _same(answers[name], terms.values[name])
    ]
    if disputed:
        return replace(terms, open=tuple(n for n in terms.values if n in (*terms.open, *disputed)))
    opened = [name for name in group if name in terms.open]
    held = [*(v for n, v in terms.values.items() if n not in answers), *answers.values()]
    if not all(
        name in answers
        and _may_settle(questions[name], terms.values[name], answers[name], held, wording)
        for name in opened
    ):
        return terms
    return replace(
        terms,
        values=terms.values | {name: answers[name] for name in opened},
        open=tuple(name for name in terms.open if name not in opened),
        agreed=(*terms.agreed, *opened),
    )


def _may_settle(
    term: Term, read: TermValue, answer: TermValue, held: Sequence[TermValue], wording: str
) -> bool:
    """`read` is the built-in reading, and `held` the values of all the provision's terms."""
    if answer == UNCLEAR:
        return False
    if answer is None or answer == ():
        return read is None or read == ()
    if term.kind not in STATED:
        return True
    stated = list(mentions(term.kind, wording))
    # A second figure that no term accounts for may be the other party's, or contradict the first.
    rivals = any({m.value, *m.also}.isdisjoint(held) for m in stated)
    return not rivals and any(m.exact and m.value == answer for m in stated)


def _same(first: TermValue, second: TermValue) -> bool:
    if isinstance(first, tuple) and isinstance(second, tuple):
        return set(first) == set(second)
    return first == second


def _sources(finding: Finding, terms: Terms, readings: Sequence[Reading]) -> tuple[Span, ...]:
    """With the words that the agreeing replies quote, where nothing shows them yet."""
    sources = list(terms.sources)
    for reading in readings:
        if any(_same(reading.values[name], terms.values[name]) for name in terms.agreed):
            for quote in reading.quotes:
                if not any(map(quote.overlaps, (*finding.evidence, *sources))):
                    sources.append(quote)
    return tuple(sorted(sources))
