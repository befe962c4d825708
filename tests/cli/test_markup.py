import shutil
from io import BytesIO
from zipfile import ZipFile

import docx
import pytest
from typer.testing import CliRunner

from tests.support.desk import TARGET
from tests.support.pdfs import page_of
from tests.support.processes import contract, make_room, veridict
from veridict.cli.app import app
from veridict.documents.reading import read_document
from veridict.errors import InputError, WorkspaceError
from veridict.reports.word.saving import saved

HIGHLIGHTS, RIDER = "signed - highlighted (privileged).pdf", "signed - rider.docx"
REDLINE = "msa - redline.docx"


@pytest.fixture(scope="module")
def reviewed(tmp_path_factory):
    word = docx.Document()
    for text in contract().split("\n\n"):
        word.add_paragraph(text.strip())
    pdf = page_of(contract("Tarnwick Mills Ltd").strip().split("\n\n")).data()
    folder = tmp_path_factory.mktemp("marked")
    room = make_room(folder / "room", {"msa.docx": saved(word), "signed.pdf": pdf})
    deal = folder / "deal.toml"
    deal.write_text(f'name = "Project Wren"\ntarget = ["{TARGET}"]\nstructure = "asset_purchase"')
    assert veridict("review", room, "--out", room, "--deal", deal, "--workers", 1).returncode == 0
    return room


@pytest.fixture
def workspace(reviewed, tmp_path):
    return shutil.copytree(reviewed, tmp_path / "moved")


def markup(*arguments):
    return CliRunner().invoke(app, ["markup", *map(str, arguments)])


def written(workspace):
    return {path.name: path.read_bytes() for path in (workspace / "markup").iterdir()}


def test_a_word_file_gets_a_redline_and_a_pdf_gets_highlights_and_a_rider(workspace):
    done = markup(workspace, "--author", "Our Firm")
    files = written(workspace)
    assert set(files) == {HIGHLIGHTS, RIDER, REDLINE}
    assert len(done.stdout.splitlines()) == 3
    assert "Rider 1: § 2, p. 1" in read_document(files[RIDER], RIDER).text
    for name in (RIDER, REDLINE):
        assert "to a successor by merger" in read_document(files[name], name).text
        assert {c.author for c in docx.Document(BytesIO(files[name])).comments} == {"Our Firm"}


def test_what_may_reach_the_other_side_holds_nothing_privileged(workspace):
    markup(workspace)
    for name in (RIDER, REDLINE):
        with ZipFile(workspace / "markup" / name) as package:
            parts = b"".join(map(package.read, package.namelist())).lower()
        secrets = (b"wren", b"red flag", b"privileged", b"fallback", b"veridict")
        assert [secret for secret in secrets if secret in parts] == []


def test_an_edited_file_is_never_overwritten(workspace):
    markup(workspace)
    (workspace / "markup" / REDLINE).write_bytes(b"an afternoon's work")
    markup(workspace)
    done, files = markup(workspace), written(workspace)
    assert files[REDLINE] == b"an afternoon's work"
    assert set(files) == {HIGHLIGHTS, RIDER, REDLINE, "msa - redline (2).docx"}
    assert "has been edited" in done.stderr


def test_a_rider_is_withdrawn_once_its_finding_is_dismissed(workspace):
    markup(workspace, "signed.pdf")
    assert set(written(workspace)) == {HIGHLIGHTS, RIDER}
    decision = ["decide", str(workspace), "dismiss", "signed", "anti_assignment", "--by", "Me"]
    assert CliRunner().invoke(app, decision).exit_code == 0
    markup(workspace, "signed.pdf")
    assert set(written(workspace)) == {HIGHLIGHTS}


def test_a_firms_own_fallback_wording_is_used(workspace, tmp_path):
    library = tmp_path / "firm.toml"
    library.write_text('[anti_assignment]\nfallback = "{supplier} may assign this Agreement."')
    markup(workspace, "msa.docx", "--library", library)
    text = read_document(written(workspace)[REDLINE], REDLINE).text
    assert "Supplier may assign this Agreement." in text


def test_one_contract_that_fails_does_not_stop_the_rest(workspace):
    markup(workspace, "msa.docx")
    (workspace / "markup" / f".~lock.{REDLINE}#").touch()
    done = markup(workspace, "--author", "Another")
    assert isinstance(done.exception, WorkspaceError)
    assert "msa.docx: Its redline could not be written" in done.stderr
    assert RIDER in written(workspace)


@pytest.mark.parametrize("arguments", [["absent.pdf"], ["--author", " "]])
def test_bad_arguments_are_refused_before_anything_is_written(workspace, arguments):
    assert isinstance(markup(workspace, *arguments).exception, InputError)
    assert not (workspace / "markup").exists()
