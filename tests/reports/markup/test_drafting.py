import pytest

from tests.support.desk import SIGNED, TARGET, amendment
from tests.support.rooms import Texts
from veridict.analysis.agents.case import Case
from veridict.analysis.agents.clause_by_clause import analyse_clauses
from veridict.analysis.agents.comparison import load_library
from veridict.reports.markup.drafting import propose
from veridict.reports.markup.selection import select
from veridict.reports.markup.standing import standings

BAN = "Supplier may not assign this Agreement without the prior written consent of Customer."
CAP = (
    "Each party's total liability under this Agreement shall not exceed the fees paid in the "
    "twelve (12) months before the claim."
)


def agreement(clause):
    return (
        "SERVICES AGREEMENT\n\nThis Services Agreement is made on March 3, 2025 between Pellwick "
        f'Foods Inc. ("Customer") and {TARGET} ("Supplier").\n\n'
        f"1. Services. Supplier shall provide the services.\n\n2. {clause}\n\n"
        f"3. Counterparts. This Agreement may be signed in counterparts.\n\n{SIGNED}"
    )


def drafted(clause, target=None, **others):
    texts = Texts({"msa.txt": agreement(clause), **{f"{k}.txt": v for k, v in others.items()}})
    deal = {"target": [target], "structure": "asset_purchase"} if target else {}
    standing, library = standings(texts.advised(**deal))["msa.txt"], load_library()
    id = standing.file.document_id
    case = Case(texts.contract(id), texts.findings(id))
    selection = select(case, analyse_clauses(case), standing, library)
    return propose(case, selection.deviations, library), selection.left


def test_only_the_sentence_that_departs_is_replaced():
    (proposal,), _ = drafted(f"Assignment. {BAN} This Agreement binds successors.")
    assert proposal.old == BAN
    assert proposal.new.startswith("Neither party may assign")


@pytest.mark.parametrize(("target", "changes"), [(TARGET, 1), ("Pellwick Foods Inc.", 0)])
def test_with_a_deal_only_what_is_against_the_target_is_redlined(target, changes):
    proposals, left = drafted(f"Assignment. {BAN}", target)
    assert (len(proposals), left) == (changes, {})


def test_where_the_targets_side_is_unknown_the_lawyer_is_told():
    proposals, left = drafted(f"Assignment. {BAN}", "Tarnwick Mills Ltd")
    assert (proposals, list(left)) == ([], ["Assignment"])


def test_a_clause_that_was_replaced_is_not_redlined():
    first = amendment(
        "Section 2 of the Agreement is deleted in its entirety and replaced with the following: "
        '"2. Assignment. Either party may assign this Agreement without consent."'
    )
    assert drafted(f"Assignment. {BAN}", first=first) == ([], {})


def test_a_missing_safeguard_is_added_and_nothing_is_struck_out():
    (proposal,), _ = drafted(f"Limitation of Liability. {CAP}")
    assert proposal.new.startswith(f"{CAP} These limitations do not apply to fraud")


def test_a_point_that_the_clause_makes_already_is_not_made_again():
    clause = (
        "Limitation of Liability. Neither party is liable for indirect or consequential damages "
        f"arising out of this Agreement. {CAP.replace('twelve (12)', 'three (3)')}"
    )
    (proposal,), _ = drafted(clause)
    assert "twenty-four (24) months" in proposal.new
    assert "consequential" not in proposal.new


@pytest.mark.parametrize(
    "clause",
    [
        f"Assignment. {BAN[:-1]}; and Supplier shall keep its premises tidy.",
        f"Assignment. Supplier's premises are its own, but {BAN[:-1]}, however untidy.",
        "Assignment. Supplier shall not:\n\n(a) assign this Agreement without the prior written "
        "consent of Customer; or\n\n(b) leave its premises untidy.",
    ],
)
def test_a_sentence_that_does_other_things_too_is_overridden_and_not_struck_out(clause):
    (proposal,), _ = drafted(clause)
    assert proposal.old.endswith("tidy.")
    assert proposal.new.startswith(f"{proposal.old} Notwithstanding anything to the contrary")
