"""The model stage of a review, against a loopback server."""

import json
import shutil
from dataclasses import replace

import pytest

import veridict
from tests.support.model_rooms import FILES, RECORDS, juror, settings_for, unsettled
from tests.support.model_server import ModelServer, error
from tests.support.processes import make_room, snapshot
from veridict.errors import VeridictError
from veridict.jobs import fingerprints
from veridict.jobs.dry_run import forecast_review
from veridict.jobs.review import run_review
from veridict.jobs.settings import choose_settings
from veridict.panel.cell_question import cell_contract
from veridict.panel.measurements import Calibration, Measured, Rate, Threshold, Weight
from veridict.panel.panel import jury_digest


@pytest.fixture(scope="module")
def service():
    """One address for all the tests, because a reply is on record for its server alone."""
    with ModelServer(juror) as server:
        yield server


@pytest.fixture(scope="module")
def runs(tmp_path_factory, service):
    """One room, in a workspace with no model and in one that was heard without a fault."""
    folder = tmp_path_factory.mktemp("runs")
    room = make_room(folder / "room", FILES)
    alone = run_review(room, folder / "alone", workers=1)
    shutil.copytree(folder / "alone", folder / "heard")
    settings = choose_settings(settings_for(service, folder))
    return folder, alone, run_review(room, folder / "heard", workers=1, settings=settings)


@pytest.fixture
def server(service, runs):
    service.requests.clear()
    service.answer = juror
    return service


@pytest.fixture
def review(runs, server, tmp_path):
    shutil.copytree(runs[0], tmp_path, dirs_exist_ok=True)

    def review(workspace, settings=None, **options):
        if settings is not None:
            options["settings"] = choose_settings(settings_for(server, tmp_path, **settings))
        return run_review(tmp_path / "room", tmp_path / workspace, workers=1, **options)

    return review


def cells(run):
    return [file.provisions for file in run.review.documents]


def test_the_models_settle_open_cells_and_their_error_is_said_to_be_unmeasured(runs):
    _, alone, heard = runs
    before, after = (cells(run)[0]["audit_rights"] for run in (alone, heard))
    assert not before.settled
    assert (after.state, after.settled) == ("found", True)
    assert "unmeasured_models" in after.unmeasured
    assert [(rival.value, rival.votes) for rival in after.rivals] == [("found", 3)]
    assert RECORDS in after.evidence[0].quote
    assert unsettled(heard.review) < unsettled(alone.review)


def test_the_review_says_what_was_sent_to_whom(runs, service):
    folder, alone, heard = runs
    (sent,) = heard.review.sent
    assert (alone.review.sent, alone.review.metrics) == ((), ())
    assert (sent.model, f"http://{sent.host}") == ("openai:juror", service.url)
    assert (sent.paths, sent.requests) == (tuple(FILES), heard.requests)
    assert sent.cost_usd == pytest.approx((sent.input_tokens + sent.output_tokens) / 1e6)
    assert {m.key: m.value for m in heard.review.metrics}["convergence"] == 1
    assert sent.host in (folder / "heard/report.html").read_text("utf-8")


@pytest.mark.parametrize("settings", [{}, None])
def test_a_rerun_with_or_without_the_model_sends_and_writes_nothing(
    review, runs, server, tmp_path, settings
):
    before = snapshot(tmp_path / "heard")
    assert review("heard", settings).review == runs[2].review
    assert (server.requests, snapshot(tmp_path / "heard")) == ([], before)


def test_the_votes_can_be_put_aside_and_taken_up_again_for_nothing(review, runs, server):
    aside = review("heard", drop_votes=True)
    assert aside.review.documents == runs[1].review.documents
    assert aside.review.sent == runs[2].review.sent
    assert review("heard", {}).review == runs[2].review
    assert server.requests == []


def test_a_changed_file_loses_its_votes_and_is_still_listed_as_sent(review, tmp_path):
    make_room(tmp_path / "room", {"ulm.txt": FILES["ulm.txt"] + " It is signed."})
    result = review("heard").review
    assert [file.heard for file in result.documents] == [True, False]
    assert (result.sent[0].paths, result.sent[0].removed_documents) == (("pellwick.txt",), 1)


def test_a_new_analysis_is_heard_again_from_the_ledger(review, runs, server, monkeypatch):
    recipe = replace(fingerprints.current_recipe(), analyser="a later release")
    monkeypatch.setattr(fingerprints, "current_recipe", lambda: recipe)
    assert cells(review("heard")) == cells(runs[1])
    assert cells(review("heard", {})) == cells(runs[2])
    assert server.requests == []


def test_a_budget_is_never_passed_and_the_next_run_buys_only_the_rest(review, runs, server):
    budget = runs[2].review.sent[0].cost_usd / 2
    stopped = review("alone", {"budget": budget})
    assert 0 < stopped.review.sent[0].cost_usd <= budget
    assert "budget" in stopped.notices[0]
    assert cells(review("alone", {})) == cells(runs[2])
    assert len(server.requests) == runs[2].requests


def test_an_outage_leaves_cells_open_with_their_votes_and_the_next_run_continues(
    review, runs, server
):
    def fails_after_one_wording(request):
        up = request.task.startswith("Does the contract") and request.body["temperature"] == 0
        return juror(request) if up else error(503, retry_after="0")

    server.answer = fails_after_one_wording
    stopped = review("alone", {"max_votes": 3})
    assert unsettled(stopped.review) == unsettled(runs[1].review)
    assert any(cell.rivals for file in cells(stopped) for cell in file.values())
    assert "Run the same command" in stopped.notices[-1]
    assert any(metric.alert for metric in stopped.review.metrics if metric.key == "api_errors")

    server.answer = juror
    resumed = review("alone", {})
    assert cells(resumed) == cells(runs[2])
    assert resumed.requests == runs[2].requests - stopped.review.sent[0].accepted


def test_a_dry_run_sends_nothing_and_brackets_the_real_run(review, runs, server, tmp_path):
    before = snapshot(tmp_path / "alone")
    settings = choose_settings(tmp_path / "settings.toml")
    (new,) = forecast_review(tmp_path / "room", tmp_path / "alone", settings).estimates
    (again,) = forecast_review(tmp_path / "room", tmp_path / "heard", settings).estimates
    assert (server.requests, snapshot(tmp_path / "alone")) == ([], before)
    assert new.least.calls <= runs[2].requests <= new.most.calls
    assert 0 < new.least.cost <= runs[2].review.sent[0].cost_usd <= new.most.cost
    assert (again.recorded, again.most.calls) == (runs[2].requests, 0)


def test_a_measured_model_votes_with_its_weight_and_only_at_its_own_address(
    review, server, tmp_path
):
    def measure(address):
        rate = Rate(count=9, total=10, value=0.9, low=0.6, high=1)
        rates = dict.fromkeys(("valid", "accuracy", "sensitivity", "specificity"), rate)
        weight = Weight(found=5, not_found=5)
        calibration = Calibration(
            prompt_version=cell_contract().version,
            jury=jury_digest(),
            contracts=10,
            cells=10,
            draws=6,
            models=[Measured(model="openai:juror", server=address, weight=weight, **rates)],
            joint_errors=[],
            thresholds=[Threshold(max_error=0.01, k=3, settled=rate, error=rate)],
        )
        (tmp_path / "calibration.json").write_bytes(calibration.to_json())
        return review("heard", {"calibration": "calibration.json"})

    measured = cells(measure(server.base_url()))[0]["audit_rights"]
    assert (measured.settled, measured.unmeasured, measured.votes[-1].weight) == (True, (), 5)
    elsewhere = measure("another server")
    assert "unmeasured_models" in cells(elsewhere)[0]["audit_rights"].unmeasured
    assert "Run veridict calibrate again" in elsewhere.notices[0]


def test_with_everything_the_agents_votes_reach_each_contracts_report(review, server, tmp_path):
    file = review("heard", {"scope": "all", "k": 1, "max_votes": 1}).review.documents[0]
    assert any("clause" in request.data for request in server.requests)
    assert file.provisions["governing_law"].rivals
    report = json.loads((tmp_path / "heard" / file.risk.report).with_suffix(".json").read_bytes())
    assert "openai:juror" in json.dumps(report)


@pytest.mark.parametrize(
    ("guard", "cause"), [({"key": "right"}, "key"), ({"names": ["another"]}, "juror")]
)
def test_a_wrong_key_or_name_fails_before_the_room_is_read(tmp_path, probe, guard, cause):
    room = make_room(tmp_path / "room", FILES)
    with ModelServer(juror, **guard) as server, pytest.raises(VeridictError, match=cause):
        veridict.review(room, tmp_path / "out", models=server.spec())
    assert (server.requests, probe.take_reads()) == ([], [])


def test_python_callers_are_warned_of_what_was_left_unasked(review, server, tmp_path):
    settings = settings_for(server, tmp_path, budget=0)
    with pytest.warns(UserWarning) as caught:
        veridict.review(tmp_path / "room", tmp_path / "alone", settings=settings, workers=1)
    assert "budget of $0" in str(caught[0].message)
    assert server.requests == []
