from dataclasses import replace

import pytest
from pydantic import TypeAdapter

from tests.support.model_server import ModelServer, cut_off, refusal
from tests.support.panels import AUDIT, LONG, NO, OTHER, SHORT, YES, finding_of, panel_of
from tests.support.terms import agreement
from veridict.analysis.findings import Doubt, Finding, State
from veridict.llm.asking import Rejection
from veridict.llm.caller import LiveCaller
from veridict.llm.ledger import MemoryLedger
from veridict.panel.cells import hear_cells
from veridict.panel.panel import Panel, Panelist, Scope
from veridict.panel.settling import settle

FOUND, NOT_FOUND = State.FOUND, State.NOT_FOUND


def hear(panel, contract, finding):
    (heard,) = hear_cells(panel, "doc", contract, [finding])
    return heard, settle(heard, panel.max_error)


def quotes(contract, finding):
    return [contract.document.cut(span) for span in finding.evidence]


@pytest.mark.parametrize(
    ("replies", "calls", "settled"),
    [
        ([YES], 3, True),
        ([YES, NO, YES, YES, YES], 5, True),
        ([None, YES, None, YES, YES], 5, True),
        ([YES, NO], 15, False),
        ([YES, YES] + [None] * 13, 15, False),
        ([None], 15, False),
    ],
)
def test_unmeasured_models_vote_until_one_answer_is_three_ahead(replies, calls, settled):
    panel = panel_of(replies)
    _, settlement = hear(panel, SHORT, finding_of(SHORT, -1))
    assert (len(panel.caller.asked), settlement.settled) == (calls, settled)
    assert (Doubt.UNMEASURED_MODELS in settlement.doubts) == settled


def test_a_cell_without_agreement_shows_its_rivals_and_the_passage_that_was_quoted():
    heard, settlement = hear(panel_of([YES, NO]), SHORT, finding_of(SHORT, -1))
    assert heard.state is NOT_FOUND
    assert heard.verdict.tally.standings() == [("found", 8), ("not_found", 7)]
    assert len(settlement.ballots) == 1 + 15
    assert quotes(SHORT, heard) == [AUDIT, OTHER]


@pytest.mark.parametrize(
    ("contract", "odds", "provision", "doubts", "cleared"),
    [
        (LONG, -1, "audit_rights", (), True),
        (LONG, -1, "exclusivity", (), False),
        (LONG, -1, "audit_rights", (Doubt.UNFAMILIAR,), False),
        (LONG, -1, "audit_rights", (Doubt.FEW_LABELS,), False),
        (SHORT, -1, "exclusivity", (Doubt.UNFAMILIAR,), True),
        (SHORT, -1, "audit_rights", (Doubt.WEAK_SCAN,), False),
        (SHORT, -9, "audit_rights", (Doubt.UNREAD_TEXT,), False),
        (SHORT, 1, "audit_rights", (), False),
    ],
)
def test_when_unmeasured_models_may_clear_a_cell(contract, odds, provision, doubts, cleared):
    finding = finding_of(contract, odds, provision, doubts=doubts)
    heard, settlement = hear(panel_of(NO), contract, finding)
    assert settlement.settled == cleared
    assert replace(heard, verdict=None) == finding


def test_a_cell_that_turns_to_found_is_quoted_from_the_source_and_has_its_terms_read():
    clause = "Customer may terminate this Agreement for any reason on sixty (60) days’ notice."
    contract = agreement(f"2. {clause}\n\n3. {OTHER}")
    retyped = {"present": True, "quote": "for any  reason on sixty (60) days' notice"}
    finding = finding_of(contract, -1, "termination_for_convenience")
    heard, settlement = hear(panel_of(retyped), contract, finding)
    assert (heard.state, settlement.settled, quotes(contract, heard)) == (FOUND, True, [clause])
    assert (heard.terms.values["holders"], heard.terms.values["notice"]) == (("Customer",), 60)


def test_models_see_past_the_passage_that_the_built_in_jury_quoted_and_do_not_drop_it():
    heard, _ = hear(panel_of(YES), LONG, finding_of(LONG, 1))
    assert quotes(LONG, heard) == [AUDIT, OTHER]


@pytest.mark.parametrize(
    "reply",
    [
        {"present": True, "quote": "Customer may audit Supplier at any time."},
        {"present": True, "quote": None},
        {"present": True, "quote": "Customer"},
        {"present": False, "quote": "No audit shall ever be made."},
    ],
)
def test_a_reply_without_a_true_quote_is_no_vote(reply):
    panel = panel_of(reply)
    heard, settlement = hear(panel, SHORT, finding_of(SHORT, -1))
    assert set(panel.caller.rejections) == {Rejection.QUOTE_NOT_IN_SOURCE}
    assert (heard.state, heard.verdict.tally.ballots, settlement.settled) == (NOT_FOUND, (), False)


def test_a_settled_cell_is_not_sent_unless_everything_is_asked_for():
    panel, finding = panel_of(YES), finding_of(SHORT, -9)
    assert hear(panel, SHORT, finding)[0] == finding
    assert panel.caller.asked == []


@pytest.mark.parametrize(
    ("odds", "replies", "state", "settled"),
    [
        (9, [YES], FOUND, True),
        (9, [NO], FOUND, False),
        (-9, [YES], FOUND, False),
        (-9, [YES, NO], NOT_FOUND, True),
        (-9, [None], NOT_FOUND, True),
    ],
)
def test_models_that_agree_against_a_settled_cell_send_it_to_the_lawyer(
    odds, replies, state, settled
):
    heard, settlement = hear(panel_of(replies, scope=Scope.ALL), SHORT, finding_of(SHORT, odds))
    assert (heard.state, settlement.settled, settlement.doubts) == (state, settled, ())


def test_a_heard_finding_survives_storage():
    heard, _ = hear(panel_of([YES, NO, YES]), SHORT, finding_of(SHORT, -1))
    stored = TypeAdapter(Finding)
    assert stored.validate_json(stored.dump_json(heard)) == heard


@pytest.mark.parametrize("provider", ["openai", "anthropic"])
def test_a_served_model_settles_a_cell_in_three_wordings_and_is_not_asked_twice(provider):
    finding = finding_of(SHORT, -1)
    with ModelServer(YES) as server:
        model = server.model(provider)
        with LiveCaller([model], MemoryLedger()) as caller:
            panel = Panel(caller, (Panelist(model.id),))
            server.script(refusal(), cut_off())
            first, settlement = hear(panel, SHORT, finding)
            assert hear(panel, SHORT, finding)[0] == first
    assert (first.state, settlement.settled, len(server.requests)) == (FOUND, True, 5)
    assert len({request.task for request in server.requests}) == 3
    assert all(AUDIT in request.data["contract"] for request in server.requests)
