import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.papers import facts_of, paper, triage_of
from veridict.analysis.facts.law import choice_of_law

PARTIES = 'is made between Tarn Inc. ("Tarn") and Quell Ltd ("Quell").'


@pytest.mark.parametrize(
    ("text", "title"),
    [
        (f"Exhibit 10.4\nEXECUTION COPY\nSUPPLY AGREEMENT\nIt {PARTIES}", "SUPPLY AGREEMENT"),
        ("FIRST AMENDMENT\nTO\nOFFICE LEASE", "FIRST AMENDMENT TO OFFICE LEASE"),
        ("AMENDED AND RESTATED\nCREDIT AGREEMENT", "AMENDED AND RESTATED CREDIT AGREEMENT"),
        ("LOAN AGREEMENT dated as of May 1, 2021", "LOAN AGREEMENT"),
        ("Portal > Agreements > Signed\nContract No. 17\nFleet Agreement", "Fleet Agreement"),
        (f'This Joint Research Agreement (the "Agreement") {PARTIES}', "Joint Research Agreement"),
        ("Dear Sirs\nRe: Notice of Termination\nWe end it.", "Notice of Termination"),
        ("CHANGE ORDER NO. 2\nThe price rises.", "CHANGE ORDER NO. 2"),
        ("CALL-OFF ORDER No. 4\nThe goods are yeast.", "CALL-OFF ORDER No. 4"),
        ("SECOND VARIATION\nThe price rises.", "SECOND VARIATION"),
        ("Our Hosting Agreement with you, made 1 December 2022, ends this year.", None),
        ("The supplier shall keep its agreement with the carrier.", None),
    ],
)
def test_the_title_is_the_heading_or_else_what_the_contract_calls_itself(text, title):
    assert facts_of(text).title == title


@pytest.mark.parametrize(
    ("title", "kind"),
    [
        ("Stock Purchase Agreement", "SPA"),
        ("Asset Purchase Agreement", "APA"),
        ("Agreement and Plan of Merger", "Merger"),
        ("Mutual Non-Disclosure Agreement", "NDA"),
        ("Second Amendment to Office Lease", "Lease"),
        ("Intellectual Property License Agreement", "License"),
        ("Patent Assignment", "IP"),
        ("Executive Employment Agreement", "Employment"),
        ("Data Processing Addendum", "DPA"),
        ("Source Code Escrow Agreement", "Escrow"),
        ("Revolving Credit Agreement", "Credit"),
        ("Reseller Agreement", "Distribution"),
        ("Strategic Alliance Agreement", "Collaboration"),
        ("Master Subscription Agreement", "Customer"),
        ("Contract Manufacturing Agreement", "Supply"),
        ("Master Services Agreement", "Services"),
        ("Indenture of Lease", "Lease"),
        ("Licence to Occupy", "Lease"),
        ("Contract of Sale", "Supply"),
        ("Warehousing Agreement", "Services"),
        ("Voting Agreement", "Other"),
    ],
)
def test_the_title_gives_the_type(title, kind):
    assert facts_of(f"{title}\nThis Agreement {PARTIES}").contract_type == kind


def test_an_amendment_takes_the_type_of_what_it_amends():
    text = f"AMENDMENT NO. 2\nThis Amendment {PARTIES}\nIt amends their Distribution Agreement."
    assert facts_of(text).contract_type == "Distribution"


def test_a_deed_takes_the_type_of_an_agreement_that_it_names_in_lower_case():
    text = f"DEED OF VARIATION\nThis Deed {PARTIES}\nIt varies an agreement for the supply of oats."
    assert facts_of(text).contract_type == "Supply"


def test_an_offer_letter_without_a_title_is_known_by_its_wording():
    text = "Dear Ida,\nYour position is Chemist. Your salary is $90. Your employment is at will."
    assert facts_of(text).contract_type == "Employment"


def test_the_roles_give_the_type_where_the_title_does_not():
    text = 'AGREEMENT\nThis Agreement is between Tarn Inc. ("Landlord") and Quell Ltd ("Tenant").'
    assert facts_of(text).contract_type == "Lease"


PIECES = st.sampled_from(
    [
        *("This Agreement is made", "between", "and", "Tarn Inc.", "İda", "(", ")", '"', "Buyer"),
        *(",", ".", ":", "\n", "\t", "March 3, 2025", "ſep 3, 2025", "fırst day of May 2025"),
        *("31/31/2025", "Effective Date", "governed by the laws of", "Ohio", "courts", "By:"),
        *("/s/", "Dear", "Customer:", "[***]", "---", "合同", "1.", "Exhibit A", "arbitration"),
    ]
)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(PIECES, max_size=40).map(" ".join))
def test_any_text_is_read_and_every_span_lies_within_it(text):
    document, facts = paper(text), facts_of(text)
    triage_of(text)
    for party in facts.parties:
        assert party.name.split() == document.cut(party.span).replace("---", "").split()
    choice = choice_of_law(document)
    dates = filter(None, (facts.agreement_date, facts.effective_date))
    for span in [stated.span for stated in dates] + ([choice.law_span] if choice else []):
        assert 0 <= span.start < span.end <= len(document.text)
