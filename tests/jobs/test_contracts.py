"""Each contract's own report and the room's forms, as a review makes them."""

import errno
import shutil

import pytest

from tests.support.processes import contract, make_room
from veridict.errors import InputError, WorkspaceError
from veridict.jobs import hands
from veridict.jobs.review import run_review
from veridict.jobs.settings import choose_settings
from veridict.reports.contract import files

TERMS = """4. Fees. Customer shall pay each invoice within thirty days after it is received.

5. Records. Supplier shall keep full records of the services for two years after they are done.

6. Notices. A notice must be in writing, and is given when it is delivered by hand or by courier.

7. Staff. Supplier shall use only staff who are trained for the work that they are given to do.

8. Liability. Supplier's total liability under this Agreement shall not exceed $50,000.
"""
ROOM = {
    "a.txt": contract("Aldwick Foods Inc.", TERMS),
    "b.txt": contract("Brennock Mills LLC", TERMS),
    "c.txt": contract("Corvane Freight Ltd.", TERMS.replace("$50,000", "$900,000")),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("contracts")
    run_review(make_room(folder / "room", ROOM), folder / "out", workers=1)
    return folder


@pytest.fixture
def rewrite(folder):
    def rewrite(**options):
        shutil.rmtree(folder / "out/contracts", ignore_errors=True)
        return run_review(folder / "room", folder / "out", workers=1, **options).review

    return rewrite


def test_each_contract_has_its_report_and_the_one_that_was_negotiated_stands_out(rewrite, folder):
    a, b, c = rewrite().documents
    assert all((folder / "out" / file.risk.report).is_file() for file in (a, b, c))
    assert (a.form.contracts, a.form.departures, b.form.departures) == (3, (), ())
    (departure,) = c.form.departures
    (words,) = (departure.evidence.quote[slice(*span)] for span in departure.changed)
    assert (words.lstrip("$"), departure.from_form) == ("900,000", True)
    assert [(t.term, t.value, t.other_value) for t in c.form.terms] == [("amount", 900_000, 50_000)]
    assert "Cap on liability, amount: " in (folder / "out/report.html").read_text("utf-8")


def test_workers_write_the_same_reports(rewrite, folder, monkeypatch):
    def written():
        return rewrite(), {path: path.read_bytes() for path in (folder / "out/contracts").iterdir()}

    here = written()
    monkeypatch.setattr(hands, "_TOO_FEW_FOR_WORKERS", 0)
    assert written() == here


def test_a_report_that_fails_costs_only_itself_and_is_tried_again(rewrite, folder, monkeypatch):
    write = files.write_contract_report

    def fails_on_b(dossier, folder):
        return {}[0] if dossier.file.path == "b.txt" else write(dossier, folder)

    with monkeypatch.context() as patched:
        patched.setattr(files, "write_contract_report", fails_on_b)
        assert [bool(file.risk) for file in rewrite().documents] == [True, False, True]
    assert all(file.risk for file in run_review(folder / "room", folder / "out").review.documents)


def test_a_full_disk_stops_the_run(rewrite, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(files, "write_contract_report", full)
    with pytest.raises(WorkspaceError, match="the disk is full"):
        rewrite()


def test_a_library_of_ones_own_changes_the_reports_and_reads_nothing(rewrite, folder, tmp_path):
    ours = """[notices]
headings = ["notices"]
standard = "A notice may be given by email."
[notices.positions.courier]
type = "non_standard"
severity = "critical"
description = "Notice goes by courier."
says = ["courier"]
"""
    assert rewrite().documents[0].risk.critical == 0
    settings = choose_settings(libraries=[make_room(tmp_path, {"ours.toml": ours}) / "ours.toml"])
    run = run_review(folder / "room", folder / "out", settings=settings)
    assert (run.worked_on, run.review.documents[0].risk.headline) == (0, "Notice goes by courier.")


def test_a_library_with_a_mistake_stops_the_run_before_it_starts(tmp_path, folder):
    make_room(tmp_path, {"ours.toml": "[oops"})
    settings = choose_settings(libraries=[tmp_path / "ours.toml"])
    with pytest.raises(InputError, match=r"ours\.toml"):
        run_review(folder / "room", tmp_path / "out", settings=settings)
    assert not (tmp_path / "out").exists()
