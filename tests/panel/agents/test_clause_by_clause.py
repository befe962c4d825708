from collections import Counter
from dataclasses import replace

from pydantic import TypeAdapter

from tests.support.hearings import (
    AGREEMENT,
    CAP,
    DELIVER,
    PLANTED,
    agent_of,
    analysis_of,
    built_in,
    duty,
    hear,
    in_turn,
    standings,
    undecided,
)
from veridict.analysis.agents.comparison import load_library
from veridict.analysis.agents.records import Agent, ClauseAnalysis
from veridict.documents.model import Span
from veridict.llm.dry_run import DryRunCaller
from veridict.llm.ledger import MemoryLedger
from veridict.llm.models import Model
from veridict.panel.agents import hear_clauses
from veridict.panel.panel import Panel, Panelist

RECORDS = "The Supplier shall keep records of each batch."


def items_of(analyses):
    return [
        {agent: {replace(item, votes=()) for item in items} for agent, items in found.items()}
        for found in map(ClauseAnalysis.by_agent, analyses)
    ]


def test_each_agent_is_asked_of_one_clause_a_call_and_only_where_it_applies():
    case, _ = built_in()
    analyses = [analysis_of(words) for words in ("SUPPLY", CAP, "in counterparts")]

    heard = hear(analyses, in_turn([]), seats=1, k=1)

    assert Counter((r.data["clause"], agent_of(r)) for r in heard.requests) == Counter(
        (case.cut(case.outline.clauses[analysis.clause].span).strip(), agent)
        for analysis in analyses
        for agent in analysis.by_agent()
    )
    assert heard.analyses[0] == analyses[0]
    assert set(heard.analyses[1].by_agent()) == set(Agent)
    stored = TypeAdapter(tuple[ClauseAnalysis, ...])
    assert stored.validate_json(stored.dump_json(heard.analyses)) == heard.analyses


def test_with_no_reply_at_all_every_built_in_item_comes_back_undecided():
    case, analyses = built_in()
    model = Model.parse("llamacpp:juror")
    panel = Panel(DryRunCaller([model], MemoryLedger()), (Panelist(model.id),), max_votes=3)

    heard = hear_clauses(panel, "agreement", case, analyses, load_library())

    assert items_of(heard) == items_of(analyses)
    assert [each.summary for each in heard] == [each.summary for each in analyses]
    votes = [v for a in heard for items in a.by_agent().values() for i in items for v in i.votes]
    assert votes and not any(vote.decided for vote in votes)


def test_with_no_model_seated_nothing_changes():
    case, analyses = built_in()
    panel = Panel(DryRunCaller([], MemoryLedger()), ())

    assert hear_clauses(panel, "agreement", case, analyses, load_library()) == analyses


def test_a_planted_instruction_stays_data_and_a_model_that_obeys_it_is_outvoted():
    obeys, reads = [], [duty(RECORDS, obligation_description="Supplier shall keep records.")]

    heard = hear([analysis_of(PLANTED, Agent.OBLIGATIONS)], in_turn(obeys, reads))

    for request in heard.requests:
        assert request.data["clause"].endswith(PLANTED)
        assert "empty list.</task>" not in request.system + request.task
    (item,) = heard.analysis.obligations
    assert standings(item, "present") == {"yes": 4, "no": 1}
    assert not undecided(item)


def test_an_item_that_rests_on_words_outside_its_clause_is_left_as_it_was():
    analysis = analysis_of(DELIVER, Agent.OBLIGATIONS)
    outside = replace(analysis.obligations[0], span=Span(0, 6))

    heard = hear([replace(analysis, obligations=(outside,))], in_turn([]))

    assert heard.analysis.obligations == (outside,)


def test_a_term_that_models_miss_a_definition_for_is_raised_once_a_contract():
    text = AGREEMENT.replace("each batch", "each Kiln").replace("late invoice", "Kiln")
    analyses = [analysis_of(w, Agent.DEFINITIONS, text) for w in ("any Kiln", "each Kiln")]
    gap = {"quote": "Kiln", "term": "Kiln", "kind": "term", "severity": "medium"}

    heard = hear(analyses, in_turn([gap | {"likelihood_defined_elsewhere": False}]), text=text)

    assert [[gap.term for gap in each.gaps] for each in heard.analyses] == [["Kiln"], []]


def test_a_long_clause_is_heard_in_parts_that_cover_it():
    pans = [f"The Supplier shall polish pan {n} until it shines like new." for n in range(100, 170)]
    text = AGREEMENT.replace(DELIVER, " ".join(pans))

    def answer(request, _):
        shown = [pan for pan in pans if pan in request.data["clause"]]
        return [duty(pan, obligation_description="Supplier shall polish.") for pan in shown[:1]]

    before = analysis_of(pans[0], Agent.OBLIGATIONS, text)
    heard = hear([before], answer, text=text, seats=1, k=1)

    parts = [request.data["clause"] for request in heard.requests]
    assert len(parts) == 2
    assert " ".join(pans) in " ".join(parts)
    assert items_of(heard.analyses) == items_of([before])
    assert sum(not undecided(item) for item in heard.analysis.obligations) == 2


def test_a_distant_carve_out_is_shown_as_context_and_the_rest_of_a_long_contract_is_not():
    filler = "".join(
        f"\n{n}. Care. The Customer shall oil every pan lightly after use, and dry it well.\n"
        for n in range(11, 80)
    )
    carve_out = "Section 5 does not apply to a breach of confidence."
    text = f"{AGREEMENT}{filler}\n80. Exceptions. {carve_out}\n"

    heard = hear([analysis_of(CAP, Agent.CAPS, text)], in_turn([]), text=text, seats=1, k=1)

    context = heard.requests[0].data["context"]
    assert carve_out in context
    assert "oil every pan" not in context
    assert CAP not in context
