"""Decisions on a family's action, its flags and its members."""

import pytest

from tests.support.desk import MSA, ON_ASSIGNMENT, ON_LAW, OTHER, Desk
from veridict import Decision, InputError


@pytest.fixture
def desk():
    return Desk({"msa.txt": MSA, "other.txt": OTHER})


def assignment_flag(desk):
    return next(
        f
        for f in desk.review.deal.flags
        if "anti_assignment" in f.provisions and f.family == desk.family("msa.txt").id
    )


@pytest.mark.parametrize(
    ("ruling", "to", "action", "steps"),
    [
        ("confirm", None, "consent", ["consent"]),
        ("correct", "Notice", "notice", ["notice"]),
        ("dismiss", None, "none", []),
    ],
)
def test_a_decided_action_is_settled_and_the_schedule_agrees(desk, ruling, to, action, steps):
    position = desk.decide(ruling, "msa", "action", to=to).family("msa.txt").deal
    assert (position.action, position.settled, position.depends_on) == (action, True, ())
    assert [step.action for step in position.steps if step.settled] == steps
    assert position.by_structure["asset_purchase"].action == action
    assert position.mark.by == "Reviewer"


def test_an_action_holds_only_under_the_structure_that_it_was_decided_for(desk):
    desk.decide("correct", "msa", "action", to="payment")
    desk.structure = "stock_purchase"
    position = desk.run().family("msa.txt").deal
    assert (position.action, position.settled) == ("none", False)
    assert position.mark.stale == "It was made for the asset purchase."
    desk.decide("confirm", "msa", "action")
    desk.structure = "asset_purchase"
    assert desk.run().family("msa.txt").deal.action == "payment"


def test_an_action_goes_stale_when_a_cell_beneath_it_is_corrected_later(desk):
    correction = Decision("correct", "msa", "anti_assignment", terms={"notice_days": 5})
    assert (
        desk.decide_all(Decision("confirm", "msa", "action"), correction).statuses()[0] == "stands"
    )
    desk.decide("dismiss", "msa", "anti_assignment")
    assert desk.review.log[0].reason == "Decision 3 has since changed a cell that it rests on."


def test_without_a_deal_such_a_decision_is_kept_as_stale_and_none_can_be_made(desk):
    desk.decide("confirm", "msa", "action").structure = None
    assert desk.run().review.log[0].reason == "This review has no deal profile."
    with pytest.raises(InputError, match="no deal profile"):
        desk.decide("confirm", "msa", "action")


def test_a_dismissed_flag_leaves_the_report_and_can_be_brought_back(desk):
    issue = assignment_flag(desk).issue
    desk.decide("dismiss", "msa", f"flag:{issue}", note="Waived")
    assert desk.flag("msa.txt", issue) is None
    assert desk.flag("other.txt", issue)
    assert [flag.mark.note for flag in desk.review.dismissed_flags] == ["Waived"]
    desk.decide("correct", "msa", f"flag:{issue}", to="critical")
    assert desk.review.deal.flags[0] == desk.flag("msa.txt", issue)
    assert desk.review.deal.flags[0].severity == "critical"


def test_a_dismissed_flag_returns_when_its_clause_is_amended(desk):
    issue = assignment_flag(desk).issue
    desk.decide("dismiss", "msa", f"flag:{issue}")
    desk.files["new.txt"] = ON_LAW
    assert desk.run().flag("msa.txt", issue) is None
    desk.files["new.txt"] = ON_ASSIGNMENT.replace("Customer may", "Supplier may").replace(
        'of Supplier."', 'of Customer."'
    )
    assert desk.run().flag("msa.txt", issue).mark.stale == "new.txt now bears on assignment."


def test_a_confirmed_flag_that_is_no_longer_raised_is_queued(desk):
    desk.decide("confirm", "msa", f"flag:{assignment_flag(desk).issue}")
    desk.structure = "stock_purchase"
    assert desk.run().statuses() == ["stale"]
    assert desk.review.queue.pressing[0].stale == 1


def test_a_document_can_be_set_apart_and_joined_to_another_family(desk):
    desk.files["new.txt"] = ON_LAW
    assert desk.run().family("new.txt").documents == ("msa.txt", "new.txt")
    assert desk.decide("dismiss", "new", "family").family("new.txt").documents == ("new.txt",)

    family = desk.decide("correct", "new", "family", to="other").family("new.txt")
    assert family.documents == ("other.txt", "new.txt")
    assert (family.members[1].certain, family.members[1].mark.number) == (True, 2)

    del desk.files["other.txt"]
    assert desk.run().family("new.txt").members[1].mark.stale == "other.txt has left the room."
