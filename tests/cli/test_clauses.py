import json
import os
import subprocess
import sys

from tests.support.pdfs import Paper
from tests.support.processes import (
    COMMAND,
    contract,
    make_room,
    paged_contract,
    start_veridict,
    veridict,
)


def test_files_stream_in_order_as_utf8_and_what_is_unread_is_named(tmp_path, probe):
    crashes = " ".join(f"[[crash on page {page}]]" for page in (1, 2, 3, 4))
    files = {
        "a long.txt": contract(extra="Each notice shall be in writing.\n\n" * 300),
        "b empty.pdf": b"",
        "c Société.txt": contract("Société Générale d’Œuvres SA"),
        "d bad page.pdf": paged_contract("[[crash on page 2]]"),
        "e bad pages.pdf": paged_contract(crashes),
    }
    room = make_room(tmp_path / "room", files)
    done = veridict("clauses", room, "--workers", 2, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    records = [json.loads(line) for line in done.stdout.splitlines()]
    names = [record["file_name"] for record in records]

    assert done.returncode == 0
    assert names == sorted(names)
    assert set(names) == {"a long.txt", "c Société.txt", "d bad page.pdf"}
    assert "Société Générale d’Œuvres SA" in done.stdout
    assert {r["start_page"] for r in records if r["start_page"]} == {1, 3, 4, 5, 6}
    empty, bad_page, bad_pages = done.stderr.splitlines()
    assert empty.startswith("Not read: b empty.pdf: ")
    assert bad_page.startswith("Not read: d bad page.pdf: ")
    assert bad_pages == "Not read: e bad pages.pdf: Reading page 4 crashed."
    assert probe.sockets() == []


def test_it_is_quiet_when_its_reader_stops_listening(tmp_path):
    text = contract(extra="".join(f"{n}. Notices. Each is in writing.\n\n" for n in range(4, 300)))
    room = make_room(tmp_path, {"a.txt": text, "b.txt": text})
    with start_veridict("clauses", room, "--workers", 1) as process:
        assert json.loads(process.stdout.readline())["sequence_number"] == 1
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == ("", 0)


def test_it_fails_when_nothing_can_be_read(tmp_path):
    done = veridict("clauses", make_room(tmp_path, {"empty.pdf": b""}))
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.endswith("Error: No file could be read.\n")


def test_its_own_process_loads_no_database_and_no_model(tmp_path):
    room = make_room(tmp_path, {"a.txt": contract(), "typer.py": "raise SystemExit(9)"})
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], "clauses", "a.txt"]
    done = subprocess.run(command, cwd=room, capture_output=True, encoding="utf-8", check=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "veridict.jobs.stream" in loaded
    assert not loaded & {"dbos", "sqlalchemy", "numpy", "pypdfium2", "rich"}


def test_a_file_of_blank_pages_is_not_read(tmp_path):
    paper = Paper()
    paper.showPage()
    done = veridict("clauses", make_room(tmp_path, {"scan.pdf": paper.data()}))
    assert "Not read: scan.pdf: Every page is blank." in done.stderr
