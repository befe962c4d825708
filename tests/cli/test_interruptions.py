"""Ctrl-C, kill -9 and a second run, against the real command."""

import signal
import sqlite3
import sys
from contextlib import closing

import pytest

import veridict as api
from tests.support.processes import (
    contract,
    eventually,
    is_gone,
    make_room,
    start_veridict,
)
from veridict.jobs.workflows import MAX_RECOVERIES

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")

FILES = {
    "done.txt": contract(extra="4. Notices. All notices must be in writing."),
    "stuck.txt": contract("Ulm AG", "[[wait]]"),
}


def query(out, database, sql):
    with closing(sqlite3.connect(out / ".veridict/store" / database)) as connection, connection:
        return sorted(connection.execute(sql))


@pytest.fixture
def held_up(tmp_path, probe):
    """A run that has finished one file and is stuck in the other."""
    room, out = make_room(tmp_path / "room", FILES), tmp_path / "out"

    def as_in_a_terminal():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with start_veridict(
        "review", room, "--out", out, "--workers", 2, preexec_fn=as_in_a_terminal
    ) as run:
        try:
            probe.waiting_worker()
            eventually(
                lambda: ("analysed",) in query(out, "store.db", "SELECT stage FROM documents")
            )
            yield run, room, out
        finally:
            run.kill()


def assert_nothing_is_left_behind(probe):
    worker, helper, scratch = probe.waiting_worker()
    eventually(lambda: is_gone(worker) and is_gone(helper) and not scratch.exists(), seconds=20)


def assert_it_resumes_to_the_same_bytes(room, out, probe):
    assert not (out / "review.json").exists()
    probe.mend()
    probe.take_reads()
    api.review(room, out)
    assert probe.take_reads() == [len(FILES["stuck.txt"])]
    api.review(room, out.with_name("undisturbed"), workers=1)
    undisturbed = out.with_name("undisturbed") / "review.json"
    assert (out / "review.json").read_bytes() == undisturbed.read_bytes()


def test_after_kill_9_the_workers_die_and_the_workflow_is_recovered(held_up, probe):
    run, room, out = held_up
    run.kill()
    run.wait()
    assert_nothing_is_left_behind(probe)
    pending = query(out, "jobs.db", "SELECT workflow_uuid, 2 FROM workflow_status")
    assert_it_resumes_to_the_same_bytes(room, out, probe)
    attempts = "SELECT workflow_uuid, recovery_attempts FROM workflow_status"
    (recovered,) = query(out, "jobs.db", attempts)
    assert recovered in pending


def test_a_file_that_the_run_keeps_dying_on_is_set_aside(held_up, probe):
    run, room, out = held_up
    run.kill()
    run.wait()
    query(out, "jobs.db", f"UPDATE workflow_status SET recovery_attempts = {MAX_RECOVERIES + 1}")
    done, stuck = api.review(room, out).documents
    assert (done.status, stuck.status) == ("reviewed", "unreadable")
    assert stuck.reason.startswith("The run was killed")


def test_a_second_run_is_refused_and_ctrl_c_stops_the_first_cleanly(held_up, probe):
    run, room, out = held_up
    with pytest.raises(api.WorkspaceBusy, match="Another run is using"):
        api.review(room, out)

    run.send_signal(signal.SIGINT)
    output, errors = run.communicate(timeout=60)
    assert (run.returncode, output) == (130, "")
    assert errors.strip().endswith("Stopped. Run the same command again to resume.")
    assert_nothing_is_left_behind(probe)
    assert_it_resumes_to_the_same_bytes(room, out, probe)
