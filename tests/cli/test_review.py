import json
import os
import shutil
import subprocess
import sys
from importlib.metadata import version

import pytest

from tests.support.processes import COMMAND, Probe, contract, make_room, snapshot, veridict
from veridict.cli import main
from veridict.cli.options import parse_share
from veridict.cli.progress import duration

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX system")


@pytest.fixture(scope="module")
def reviewed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reviewed")
    make_room(folder / "room", {"msa.txt": contract(), "[red]cut.pdf": b"%PDF-1.7\n"})
    with pytest.MonkeyPatch.context() as monkeypatch:
        probe = Probe(folder / "probe", monkeypatch)
        # A space, "?" and "%" each mean something in a database's address.
        out = "Project 100% #1" if sys.platform == "win32" else "Project 100%? #1"
        done = veridict("review", "room", "--out", out, "--workers", 1, cwd=folder)
    return folder / "room", folder / out, done, probe


@pytest.fixture
def call(monkeypatch, capsys):
    """The command in this process, for what fails before any work."""

    def call(*arguments):
        monkeypatch.setattr(sys, "argv", ["veridict", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return call


def test_the_summary_says_what_was_read_what_is_left_and_what_to_open(reviewed):
    _, out, done, _ = reviewed
    result = json.loads((out / "review.json").read_bytes())
    cells = result["documents"][1]["provisions"].values()
    unsettled = sum(not cell["settled"] for cell in cells)
    assert done.returncode == 0
    assert done.stdout.startswith("2 files: 1 reviewed, 1 unreadable.\n")
    assert "Not read:\n  [red]cut.pdf: " in done.stdout
    assert f"Review queue: {unsettled} of {len(cells)} cells" in done.stdout
    assert f"{result['error_choices'][-1]['cells_to_review']} at 5%" in done.stdout
    assert "No text was sent to any language model" in done.stdout
    assert f"Open {out.name}{os.sep}report.html" in done.stdout
    assert (out / "report.html").is_file()


def test_standard_error_has_progress_and_nothing_else(reviewed):
    lines = reviewed[2].stderr.splitlines()
    assert lines[-1] == "Reviewing: 2 of 2"
    assert all(line.startswith("Reviewing: ") for line in lines)


def test_no_process_opens_a_socket(reviewed):
    assert len(reviewed[3].take_reads()) == 2
    assert reviewed[3].sockets() == []


def test_an_unchanged_rerun_loads_neither_the_engine_nor_the_models(reviewed):
    room, out, *_ = reviewed
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], "review", room, "--out", out]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "sqlalchemy" in loaded
    assert not loaded & {"dbos", "alembic", "numpy", "onnxruntime", "jinja2", "xlsxwriter"}
    assert not loaded & {"openai", "anthropic", "genai_prices", "typst"}


@posix_only
def test_a_terminal_gets_a_bar_with_the_time_left():
    import pty

    script = (
        "from veridict.cli.progress import *\n"
        "with shown_progress() as show: show(Progress(Phase.REVIEWING, 3, 40, 0.25))"
    )
    screen, terminal = pty.openpty()
    environment = os.environ | {"TERM": "xterm", "PYTHONIOENCODING": "utf-8"}
    subprocess.run([sys.executable, "-c", script], stderr=terminal, env=environment, check=True)
    shown = os.read(screen, 100_000).decode()
    os.close(terminal), os.close(screen)
    assert "━" in shown
    assert "3 of 40, about 1 s left" in shown


def test_when_nothing_can_be_read_it_lists_the_files_and_fails(reviewed, call, tmp_path):
    status, output, errors = call("review", reviewed[0] / "[red]cut.pdf", "--out", tmp_path)
    assert status == 1
    assert "[red]cut.pdf" in output
    assert errors.endswith("Error: No file could be read.\n")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("review absent --out out", "No such file or folder: 'absent'"),
        ("clauses absent", "No such file or folder: 'absent'"),
        ("review a.txt", "--out"),
        ("review a.txt --out a.txt", "a.txt is a file"),
        ("review a.txt --out out --max-error 1", "such as 0.01 for 1%"),
        ("review a.txt --out out --max-error nan", "such as 0.01 for 1%"),
        ("review a.txt --out out --max-error low", "such as 0.01 or 1%"),
        ("review a.txt --out out --workers 0", "1 or more"),
    ],
)
def test_a_wrong_call_says_why_and_writes_nothing(call, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(make_room(tmp_path, {"a.txt": contract()}))
    status, output, errors = call(*arguments.split())
    assert (status, output) == (2, "")
    assert message in errors
    assert [path.name for path in tmp_path.iterdir()] == ["a.txt"]


def test_a_users_own_report_is_not_overwritten(reviewed, call, tmp_path):
    before = snapshot(make_room(tmp_path, {"report.html": "my own"}))
    status, _, errors = call("review", reviewed[0], "--out", tmp_path)
    assert status == 1
    assert "report.html was not written by this workspace" in errors
    assert (snapshot(tmp_path), len(list(tmp_path.iterdir()))) == (before, 1)


def test_a_folder_that_cannot_be_made_is_explained(reviewed, call):
    status, _, errors = call("review", reviewed[0], "--out", reviewed[0] / "msa.txt" / "out")
    assert status == 1
    assert errors.startswith("Error: Cannot write to ")


def test_a_damaged_database_is_explained_and_the_advice_works(reviewed, call, tmp_path):
    room, out = reviewed[0], shutil.copytree(reviewed[1], tmp_path / "out")
    store = out / ".veridict" / "store"
    (store / "store.db").write_bytes(b"not a database" * 500)
    status, _, errors = call("review", room, "--out", out)
    assert status == 1
    assert f"is damaged: file is not a database. Delete {store} and run again" in errors

    shutil.rmtree(store)
    assert call("review", room, "--out", out, "--workers", 1)[0] == 0
    assert (out / "review.json").read_bytes() == (reviewed[1] / "review.json").read_bytes()


@posix_only
def test_a_disk_that_takes_no_more_is_explained(reviewed, tmp_path):
    import resource

    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    done = veridict("review", reviewed[0], "--out", tmp_path, preexec_fn=limit_file_size)
    assert done.returncode == 1
    assert done.stderr.splitlines()[-1].startswith(f"Error: Cannot write to {tmp_path}: the disk")
    assert "Traceback" not in done.stderr


def test_version(call):
    assert call("--version") == (0, f"veridict {version('veridict')}\n", "")


@pytest.mark.parametrize(
    ("text", "share"), [("0.01", 0.01), ("1%", 0.01), ("0,5 %", 0.005), ("0.7%", 0.007)]
)
def test_a_share_is_read_as_people_write_it(text, share):
    assert parse_share(text) == share


@pytest.mark.parametrize(("seconds", "words"), [(42, "42 s"), (600, "10 min"), (7500, "2 h 5 min")])
def test_time_left_is_rounded(seconds, words):
    assert duration(seconds) == words
