import pytest

from tests.support.comparison import case_of
from tests.support.terms import PARTIES, contract_of
from veridict.analysis.agents.case import Case
from veridict.analysis.particulars.signals.reading import read_signals
from veridict.analysis.particulars.signals.topics import topics
from veridict.analysis.provisions import provisions

S, C = ("Supplier",), ("Customer",)


def noted(topic, words, title="AGREEMENT", parties=PARTIES):
    if provision := topics()[topic].provision:
        return read_signals(case_of(provision, words)).on(topic)
    named = " and ".join(f'{name} ("{role}")' for role, name in parties.items())
    text = (
        f"{title}\n\nThis Agreement is made on March 3, 2025 between {named}.\n\n"
        f"1. Notices must be in writing.\n\n2. {words}\n\n3. It may be signed in counterparts.\n"
    )
    return read_signals(Case(contract_of(text), [])).on(topic)


WHO = [
    ("licence", "Supplier grants Customer a non-exclusive licence to use the Software.", C),
    ("licence", "Customer is hereby granted a license under the Patents.", C),
    ("first_refusal", "Customer shall have a right of first refusal over any new product.", S),
    (
        "first_refusal",
        "Supplier must not sell the factory unless it first offers it to Customer.",
        S,
    ),
    ("minimum", "Customer shall buy at least 4,000 units in each year.", C),
    ("minimum", "If Customer fails to meet the minimum, Supplier may sell elsewhere.", C),
    ("fixed_damages", "Supplier shall pay $900 for each day of delay as liquidated damages.", S),
    ("fixed_damages", "Customer is entitled to £50 a day as liquidated damages.", S),
    ("ip_transfer", "Supplier hereby assigns to Customer every invention made in the project.", S),
    ("ip_transfer", "All rights in the reports belong to Customer.", S),
    (
        "group_licence",
        "Supplier, on behalf of itself and its Affiliates, grants Customer a licence.",
        S,
    ),
    ("escrow_deposit", "Supplier shall deposit the source code with an escrow agent.", S),
    ("no_hire", "Neither party shall solicit the other party's employees.", S + C),
    ("no_poach", "Supplier shall not approach any client of Customer.", S),
    ("lien", "Customer hereby grants to Supplier a security interest in all its equipment.", C),
    ("lien", "Customer charges its undertaking by way of floating charge.", C),
    ("guarantee", "Customer irrevocably guarantees the payment of all debts of its parent.", C),
    ("promise_to_assign", "Supplier agrees to assign all inventions on request.", S),
    ("data_location", "Supplier shall not store Customer data outside the United Kingdom.", S),
    ("equity_right", "Supplier shall issue to Customer a warrant to purchase 9,000 shares.", S),
]

MARKS = [
    (
        "licence",
        "Supplier grants Customer an exclusive licence under the Patents.",
        "exclusive_technology",
        "non_exclusive",
    ),
    (
        "licence",
        "Supplier grants Customer a non-exclusive, non-transferable software licence.",
        "non_transferable",
        "exclusive",
    ),
    (
        "licence",
        "Supplier grants Customer an exclusive licence to use the Trade Marks.",
        "exclusive",
        "patent_or_copyright",
    ),
    (
        "first_refusal",
        "Customer has a first option to buy the shares of Supplier.",
        "shares",
        "assets",
    ),
    (
        "first_refusal",
        "Customer has a first option on any sale of Supplier's business.",
        "assets",
        "shares",
    ),
    ("ip_transfer", "Supplier's tools remain the property of Supplier.", "retained", "technology"),
    (
        "ip_transfer",
        "Customer assigns to Supplier all rights in its feedback.",
        "peripheral",
        "technology",
    ),
    (
        "deal_pay",
        "On a change of control all options shall immediately vest.",
        "single_trigger",
        "double_trigger",
    ),
    (
        "deal_pay",
        "If the company is sold, meaning a change of control, you will receive a bonus of £40,000.",
        "single_trigger",
        "double_trigger",
    ),
    (
        "deal_pay",
        "If dismissed after a Change in Control, she shall receive six months' salary.",
        "double_trigger",
        "single_trigger",
    ),
]

SAID_AND_NOT = [
    (
        "copyleft",
        "The Software includes a library licensed under the GPL.",
        "The Software includes no code under the GPL.",
    ),
    (
        "debt_default",
        "All Loans must be repaid on a Change of Control.",
        '"Change of Control" means a sale, whether or not in default.',
    ),
    (
        "lien",
        "The Loan is secured by the receivables of Customer.",
        "Customer shall not grant a security interest in the Goods.",
    ),
    (
        "guarantee",
        "Customer guarantees the obligations of its parent.",
        "Supplier guarantees that the performance of its obligations will be prompt.",
    ),
    (
        "deal_pay",
        "A transaction bonus is payable at completion.",
        "No bonus is due on a change of control.",
    ),
    (
        "severance",
        "If dismissed without cause she shall receive nine months of salary.",
        "She is not entitled to severance.",
    ),
    ("founder", "She is a founder of the business.", "She founded nothing."),
    (
        "present_assignment",
        "Supplier hereby assigns all inventions to Customer.",
        "Supplier will assign all inventions to Customer.",
    ),
    (
        "recapture",
        "On a request to assign, Supplier may instead terminate this Lease.",
        "Supplier has no right to recapture the premises.",
    ),
    (
        "government_contract",
        "This is a subcontract under Prime Contract No. 77-104.",
        "Commercial computer software has the rights in FAR 52.227-19.",
    ),
    (
        "personal_data",
        "Supplier will process personal data about drivers.",
        "Supplier will not receive any personal data.",
    ),
    (
        "dispute",
        "Customer hereby gives notice that Supplier is in breach of section 4.",
        "If Supplier is in breach, Customer may give notice of default.",
    ),
    (
        "dispute",
        "We write to notify you that we are terminating the contract.",
        "Any dispute shall be settled by arbitration.",
    ),
    (
        "dispute",
        "A dispute has arisen between the parties over late deliveries.",
        "If a dispute has arisen between the parties, they shall meet.",
    ),
    (
        "related_party",
        "Supplier is a wholly owned subsidiary of Customer.",
        "Nothing here means that Supplier is an affiliate of Customer.",
    ),
    (
        "investor_veto",
        "Supplier shall not merge without the consent of the holders of the Preferred Stock.",
        "Supplier shall send accounts to each Investor.",
    ),
    (
        "share_transfer",
        "No holder may transfer any Shares except under the drag-along.",
        "Supplier may transfer the Goods by rail.",
    ),
    (
        "words_against_digits",
        "Payment is due in sixty (90) days.",
        "Payment is due in sixty (60) days.",
    ),
    (
        "secret_terms",
        "Neither party shall disclose the terms of this Agreement.",
        "Neither party shall disclose the terms of this Agreement except to an acquirer.",
    ),
]
TITLES = {
    "debt_default": "LOAN AGREEMENT",
    "recapture": "LEASE",
    "share_transfer": "SHAREHOLDERS AGREEMENT",
    **dict.fromkeys(("deal_pay", "severance", "founder"), "EMPLOYMENT AGREEMENT"),
}


@pytest.mark.parametrize(("topic", "words", "parties"), WHO)
def test_a_signal_names_the_party_on_which_it_falls(topic, words, parties):
    assert [signal.parties for signal in noted(topic, words)] == [parties]


@pytest.mark.parametrize(("topic", "words", "has", "has_not"), MARKS)
def test_marks_tell_like_wordings_apart(topic, words, has, has_not):
    [signal] = noted(topic, words, TITLES.get(topic, "AGREEMENT"))
    assert has in signal.marks
    assert has_not not in signal.marks


@pytest.mark.parametrize(("topic", "said", "near_miss"), SAID_AND_NOT)
def test_a_topic_is_cited_where_it_is_said_and_not_at_a_near_miss(topic, said, near_miss):
    title = TITLES.get(topic, "AGREEMENT")
    [signal] = noted(topic, said, title)
    assert signal.passage.quote.endswith(said)
    assert signal.passage.section == "2"
    assert noted(topic, near_miss, title) == []


@pytest.mark.parametrize(
    ("name", "topic"),
    [
        ("United States Department of Agriculture", "federal_contract"),
        ("City of Marlow Falls", "government_contract"),
        ("Wexley Borough Council", "government_contract"),
        ("United States Gasket Corporation", None),
    ],
)
def test_a_public_body_is_known_by_its_name(name, topic):
    parties = {"Supplier": "Orvanta Castings LLC", "Customer": name}
    kinds = ("federal_contract", "government_contract")
    found = [kind for kind in kinds if noted(kind, "Supplier shall deliver.", parties=parties)]
    assert found == ([topic] if topic else [])


def test_a_bonus_in_a_commercial_contract_is_not_deal_pay():
    words = "On a change of control Customer shall pay a bonus."
    assert noted("deal_pay", words, "SUPPLY AGREEMENT") == []


def test_of_a_long_list_only_the_item_with_the_wording_is_quoted():
    events = "a sum that is due under this Agreement stays unpaid for ten days; " * 10
    words = f"It is a default if {events}a Change of Control occurs; or Customer is wound up."
    [signal] = noted("debt_default", words, "LOAN AGREEMENT")
    assert signal.passage.quote == "a Change of Control occurs"


def test_wording_repeated_without_end_is_noted_once():
    assert len(noted("personal_data", "Supplier will process personal data. " * 300)) == 1


def test_every_topic_that_follows_the_jury_names_a_real_provision():
    assert {topic.provision for topic in topics().values()} <= {None, *provisions()}
