"""The real command with a language model, which is a loopback server."""

import json
import shutil
import signal
import sqlite3
import sys
from collections import Counter
from contextlib import closing
from itertools import count

import pytest

from tests.support.model_rooms import FILES, RECORDS, juror, settings_for
from tests.support.model_server import Answer, ModelServer, hang
from tests.support.processes import eventually, make_room, start_veridict, veridict

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
ANSWERED = 7


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    """A folder with a room, its workspace after a dry run, and one after a real run."""
    folder = tmp_path_factory.mktemp("undisturbed")
    make_room(folder / "room", FILES)
    with ModelServer(juror) as server:
        command = ("review", "room", "--workers", 1, "--model", server.spec())
        dry = veridict(*command, "--out", "read", "--dry-run", cwd=folder)
        assert (dry.returncode, server.requests) == (0, []), dry.stderr
        shutil.copytree(folder / "read", folder / "heard")
        done = veridict(*command, "--out", "heard", cwd=folder)
    return folder, dry, done, len(server.requests)


@pytest.fixture
def held_up(undisturbed, tmp_path):
    """A run that has had some replies, and waits for the others."""
    shutil.copytree(undisturbed[0], tmp_path, dirs_exist_ok=True)
    numbers, answered = count(), []

    def answers_a_few(request):
        if next(numbers) >= ANSWERED:
            return hang()
        answered.append(json.dumps(request.body))
        return juror(request)

    def as_in_a_terminal():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with ModelServer(answers_a_few) as server:
        command = ("review", "room", "--out", "read", "--workers", 1, "--model", server.spec())
        with start_veridict(*command, cwd=tmp_path, preexec_fn=as_in_a_terminal) as run:
            try:
                server.wait_for(ANSWERED + 1)
                eventually(lambda: recorded(tmp_path / "read") == ANSWERED)
                yield run, server, answered, lambda: veridict(*command, cwd=tmp_path)
            finally:
                run.kill()


def recorded(out):
    with closing(sqlite3.connect(out / ".veridict/store/store.db")) as connection:
        return connection.execute("SELECT count(sealed_reply) FROM calls").fetchone()[0]


def documents(out):
    return json.loads((out / "review.json").read_bytes())["documents"]


def test_a_dry_run_prints_an_estimate_and_writes_no_deliverable(undisturbed):
    folder, dry, *_ = undisturbed
    assert dry.stdout.startswith("Dry run: nothing was sent.\n")
    assert "openai:juror" in dry.stdout
    assert [path.name for path in (folder / "read").iterdir()] == [".veridict"]


def test_the_summary_says_what_was_sent_to_whom(undisturbed):
    *_, done, requests = undisturbed
    assert "Text of 2 contracts was sent to 1 language model" in done.stdout
    assert f"This run made {requests} requests." in done.stdout
    assert done.stderr.splitlines()[-1] == "Asking the language models: 2 of 2"


@posix_only
def test_after_kill_9_no_recorded_reply_is_bought_again(held_up, undisturbed, tmp_path):
    run, server, answered, run_again = held_up
    run.kill()
    run.wait()
    server.answer = lambda request: answered.append(json.dumps(request.body)) or juror(request)
    assert run_again().returncode == 0
    assert len(answered) == undisturbed[3]
    assert max(Counter(answered).values()) == 1
    assert documents(tmp_path / "read") == documents(tmp_path / "heard")


@posix_only
def test_ctrl_c_does_not_wait_for_the_replies_that_are_due(held_up, tmp_path):
    run, *_ = held_up
    run.send_signal(signal.SIGINT)
    output, errors = run.communicate(timeout=60)  # The calls themselves time out after 120.
    assert (run.returncode, output) == (130, "")
    assert errors.strip().endswith("Stopped. Run the same command again to resume.")
    assert recorded(tmp_path / "read") == ANSWERED


def test_built_in_only_goes_back_and_still_owns_up_to_what_was_sent(undisturbed, tmp_path):
    shutil.copytree(undisturbed[0], tmp_path, dirs_exist_ok=True)
    done = veridict("review", "room", "--out", "heard", "--built-in-only", cwd=tmp_path)
    assert "was sent to 1 language model" in done.stdout
    assert "No model's vote is in use" in done.stdout


def test_a_mistake_in_the_settings_is_a_wrong_call(tmp_path):
    make_room(tmp_path, {"room/a.txt": "", "firm.toml": "k = 0".encode("utf-16")})
    done = veridict("review", "room", "--out", "out", "--settings", "firm.toml", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith("Error: firm.toml: k: should be")
    assert not (tmp_path / "out").exists()


def test_calibrate_estimates_stops_at_its_budget_continues_and_is_then_used(tmp_path):
    labels = f'file,provision,quote\npellwick,audit_rights,"{RECORDS}"\n'
    make_room(tmp_path / "room", FILES)
    make_room(tmp_path, {"labels.csv": labels})
    with ModelServer(lambda r: Answer(json.dumps(juror(r)), tokens=(2000, 100))) as server:
        settings = settings_for(server, tmp_path, calibration="out/calibration.json")
        options = ("room", "--out", "out", "--settings", settings, "--workers", 1)

        def calibrate(*more):
            return veridict("calibrate", *options, "--labels", "labels.csv", *more, cwd=tmp_path)

        assert calibrate("--dry-run").stdout.splitlines()[3].split()[2:5] == ["1", "0", "6"]
        stopped = calibrate("--budget", "$0.008")
        assert (stopped.returncode, 0 < len(server.requests) < 6) == (1, True)
        assert "No calibration was written" in stopped.stderr
        assert not (tmp_path / "out/calibration.json").exists()

        assert "none: too few valid replies" in calibrate().stdout
        assert "earned no weight" in veridict("review", *options, cwd=tmp_path).stdout
        assert len(server.requests) == 6
