import json
import shutil

import pytest
from typer.testing import CliRunner

from tests.support.dossiers import pdf_pages
from tests.support.processes import contract, make_room, snapshot, veridict
from veridict.cli.app import app
from veridict.errors import InputError, WorkspaceError

EXIT = "4. Termination. Supplier may terminate this Agreement for convenience on ten days' notice."


@pytest.fixture(scope="module")
def reviewed(tmp_path_factory):
    """A room that is its own workspace, where a report could be taken for a contract."""
    files = {
        "east/msa.txt": contract(extra=EXIT),
        "west/MSA.txt": contract("Larkhollow Inc."),
        "Société.txt": contract("Société Frigélune"),
        "copy.txt": contract("Société Frigélune"),
        "cut.pdf": b"%PDF-1.7\n",
    }
    room = make_room(tmp_path_factory.mktemp("reported") / "room", files)
    assert veridict("review", room, "--out", room, "--workers", 1).returncode == 0
    return room


@pytest.fixture
def workspace(reviewed, tmp_path):
    return shutil.copytree(reviewed, tmp_path / "moved")


def report(*arguments):
    return CliRunner().invoke(app, ["report", *map(str, arguments)])


def written(workspace):
    return sorted((workspace / "reports").iterdir())


def test_by_default_each_contract_gets_an_executive_pdf_under_a_name_of_its_own(workspace):
    done = report(workspace)
    assert sorted(done.stdout.splitlines()) == list(map(str, written(workspace)))
    assert len({path.name.casefold() for path in written(workspace)}) == 3
    page = pdf_pages((workspace / "reports" / "Société - executive.pdf").read_bytes())[0]
    assert "Société Frigélune" in page


def test_the_detailed_json_is_the_record_that_the_review_stored(workspace):
    report(workspace, "east/msa.txt", "--format", "json", "--level", "detailed")
    (path,) = written(workspace)
    record = json.loads(path.read_bytes())
    assert path.read_bytes() == (workspace / f"contracts/{record['contract_id']}.json").read_bytes()
    findings = record["analysis_results"]["key_findings"]
    assert any("for convenience" in one["evidence"][0]["supporting_quote"] for one in findings)


@pytest.mark.parametrize(
    "name", ["société.TXT", "Socie\u0301te\u0301.txt", "D:\\room\\Société.txt", "copy.txt"]
)
def test_a_contract_is_found_as_people_name_it(workspace, name):
    report(workspace, name, "--format", "html")
    assert [path.name for path in written(workspace)] == ["Société - executive.html"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["lease.pdf"], "no file 'lease.pdf'"),
        (["cut.pdf"], "cut.pdf was not reviewed. The PDF is damaged"),
        (["--pages-per-hour", "0"], "0.01 or more"),
    ],
)
def test_a_wrong_call_is_explained_and_writes_nothing(workspace, arguments, message):
    error = report(workspace, *arguments).exception
    assert isinstance(error, InputError)
    assert message in str(error)
    assert not (workspace / "reports").exists()


def test_a_folder_that_is_no_workspace_is_left_as_it_was(tmp_path):
    done = veridict("report", tmp_path)
    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])
    assert "is not a workspace" in done.stderr


def test_a_damaged_record_is_named_and_the_rest_are_written(workspace):
    damaged = next(workspace.glob("contracts/*.json"))
    damaged.write_text("{")
    done = report(workspace, "--format", "html")
    assert isinstance(done.exception, WorkspaceError)
    assert f"{damaged} is missing or damaged" in done.output
    assert len(written(workspace)) == 2


def test_the_next_review_does_not_take_reports_for_contracts_or_rewrite_anything(workspace):
    report(workspace)
    before = snapshot(workspace)
    assert veridict("review", workspace, "--out", workspace).returncode == 0
    assert snapshot(workspace) == before
