import pytest

from tests.support.terms import agreement, contract_of
from veridict.analysis.agents.case import Case
from veridict.analysis.agents.definitions import read_gaps
from veridict.analysis.agents.records import GapKind, Severity
from veridict.analysis.analyse import analyse


def gaps_of(contract, findings=()):
    case = Case(contract, findings)
    return [gap for clause in contract.outline.clauses for gap in read_gaps(case, clause) or ()]


def terms(*clauses):
    body = "\n\n".join(f"{number}. {text}" for number, text in enumerate(clauses, start=2))
    return [gap.term for gap in gaps_of(agreement(body))]


@pytest.mark.parametrize(
    ("wording", "term"),
    [
        ("Supplier shall pay the Service Credits each month.", "Service Credits"),
        ("Supplier shall deliver within five (5) Business Days of an order.", "Business Days"),
        ("Customer bears all claims that arise from Customer Content.", "Customer Content"),
        ("Customer may resell the goods only in the Territory.", "Territory"),
        (
            "Supplier shall notify Customer of any Material Adverse Effect.",
            "Material Adverse Effect",
        ),
    ],
)
def test_a_capitalised_term_with_no_definition_is_reported(wording, term):
    assert terms(wording) == [term]


@pytest.mark.parametrize(
    "definition",
    [
        '"Service Credit" means one percent of a monthly invoice.',
        "SERVICE CREDITS shall mean one percent of a monthly invoice.",
        "Supplier shall refund one percent of a monthly invoice ('the Service Credits').",
        "Supplier shall refund one percent of a monthly invoice (Service Credits).",
        'Supplier shall refund one percent of a monthly invoice (the "Service Credits).',
        "In this Agreement the service credits shall mean one percent of a monthly invoice.",
        "Capitalized words are used as in the Supplement.",
        "Customer earns Service Credits, as such term is defined in the Support Policy.",
        "Service Credits: one percent of a monthly invoice.",
        "The Service Credits shall be equal to one percent of a monthly invoice.",
        "Supplier keeps a record of the Service Credits, in the form shown in Schedule 2.",
        "Capitalised terms that are not defined here have their meanings in the Master Agreement.",
    ],
)
def test_a_term_is_defined_however_loosely_that_is_done(definition):
    assert terms("Supplier shall pay the Service Credits each month.", definition) == []


@pytest.mark.parametrize(
    "wording",
    [
        "Supplier shall comply with the Foreign Corrupt Practices Act.",
        "Rent rises each year with the Consumer Price Index.",
        "Notices may be sent through the United States Postal Service.",
        "The Receiving Party shall return all papers to the Disclosing Party.",
        "Supplier shall carry a Commercial General Liability policy.",
        "Fuel is measured on a Net Heating Value basis.",
        "The Drawing Specifications bind, as do later drawing specifications and any "
        "drawing specifications that Customer approves.",
        "Supplier shall obtain a report from Marlow Survey Services, Inc. each year.",
        "Supplier is licensed under the Oregon Foundry Law.",
        "The Orvanta Products remain the property of Supplier.",
    ],
)
def test_names_and_ordinary_capitals_are_no_terms(wording):
    assert terms(wording) == []


def test_a_term_is_reported_once_in_the_provision_that_moves_the_deal():
    contract = agreement(
        "2. Customer may show the goods to its Affiliates.\n\n"
        "3. Assignment. Neither party may assign this Agreement without the prior written consent "
        "of the other party, except to an Affiliate."
    )
    [gap] = gaps_of(contract, analyse(contract).findings)
    assert (gap.kind, gap.severity) == (GapKind.TERM, Severity.HIGH)
    assert contract.document.cut(gap.span).startswith("Neither party may assign")


@pytest.mark.parametrize(
    ("wording", "dead"),
    [
        ("Late payment is a breach under Section 9.4.", ["Section 9.4"]),
        ("Sections 1 and 14 survive termination.", ["Section 14"]),
        ("Notices are given as Section 1 requires.", []),
        ("Nothing here waives Section 17 of the Securities Act.", []),
        ("Dividends are subject to Section 18 (S) 50 of the Insurance Law.", []),
        ("The covenants in Section 10.5 of that certain Deed apply.", []),
        ("The prices are those of Section 7 in the Master Agreement.", []),
        ("The Master Agreement governs, and in particular Section 12.3.", []),
    ],
)
def test_a_reference_is_dead_only_if_it_means_a_section_of_this_contract(wording, dead):
    assert terms(wording) == dead


def test_a_section_that_runs_on_in_a_paragraph_is_not_called_missing():
    assert terms("Fees are due under Section 2.7 each month 2.7 Interest accrues daily.") == []


def test_an_amendment_refers_to_the_sections_and_terms_of_its_agreement():
    contract = contract_of(
        'This Amendment is made between Orvanta Castings LLC ("Supplier") and Pellwick Foods Inc. '
        '("Customer").\n\n1. This Amendment deletes Section 12.3.\n\n2. The Service Credits double.'
    )
    assert gaps_of(contract) == []
