import pytest

from tests.deal.positions.test_position import BAR, placed
from tests.support.deals import OTHER, TARGET, contract, position
from tests.support.rooms import Texts
from veridict.results.families import Lack

SUCCESSOR = (
    "Neither party may assign this Agreement without the other's consent, {} a successor by "
    "merger or a buyer of substantially all of its assets."
)
EXCEPTED = SUCCESSOR.format("except to")
OPEN_CONTROL = {"change_of_control": {"settled": False}}
OPEN_BAR = {"anti_assignment": {"settled": False}}
SUBSIDIARY = "Tern Sensors Limited"


def with_section(clause, section):
    return contract(clause).replace("\n\nBy:", f"\n\n6. Other. {section}\n\nBy:", 1)


@pytest.mark.parametrize(
    "turn", ["except to", "other than to", "but no consent is required for an assignment to"]
)
def test_a_successor_exception_does_not_hold_up_a_stock_purchase(turn):
    deal = placed(contract(SUCCESSOR.format(turn)), "stock_purchase", OPEN_CONTROL)
    assert (deal.action, deal.settled) == ("none", True)


@pytest.mark.parametrize(
    "section",
    [
        "Prices are open to renegotiation should Supplier come into different hands.",
        "Customer's duties lapse once the founders cease to be the owners.",
        "These rates hold only while Supplier is no longer part of the Wren group.",
        "All bets are off if the firm is sold.",
        "A flotation releases Customer from the minimum order.",
    ],
)
def test_any_other_word_of_ownership_keeps_the_action_open(section):
    assert not placed(with_section(EXCEPTED, section), "stock_purchase", OPEN_CONTROL).settled


@pytest.mark.parametrize(
    ("section", "settled"),
    [
        ("Invoices are paid by wire transfer.", True),
        ("This Agreement binds the parties and their successors and assigns.", True),
        ("Supplier is not to let anyone else step into its shoes.", False),
        ("The benefit of these terms is non-transferable.", False),
        ("Supplier must ask first if it wants to hand the job over.", False),
    ],
)
def test_an_open_assignment_cell_counts_only_if_some_words_speak_of_a_transfer(section, settled):
    text = with_section("Notices must be in writing.", section)
    assert placed(text, "asset_purchase", OPEN_BAR).settled is settled


def test_a_harmless_exception_does_not_hide_the_sentence_next_to_it():
    clause = f"{EXCEPTED} Customer's duties lapse once the founders cease to be the owners."
    assert not placed(contract(clause), "stock_purchase", OPEN_CONTROL).settled


def test_text_that_was_not_seen_cannot_be_swept():
    lacks = (Lack(kind="exhibit", path="a.txt", what="Exhibit B"),)
    assert not placed(contract(EXCEPTED), "stock_purchase", OPEN_CONTROL, lacks=lacks).settled


@pytest.mark.parametrize(("changed", "settled"), [("Customer", True), ("Supplier", False)])
def test_an_open_clause_counts_only_if_its_own_terms_would_bite(changed, settled):
    holder = "Supplier" if changed == "Customer" else "Customer"
    clause = f"{holder} may terminate this Agreement upon a change of control of {changed}."
    assert placed(contract(clause), "stock_purchase", OPEN_CONTROL).settled is settled


def test_an_order_without_its_agreement_is_for_a_lawyer():
    order = (
        f"STATEMENT OF WORK NO. 4\n\nThis Statement of Work is made on May 2, 2025 between {TARGET}"
        f' ("Supplier") and {OTHER} ("Customer") under the Master Services Agreement between them '
        "dated June 3, 2021.\n\n1. Services. Supplier shall build a dashboard.\n\n"
        "2. Fees. Customer shall pay $40,000.\n\nBy: /s/ Ann Marsh\n\nBy: /s/ Tom Obel"
    )
    assert {outcome.action for outcome in position(order).by_structure.values()} == {"review"}


def test_a_parent_that_is_named_only_to_be_ignored_sets_nothing_off():
    clause = (
        "Customer may terminate this Agreement if a majority of the shares in Supplier is sold. "
        "A sale of shares in Supplier's holding company does not count."
    )
    deal = position(contract(clause, target=SUBSIDIARY), target=[TARGET, SUBSIDIARY])
    assert (deal.action, deal.settled) == ("none", False)


def test_a_subsidiary_keeps_its_contracts_when_its_parent_merges():
    text = contract(BAR.replace(" without", " by merger without"), target=SUBSIDIARY)
    outcomes = position(text, subsidiaries=[SUBSIDIARY]).by_structure.values()

    assert [outcome.action for outcome in outcomes] == ["none", "review", "none", "none"]


def test_a_percentage_of_money_is_not_the_threshold():
    clause = (
        "On a Change of Control, Supplier shall pay Customer a fee of 3% of the annual charges. "
        '"Change of Control" means that a person acquires 30% of the voting stock of Supplier.'
    )
    cell = Texts({"a.txt": contract(clause)}).review.documents[0].provisions["change_of_control"]
    assert cell.terms["threshold_percent"] == 30
