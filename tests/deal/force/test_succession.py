"""Several members, and members that may not count."""
# ruff: noqa: E501

from datetime import UTC, datetime

import pytest

from tests.support.amendments import agreement, amendment, in_force, order, unamended
from tests.support.rooms import Texts
from veridict.analysis.particulars.instruments.records import Kind, Signing
from veridict.deal.force import with_terms_in_force
from veridict.deal.room import Room
from veridict.results.cells import Mark, Ruling
from veridict.results.families import Lack, LackKind

CAP, CONTROL = "cap_on_liability", "change_of_control"
NEW_CAP = "Supplier's total liability under the Agreement shall not exceed US$2,000,000."
RAISED = amendment(f'Section 5.1 is replaced with the following: "{NEW_CAP}"')


def amount(family):
    cell = family.provisions[CAP]
    return cell.terms["amount"], cell.settled


def test_a_lone_agreement_passes_through():
    family = in_force()
    assert family.provisions == Texts({"0.txt": agreement()}).review.documents[0].provisions
    assert family.history == {}


@pytest.mark.parametrize(
    "words",
    [
        'In Section 5.1, "US$2,000,000" is replaced with "US$4,000,000".',
        'In Section 1 of Amendment No. 1, "US$2,000,000" is replaced with "US$4,000,000".',
        "Section 5.1, as amended by Amendment No. 1, is amended by increasing the cap to US$4,000,000.",
    ],
)
def test_a_second_amendment_changes_what_the_first_left(words):
    family = in_force(RAISED, amendment(words, number=2))
    assert amount(family) == (4_000_000, True)
    steps = [(version.path, version.change) for version in family.history[CAP]]
    assert steps == [("0.txt", "set"), ("1.txt", "replaced"), ("2.txt", "amended")]


@pytest.mark.parametrize(
    "words", ["Section 1 of the First Amendment is deleted.", "Amendment No. 1 is rescinded."]
)
def test_withdrawing_an_amendment_brings_back_the_old_terms_in_doubt(words):
    family = in_force(RAISED, amendment(words, number=2))
    assert amount(family) == (500_000, False)
    assert family.provisions[CONTROL].settled


def test_a_clause_that_one_amendment_adds_can_be_deleted_by_the_next():
    added = amendment('A new Section 5.3 is added: "Supplier shall indemnify Customer against all third-party claims."')  # fmt: skip
    family = in_force(added, amendment("Section 5.3 is deleted.", number=2))
    assert [version.change for version in family.history["indemnity"]] == ["added", "deleted"]


def test_a_restatement_replaces_all_before_it():
    restated = (
        agreement().replace("500,000", "600,000").replace("4. Non-Competition.", "4. Visits.")
    )
    restated = restated.replace(
        "not sell any product that competes with the Products", "hold tours"
    )
    family = in_force(RAISED, restated, kind=Kind.RESTATEMENT)
    assert amount(family)[0] == 600_000
    assert family.history["non_compete"][-1].change == "deleted"


@pytest.mark.parametrize(
    ("member", "best"),
    [
        ({"binding": False, "signing": Signing.DRAFT}, 500_000),
        ({"certain": False}, 2_000_000),
        ({"signing": Signing.UNSIGNED}, 2_000_000),
    ],
)
def test_a_doubtful_member_opens_only_what_it_touches(member, best):
    family = in_force(RAISED, **member)
    assert amount(family) == (best, False)
    assert family.provisions[CONTROL] == unamended()[CONTROL]


def test_a_missing_amendment_opens_all_that_was_not_set_afresh_after_it():
    lack = Lack(kind=LackKind.MEMBER, path="1.txt", what="Amendment No. 1")
    family = in_force(RAISED, family={"missing": (lack.what,), "lacks": (lack,)})
    assert {key for key, cell in family.provisions.items() if cell.settled} == {CAP}
    assert family.provisions[CONTROL].terms == unamended()[CONTROL].terms


def test_a_long_member_that_reads_as_an_agreement_opens_the_provisions_that_it_has():
    tours = "9. Tours. " + "Customer may visit the plant on a weekday. " * 60
    family = in_force(agreement(tours))
    assert amount(family) == (500_000, False)
    assert family.history[CAP][-1].change == "uncertain"


CONFLICT = "9. Precedence. If this Agreement conflicts with an Order Form, "
EXPRESS = f"Notwithstanding Section 5.1 of the Agreement, {NEW_CAP}"


@pytest.mark.parametrize(
    ("precedence", "terms", "expected"),
    [
        (f"{CONFLICT}the Order Form prevails.", NEW_CAP, (2_000_000, True)),
        (f"{CONFLICT}this Agreement prevails.", NEW_CAP, (500_000, True)),
        (f"{CONFLICT}this Agreement prevails.", EXPRESS, (500_000, False)),
        (f"{CONFLICT}this Agreement prevails unless it says otherwise.", EXPRESS, (2_000_000, True)),
        ("9. Conflicts. The order of precedence is: (a) the Order Form; (b) this Agreement.", NEW_CAP, (2_000_000, True)),
        ("", NEW_CAP, (2_000_000, False)),
    ],
    ids=range(6),
)  # fmt: skip
def test_an_order_follows_the_precedence_clause(precedence, terms, expected):
    family = in_force(order(terms), first=agreement(precedence), kind=Kind.ORDER)
    assert amount(family) == expected
    assert family.history[CAP][-1].note


def test_a_lawyers_cell_stands_until_a_later_member_changes_that_provision():
    texts = Texts({"0.txt": agreement(), "1.txt": RAISED})
    first, second = texts.review.documents
    mark = Mark(ruling=Ruling.CONFIRMED, by="AB", at=datetime(2027, 1, 1, tzinfo=UTC))
    marked = {key: cell.model_copy(update={"mark": mark}) for key, cell in first.provisions.items()}
    room = Room([first.model_copy(update={"provisions": marked}), second], texts)
    gap = in_force(RAISED).model_copy(update={"missing": ("Amendment No. 2",)})
    cells = with_terms_in_force(gap, room).provisions
    assert cells[CONTROL] == marked[CONTROL]
    assert (cells[CAP].mark, cells[CAP].terms["amount"]) == (None, 2_000_000)
