from datetime import date

import pytest

from tests.support.deals import OTHER, TARGET, contract
from tests.support.rooms import AS_OF, Texts
from veridict.analysis.findings import State
from veridict.deal.engagement import GivenFile
from veridict.deal.flags import raise_flags
from veridict.deal.flags.matters import group_flags, leading
from veridict.deal.playbook import load_playbook
from veridict.deal.profile import DealProfile
from veridict.results.positions import Structure, Value

CONSENT = "Supplier shall not undergo a change of control without Customer's prior written consent."
EXIT = (
    "If Supplier undergoes a change of control, Customer may terminate this Agreement by notice "
    "given within sixty (60) days."
)
BAR = "Supplier may not assign this Agreement without the prior written consent of Customer."
NON_COMPETE = (
    "During the Term, Supplier shall not compete with Customer or sell any competing product in "
    "the Territory."
)
GROUP = NON_COMPETE.replace("Supplier shall", "Supplier and its Affiliates shall")
AT_WILL = "Customer may terminate this Agreement for convenience on {} written notice."


class Case:
    """A room under a deal, whose one family a test may alter before the flags are raised."""

    def __init__(self, *texts, playbook="", **profile):
        profile = {"target": TARGET, "structure": "stock_purchase"} | profile
        self.texts = Texts({f"{n}.txt": text for n, text in enumerate(texts)})
        self.review, self.profile = self.texts.advised(**profile), DealProfile(**profile)
        self.playbook = load_playbook(
            GivenFile("own.toml", playbook.encode()) if playbook else None
        )
        self.families = list(self.review.families)

    def valued(self, rank, material=True, index=0):
        value = Value(name="P", amount=4.1e6, currency="USD", share=0.1, rank=rank, source="r.csv")
        deal = self.families[index].deal.model_copy(update={"value": value, "material": material})
        self.families[index] = self.families[index].model_copy(update={"deal": deal})
        return self

    def with_cell(self, key, **changes):
        [family] = self.families
        cells = family.provisions | {key: family.provisions[key].model_copy(update=changes)}
        self.families = [family.model_copy(update={"provisions": cells})]
        return self

    def raised(self):
        return raise_flags(self.families, self.texts.room(), self.profile, self.playbook, AS_OF)

    def flags(self):
        return {flag.issue: flag for flag in self.raised()}

    def matters(self):
        deal = self.review.deal.model_copy(update={"flags": self.raised()})
        return group_flags(self.review.model_copy(update={"deal": deal, "families": self.families}))


ISSUES = [
    ("control_consent", "critical", CONSENT, {}),
    (
        "control_consent",
        "critical",
        "This Agreement terminates automatically upon a change of control of Supplier.",
        {},
    ),
    ("control_termination", "high", EXIT, {}),
    (
        "deal_notice",
        "medium",
        "Supplier shall notify Customer within 30 days after a change of control of Supplier.",
        {},
    ),
    ("non_compete", "high", NON_COMPETE, {}),
    ("non_compete", "critical", GROUP, {}),
    (
        "exclusivity",
        "high",
        "Supplier appoints Customer as its exclusive distributor of the Products in Canada.",
        {},
    ),
    (
        "most_favoured",
        "high",
        "If Supplier gives any other customer a lower price, "
        "Supplier shall extend the lower price to Customer.",
        {},
    ),
    (
        "first_refusal",
        "critical",
        "Supplier grants Customer a right of first refusal to purchase the shares of Supplier.",
        {},
    ),
    ("free_exit", "high", AT_WILL.format("thirty (30) days'"), {}),
    (
        "expiry",
        "high",
        "Each party bears its own costs.",
        {"term": "This Agreement expires on 30 June 2027."},
    ),
    ("liability", "high", "Each party bears its own costs.", {}),
    (
        "indemnity",
        "medium",
        "Supplier shall indemnify, defend and hold harmless Customer from all claims and losses.",
        {},
    ),
    (
        "commitment",
        "medium",
        "Customer shall purchase a minimum of 5,000 units in each contract year.",
        {"role": "Customer", "other_role": "Supplier"},
    ),
    (
        "ip_given_away",
        "critical",
        "Licensor hereby grants to Licensee an exclusive, worldwide license under the Patents.",
        {"role": "Licensor", "other_role": "Licensee"},
    ),
    (
        "staff_ip",
        "high",
        "Employee agrees to assign all inventions to Company.",
        {"role": "Company", "other_role": "Employee"},
    ),
    (
        "source_code",
        "high",
        "Supplier shall deposit the source code of the Software in escrow for release to Customer.",
        {},
    ),
    (
        "debt",
        "high",
        "A Change of Control of Borrower is an Event of Default.",
        {"role": "Borrower", "other_role": "Lender"},
    ),
    (
        "security",
        "high",
        "Supplier hereby grants to Customer a security interest in its tooling.",
        {},
    ),
    (
        "deal_pay",
        "high",
        "Upon a Change of Control, Company shall pay Employee a bonus of $90,000.",
        {"role": "Company", "other_role": "Employee"},
    ),
    (
        "lease",
        "high",
        "Tenant shall not assign this Lease without Landlord's consent. "
        "A change of control of Tenant is deemed an assignment.",
        {"role": "Tenant", "other_role": "Landlord"},
    ),
    ("government", "high", "Each party bears its own costs.", {"other": "City of Marlow Falls"}),
    ("dispute", "high", "Customer hereby gives notice that Supplier is in default.", {}),
    ("related_party", "medium", "Supplier is a wholly owned subsidiary of Customer.", {}),
    (
        "investor_rights",
        "high",
        "Supplier shall issue to Customer a warrant to purchase 9,000 shares.",
        {},
    ),
    ("conflicting_figures", "high", "Customer shall pay within sixty (90) days.", {}),
    (
        "non_solicit",
        "low",
        "Supplier shall not solicit or hire any employee of Customer during the Term.",
        {},
    ),
]


@pytest.mark.parametrize(("issue", "severity", "clause", "parts"), ISSUES)
def test_a_clause_raises_its_issue(issue, severity, clause, parts):
    text = contract(clause, **parts)
    flag = Case(text).flags()[issue]
    assert flag.severity == severity
    assert all(place.quote in text for place in flag.evidence)
    assert flag.evidence or issue == "liability"


@pytest.mark.parametrize(
    ("issue", "clause"),
    [
        ("control_termination", EXIT),
        ("non_compete", GROUP),
        ("free_exit", AT_WILL.format("thirty (30) days'")),
        ("security", "Supplier hereby grants to Customer a security interest in its tooling."),
    ],
)
def test_a_clause_in_the_targets_favour_raises_nothing(issue, clause):
    assert issue not in Case(contract(clause), target=OTHER).flags()


def test_a_long_notice_is_not_a_short_one_in_any_unit():
    assert "free_exit" in Case(contract(AT_WILL.format("three (3) months'"))).flags()
    assert "free_exit" not in Case(contract(AT_WILL.format("six (6) months'"))).flags()


def test_a_finding_gives_the_counterparty_its_value_the_time_and_the_section():
    flag = Case(contract(EXIT)).valued(rank=2).flags()["control_termination"]
    assert flag.finding == (
        "Pellwick Foods LLC (customer 2, revenue $4.1M) may terminate because of the share sale, "
        "and has 60 days in which to do so (Services Agreement §\xa04)."
    )
    assert flag.severity == "critical"


def test_a_general_issue_goes_in_the_area_of_its_contract():
    clause = CONSENT.replace("Supplier", "Licensee").replace("Customer", "Licensor")
    flags = Case(contract(clause, "Licensee", "Licensor")).flags()
    assert flags["control_consent"].area == "IP and IT"


def test_the_profiles_list_ranks_customers_when_there_is_no_table():
    flag = Case(contract(EXIT), top_customers=["Zed", "Pellwick Foods"]).flags()[
        "control_termination"
    ]
    assert (flag.severity, "(customer 2)" in flag.finding) == ("critical", True)


def test_a_period_in_doubt_is_left_out_of_the_finding():
    flags = Case(contract(EXIT.replace("(60)", "(90)"))).flags()
    assert "days" not in flags["control_termination"].finding


def amendment(change):
    return (
        "AMENDMENT NO. 1 TO SERVICES AGREEMENT\n\nThis Amendment is made on June 1, 2025 between "
        f'{TARGET} ("Supplier") and {OTHER} ("Customer"), and amends the Services Agreement dated '
        f"March 1, 2024.\n\n1. {change}"
    )


def test_a_replaced_clause_is_cited_as_replaced():
    change = f"Section 4 is deleted and replaced with the following: “{EXIT}”"
    flags = Case(contract(CONSENT), amendment(change)).flags()
    assert "control_consent" not in flags
    assert "§\xa04, as replaced by Amendment No. 1)" in flags["control_termination"].finding


def test_an_immaterial_contract_is_one_level_lower_but_one_of_unknown_value_is_not():
    case = Case(contract(CONSENT))
    assert case.flags()["control_consent"].severity == "critical"
    assert case.valued(40, material=False).flags()["control_consent"].severity == "high"


@pytest.mark.parametrize("structure", Structure)
def test_a_restriction_that_reaches_the_buyer_stands_out_and_is_never_lowered(structure):
    case = Case(contract(GROUP), structure=structure, buyer="Marlow plc")
    flag = case.valued(40, material=False).flags()["non_compete"]
    reaches = structure is not Structure.ASSET_PURCHASE
    assert (flag.reaches_buyer, flag.severity) == (reaches, "critical" if reaches else "high")
    assert "Marlow plc and its group" in flag.finding
    assert flag.id == Case(contract(GROUP)).flags()["non_compete"].id


def test_the_structure_decides_what_a_bar_on_assignment_raises():
    def issues(structure):
        return Case(contract(BAR), structure=structure).flags().keys() - {"liability"}

    assert issues("stock_purchase") == set()
    assert issues("asset_purchase") == {"assignment"}
    assert issues("forward_merger") == {"transfer_in_doubt"}


@pytest.mark.parametrize(("clause", "issue"), [(GROUP, "non_compete"), (EXIT, "transfer_in_doubt")])
def test_an_unknown_side_gives_an_unsettled_flag_and_not_silence(clause, issue):
    flags = Case(contract(clause), target="Nobody Here Ltd").flags()
    assert not flags[issue].settled
    assert "related_party" in flags


@pytest.mark.parametrize(("chance", "raised"), [(0.4, True), (0.1, False)])
def test_an_open_cell_keeps_its_severity_unless_it_is_remote(chance, raised):
    case = Case(contract(GROUP))
    case.with_cell("non_compete", state=State.NOT_FOUND, settled=False, probability=chance)
    flag = case.flags().get("non_compete")
    assert bool(flag) is raised
    if flag:
        assert (flag.severity, flag.settled, flag.likely) == ("critical", False, False)
        assert flag.finding.startswith("Check whether the target has given")


def test_an_amendment_without_its_agreement_is_a_gap_and_not_a_missing_cap():
    assert Case(amendment("Section 9 is deleted.")).flags().keys() == {"incomplete"}


def test_an_expired_contract_raises_only_that_it_has_expired():
    text = contract(f"{GROUP} {EXIT}", term="This Agreement expires on 30 June 2025.")
    [flag] = Case(text).raised()
    assert "expired on 30 June 2025" in flag.finding


def test_a_notice_that_ends_the_contract_soon_is_flagged():
    notice = (
        f"NOTICE OF TERMINATION\n\nDecember 1, 2026\n\nTo: {TARGET}\n\nWe refer to the Services "
        f"Agreement dated March 1, 2024 between {TARGET} and {OTHER}. {OTHER} hereby terminates "
        f"the Agreement with effect from June 30, 2027.\n\n{OTHER}\n\nBy: /s/ Tom Obel"
    )
    assert (
        "is to end early, on 30 June 2027" in Case(contract(BAR), notice).flags()["dispute"].finding
    )


def test_a_notice_deadline_is_flagged_only_near_closing():
    term = (
        "This Agreement expires on 31 December 2027 and then renews automatically for successive "
        "one-year terms unless either party gives ninety (90) days' notice of non-renewal."
    )
    text = contract("Each party bears its own costs.", "Customer", "Supplier", term=term)
    assert "renewal_deadline" in Case(text, closing=date(2027, 9, 1)).flags()
    assert not Case(text, closing=date(2027, 2, 1)).flags()


def test_the_seller_gets_its_own_advice_on_the_same_finding():
    buyer, seller = (Case(contract(EXIT), side=side).raised()[0] for side in ("buyer", "seller"))
    assert buyer.finding == seller.finding
    assert buyer.why != seller.why and buyer.action != seller.action


def test_a_user_adds_an_issue_and_switches_one_off_without_code():
    playbook = """
        issues.liability.enabled = false
        [issues.foreign_law]
        title = "Foreign law"
        area = "Local counsel"
        severity = "medium"
        why = "We do not advise on it."
        action = "Instruct local counsel."
        [issues.foreign_law.when]
        provision = "governing_law"
        terms = { law = ["England and Wales", "France"] }
        says = "The contract with {counterparty} is under the law of {law}"
    """
    assert not Case(contract(BAR), playbook=playbook).raised()
    [flag] = Case(contract(BAR, law="England"), playbook=playbook).raised()
    assert "is under the law of England and Wales (Services Agreement §\xa05)" in flag.finding


def customers(clause, count):
    names = ("Alder", "Birch", "Cedar", "Damson", "Elm")[:count]
    return [contract(clause, other=f"{name} Foods LLC") for name in names]


def test_repeated_flags_are_one_matter_with_each_customers_revenue_counted_once():
    case = Case(*customers(BAR, 5), structure="asset_purchase")
    case.valued(7, index=0).valued(7, index=1).valued(8, index=2)
    [matter] = [matter for matter in case.matters() if matter.issue == "assignment"]
    assert len(matter.flags) == 5
    assert matter.finding.startswith(
        "5 contracts need consent to pass to the buyer, covering 20% of revenue: Alder Foods LLC, "
        "Birch Foods LLC, Cedar Foods LLC and 2 others."
    )


def test_the_leading_matters_start_with_the_gravest_and_are_at_most_ten():
    clauses = [clause for _, _, clause, parts in ISSUES if not parts]
    texts = [contract(clause) for clause in clauses]
    matters = Case(*texts).matters()
    top = leading(matters)
    assert len(top) == 10 < len(matters)
    assert top[0].reaches_buyer
    assert [m for m in matters if m.severity == "critical"] != []
    assert all(m in top for m in matters if m.severity == "critical")
