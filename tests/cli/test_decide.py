"""The week of a deal, through the real command."""

import hashlib
import re
import shlex
import shutil
import stat
from datetime import date

import pytest

import veridict as api
from tests.support.desk import HIDDEN, MSA, ON_LAW, OTHER, TARGET
from tests.support.processes import make_room, snapshot, veridict
from veridict.jobs.delivered import delivered_review

PROFILE = f'target = ["{TARGET}"]\nas_of = 2027-01-15\nstructure = "stock_purchase"\n'
REVIEW = ("review", "room", "--out", "out", "--deal", "deal.toml", "--workers", 1)


@pytest.fixture(scope="module")
def reviewed(tmp_path_factory):
    files = {"room/Pellwick's msa.txt": MSA, "room/mills.txt": OTHER, "deal.toml": PROFILE}
    folder = make_room(tmp_path_factory.mktemp("week"), files)
    assert "moved" not in said(*REVIEW, cwd=folder)
    return folder


@pytest.fixture
def here(reviewed, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(reviewed, tmp_path / "deal"))
    return tmp_path / "deal"


def said(*arguments, **options):
    done = veridict(*arguments, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_a_correction_stands_through_an_amendment_and_a_new_structure(here, probe):
    terms = (
        "subject=Supplier",
        "effect=consent",
        "holder=Customer",
        "triggers=share_sale,asset_sale",
    )
    decided = said(
        *("decide", "out", "correct", "pellwick", "change_of_control", *terms),
        *("--quote", HIDDEN, "--by", "Reviewer"),
    )
    assert re.search(r"msa.txt: Action: .* -> consent.* \(decision 1 by Reviewer\)", decided)
    assert probe.take_reads() == []

    make_room(here, {"room/late/0042.txt": ON_LAW, "deal.toml": PROFILE.replace("stock", "asset")})
    summary = said(*REVIEW)
    assert probe.take_reads() == [len(ON_LAW)]
    review = delivered_review("out")
    (family,) = [family for family in review.families if "late/0042.txt" in family.documents]
    cell = family.provisions["change_of_control"]
    assert (cell.settled, cell.terms["effect"], cell.evidence[0].quote) == (True, "consent", HIDDEN)
    assert (cell.mark.by, cell.mark.stale, family.deal.action) == ("Reviewer", None, "consent")
    assert {(c.kind, c.path, c.title, c.causes) for c in review.changes} >= {
        ("file", "late/0042.txt", "Added", ("document",)),
        ("cell", "Pellwick's msa.txt", "Governing law", ("document",)),
        ("action", "mills.txt", "Action", ("profile",)),
    }
    assert "late/0042.txt: Added" in summary
    assert re.search(r"mills.txt: Action: none.* -> consent.* \(the profile: structure\)", summary)

    before = snapshot(here / "out")
    assert "Nothing has changed" in said(*REVIEW)
    assert snapshot(here / "out") == before


def test_a_contract_s_own_report_follows_a_decision_and_its_withdrawal(here):
    def report(review):
        (file,) = [file for file in review.documents if file.path == "mills.txt"]
        return (here / "out" / file.risk.report).with_suffix(".json").read_text("utf-8")

    def states(text):
        return re.findall(r'"provision": "anti_assignment",\s+"state": "(\w+)"', text)

    before = report(delivered_review("out"))
    decided = api.decide("out", api.Decision("dismiss", "mills", "anti_assignment"), by="Reviewer")
    assert (states(before), states(report(decided))) == (["found"], ["not_found"])
    withdrawn = api.decide("out", api.Decision("withdraw", number=1), by="Reviewer")
    assert report(withdrawn) == before


def test_the_queue_prints_a_command_that_decides_its_first_question(here, monkeypatch):
    first = delivered_review("out").queue.pressing[0]
    command = re.search(r"veridict (decide .*)", said("queue", "out"))[1]
    monkeypatch.setenv("VERIDICT_REVIEWER", "Reviewer")
    said(*shlex.split(command))
    assert first not in delivered_review("out").queue.pressing
    assert re.match(rf"1\. Reviewer confirmed, .*: {first.path}", said("log", "out"))


def test_a_sheet_is_applied_whole_or_not_at_all(here):
    rows = "ruling,file,about\nconfirm,mills,warranty\ndismiss,pellwick,audit_rites\n"
    make_room(here, {"d.csv": rows})
    done = veridict("decide", "out", "--sheet", "d.csv", "--by", "Reviewer")
    assert done.returncode == 2
    assert (
        "d.csv, row 3: 'audit_rites' is not a provision. Did you mean audit_rights?" in done.stderr
    )

    review = api.decide("out", api.Decision("confirm", "mills", "action"), by="Reviewer")
    assert [(entry.number, entry.about) for entry in review.log] == [(1, "action")]
    assert review == delivered_review("out")


@pytest.mark.parametrize("job", [api.snapshot, lambda out: api.decide(out, [])])
def test_a_folder_that_is_no_workspace_is_refused_and_left_alone(tmp_path, job):
    with pytest.raises(api.InputError, match="not a workspace"):
        job(tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_a_snapshot_is_whole_read_only_and_never_touched_or_reviewed(here):
    delivered = {name: data for name, (data, _) in snapshot(here / "out").items()}
    folder = api.snapshot("out", label="to the partner")
    assert folder.name == f"{date.today()} to the partner"
    frozen = snapshot(folder)
    listed = (line.split("  ", 1) for line in (folder / "SHA256SUMS").read_text().splitlines())
    assert {name: digest for digest, name in listed} == {
        name: hashlib.sha256(data).hexdigest() for name, data in delivered.items()
    }
    assert all(frozen[name][0] == data for name, data in delivered.items())
    assert not any((folder / name).stat().st_mode & stat.S_IWUSR for name in frozen)

    shutil.copytree(folder, here / "room/sent on Friday")
    api.decide("out", api.Decision("dismiss", "mills", "anti_assignment"), by="Reviewer")
    assert len(api.review("room", "out", workers=1).documents) == 2
    with pytest.raises(api.WorkspaceError):
        api.review("room", folder)
    assert snapshot(folder) == frozen
    assert api.snapshot("out", label="to the partner").name == f"{folder.name} (2)"


def test_no_snapshot_is_taken_of_deliverables_with_one_missing(here):
    (here / "out/chart.xlsx").unlink()
    with pytest.raises(api.WorkspaceError, match=r"chart\.xlsx is missing"):
        api.snapshot("out")
    assert not (here / "out/snapshots").exists()
