import random
from dataclasses import replace
from functools import cache

import pytest

from tests.support.panels import AUDIT, NO, OTHER, SHORT, YES, finding_of, panel_of
from veridict.analysis.findings import Doubt, State
from veridict.errors import InputError
from veridict.panel.calibrating import DRAWS, Example, calibrate
from veridict.panel.cells import hear_cells
from veridict.panel.panel import Panelist
from veridict.panel.settling import settle

KEYS = ("audit_rights", "insurance", "license_grant", "expiration_date", "minimum_commitment")
ERROR = 0.05


def present(document_id, key):
    return random.Random(f"{document_id} {key}").random() < 0.5


def example(number):
    findings = [finding_of(SHORT, -0.2, key) for key in KEYS]
    labels = {key: [AUDIT] * present(str(number), key) for key in KEYS}
    return Example(str(number), SHORT, findings, labels)


EXAMPLES = [example(number) for number in range(30)]


def answer(prompt, draw, subject):
    """A model's name says how it errs."""
    kind = draw.model.partition(":")[0]
    truth = present(subject.document_id, subject.key)
    luck = random.Random(f"{subject}{'' if kind == 'stubborn' else draw}").random()
    if kind == "broken":
        return None
    if kind == "misquoting":
        return {"present": True, "quote": OTHER} if truth else NO
    right = luck < {"coin": 0.5, "contrary": 0.1}.get(kind, 0.9)
    return YES if truth == right and kind != "naysayer" else NO


@cache
def calibrated(*models, examples=30):
    panel = panel_of(answer, models, max_error=ERROR)
    return calibrate(panel, EXAMPLES[:examples], str.__eq__)


def threshold(calibration):
    return next(t for t in calibration.thresholds if t.max_error == ERROR)


def hear(reply, finding, models=("good:a",), measured=("good:a",)):
    panel = panel_of(reply, models, max_error=ERROR, calibration=calibrated(*measured))
    return hear_cells(panel, "doc", SHORT, [finding])[0], panel.caller


def test_a_good_model_is_measured_and_earns_a_weight_and_a_k_that_hold_the_error():
    calibration = calibrated("good:a")
    (model,) = calibration.models
    assert model.accuracy.low < 0.9 < model.accuracy.high
    assert model.accuracy.total == DRAWS * calibration.cells == DRAWS * 150
    assert min(model.weight.found, model.weight.not_found) > 0.5
    assert threshold(calibration).settled.value > 0.9
    assert threshold(calibration).error.value <= ERROR


@pytest.mark.parametrize(("model", "times"), [("good:a", 1), ("stubborn:a", 10)])
def test_errors_that_a_model_repeats_are_set_against_independence(model, times):
    itself, with_built_in = calibrated(model).joint_errors
    assert (itself.first, itself.second, with_built_in.second) == (model, model, "built-in")
    assert itself.observed.value / itself.if_independent == pytest.approx(times, rel=0.5)


@pytest.mark.parametrize("models", [("stubborn:a",), ("stubborn:a", "stubborn:b")])
def test_one_opinion_repeated_weighs_as_one_vote_and_settles_nothing(models):
    calibration = calibrated(*models)
    # One vote that is 90% right is worth log(9), or 2.2.
    assert 1.5 < DRAWS * sum(model.weight.found for model in calibration.models) < 3
    assert threshold(calibration).k is None or threshold(calibration).settled.value < 0.6


def test_finding_the_provision_in_the_wrong_words_is_an_error():
    calibration = calibrated("misquoting:a")
    assert calibration.models[0].accuracy.value == 1
    absent = calibration.models[0].specificity.total / DRAWS
    assert threshold(calibration).settled.count <= absent


@pytest.mark.parametrize(
    ("model", "examples", "reason"),
    [
        ("coin:a", 15, "no_better_than_chance"),
        ("contrary:a", 15, "no_better_than_chance"),
        ("naysayer:a", 15, "no_better_than_chance"),
        ("broken:a", 15, "too_few_votes"),
        ("good:a", 2, "too_few_votes"),
    ],
)
def test_a_model_with_no_weight_is_never_asked_and_changes_nothing(model, examples, reason):
    calibration = calibrated(model, examples=examples)
    assert (calibration.models[0].weight, calibration.models[0].no_weight) == (None, reason)
    panel = panel_of(YES, (model,), calibration=calibration)
    findings = tuple(EXAMPLES[0].findings)
    assert hear_cells(panel, "doc", SHORT, findings) == findings
    assert panel.caller.asked == []


def test_a_useless_model_beside_a_good_one_takes_no_seat():
    models = ("coin:a", "good:a")
    heard, caller = hear(YES, finding_of(SHORT, -0.2), models, models)
    assert {draw.model for _, draw, _ in caller.asked} == {"good:a"}
    assert settle(heard, ERROR).settled


@pytest.mark.parametrize(
    ("odds", "reply", "doubts", "state", "settled"),
    [
        (-0.2, YES, (), State.FOUND, True),
        (0.2, NO, (), State.NOT_FOUND, True),
        (0.2, [NO, NO, YES, NO, YES, YES], (Doubt.UNFAMILIAR,) * 3, State.FOUND, False),
        (-0.2, NO, (Doubt.UNREAD_TEXT,), State.NOT_FOUND, False),
        (0.2, NO, (Doubt.UNREAD_TEXT,), State.FOUND, False),
    ],
)
def test_measured_votes_add_to_the_built_in_odds(odds, reply, doubts, state, settled):
    heard, caller = hear(reply, finding_of(SHORT, odds, doubts=doubts))
    settlement = settle(heard, ERROR)
    assert (heard.state, settlement.settled, settlement.doubts) == (state, settled, doubts)
    assert len(caller.asked) <= DRAWS


def test_an_outage_changes_no_answer_of_the_built_in_jury():
    finding = finding_of(SHORT, -0.2)
    heard, _ = hear(None, finding)
    assert replace(heard, verdict=None) == finding


def test_a_stored_verdict_does_not_settle_at_an_error_that_the_labels_could_not_support():
    heard, _ = hear(YES, finding_of(SHORT, -0.2))
    assert [settle(heard, error).settled for error in (0.005, ERROR)] == [False, True]


@pytest.mark.parametrize(
    ("models", "change"),
    [
        ([Panelist("good:b")], {}),
        ([Panelist("good:a", "http://127.0.0.1:8081")], {}),
        ([Panelist("good:a"), Panelist("good:b")], {}),
        ([Panelist("good:a")], {"prompt_version": 0}),
        ([Panelist("good:a")], {"jury": "another"}),
    ],
)
def test_a_calibration_is_void_for_what_it_did_not_measure(models, change):
    calibration = calibrated("good:a").model_copy(update=change)
    panel = replace(panel_of(YES, calibration=calibration), models=tuple(models))
    (heard,) = hear_cells(panel, "doc", SHORT, [finding_of(SHORT, -0.2)])
    assert settle(heard, ERROR).doubts == (Doubt.UNMEASURED_MODELS,)


def test_labels_with_no_open_cell_are_refused():
    settled = Example("doc", SHORT, [finding_of(SHORT, -9)], {"audit_rights": []})
    with pytest.raises(InputError, match="nothing to measure"):
        calibrate(panel_of(YES), [settled], str.__eq__)
