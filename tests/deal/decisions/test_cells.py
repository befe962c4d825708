"""Decisions on cells: what they do, what they survive and when they go stale."""

from dataclasses import replace

import pytest

from tests.support.desk import HIDDEN, MSA, ON_ASSIGNMENT, ON_LAW, OTHER, Desk, with_cell
from veridict import Decision, State

CONTROL, ASSIGNMENT = "change_of_control", "anti_assignment"
TERMS = {"subject": "Supplier", "effect": "termination_right", "triggers": "share_sale"}


@pytest.fixture
def desk():
    return Desk({"deals/msa.txt": MSA, "other.txt": OTHER}, "stock_purchase")


@pytest.fixture
def corrected(desk):
    return desk.decide("correct", "msa", CONTROL, quote=HIDDEN, terms=TERMS, note="Read with s. 2")


def stands(cell):
    found = (cell.state, cell.settled, cell.terms["effect"], cell.evidence[0].quote)
    return found == (State.FOUND, True, "termination_right", HIDDEN) and not cell.mark.stale


def test_a_correction_reaches_the_family_the_action_and_the_log(corrected):
    family = corrected.family("deals/msa.txt")
    assert stands(corrected.cell("deals/msa.txt", CONTROL))
    assert stands(family.provisions[CONTROL])
    assert family.deal.action == "termination_right"
    (entry,) = corrected.review.log
    assert (entry.by, entry.ruling, entry.note) == ("Reviewer", "corrected", "Read with s. 2")


def test_a_quote_is_cut_from_the_document_and_not_taken_as_typed(desk):
    desk.decide("correct", "msa", CONTROL, quote=f"“{HIDDEN.replace(' ', '  ')}”")
    (evidence,) = desk.cell("deals/msa.txt", CONTROL).evidence
    assert (evidence.quote, evidence.section) == (HIDDEN, "4")
    assert evidence.end - evidence.start == len(HIDDEN)


def test_a_dismissed_cell_is_settled_as_not_found_and_sets_off_nothing():
    desk = Desk({"msa.txt": MSA})
    assert desk.family("msa.txt").deal.action == "consent"
    cell = desk.decide("dismiss", "msa", ASSIGNMENT).cell("msa.txt", ASSIGNMENT)
    assert (cell.state, cell.settled, cell.evidence, cell.terms) == (State.NOT_FOUND, True, (), {})
    assert desk.family("msa.txt").deal.action != "consent"


def test_a_correction_leaves_other_open_terms_open_and_confirming_closes_them(desk):
    desk.upgrade = with_cell(ASSIGNMENT, open_terms=("bound", "exceptions"))
    desk.run().decide("correct", "msa", ASSIGNMENT, terms={"bound": "Supplier"})
    assert desk.cell("deals/msa.txt", ASSIGNMENT).open_terms == ("exceptions",)
    cell = desk.decide("confirm", "msa", ASSIGNMENT).cell("deals/msa.txt", ASSIGNMENT)
    assert (cell.open_terms, cell.terms["bound"]) == ((), ("Supplier",))
    assert desk.statuses() == ["replaced", "stands"]


def test_two_corrections_of_one_cell_given_together_add_up(desk):
    terms = {"bound": "Supplier"}, {"notice_days": 10}
    desk.decide_all(*(Decision("correct", "msa", ASSIGNMENT, terms=given) for given in terms))
    values = desk.cell("deals/msa.txt", ASSIGNMENT).terms
    assert (values["bound"], values["notice_days"]) == (("Supplier",), 10)


def test_withdrawing_a_decision_brings_back_the_one_before_it(corrected):
    corrected.decide("dismiss", "msa", CONTROL).decide("withdraw", number=2)
    assert stands(corrected.cell("deals/msa.txt", CONTROL))
    assert corrected.statuses() == ["stands", "withdrawn", "stands"]
    assert corrected.decide("withdraw", number=1).cell("deals/msa.txt", CONTROL).mark is None


def test_a_decision_follows_its_file_to_another_name(corrected):
    corrected.files["archive/7.txt"] = corrected.files.pop("deals/msa.txt")
    cell = corrected.run().cell("archive/7.txt", CONTROL)
    assert stands(cell)
    assert cell.evidence[0].path == corrected.review.log[0].path == "archive/7.txt"


def test_a_decision_is_stale_while_its_file_is_away_and_stands_on_its_return(corrected):
    del corrected.files["deals/msa.txt"]
    (entry,) = corrected.run().review.log
    assert (entry.status, entry.reason) == ("stale", "deals/msa.txt has left the room.")
    assert corrected.review.queue.pressing[0].stale == 1
    corrected.files["back.txt"] = MSA
    assert stands(corrected.run().cell("back.txt", CONTROL))


def test_a_changed_file_makes_its_decision_stale_until_it_is_made_again(corrected):
    corrected.files["deals/msa.txt"] = MSA.replace("reasonable", "all due")
    corrected.upgrade = with_cell(CONTROL, settled=True)
    cell = corrected.run().cell("deals/msa.txt", CONTROL)
    assert (cell.state, cell.settled) == (State.NOT_FOUND, False)
    assert cell.mark.stale == "deals/msa.txt has changed."
    first = corrected.review.queue.pressing[0]
    assert (first.path, first.about, first.stale) == ("deals/msa.txt", CONTROL, 1)
    corrected.decide("correct", "msa", CONTROL, quote=HIDDEN, terms=TERMS)
    assert corrected.statuses() == ["replaced", "stands"]


def test_a_confirmed_cell_outlives_a_jury_that_changes_its_mind(desk):
    before = desk.decide("confirm", "msa", ASSIGNMENT).cell("deals/msa.txt", ASSIGNMENT)
    desk.upgrade = with_cell(ASSIGNMENT, state=State.NOT_FOUND, evidence=(), terms={})
    assert desk.run().cell("deals/msa.txt", ASSIGNMENT) == before


def as_another_reader_stored_it(desk, **changes):
    (entry,) = desk.log
    words = replace(entry.reading.quotes[0], **changes)
    desk.log = [replace(entry, reading=replace(entry.reading, quotes=(words,)))]
    return desk.run().cell("deals/msa.txt", CONTROL)


@pytest.mark.parametrize(
    "changes", [{"start": 3}, {"start": 90_000}, {"text": HIDDEN.replace("master", "mas- ter")}]
)
def test_a_quote_is_found_again_when_a_new_reader_shifts_the_text(corrected, changes):
    before = corrected.cell("deals/msa.txt", CONTROL)
    assert as_another_reader_stored_it(corrected, **changes) == before


def test_a_quote_that_cannot_be_found_again_makes_its_decision_stale(corrected):
    cell = as_another_reader_stored_it(corrected, text="Words that a bad scan made up.")
    assert "no longer be found" in cell.mark.stale
    assert (cell.settled, corrected.statuses()) == (False, ["stale"])


@pytest.mark.parametrize("about", [ASSIGNMENT, f"family:{ASSIGNMENT}"])
def test_only_an_amendment_that_touches_the_provision_makes_a_decision_stale(desk, about):
    desk.decide("correct", "msa", about, terms={"bound": "Supplier"})
    desk.files["law.txt"] = ON_LAW
    assert desk.run().family("law.txt").provisions[ASSIGNMENT].terms["bound"] == ("Supplier",)
    assert desk.statuses() == ["stands"]

    del desk.files["law.txt"]
    desk.files["new.txt"] = ON_ASSIGNMENT
    cell = desk.run().family("new.txt").provisions[ASSIGNMENT]
    assert (cell.terms["bound"], cell.settled) == (("Customer",), False)
    assert cell.mark.stale.startswith("new.txt now bears on assignment.")
    first = desk.review.queue.pressing[0]
    assert (first.about, first.stale) == (f"family:{ASSIGNMENT}", 1)

    desk.decide("confirm", first.path, first.about)
    assert desk.family("new.txt").provisions[ASSIGNMENT].settled
    assert "stale" not in desk.statuses()


def test_the_terms_in_force_may_be_quoted_from_any_member_and_rest_on_it():
    desk = Desk({"msa.txt": MSA, "new.txt": ON_ASSIGNMENT})
    desk.decide("correct", "new", f"family:{CONTROL}", quote=HIDDEN, terms=TERMS)
    assert stands(desk.family("new.txt").provisions[CONTROL])
    assert desk.cell("msa.txt", CONTROL).mark is None

    desk.decide("confirm", "msa", f"family:{ASSIGNMENT}")
    del desk.files["new.txt"]
    assert [entry.reason for entry in desk.run().review.log] == [None, "new.txt has left the room."]
