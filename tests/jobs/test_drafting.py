"""A matter file to a folder, through the real workflow, store and typesetters."""

import json
import re
import shutil
import zipfile

import pypdfium2
import pytest

import veridict
from tests.support.matters import MATTERS
from tests.support.model_server import ModelServer
from tests.support.processes import veridict as command
from veridict.drafting.records.progress import Phase
from veridict.jobs.drafting.run import run_draft


@pytest.fixture
def matter(tmp_path):
    shutil.copytree(MATTERS / "unpaid_invoices", tmp_path / "matter")
    return tmp_path / "matter/matter.toml"


def everything_in(docx):
    with zipfile.ZipFile(docx) as package:
        parts = (package.read(name).decode() for name in package.namelist())
        return re.sub(r"<[^>]+>", "", " ".join(parts))


def test_the_command_writes_a_draft_and_keeps_confidences_to_the_note(matter, tmp_path):
    (matter.parent / "documents/broken.pdf").write_bytes(b"%PDF-1.7 and no more")
    shutil.copy(matter.parent / "documents/invoice_2041.txt", matter.parent / "documents/copy.txt")
    out = tmp_path / "out"

    done = command("draft", matter, "--out", out)

    assert done.returncode == 0, done.stderr
    result = json.loads((out / "result.json").read_bytes())
    assert (result["status"], list(result["artifacts"])) == (
        "complete",
        ["lda", "dea", "lsa", "dda"],
    )
    assert [phase["phase"] for phase in result["phases"]] == list(Phase)
    assert all(phase["supporting"] for phase in result["phases"])
    assert done.stdout.split("\n")[:-1] == [str(out / name) for name in result["files"]]
    letter, note = everything_in(out / "draft.docx"), everything_in(out / "review-note.docx")
    printed = "".join(
        p.get_textpage().get_text_range() for p in pypdfium2.PdfDocument(out / "draft.pdf")
    )
    for text in (letter, printed):
        assert "$29,176.75" in text
        assert not re.search("21,?845|midwinter", text)
    assert "21,845" in note
    assert "broken.pdf was not read" in note


def test_a_stopped_run_resumes_and_an_edited_draft_is_kept(matter):
    out, started, notices = matter.parent / "documents/out", [], []

    def stop_in_research(phase):
        if phase is Phase.RESEARCH_RETRIEVAL:
            raise RuntimeError("stopped")

    with pytest.raises(RuntimeError, match="stopped"):
        run_draft(matter, out, notices.append, on_start=stop_in_research)
    resumed = run_draft(matter, out, notices.append, on_start=started.append)
    (out / "draft.docx").write_bytes(b"the lawyer's own changes")
    again = run_draft(matter, out, notices.append)

    assert started == list(Phase)[2:]
    assert resumed.files == again.files
    assert (out / "draft (edited).docx").read_bytes() == b"the lawyer's own changes"
    assert notices == ["The file that you had edited is kept as draft (edited).docx."]


def test_a_failed_gate_says_what_is_missing_and_writes_no_draft(tmp_path):
    shutil.copytree(MATTERS / "motion_to_dismiss", tmp_path / "matter")
    (tmp_path / "matter/documents/complaint.txt").unlink()

    result = veridict.draft(tmp_path / "matter/matter.toml", tmp_path / "out")

    assert (result.status, result.artifacts.dda) == ("blocked", None)
    assert "Add the complaint to the documents" in " ".join(result.missing)
    assert sorted(path.name for path in (tmp_path / "out").glob("[!.]*")) == sorted(result.files)
    assert "draft.docx" not in result.files


@pytest.mark.parametrize(
    ("old", "new", "advice"),
    [
        ('["documents"]', '["papers"]', "there is no papers"),
        ('"demand_letter"', '"consent_request"', "Add workspace"),
        ('client = "Larkmoor', 'client = "Other', r"not one of the parties.*\[\[parties"),
    ],
)
def test_a_wrong_matter_is_named_and_nothing_is_written(matter, tmp_path, old, new, advice):
    matter.write_text(matter.read_text().replace(old, new))

    with pytest.raises(veridict.InputError, match=f"{re.escape(str(matter))}: .*{advice}"):
        veridict.draft(matter, tmp_path / "out")

    assert not (tmp_path / "out").exists()


def test_models_vote_on_the_type_where_the_summary_is_unclear(matter, tmp_path):
    text = matter.read_text().replace('document_type = "demand_letter"', "")
    matter.write_text(re.sub(r"summary = .*", 'summary = "Chase Tindrel."', text))

    def answer(request):
        if "options" in request.data:
            return {"key": "demand_letter" if "Chase" in request.user else None}
        return {"paragraph": request.data["paragraph"]}

    with pytest.raises(veridict.InputError, match="Add document_type"):
        veridict.draft(matter, tmp_path / "out")
    with ModelServer(answer) as server, pytest.warns(UserWarning) as notices:
        result = veridict.draft(matter, tmp_path / "out", models=server.spec())

    assert result.artifacts.dda.metadata.document_type == "demand_letter"
    assert any("took the summary to ask for" in str(notice.message) for notice in notices)
