"""Jobs from request to ending, by the workers' own steps in this process."""

from collections import Counter
from dataclasses import replace
from datetime import timedelta
from types import SimpleNamespace

import pytest

from tests.support import backends, working
from tests.support.job_rooms import Submitted, contracts, submit
from tests.support.model_rooms import FILES, juror, settings_for, unsettled
from tests.support.model_server import ModelServer
from tests.support.processes import contract
from tests.support.serving import serving
from veridict.service.matters import delete_matter
from veridict.service.uploads.orders import Order
from veridict.service.work.bench import MAX_DEATHS, Bench
from veridict.service.work.figures import figures_of
from veridict.service.work.heartbeat import Heartbeat
from veridict.service.work.progress import progress_of
from veridict.service.work.requests import cancel_job, request_job
from veridict.service.work.starting import start_jobs
from veridict.store.errors import Unreachable
from veridict.store.firm.jobs import JobStatus, Kind, Priority
from veridict.store.firm.moments import now
from veridict.store.firm.tasks import Tasks
from veridict.store.firm.workers import Workers


@pytest.fixture
def served(tmp_path):
    with serving(tmp_path) as served:
        yield served


@pytest.fixture(params=["laptop", "cluster"])
def either(request, tmp_path):
    with serving(tmp_path, **backends.settings_for(request.param)) as served:
        yield served


def refresh(room):
    permit = room.permit
    job = request_job(permit.service, permit.matter.id, Kind.REFRESH, permit.user.id)
    return Submitted(permit, job.id)


def bench_of(served, name, pool=None):
    Workers(served.service.engine).beat(name, 1)
    return Bench(served.service, pool or working.PoolOfNone(), name)


def test_progress_only_rises_and_each_clause_is_told_of(served):
    room, seen = submit(served, contracts(2)), []
    working.finish(served, until=lambda: seen.append(room.progress))
    assert [each.phase for each in seen] == [
        *("queued", "decomposition", "voting", "reporting", "complete")
    ]
    assert [each.percent for each in seen] == [0, 5, 47, 90, 100]
    assert [each.seconds_left > 0 for each in seen] == [True, True, True, True, False]
    matter = room.permit.matter
    clauses = sum(len(matter.clause_analyses(each)) for each in matter.contracts())
    last = seen[-1]
    assert (last.documents_done, last.documents_total) == (2, 2)
    assert last.clauses_decomposed == last.clauses_analyzed == clauses
    types = [event.type for event in room.events]
    assert types.count("clause_ready") == types.count("clause_analyzed") == clauses
    assert list(dict.fromkeys(types)) == [
        *("job_queued", "job_started", "decomposition_complete", "clause_ready"),
        *("clause_analyzed", "document_complete", "batch_complete", "report_ready"),
    ]


def test_time_left_follows_the_speed_so_far(served):
    job = replace(
        submit(served, contracts(1)).job,
        status=JobStatus.IN_PROGRESS,
        started_at=now() - timedelta(hours=1),
        phase="voting",
        documents_total=40,
        effort_total=400,
        effort_done=100,
    )
    assert progress_of(served.service, job).seconds_left == pytest.approx(3 * 3600, rel=0.05)


def test_a_crash_after_any_step_changes_nothing(served):
    calm = submit(served, contracts(1))
    working.finish(served)
    room, tasks = submit(served, contracts(1)), Tasks(served.service.engine)
    while task := working.next_task(served.service):
        for count in (1, 2, 3):  # Each worker gets one step further, and records none of them.
            with bench_of(served, "doomed").holding(task.id, task.turn) as steps:
                assert all(step() for step in list(steps.values())[:count])
            Workers(served.service.engine).remove("doomed")
            tasks.look_over(task.id)
    assert (room.review, room.progress) == (calm.review, calm.progress)
    assert Counter(e.type for e in room.events) == Counter(e.type for e in calm.events)


def test_a_task_runs_on_one_living_worker_and_in_its_latest_turn(either):
    submit(either, contracts(1))
    tasks = Tasks(either.service.engine)
    earlier = working.next_task(either.service)
    task = tasks.next_turn(earlier)
    assert tasks.next_turn(earlier) is None
    one, other = bench_of(either, "one"), bench_of(either, "other")
    with one.holding(earlier.id, earlier.turn) as stale:
        assert not stale
    with one.holding(task.id, task.turn) as ours, other.holding(task.id, task.turn) as theirs:
        assert (list(ours), list(theirs)) == (["take_in"], [])


def test_a_matters_jobs_take_turns_and_what_arrives_meanwhile_is_not_lost(either):
    first = submit(either, {"first.txt": contract()})
    working.finish(either, until=lambda: first.job.documents_total)
    later = submit(either, {"later.txt": contract("Ulm AG")}, permit=first.permit)
    urgent = submit(either, {}, Priority.HIGH, first.permit)
    start_jobs(either.service)
    assert later.job.status == urgent.job.status == "queued"
    working.finish(either)
    assert first.job.finished_at < urgent.job.finished_at < later.job.finished_at
    assert later.statuses == {"first.txt": "reviewed", "later.txt": "reviewed"}
    assert (urgent.job.documents_total, later.job.documents_total) == (1, 0)


def test_a_refresh_is_shared_only_until_it_starts(served):
    room = submit(served, contracts(1))
    working.finish(served)
    first = refresh(room)
    assert refresh(room).id == first.id
    start_jobs(served.service, refresh_delay=timedelta(hours=1))
    assert first.job.status == "queued"
    start_jobs(served.service, refresh_delay=timedelta(0))
    second = refresh(room)
    assert second.id != first.id
    working.finish(served)
    assert first.job.status == second.job.status == "complete"


def test_what_a_cancelled_job_left_is_listed_as_unread_until_the_next(served):
    room = submit(served, contracts(2))
    working.finish(served, until=lambda: room.job.documents_done)
    assert cancel_job(served.service, room.job).status == "cancelled"
    refresh(room)
    working.finish(served)
    assert sorted(room.statuses.values()) == ["reviewed", "unreadable"]
    again = submit(served, {}, permit=room.permit)
    working.finish(served)
    assert (set(again.statuses.values()), again.job.documents_total) == ({"reviewed"}, 1)
    assert cancel_job(served.service, again.job).status == "complete"


def test_a_cancelled_job_holds_its_matter_until_its_running_task_ends(either):
    room = submit(either, contracts(1))
    task = working.next_task(either.service)
    with bench_of(either, "one").holding(task.id, task.turn) as steps:
        cancel_job(either.service, room.job)
        following = submit(either, {}, permit=room.permit)
        assert working.next_task(either.service) is None
        assert not steps["take_in"]()
    working.finish(either)
    assert (room.job.status, following.job.status) == ("cancelled", "complete")


def test_a_matter_deleted_mid_task_troubles_no_other(either):
    doomed, other = submit(either, contracts(2)), submit(either, contracts(1))

    class Deleting(working.PoolOfNone):
        def run(self, task):
            if doomed.job:
                delete_matter(doomed.permit)
            return super().run(task)

    working.finish(either, Deleting())
    assert (doomed.job, other.job.status) == (None, "complete")
    assert figures_of(either.service).waiting_tasks == 0


def test_trouble_with_the_bucket_is_waited_out(served, monkeypatch):
    room, waits = submit(served, contracts(1)), []
    working.finish(served, until=lambda: room.job.documents_total)

    def refuse(*_):
        raise Unreachable("The bucket does not answer.")

    class Waiting(working.PoolOfNone):
        def pause(self, seconds):
            waits.extend([seconds] if seconds else [])
            if len(waits) == 3:
                monkeypatch.undo()

    monkeypatch.setattr(type(served.service.store.blobs), "put", refuse)
    working.finish(served, Waiting())
    assert (waits, room.statuses) == ([0.1, 0.2, 0.4], {"0.txt": "reviewed"})


def test_an_unexpected_error_fails_the_job_without_its_words(served, capsys):
    room = submit(served, contracts(2))

    def quote(task):
        raise KeyError("the words of a contract")

    working.finish(served, SimpleNamespace(size=1, run=quote, pause=lambda seconds: None))
    assert (room.job.status, room.events[-1].type) == ("failed", "job_failed")
    assert room.progress.error.startswith("The job met an internal error (KeyError in veridict.")
    assert "words of a contract" not in room.progress.error + "".join(capsys.readouterr())
    assert figures_of(served.service).jobs == {("analysis", "failed"): 1}


def test_a_job_that_keeps_killing_workers_fails(served):
    room = submit(served, contracts(1))
    task = working.next_task(served.service)
    for number in range(MAX_DEATHS):
        with Bench(served.service, working.PoolOfNone(), f"dead-{number}").holding(task.id, 1):
            pass
    working.run_task(bench_of(served, "last"), task)
    assert room.progress.error == f"The worker stopped {MAX_DEATHS} times on this job."


def test_of_two_survivors_one_strikes_off_a_silent_worker(served):
    workers = Workers(served.service.engine)
    workers.beat("silent", 1)
    survivors = [Heartbeat(served.service, name, 1) for name in ("one", "other")]
    for beat in range(16):
        assert "silent" in {pulse.id for pulse in workers.pulses()}, beat
        for survivor in survivors:
            survivor.beat()
    assert {pulse.id for pulse in workers.pulses()} == {"one", "other"}


@pytest.fixture(scope="module")
def model():
    with ModelServer(juror) as server:
        yield server


def test_the_orders_k_is_used(model, tmp_path):
    with serving(tmp_path, settings=settings_for(model, tmp_path)) as served:
        room = submit(served, FILES, order=Order(k=2))
        working.finish(served)
        cell = room.review.documents[0].provisions["audit_rights"]
    assert [(rival.value, rival.votes) for rival in cell.rivals] == [("found", 2)]


def test_a_budget_is_the_jobs_however_many_workers_spend_it(model, tmp_path):
    with serving(tmp_path, settings=settings_for(model, tmp_path, budget=0.01)) as served:
        room, hands = submit(served, FILES), 0
        while task := working.next_task(served.service):
            bench = bench_of(served, f"worker-{(hands := hands + 1)}")
            working.run_task(bench, task)
            bench.hearings.close()
        assert room.job.status == "complete"
        assert 0.005 < room.review.sent[0].cost_usd <= 0.01
        assert unsettled(room.review)


def test_a_wrong_model_name_fails_the_job_before_any_text_is_sent(tmp_path):
    with (
        ModelServer(juror, names={"another"}) as model,
        serving(tmp_path, settings=settings_for(model, tmp_path)) as served,
    ):
        room = submit(served, FILES)
        working.finish(served)
        assert (room.job.status, model.requests) == ("failed", [])
        assert "juror" in room.progress.error
