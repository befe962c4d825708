import pytest

from tests.support.deals import OTHER, TARGET, contract, position
from tests.support.rooms import Texts

BAR = "Supplier may not assign this Agreement without Customer's prior written consent."
EXIT = "If Supplier undergoes a change of control, Customer may terminate this Agreement by notice."
DIRECT = (
    "Customer may terminate this Agreement upon a Change of Control of Supplier. "
    '"Change of Control" means that a person acquires{} over 50% of the voting stock of Supplier.'
)


@pytest.mark.parametrize(
    ("name", "action", "settled"),
    [
        ("HERON ANALYTICS INC", "consent", True),
        (f"Egret Labs, Inc. (formerly known as {TARGET})", "consent", True),
        ("Heron Analytcs, Inc.", "consent", False),
        ("Heron Data LLC", "review", False),
    ],
)
def test_the_target_is_known_by_any_of_its_names_and_by_no_other(name, action, settled):
    deal = position(contract(BAR, target=name), "asset_purchase")
    assert (deal.action, deal.settled) == (action, settled)


def test_a_former_name_that_one_contract_states_finds_the_target_in_another():
    renamed = contract(BAR, target=f"{TARGET}, formerly Egret Labs, Inc.", other="Tarn Ltd")
    room = Texts({"new.txt": renamed, "old.txt": contract(EXIT, target="Egret Labs, Inc.")})
    review = room.advised(target=TARGET, structure="stock_purchase")
    old = next(family.deal for family in review.families if "old.txt" in family.documents)

    assert (old.sides.target, old.action) == ("Egret Labs, Inc.", "termination_right")


def test_a_lookalike_beside_the_target_is_the_other_side():
    text = contract(BAR, "Customer", "Supplier", other="Heron Analytics Ltd")
    deal = position(text, "asset_purchase")

    assert (deal.action, deal.sides.stance) == ("none", "customer")
    assert deal.sides.counterparties == ("Heron Analytics Ltd",)


def test_a_contract_within_the_group_needs_nothing():
    deal = position(contract(BAR), "asset_purchase", target=[TARGET, OTHER])
    assert (deal.action, deal.sides.counterparties) == ("none", ())


@pytest.mark.parametrize(
    ("clause", "action"),
    [
        (DIRECT.format(""), "none"),
        (DIRECT.format(", directly or indirectly,"), "termination_right"),
        (EXIT, "review"),
    ],
)
def test_a_sale_of_the_parent_reaches_a_subsidiary_only_through_indirect_control(clause, action):
    deal = position(contract(clause, target="Heron Data LLC"), subsidiaries="Heron Data LLC")

    assert deal.action == action
    assert action == "termination_right" or not deal.settled


def test_a_second_name_that_may_be_a_subsidiary_leaves_a_change_of_control_unsettled():
    deal = position(contract(EXIT, target="Heron Data LLC"), target=[TARGET, "Heron Data LLC"])
    assert (deal.action, deal.settled) == ("termination_right", False)


def test_without_a_profile_the_party_to_most_contracts_is_suggested():
    one = {"a.txt": contract(BAR)}
    two = one | {"b.txt": contract(EXIT, other="Tarn Ltd")}

    assert Texts(one).advised().likely_target == ()
    assert Texts(two).advised().likely_target == (TARGET,)
