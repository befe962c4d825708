"""One amendment or letter, and what is left of the agreement."""
# ruff: noqa: E501

import pytest

from tests.support.amendments import agreement, amendment, in_force, letter, unamended

CAP, CONTROL, ASSIGNMENT = "cap_on_liability", "change_of_control", "anti_assignment"
CONVENIENCE, RENEWAL, LAW = "termination_for_convenience", "renewal_term", "governing_law"

NOTIFY = "Supplier shall notify Customer in writing within ten (10) days after any Change of Control of Supplier."
TABLE = "The Agreement is varied as set out in this table.\n\n"

CHANGED = [
    (amendment(f'Section 6.2 is hereby deleted in its entirety and replaced with the following: "{NOTIFY}"'), CONTROL, {"effect": "notice", "days": 10}),
    (amendment("Section 5.1 is amended and restated to read as follows:\n\n5.1 Cap. Supplier's aggregate liability under this Agreement shall not exceed US$2,000,000."), CAP, {"amount": 2_000_000, "carve_outs": ("fraud", "gross_negligence", "confidentiality")}),
    (amendment('Section 3.2 is amended by deleting "thirty (30)" and substituting "ninety (90)".'), CONVENIENCE, {"notice": 90, "holders": ("Customer",)}),
    (amendment("Section 5.1 is amended by substituting 'US$750,000' for 'US$500,000'."), CAP, {"amount": 750_000}),
    (amendment("In clause 3.2, for “thirty (30) days’” substitute “six months’”."), CONVENIENCE, {"notice": 6, "notice_unit": "months"}),
    (amendment('A new Section 2.3 is added as follows:\n\n"2.3 Best Price. If Supplier sells the Products to any other customer at a lower price, Supplier shall offer that lower price to Customer."'), "most_favored_nation", {"bound": ("Supplier",)}),
    (amendment('Section 6.1 is amended by adding the following at the end: "Such consent shall not be unreasonably withheld."'), ASSIGNMENT, {"consent_standard": "not_unreasonably_withheld"}),
    (amendment('In Section 6.1, the words ", not to be unreasonably withheld" are inserted after "consent of Customer".'), ASSIGNMENT, {"consent_standard": "not_unreasonably_withheld"}),
    (amendment("Section 5.2(b) is deleted."), CAP, {"amount": 500_000, "carve_outs": ("fraud", "confidentiality")}),
    (amendment("The amount in Section 5.1 is increased from $500,000 to US$1,250,000."), CAP, {"amount": 1_250_000}),
    (amendment("The reference to 60 days in clause 3.1 shall be read as a reference to 180 days."), RENEWAL, {"notice_days": 180, "renewal_months": 12}),
    (amendment('The definition of "Change of Control" is replaced with the following:\n\n"Change of Control" means a sale of more than thirty percent (30%) of the voting stock of a party.'), CONTROL, {"threshold_percent": 30, "days": 60}),
    (amendment('The Agreement is varied as follows:\n\n(a) clause 7 is deleted; and\n\n(b) clause 8 is replaced by the following: "This Agreement is governed by the law of England and Wales."'), LAW, {"law": "England and Wales"}),
    (amendment(f"{TABLE}Clause\tCurrent wording\tNew wording\n\n3.2\tthirty (30) days\t120 days"), CONVENIENCE, {"notice": 120}),
    (amendment(f'{TABLE}| Clause | Change |\n|---|---|\n| 5.1 | Replace "US$500,000" with "US$50,000". |'), CAP, {"amount": 50_000}),
    (amendment("Notwithstanding Section 6.1, Supplier may assign the Agreement without consent to an Affiliate."), ASSIGNMENT, {"exceptions": ("affiliate",), "consent_required": True}),
    (amendment("Notwithstanding anything to the contrary in the Agreement, Supplier's total liability under the Agreement shall not exceed US$3,000,000."), CAP, {"amount": 3_000_000}),
    (amendment('Section 3.2 is replaced with: "Vendor may terminate this Agreement for convenience on ten (10) days\' written notice to Buyer."', supplier="Vendor", customer="Buyer"), CONVENIENCE, {"holders": ("Supplier",), "notice": 10}),
    (letter("We agree that the notice period for termination for convenience is now 90 days."), CONVENIENCE, {"notice": 90}),
    (letter("At the moment clause 3.2 lets us end the agreement on 30 days' notice. From now on we must give you 120 days' notice instead."), CONVENIENCE, {"notice": 120}),
    (letter("The liability cap is increased to US$2,000,000."), CAP, {"amount": 2_000_000, "protects": ("Supplier",)}),
    (letter("The agreement will now renew for 24 months at a time instead of 12 months."), RENEWAL, {"renewal_months": 24, "notice_days": 60}),
    (letter("Despite clause 6.1, you may assign the agreement to a buyer of all or substantially all of your assets without our consent."), ASSIGNMENT, {"exceptions": ("asset_sale",), "exception_holders": ("Supplier",)}),
]  # fmt: skip

DELETED = [
    (amendment('Section 4 is amended to read: "4. [Intentionally omitted]"'), {"non_compete"}),
    (amendment("With effect from today, clause 6.2 shall cease to apply."), {CONTROL}),
    (amendment("Sections 2.1, 3.2 and 4 of the Agreement are deleted."), {"exclusivity", CONVENIENCE, "non_compete"}),
    (amendment("Clauses 6.1 to 6.2 (inclusive) are disapplied."), {ASSIGNMENT, CONTROL}),
    (amendment("The second sentence of Section 3.1 is deleted."), {RENEWAL, "notice_period_to_terminate_renewal"}),
    (amendment('The section entitled "Non-Competition" is deleted in its entirety.'), {"non_compete"}),
    (amendment("The following clauses are deleted:\n\n(a) clause 2.1 (Exclusivity); and\n\n(b) clause 6.2 (Change of Control)."), {"exclusivity", CONTROL}),
    (amendment('Section 6.2 is replaced with the following: "The parties shall meet once a year."'), {CONTROL}),
    (amendment('Section 2.1 is replaced with: "This Agreement is non-exclusive and Customer may buy from any source."'), {"exclusivity"}),
    (amendment('Section 6.2 currently provides: "Customer may terminate this Agreement by written notice within sixty (60) days after a Change of Control of Supplier." That Section is hereby deleted.'), {CONTROL}),
    (amendment(f"{TABLE}Clause\tChange\n\nClause 6.2\tDeleted"), {CONTROL}),
    (letter("The non-compete no longer applies."), {"non_compete"}),
    (letter("The agreement lets us end it if you have a Change of Control. We agree to give up that right."), {CONTROL}),
    (amendment("Section 4 is deleted. Accordingly, Supplier is free to sell competing products."), {"non_compete"}),
    (letter("We agree to remove the change of control clause from the agreement."), {CONTROL}),
]  # fmt: skip

OPENED = [
    (amendment("Customer waives its right to terminate under Section 6.2 in connection with the Series B financing."), CONTROL),
    (amendment('The definition of "Territory" is replaced with the following:\n\n"Territory" means Canada.'), "non_compete"),
    (amendment("Section 4 shall not apply to sales of microscopes."), "non_compete"),
    (amendment('Section 3.2 is amended by deleting "fourteen days" and substituting "a week".'), CONVENIENCE),
    (amendment("The proviso in Section 6.1 is deleted."), ASSIGNMENT),
    (amendment("Section 19.4 of the Agreement is deleted."), CAP),
    (letter("The renewal discount no longer applies."), RENEWAL),
    (letter("We agree that the notice period is now 90 days."), CONVENIENCE),
]  # fmt: skip


def found(cells):
    return {key for key, cell in cells.items() if cell.state == "found"}


@pytest.mark.parametrize(("paper", "key", "terms"), CHANGED, ids=range(len(CHANGED)))
def test_an_edit_gives_the_new_terms_with_the_words_that_set_them(paper, key, terms):
    family = in_force(paper)
    cell = family.provisions[key]
    assert {name: cell.terms[name] for name in terms} == terms
    assert "1.txt" in {evidence.path for evidence in cell.evidence[:3]}
    assert family.history[key][-1].path == "1.txt"
    texts = {"0.txt": agreement(), "1.txt": paper}
    for evidence in (*cell.evidence, *cell.term_sources):
        assert " ".join(evidence.quote.split()) in " ".join(texts[evidence.path].split())


@pytest.mark.parametrize(("paper", "keys"), DELETED, ids=range(len(DELETED)))
def test_a_deleted_clause_is_no_longer_the_answer(paper, keys):
    family = in_force(paper)
    assert found(unamended()) - found(family.provisions) == keys
    for key in keys:
        assert [version.change for version in family.history[key]] == ["set", "deleted"]


@pytest.mark.parametrize(("paper", "key"), OPENED, ids=range(len(OPENED)))
def test_an_edit_that_cannot_be_applied_with_certainty_opens_the_cell(paper, key):
    cell = in_force(paper).provisions[key]
    assert unamended()[key].settled
    assert (cell.state, cell.settled) == ("found", False)


@pytest.mark.parametrize(
    "paper",
    [
        amendment('Section 7 is amended to add: "Notices may be sent by email."'),
        amendment("Neither party may assign this Amendment without the consent of the other."),
        amendment("For the avoidance of doubt, Sections 6.1 and 6.2 are not affected."),
        letter("The delivery address is now our Akron plant."),
    ],
    ids=range(4),
)
def test_boilerplate_and_unrelated_changes_leave_every_cell_as_it_was(paper):
    family = in_force(paper)
    assert (family.provisions, family.history) == (unamended(), {})


def test_new_wording_is_settled_and_cited_to_the_amendments_own_paragraph():
    paper = amendment("The price is unchanged.", f"Section 6.2 is replaced with:\n\n6.2 {NOTIFY}")
    cell = in_force(paper).provisions[CONTROL]
    assert (cell.settled, cell.evidence[0].section) == (True, "2")
    assert not any("may terminate" in evidence.quote for evidence in cell.evidence)


def test_one_extension_changes_the_expiry_and_leaves_the_renewal_clause():
    family = in_force(
        amendment("The parties agree to extend the Agreement for a further five (5) years.")
    )
    assert set(family.history) == {"expiration_date"}


def test_a_general_waiver_is_read_as_a_deletion_for_a_lawyer_to_confirm():
    paper = amendment("Customer irrevocably waives its right to terminate under Section 6.2.")
    cell = in_force(paper).provisions[CONTROL]
    assert (cell.state, cell.settled) == ("not_found", False)


def test_a_provision_that_also_stands_in_an_untouched_section_survives():
    more = (
        "9. Exit. Supplier may terminate this Agreement without cause on ninety (90) days' notice."
    )
    cell = in_force(amendment("Section 3.2 is deleted."), first=agreement(more)).provisions[
        CONVENIENCE
    ]
    assert [e.section for e in cell.evidence if e.path == "0.txt"] == ["9"]
    assert (cell.terms["holders"], cell.terms["notice"]) == (("Supplier",), 90)


@pytest.mark.parametrize(
    ("old", "new", "state"),
    [("exclusive", "non-exclusive", "not_found"), ("non-exclusive", "exclusive", "found")],
)
def test_one_word_can_make_or_end_a_provision(old, new, state):
    more = f"9. Appointment. Supplier appoints Customer as its {old} distributor in the Territory."
    first = agreement(more).replace("all of its requirements for ", "").replace("exclusively ", "")
    first = first.replace("Exclusivity.", "Orders.")
    paper = amendment(f'In Section 9, "{old}" is replaced with "{new}".')
    assert in_force(paper, first=first).provisions["exclusivity"].state == state
