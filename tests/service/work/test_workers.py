"""Real `veridict worker` processes, and what befalls them."""

import threading
from collections import Counter
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil
import pytest
import sqlalchemy as sa

from tests.support import backends, daemons, working
from tests.support.job_rooms import contracts, submit
from tests.support.model_rooms import RECORDS, juror, settings_for
from tests.support.model_server import ModelServer
from tests.support.processes import Probe, contract, eventually
from tests.support.serving import Served, serving
from veridict.service.work.bench import MAX_DEATHS
from veridict.service.work.figures import figures_of
from veridict.service.work.requests import cancel_job
from veridict.store.firm.jobs import Priority
from veridict.store.firm.tasks import tasks
from veridict.store.firm.workers import Workers

ROOM = contracts(4, f"4. Visits. {RECORDS}")


class SlowJuror:
    """Once told to, it answers a few requests and keeps the rest waiting."""

    def __init__(self):
        self.waiting = []
        self._open = threading.Event()
        self._open.set()

    @contextmanager
    def holding_after(self, replies):
        self.waiting, self._free = [], threading.Semaphore(replies)
        self._open.clear()
        try:
            yield
        finally:
            self._open.set()

    def __call__(self, request):
        if not self._open.is_set() and not self._free.acquire(blocking=False):
            self.waiting.append(request)
            self._open.wait()
        return juror(request)


@dataclass
class Firm:
    served: Served
    folder: Path
    env: dict
    stack: ExitStack
    started: list

    @property
    def engine(self):
        return self.served.service.engine

    @property
    def workers(self):
        return [worker for worker in self.started if worker.process.poll() is None]

    def hire(self, count, one_machine=False):
        """Workers that share no temporary folder know of each other only by the database."""
        for _ in range(count - len(self.workers)):
            scratch = self.folder / ("tmp" if one_machine else f"tmp-{len(self.started)}")
            scratch.mkdir(exist_ok=True)
            env = self.env | {"TMPDIR": scratch, "VERIDICT_WORKERS": 1}
            worker = daemons.worker(self.folder, env=env, wait=False)
            self.started.append(self.stack.enter_context(worker))
        eventually(lambda: all("worker_ready" in worker.log for worker in self.workers))

    def tasks(self):
        with self.engine.connect() as connection:
            return connection.execute(sa.select(tasks)).all()


@contextmanager
def firm_in(folder, env, **settings):
    with serving(folder / "data", **settings) as served, ExitStack() as stack:
        yield Firm(served, folder, env, stack, [])


@pytest.fixture(scope="module")
def model():
    with ModelServer(SlowJuror()) as server:
        yield server


@pytest.fixture(scope="module")
def undisturbed(model, tmp_path_factory):
    folder = tmp_path_factory.mktemp("undisturbed")
    with serving(folder, settings=settings_for(model, folder)) as served:
        room = submit(served, ROOM)
        working.finish(served)
        assert room.review.sent[0].requests > 20
        return outcome_of(room)


@pytest.fixture(scope="module")
def cluster(model, tmp_path_factory):
    folder, backing = tmp_path_factory.mktemp("cluster"), backends.cluster()
    file = settings_for(model, folder, concurrency=1)
    env = backing.env | {"VERIDICT_SETTINGS": file, "VERIDICT_WORKER_TIMEOUT": 3}
    with firm_in(folder, env, **backing.settings) as firm:
        yield firm


@pytest.fixture
def laptop(tmp_path):
    with firm_in(tmp_path, {}) as firm:
        yield firm


def outcome_of(room):
    """All but the account of requests, which truly differs if one was cut off."""
    review = room.review.model_dump(exclude={"sent", "metrics"})
    return review, room.progress, Counter(event.type for event in room.events)


@contextmanager
def stuck_mid_room(firm, model, workers):
    """Inside, each worker is waiting for a model. Afterwards, no reply was bought twice."""
    firm.hire(workers)
    model.requests.clear()
    with model.answer.holding_after(8):
        room = submit(firm.served, ROOM)
        eventually(lambda: len(model.answer.waiting) == workers)
        ledger = room.permit.matter.ledger
        recorded = [call for call in ledger.calls() if call.cost is not None]
        assert len(recorded) == 8
        yield room
    room.wait()
    bought = Counter(call.key for call in ledger.calls())
    assert [bought[call.key] for call in recorded] == [1] * 8
    assert len(model.requests) == bought.total()


def test_a_database_restart_changes_nothing_and_kills_nobody(cluster, model, undisturbed):
    with stuck_mid_room(cluster, model, workers=2) as room:
        before = {pulse.id for pulse in Workers(cluster.engine).pulses()}
        logs = [(worker, len(worker.entries())) for worker in cluster.workers]
        backends.postgres().stop()
        try:
            # Each has then missed more heartbeats than the others would forgive.
            eventually(lambda: all(missed_beats(*each) >= 5 for each in logs))
        finally:
            backends.postgres().start()
    assert outcome_of(room) == undisturbed
    assert {pulse.id for pulse in Workers(cluster.engine).pulses()} == before
    assert all(e["event"] != "worker_lost" for worker, at in logs for e in worker.entries()[at:])


def missed_beats(worker, since):
    return sum(entry.get("chore") == "heartbeat" for entry in worker.entries()[since:])


def test_a_reply_that_arrives_while_the_database_is_down_is_kept(cluster, model, undisturbed):
    cluster.hire(2)
    model.requests.clear()
    with model.answer.holding_after(8):
        room = submit(cluster.served, ROOM)
        eventually(lambda: len(model.answer.waiting) == 2)
        told = [(worker, worker.log.count("storage_unreachable")) for worker in cluster.workers]
        backends.postgres().stop()
    try:
        eventually(lambda: all(w.log.count("storage_unreachable") > n for w, n in told))
    finally:
        backends.postgres().start()
    assert room.wait() == "complete"
    assert outcome_of(room) == undisturbed
    assert all(call.cost is not None for call in room.permit.matter.ledger.calls())


def test_cancelling_stops_the_requests_and_frees_the_matter(cluster, model):
    cluster.hire(2)
    with model.answer.holding_after(0):
        room = submit(cluster.served, ROOM)
        eventually(lambda: len(model.answer.waiting) == 2)
        assert cancel_job(cluster.served.service, room.job).status == "cancelled"
    eventually(lambda: not cluster.tasks())
    assert (room.job.status, room.events[-1].type) == ("cancelled", "job_cancelled")
    assert len(room.permit.matter.hearings.stamps()) <= 2
    again = submit(cluster.served, {}, permit=room.permit)
    assert again.wait() == "complete"
    assert len(room.permit.matter.hearings.stamps()) == len(ROOM)


def test_when_one_of_two_workers_is_killed_the_other_finishes_alike(cluster, model, undisturbed):
    with stuck_mid_room(cluster, model, workers=2) as room:
        assert len({task.worker_id for task in cluster.tasks()} - {None}) == 2
        cluster.workers[0].kill()
    assert outcome_of(room) == undisturbed
    (survivor,) = cluster.workers
    assert len(survivor.entries("worker_lost")) == len(survivor.entries("workflows_recovered")) == 1
    assert figures_of(cluster.served.service).live_workers == 1


def test_the_engines_tables_and_the_logs_hold_no_text(cluster):
    cluster.hire(1)
    room = submit(cluster.served, {"Zanzibar.txt": contract("Zanzibar Mills Ltd")})
    assert room.wait() == "complete"
    dump = backends.postgres().dump(cluster.env["VERIDICT_DATABASE_URL"])
    assert f"{room.id}-document-0".encode() in dump
    written = dump + "".join(worker.log for worker in cluster.started).encode()
    for word in (b"Zanzibar", b"Quarrendon", b"Heron"):
        assert word not in written
        assert word.hex().encode() not in written


def test_a_file_that_kills_its_worker_is_set_aside_alone(laptop, tmp_path, monkeypatch):
    Probe(tmp_path / "probe", monkeypatch)
    bad = {"kills.txt": contract(extra="[[kill]] [[kill]]"), "crashes.txt": contract("[[crash]]")}
    room = submit(laptop.served, bad | contracts(2))
    while not room.job.status.ended:
        laptop.hire(1, one_machine=True)
        eventually(lambda: room.job.status.ended or not laptop.workers)
    assert (room.job.status, len(laptop.started)) == ("complete", MAX_DEATHS + 1)
    assert room.statuses == dict.fromkeys(bad, "unreadable") | dict.fromkeys(
        contracts(2), "reviewed"
    )
    reasons = {file.path: file.reason for file in room.review.documents}
    assert "set aside" in reasons["kills.txt"]
    assert "crashed" in reasons["crashes.txt"]
    assert laptop.workers[0].stop() == 0
    assert list((tmp_path / "tmp").iterdir()) == []


def test_urgent_and_lone_contracts_overtake_a_room(laptop, tmp_path, monkeypatch):
    probe = Probe(tmp_path / "probe", monkeypatch)
    room = submit(laptop.served, contracts(9) | {"first.txt": contract(extra="[[wait]] " * 9)})
    laptop.hire(1)
    process, _, _ = probe.waiting_worker()
    assert psutil.Process(process).nice() > psutil.Process(laptop.workers[0].process.pid).nice()
    lone = submit(laptop.served, {"lone.txt": contract("A" * 30)})
    urgent = submit(laptop.served, {"urgent.txt": contract("A" * 40)}, Priority.HIGH)
    eventually(lambda: sum(t.kind == "document" and t.turn for t in laptop.tasks()) >= 5)
    probe.mend()
    assert room.wait() == lone.wait() == urgent.wait() == "complete"
    reads = probe.take_reads()[1:]  # The first is the process's own rehearsal.
    urgent_at, lone_at = (reads.index(len(contract("A" * letters))) for letters in (40, 30))
    assert urgent_at < lone_at <= 5


def test_a_stopped_worker_hands_its_work_back_unblamed(laptop, tmp_path, monkeypatch):
    probe = Probe(tmp_path / "probe", monkeypatch)
    laptop.env["VERIDICT_WORKER_GRACE"] = 0
    room = submit(laptop.served, {"slow.txt": contract(extra="[[wait]]")})
    laptop.hire(1)
    probe.waiting_worker()
    assert laptop.workers[0].stop() == 0
    assert [(task.worker_id, task.deaths) for task in laptop.tasks()] == [(None, 0)]
    assert Workers(laptop.engine).pulses() == []

    probe.mend()
    for file in (tmp_path / "data").glob("jobs.db*"):
        file.unlink()  # As after a restore, which brings back no workflows.
    laptop.hire(1)
    assert room.wait() == "complete"
    assert room.statuses == {"slow.txt": "reviewed"}
