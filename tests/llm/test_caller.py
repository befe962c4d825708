"""Many draws at once: what is bought, how fast, and when the buying stops."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta
from itertools import pairwise

import pytest

from tests.support.asking import CLAUSE, CONTRACT, GOOD, SUBJECT, ask, outcomes
from tests.support.model_server import Answer, ModelServer, error, hang
from veridict.errors import InputError
from veridict.llm.asking import Draw
from veridict.llm.dry_run import DryRunCaller
from veridict.llm.models import Model

A_CENT_A_TOKEN = {"input_price": 0, "output_price": 10_000}
"""A reply can then cost 60 cents at most."""


def in_threads(caller, model, votes, threads=8):
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(lambda vote: ask(caller, model, vote), votes))


def test_threads_that_ask_the_same_buy_it_once(server, run):
    model = server.model()
    assert in_threads(run(model), model, [0, 1] * 8) == ["barred"] * 16
    assert len(server.requests) == 2


def test_whatever_can_change_a_reply_is_bought_anew(server, run):
    model, other = server.model(), server.model(name="other")
    prompt, draw = CONTRACT.render(0, {"clause": CLAUSE}), Draw(model.id, 0)
    with ModelServer(GOOD) as elsewhere:
        different = [
            (model, prompt, draw),
            (model, replace(prompt, version=3), draw),
            (model, replace(prompt, system="Be kind."), draw),
            (model, CONTRACT.render(1, {"clause": CLAUSE}), draw),
            (model, prompt, replace(draw, vote_index=1)),
            (model, prompt, replace(draw, temperature=0.0)),
            (other, prompt, replace(draw, model=other.id)),
            (server.model(reasoning_tokens=9), prompt, draw),
            (elsewhere.model(), prompt, draw),
        ]
        for asked, *question in different * 2:
            run(asked).ask(*question, SUBJECT, str)
        assert len(server.requests + elsewhere.requests) == len(different)


def test_a_reply_is_recorded_before_it_is_read(server, run, ledger):
    model = server.model()
    prompt = CONTRACT.render(0, {"clause": CLAUSE})
    with pytest.raises(ZeroDivisionError):
        run(model).ask(prompt, Draw(model.id, 0), SUBJECT, lambda reply: 1 / 0)
    assert outcomes(ledger) == ["arrived"]
    assert ask(run(model), model) == "barred"
    assert outcomes(ledger) == ["accepted"]


def test_requests_fill_the_allowed_concurrency_and_no_more(server, run):
    together, room = threading.Barrier(3, timeout=30), threading.Semaphore(3)

    def answer(request):
        if not room.acquire(blocking=False):
            return "one too many"
        together.wait()
        room.release()
        return GOOD

    server.answer, model = answer, server.model()
    assert in_threads(run(model, concurrency=3), model, range(12)) == ["barred"] * 12


def test_the_rate_limit_is_shared_by_all_threads(server, run, ledger):
    model = server.model(requests_per_minute=1200)
    caller = run(model)
    caller.check()
    in_threads(caller, model, range(5))
    starts = sorted(call.started_at for call in ledger.calls())
    assert starts[-1] - starts[0] > timedelta(seconds=0.1)


def test_the_wait_that_a_service_asks_for_is_kept(server, provider, run, ledger):
    server.script(*[error(429, retry_after_ms="80", retry_after="900")] * 2)
    model = server.model(provider)
    assert ask(run(model), model) == "barred"
    gaps = [later.started_at - first.started_at for first, later in pairwise(ledger.calls())]
    assert min(gaps) >= timedelta(seconds=0.08)


def test_a_wait_of_an_hour_stops_the_model(server, run):
    server.script(error(429, retry_after="3600"))
    model = server.model()
    caller = run(model)
    assert [ask(caller, model, vote) for vote in range(3)] == [None] * 3
    assert len(server.requests) == 1
    assert "it asked for a wait of 3,600 s" in caller.stops[0]


def test_an_outage_stops_that_model_alone_and_the_next_run_continues(server, run):
    model, sound = server.model(), server.model(name="sound")
    caller = run(model, sound)
    ask(caller, model, 0)
    server.answer = lambda request: GOOD if request.model == "sound" else error(503)
    assert [ask(caller, model, vote) for vote in range(1, 30)] == [None] * 29
    assert caller.requests == 1 + 3 * 5
    assert caller.stops == (
        f"Stopped asking {model.id} at {model.host}: it kept failing (HTTP 503).",
    )
    assert ask(caller, model, 0) == ask(caller, sound) == "barred"

    server.answer, later = GOOD, run(model)
    assert in_threads(later, model, range(5)) == ["barred"] * 5
    assert (later.requests, later.stops) == (4, ())


def test_failures_among_replies_are_no_outage(server, run):
    server.script(*[error(500, x_should_retry="false"), GOOD] * 5)
    model = server.model()
    caller = run(model)
    assert [ask(caller, model, vote) for vote in range(10)] == [None, "barred"] * 5
    assert caller.stops == ()


def test_one_passage_that_a_service_will_not_take_does_not_stop_the_rest(server, run):
    server.script(*[error(400, "Flagged.", "invalid_prompt")] * 15)
    model = server.model()
    caller = run(model)
    assert [ask(caller, model, vote) for vote in range(15)] == [None] * 15
    assert ask(caller, model, subject=replace(SUBJECT, key="rent")) == "barred"


def test_a_server_that_takes_no_request_is_stopped_with_the_cause(server, run):
    server.answer, model = error(400, "Unsupported.", param="response_format"), server.model()
    caller = run(model)
    for key in range(20):
        ask(caller, model, subject=replace(SUBJECT, key=str(key)))
    assert caller.requests == 8
    assert caller.stops[0].endswith("(HTTP 400, about response_format).")


@pytest.mark.parametrize("answer", [hang(), error(429, retry_after="100")], ids=["sent", "waiting"])
def test_closing_frees_every_thread(server, provider, run, answer):
    server.answer, model = answer, server.model(provider)
    caller = run(model, concurrency=2)
    with ThreadPoolExecutor(6) as pool:
        votes = [pool.submit(ask, caller, model, vote) for vote in range(6)]
        server.wait_for(1)
        caller.close()
        assert [vote.result(timeout=30) for vote in votes] == [None] * 6


@pytest.mark.parametrize("threads", [1, 8])
def test_a_budget_is_used_and_never_passed_and_the_next_run_continues(server, run, threads):
    server.answer = Answer(json.dumps(GOOD), tokens=(100, 25))
    model = server.model(**A_CENT_A_TOKEN)
    caller = run(model, budget=2)
    assert in_threads(caller, model, range(10), threads).count("barred") == 6
    assert caller.spent == pytest.approx(1.5)
    assert caller.stops == ("Stopped before a call could pass the budget of $2.",)

    later = run(model, budget=2)
    assert in_threads(later, model, range(10), threads) == ["barred"] * 10
    assert (later.spent, later.stops) == (pytest.approx(1), ())


@pytest.mark.parametrize(("first", "vote"), [(hang(), None), (error(400), "barred")])
def test_only_a_failure_that_may_have_been_billed_counts_against_the_budget(
    server, run, first, vote
):
    server.script(first)
    model = server.model(timeout=60 if vote else 0.2, **A_CENT_A_TOKEN)
    caller = run(model, budget=1)
    assert [ask(caller, model, 0), ask(caller, model, 1)] == [None, vote]


def test_a_budget_of_nothing_leaves_a_free_model_to_vote(server, run):
    paid, free = server.model(**A_CENT_A_TOKEN), server.model("vllm", input_price=0, output_price=0)
    caller = run(paid, free, budget=0)
    assert [ask(caller, paid), ask(caller, free)] == [None, "barred"]


@pytest.mark.parametrize(
    ("specs", "settings", "cause"),
    [
        (["ollama:a"], {"budget": 5}, "the price of ollama:a is not known"),
        (["ollama:a"], {"budget": float("nan")}, "zero or more"),
        (["ollama:a"], {"concurrency": 0}, "At least one request"),
        (["ollama:a", "ollama:a"], {}, "named twice"),
        (["anthropic:a"], {}, "set ANTHROPIC_API_KEY"),
    ],
)
def test_a_run_that_cannot_work_does_not_start(run, specs, settings, cause):
    with pytest.raises(InputError, match=cause):
        run(*map(Model.parse, specs), **settings)


def test_a_dry_run_sends_nothing_and_leaves_out_what_is_recorded(server, run, ledger):
    model = server.model(input_price=1, output_price=4)
    ask(run(model), model, 0)
    dry = DryRunCaller([model], ledger)
    assert [ask(dry, model, vote) for vote in [0, 1, 1, 2, 3, 4]] == ["barred", *[None] * 5]
    assert len(server.requests) == len(ledger.calls()) == 1

    (estimate,) = dry.estimate(opening=3)
    assert (estimate.recorded, estimate.least.calls, estimate.most.calls) == (1, 2, 4)
    caller = run(model)
    in_threads(caller, model, range(4))
    assert estimate.least.cost < caller.spent < estimate.most.cost


def test_a_dry_run_needs_no_key_and_invents_no_price(ledger):
    listed, unlisted = Model.parse("openai:gpt-4.1-mini"), Model.parse("openai:juror")
    dry = DryRunCaller([listed, unlisted], ledger)
    ask(dry, listed)
    ask(dry, unlisted)
    first, second = dry.estimate()
    assert 0 < first.least.cost < first.most.cost
    assert (second.least.cost, second.most.cost, second.most.calls) == (None, None, 1)
