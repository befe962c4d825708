"""What moved since the last delivery, and why."""

from datetime import date

import pytest

from tests.support.desk import MSA, ON_ASSIGNMENT, OTHER, Desk, with_cell
from veridict import Decision, State
from veridict.deal.engagement import GivenFile

TERM = "5. Term. This Agreement begins on March 3, 2025 and expires on March 2, 2029.\n\n"


@pytest.fixture
def desk():
    return Desk({"msa.txt": MSA, "other.txt": OTHER})


def moved(desk, kind):
    return [change for change in desk.changes if change.kind == kind]


def test_a_first_review_and_an_unchanged_one_list_nothing(desk):
    assert desk.changes is None
    assert desk.run().changes == ()


def test_files_are_listed_as_added_changed_moved_or_removed():
    desk = Desk({"msa.txt": MSA, "other.txt": OTHER, "gone.txt": OTHER + "\nSchedule"})
    desk.files = {"main.txt": MSA, "other.txt": OTHER + "\n", "new.txt": ON_ASSIGNMENT}
    assert [change.in_words() for change in moved(desk.run(), "file")] == [
        "main.txt: Moved from msa.txt",
        "other.txt: Changed",
        "new.txt: Added",
        "gone.txt: Removed",
    ]


def test_a_renamed_file_moves_no_conclusion(desk):
    desk.files["main.txt"] = desk.files.pop("msa.txt")
    assert [change.kind for change in desk.run().changes] == ["file"]


def test_an_amendment_is_named_as_the_cause_of_what_it_moves(desk):
    desk.files["new.txt"] = ON_ASSIGNMENT
    (action,) = moved(desk.run(), "action")
    assert (action.path, action.why) == ("msa.txt", "new.txt was added")
    assert (action.before.split(",")[0], action.after.split(",")[0]) == ("consent", "none")
    (cell,) = [change for change in moved(desk, "cell") if change.title == "Assignment"]
    assert cell.after.startswith("Customer needs consent")
    assert {change.causes for change in desk.changes} == {("document",)}


def test_a_new_structure_is_told_apart_from_an_amendment_in_the_same_run(desk):
    desk.files["new.txt"], desk.structure = ON_ASSIGNMENT, "stock_purchase"
    (other,) = [change for change in moved(desk.run(), "action") if change.path == "other.txt"]
    assert (other.causes, other.why) == (("profile",), "the profile: structure")
    assert {change.causes for change in moved(desk, "cell")} == {("document",)}


def test_a_decision_is_named_and_so_is_its_going_stale(desk):
    desk.decide("dismiss", "msa", "anti_assignment")
    assert {change.why for change in desk.changes} == {"decision 1 by Reviewer"}
    desk.files["msa.txt"] += "\nSchedule"
    assert [change.in_words() for change in moved(desk.run(), "decision")] == [
        "msa.txt: Decision 1 by Reviewer: stands -> stale (msa.txt has changed)"
    ]


def test_of_several_decisions_a_cell_names_only_its_own(desk):
    desk.upgrade = with_cell("governing_law", settled=False)
    both = (
        Decision("dismiss", "msa", "anti_assignment"),
        Decision("confirm", "msa", "governing_law"),
    )
    said = [change.in_words() for change in moved(desk.run().decide_all(*both), "cell")]
    assert "msa.txt: Governing law: unsettled -> settled (decision 2 by Reviewer)" in said


def test_a_fixed_family_is_listed(desk):
    desk.files["new.txt"] = ON_ASSIGNMENT
    (change,) = moved(desk.run().decide("correct", "new", "family", to="other"), "family")
    assert (change.path, change.before, change.after) == ("new.txt", "msa.txt", "other.txt")


def test_an_upgrade_is_the_cause_when_only_the_jury_changed(desk):
    desk.upgrade = with_cell("anti_assignment", state=State.NOT_FOUND, evidence=(), terms={})
    assert {change.causes for change in desk.run().changes} == {("upgrade",)}


def test_the_playbook_is_the_cause_of_a_flag_that_it_turns_off(desk):
    issue = desk.review.deal.flags[0].issue
    desk.playbook = GivenFile("ours.toml", f"[issues.{issue}]\nenabled = false".encode())
    assert {(c.kind, c.after, c.causes) for c in desk.run().changes} == {
        ("flag", None, ("playbook",))
    }


def test_the_date_is_the_cause_of_a_flag_on_an_expiry_that_draws_near():
    desk = Desk({"msa.txt": MSA.replace("By: /s/ A", f"{TERM}By: /s/ A")})
    desk.as_of = date(2029, 1, 15)
    assert {(c.causes, c.why) for c in desk.run().changes} == {
        (("date",), "the date is now 2029-01-15")
    }
