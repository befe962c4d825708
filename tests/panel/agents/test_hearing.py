"""The vote itself, shown on the obligations agent."""

import random
import threading
from dataclasses import dataclass

import pytest

from tests.support.hearings import (
    DELIVER,
    UNLOAD,
    analysis_of,
    built_in,
    duty,
    hear,
    in_turn,
    standings,
    undecided,
)
from tests.support.model_server import ModelServer, error
from veridict.analysis.agents.comparison import load_library
from veridict.analysis.agents.records import Agent
from veridict.errors import VeridictError
from veridict.panel.agents import hear_clauses
from veridict.panel.panel import Panel, Panelist

DOWN = error(503)
UNLOADING = duty(
    UNLOAD,
    obligor="Pellwick Foods Inc.",
    obligation_description="Customer shall arrange unloading.",
    deadline="within 48 hours of arrival",
)


@pytest.fixture
def delivery():
    return analysis_of(DELIVER, Agent.OBLIGATIONS)


def test_agreement_takes_k_calls_sent_together_and_keeps_the_built_in_wording(delivery):
    together = threading.Barrier(3, timeout=30)

    def answer(_, seat):
        together.wait()
        return [
            [duty("shall deliver the Goods", deadline="thirty (30) days after each Order")],
            [duty(obligor="the supplier")],
            [duty(obligor="Orvanta Castings LLC")],
        ][seat]

    heard = hear([delivery], answer)

    (item,) = heard.analysis.obligations
    assert len(heard.requests) == len({request.task for request in heard.requests}) == 3
    assert [ballot.juror for ballot in item.votes[0].tally.ballots] == [
        "built-in",
        "openai:00",
        "openai:01",
        "openai:02",
    ]
    assert standings(item, "obligor") == {"Supplier": 4}
    assert standings(item, "deadline") == {"30 days": 4}
    assert item.obligation_description == delivery.obligations[0].obligation_description
    assert not undecided(item)
    assert not any(vote.measured for vote in item.votes)


def test_models_add_what_the_built_in_juror_missed(delivery):
    heard = hear([delivery], in_turn([duty(), UNLOADING], [UNLOADING, duty()]))

    _, added = heard.analysis.obligations
    assert standings(added, "present") == {"yes": 4, "no": 1}
    assert (added.obligor, added.deadline) == ("Customer", "within 48 hours of arrival")
    assert len(heard.requests) == 4


def test_an_item_proposed_late_is_counted_against_every_earlier_reply(delivery):
    heard = hear([delivery], in_turn([duty()], [duty()], [duty(), UNLOADING]))

    _, added = heard.analysis.obligations
    assert [b.value for b in added.votes[0].tally.ballots] == ["no"] * 3 + ["yes"] * 6
    assert not undecided(added)
    assert len(heard.requests) == 8


def test_one_models_stray_item_is_voted_down_and_repeating_it_gains_nothing(delivery):
    heard = hear([delivery], in_turn([duty(), *[UNLOADING] * 5], [duty()]))

    assert len(heard.analysis.obligations) == 1
    assert heard.analysis.voted_out == ()
    assert len(heard.requests) == 4


def test_a_built_in_item_that_is_voted_out_stays_traceable(delivery):
    analysis = hear([delivery], in_turn([])).analysis

    (removed,) = analysis.voted_out
    assert (analysis.obligations, analysis.summary) == ((), None)
    assert (removed.agent, removed.span) == (Agent.OBLIGATIONS, delivery.obligations[0].span)
    assert removed.description == delivery.obligations[0].obligation_description
    assert standings(removed, "present") == {"no": 4, "yes": 1}


def test_prose_comes_from_a_reply_that_voted_with_the_winners(delivery):
    loser = duty(obligation_description="Supplier shall send the pans.")
    winner = duty(obligor="Customer", obligation_description="Customer shall fetch the pans.")

    (item,) = hear([delivery], in_turn([loser], [winner])).analysis.obligations

    assert standings(item, "obligor") == {"Customer": 5, "Supplier": 2}
    assert (item.obligor, item.obligation_description) == (
        "Customer",
        "Customer shall fetch the pans.",
    )


def test_a_split_field_stays_undecided_with_its_rival_and_the_built_in_value(delivery):
    agrees, differs = [duty()], [duty(deadline=None)]

    heard = hear([delivery], in_turn(differs, agrees, differs, differs), seats=4)

    (item,) = heard.analysis.obligations
    assert undecided(item) == ["deadline"]
    assert standings(item, "deadline") == {"none": 3, "30 days": 2}
    assert item.deadline == delivery.obligations[0].deadline


def test_a_split_on_whether_an_item_is_there_keeps_it_undecided(delivery):
    heard = hear([delivery], lambda _, seat: [UNLOADING] if seat % 2 else [duty()])

    assert [undecided(item) for item in heard.analysis.obligations] == [["present"]] * 2
    assert len(heard.requests) == 15
    assert UNLOAD not in heard.analysis.summary


def test_an_outage_loses_nothing_and_the_next_run_goes_on_from_the_ledger(delivery):
    with ModelServer() as server:
        cut = hear([delivery], in_turn([duty()], DOWN), seats=3, server=server)
        resumed = hear([delivery], in_turn([duty()]), seats=3, server=server, ledger=cut.ledger)

    (item,) = cut.analysis.obligations
    assert item.deadline == delivery.obligations[0].deadline
    assert undecided(item) == [vote.field for vote in item.votes]
    assert [vote.decided for vote in cut.analysis.completeness] == [False]
    assert sorted(request.model for request in resumed.requests) == ["01", "02"]
    assert not undecided(resumed.analysis.obligations[0])
    assert [vote.decided for vote in resumed.analysis.completeness] == [True]


def test_a_replay_buys_nothing_and_ends_the_same_however_the_replies_arrived(delivery):
    first_goes_last = threading.Event()

    def answer(_, seat):
        if seat == 0:
            first_goes_last.wait(30)
        elif seat == 2:
            first_goes_last.set()
        return [duty(), UNLOADING | {"quote": UNLOAD[: len(UNLOAD) - 12 * (seat % 2)]}]

    with ModelServer() as server:
        first = hear([delivery], answer, server=server)
        again = hear([delivery], in_turn(DOWN), server=server, ledger=first.ledger, run=map)

    assert again.requests == []
    assert again.analyses == first.analyses


def test_a_wrong_key_stops_the_hearing(delivery):
    with pytest.raises(VeridictError):
        hear([delivery], in_turn(error(401, code="invalid_api_key")))


@dataclass
class Careless:
    """Misses an item or mistakes its obligor one time in five, and sometimes gives no reply."""

    seed: int
    replies: int = 0

    def ask(self, prompt, draw, _, read):
        rng = random.Random(f"{self.seed} {draw.vote_index}")
        seen = [entry for entry in (duty(), UNLOADING) if rng.random() < 0.8]
        items = [e | {"obligor": "Each party"} if rng.random() < 0.2 else e for e in seen]
        if rng.random() < 0.1:
            return None
        self.replies += 1
        return read(prompt.reply(items=items))


@pytest.mark.parametrize("seed", range(25))
def test_every_reply_counts_on_every_item_and_seats_last_until_all_is_decided(delivery, seed):
    models = Careless(seed)
    panel = Panel(models, (Panelist("careless:one"),), max_votes=200, run=map)

    (heard,) = hear_clauses(panel, "agreement", built_in()[0], [delivery], load_library())

    items = [*heard.obligations, *heard.voted_out]
    assert delivery.obligations[0].span.start in [item.span.start for item in items]
    for item in items:
        assert len(item.votes[0].tally.ballots) == 1 + models.replies
        assert all(vote.tally.lead >= 3 for vote in item.votes)
