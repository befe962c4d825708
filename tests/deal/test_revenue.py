import re

from veridict.deal.playbook import load_playbook
from veridict.deal.profile import DealProfile
from veridict.deal.revenue import with_revenue
from veridict.deal.revenue.table import RevenueTable
from veridict.results.families import Family
from veridict.results.positions import Position, Sides, Stance

PROFILE = DealProfile(target=["Heron"], structure="stock_purchase")


def family(id, party, action="none", settled=True, stance=Stance.SUPPLIER):
    sides = Sides(target="Heron", stance=stance, counterparties=(party,))
    position = Position(action=action, settled=settled, reason="", sides=sides)
    return Family(id=id, title=id, documents=(id,), members=(), deal=position)


def valued(customers, *families):
    table = RevenueTable("revenue.csv", "2026", "USD", customers, sum(customers.values()), ())
    families, revenue = with_revenue(families, table, PROFILE, load_playbook())
    return [family.deal for family in families], revenue


def test_a_customer_counts_once_and_doubt_is_kept_apart_from_risk():
    positions, revenue = valued(
        {"Larkhollow": 20, "Pellwick": 50, "Amberlock": 20, "Vantrey": 10},
        family("a", "Pellwick Foods Inc.", "consent"),
        family("b", "Pellwick Foods Inc.", "termination_right", settled=False),
        family("c", "Larkhollow LLC", settled=False),
        family("d", "Amberlock Co.", "notice"),
    )
    assert [position.value.rank for position in positions] == [1, 1, 2, 3]
    assert (revenue.at_risk, revenue.in_doubt) == (0.5, 0.2)
    assert "No contract was found for 10%" in revenue.notes[0]


def test_revenue_of_no_named_customer_is_told_apart_from_that_with_no_contract():
    table = RevenueTable("revenue.csv", "2026", "USD", {"Pellwick": 50, "Vantrey": 20}, 100, ())
    _, revenue = with_revenue([family("a", "Pellwick Foods Inc.")], table, PROFILE, load_playbook())
    assert [re.search(r"\d+%", note)[0] for note in revenue.notes] == ["20%", "30%"]


def test_a_contract_under_which_the_target_buys_earns_no_revenue():
    [position], revenue = valued(
        {"Pellwick": 50}, family("a", "Pellwick Foods Inc.", "consent", stance=Stance.CUSTOMER)
    )
    assert (position.value, position.material, revenue.at_risk) == (None, None, 0)


def test_a_ledgers_abbreviation_finds_its_party():
    [position], _ = valued({"PELLWICK FDS": 5}, family("a", "Pellwick Foods Group, Inc."))
    assert position.value.amount == 5


def test_a_name_that_fits_two_customers_is_given_to_neither():
    [position], _ = valued({"Pellwick Foods": 5, "Pellwick Labs": 5}, family("a", "Pellwick"))
    assert position.value is None
