from datetime import UTC, date, datetime

import pytest

from tests.support.deals import OTHER, TARGET, contract, position
from tests.support.rooms import Texts
from veridict.deal.positions import with_positions
from veridict.deal.positions.matrix import Matrix, default_matrix
from veridict.deal.profile import DealProfile
from veridict.results.cells import Mark

BAR = "Supplier may not assign this Agreement without Customer's prior written consent."
BY_LAW = BAR.replace(" without", ", by operation of law or otherwise, without")
RIVAL = "Customer may terminate this Agreement if Supplier is acquired by a competitor of Customer."
CLOSING = date(2027, 3, 31)
RTM = "reverse_triangular_merger"


def placed(text, structure, cells=(), matrix=None, **changes):
    """The position, after changes to the family and its cells."""
    texts = Texts({"a.txt": text})
    family = texts.advised().families[0]
    changed = {k: family.provisions[k].model_copy(update=v) for k, v in dict(cells).items()}
    family = family.model_copy(update={"provisions": family.provisions | changed, **changes})
    profile = DealProfile(target=TARGET, structure=structure)
    return with_positions([family], texts.room(), profile, matrix or default_matrix())[0].deal


@pytest.mark.parametrize(
    ("structure", "provision", "change", "depends_on"),
    [
        ("stock_purchase", "anti_assignment", {"settled": False}, ()),
        ("asset_purchase", "anti_assignment", {"settled": False}, ("anti_assignment",)),
        ("asset_purchase", "anti_assignment", {"open_terms": ("consent_standard",)}, ()),
        (
            "asset_purchase",
            "anti_assignment",
            {"open_terms": ("exceptions",)},
            ("anti_assignment",),
        ),
        ("asset_purchase", "change_of_control", {"settled": False}, ()),
        ("stock_purchase", "change_of_control", {"settled": False}, ("change_of_control",)),
        ("asset_purchase", "governing_law", {"settled": False}, ()),
        (RTM, "governing_law", {"settled": False}, ("governing_law",)),
    ],
)
def test_a_doubt_counts_only_where_it_could_change_the_action(
    structure, provision, change, depends_on
):
    deal = placed(contract(BY_LAW), structure, {provision: change})
    assert (deal.settled, deal.depends_on) == (not depends_on, depends_on)


def test_a_cell_with_a_lawyers_mark_is_settled_until_the_mark_is_stale():
    def settled(stale):
        mark = Mark(ruling="confirmed", by="AM", at=datetime(2027, 1, 4, tzinfo=UTC), stale=stale)
        cells = {"anti_assignment": {"settled": False, "mark": mark}}
        return placed(contract(BAR), "asset_purchase", cells).settled

    assert settled(None)
    assert not settled("The file was replaced.")


def test_a_missing_amendment_unsettles_every_structure():
    deal = placed(contract(BAR), "asset_purchase", missing=("Amendment No. 2",))

    assert not any(outcome.settled for outcome in deal.by_structure.values())
    assert "Amendment No. 2" in deal.doubt


def test_an_unknown_law_is_never_cleared_where_the_law_decides():
    assert position(contract(BY_LAW, law=None), RTM).action == "review"


def test_a_clause_that_the_jury_missed_is_read_and_left_unsettled():
    clause = "You can walk away, with no fee, if another business takes us over."
    text = contract(clause, "we", "you")
    deal = placed(text, "stock_purchase", {"change_of_control": {"settled": True}})

    assert (deal.action, deal.settled) == ("termination_right", False)
    assert clause in deal.evidence[0].quote


@pytest.mark.parametrize(
    ("rivals", "action"), [(None, "review"), ([], "none"), (["Pellwick"], "termination_right")]
)
def test_a_competitor_condition_is_tested_against_the_buyer(rivals, action):
    assert position(contract(RIVAL), buyer_competes_with=rivals).action == action


def test_an_expired_contract_is_off_the_schedule():
    text = contract(BAR, term="This Agreement expires on June 30, 2025.")
    deal = position(text, "asset_purchase")

    assert (deal.action, deal.steps) == ("none", ())
    assert "30 June 2025" in deal.reason


def test_a_federal_prime_contract_needs_a_novation_in_an_asset_purchase():
    government = "the United States of America, acting through the Department of Energy"
    text = contract("Notices must be in writing.", other=government)
    deal = position(text, "asset_purchase")

    assert [step.label for step in deal.steps] == ["Novation"]
    assert deal.by_structure["forward_merger"].action == "review"


def test_a_consent_is_scheduled_with_its_standard_its_date_and_its_sanction():
    clause = f"{BAR} Consent shall not be unreasonably withheld. Any other assignment is void."
    deal = position(contract(clause), "asset_purchase", closing=CLOSING)
    (step,) = deal.steps

    assert (step.label, step.consent_standard) == ("Prior consent", "not_unreasonably_withheld")
    assert (step.send_by, step.if_not_obtained) == (date(2027, 3, 1), "The assignment is void.")
    assert BAR in step.evidence[0].quote
    assert OTHER in step.reason


@pytest.mark.parametrize(
    ("when", "label", "day"),
    [
        ("at least 15 business days before", "Prior notice", date(2027, 3, 10)),
        ("at least two months before", "Prior notice", date(2027, 1, 29)),
        ("within 14 days after", "Later notice", date(2027, 4, 14)),
    ],
)
def test_a_notice_is_counted_from_closing_to_a_weekday(when, label, day):
    clause = f"Supplier shall notify Customer in writing {when} any change of control of Supplier."
    (step,) = position(contract(clause), closing=CLOSING).steps
    assert (step.label, step.send_by) == (label, day)


def test_a_firm_can_decide_a_cell_of_the_matrix_under_one_law():
    own = {"forward_merger": {"result": "clear", "reason": "so we advise"}}
    bare = default_matrix().bare.model_dump() | {"under": {"ohio": own}}
    matrix = Matrix.model_validate({"bare": bare})

    def action(law):
        return placed(contract(BAR, law=law), "forward_merger", matrix=matrix).action

    assert (action("Ohio"), action("Utah")) == ("none", "review")


@pytest.mark.parametrize(
    ("clause", "structure"),
    [
        (
            "Customer may terminate this Agreement upon a change of control of Supplier that "
            "occurs before January 1, 2025.",
            "stock_purchase",
        ),
        (
            "Customer may not assign this Agreement, by merger or operation of law, without "
            f"Supplier's consent. {BAR}",
            "forward_merger",
        ),
    ],
)
def test_a_limit_that_no_term_can_hold_leaves_the_action_unsettled(clause, structure):
    assert not position(contract(clause), structure).settled
