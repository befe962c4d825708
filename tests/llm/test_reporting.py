"""What the ledger says: the metrics, their alerts, and what was sent to whom."""

import json
from dataclasses import replace

import pytest

from tests.support.asking import GOOD, SUBJECT, ask
from tests.support.model_server import Answer, error, refusal
from veridict.llm.disclosure import disclosures
from veridict.llm.metrics import Decision, call_metrics, vote_metrics
from veridict.voting.tally import Ballot, Tally

OTHER = replace(SUBJECT, document_id="deed")


@pytest.fixture
def calls(server, run, ledger):
    """Four draws in five requests: two accepted, one of them at the second try."""
    answers = [refusal(), Answer("{"), Answer(json.dumps(GOOD)), Answer(json.dumps(GOOD))]
    server.script(error(429), *(replace(answer, tokens=(900, 100)) for answer in answers))
    model = server.model(input_price=10, output_price=10)
    caller = run(model)
    for vote, subject in enumerate([SUBJECT, SUBJECT, OTHER, OTHER]):
        ask(caller, model, vote, subject=subject)
    return [replace(call, seconds=1.0) for call in ledger.calls()]


def decision(subject, votes, decided=True, confidence=None):
    tally = Tally(tuple(Ballot("juror", vote) for vote in votes))
    return Decision.of(subject, tally, decided, confidence)


def values(metrics):
    return {metric.key: metric.value for metric in metrics}


def test_calls_are_measured_and_those_past_a_threshold_raise_an_alert(calls):
    assert [metric.alert for metric in call_metrics(calls)] == [
        "Tasks with an accepted reply: 50.0% in a sample of 4, below 98.0%.",
        "Replies that were JSON: 66.7% in a sample of 3, below 95.0%.",
        None,
        "Requests that failed: 20.0% in a sample of 5, above 2.0%.",
        "Average cost of a reply: $0.0100 in a sample of 4, above $0.0050.",
    ]


def test_votes_are_measured(calls):
    decisions = [decision(SUBJECT, "abab", False, 0.5), decision(OTHER, "aa", True, 0.98)]
    assert values(vote_metrics(decisions, calls)) == pytest.approx(
        {
            "convergence": 0.5,
            "votes_per_decision": 3,
            "confidence": 0.98,
            "divergence": 0.5,
            "rejection_correlation": 1,
        }
    )


def test_what_was_not_measured_has_no_value_and_no_alert():
    nothing = [*call_metrics([]), *vote_metrics([], [])]
    assert {(metric.value, metric.alert) for metric in nothing} == {(None, None)}
    agreed = values(vote_metrics([decision(SUBJECT, "aaa"), decision(OTHER, "bbb")], []))
    assert (agreed["confidence"], agreed["rejection_correlation"]) == (None, None)


def test_what_was_sent_is_summed_for_each_recipient(calls, server):
    unpriced = replace(calls[-1], model="vllm:far", host="models.example", cost=None)
    near, far = disclosures([unpriced, *calls])
    assert (near.on_this_machine, near.document_ids) == (True, ("deed", "lease"))
    assert (near.requests, near.accepted, near.input_tokens) == (5, 2, 3600)
    assert (near.rejected, near.failed) == ({"refused": 1, "not_json": 1}, {"rate_limited": 1})
    assert near.characters == sum(len(r.system + r.user) for r in server.requests)
    assert near.cost == pytest.approx(0.04)
    assert (far.on_this_machine, far.requests, far.cost) == (False, 1, None)
