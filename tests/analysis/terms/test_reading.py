"""How evidence is widened, how parties are named, and when a term is left open."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.terms import agreement, clause_terms, contract_of, span_of
from veridict.analysis.findings import Party, Terms
from veridict.analysis.terms import describe, read_terms
from veridict.analysis.terms.reading import READERS
from veridict.documents.model import Span


def read(provision, body, *quotes):
    contract = agreement(body)
    return contract, read_terms(provision, contract, [span_of(contract, q) for q in quotes])


def sources(contract, terms):
    return " ".join(map(contract.document.cut, terms.sources))


def test_a_provision_without_typed_terms_or_without_evidence_has_none():
    contract = agreement("2. Supplier shall keep its books open to audit.")

    assert read_terms("audit_rights", contract, [Span(0, 9)]) == Terms()
    assert read_terms("anti_assignment", contract, []) == Terms()


def test_a_fragment_is_widened_to_its_sentence_and_the_exception_after_it():
    body = (
        "2. Assignment. Supplier shall not assign this Agreement without Customer's consent. "
        "Notwithstanding the foregoing, Supplier may assign it to an Affiliate."
    )
    contract, terms = read("anti_assignment", body, "not assign this")

    assert (terms.values["bound"], terms.values["exceptions"]) == (("Supplier",), ("affiliate",))
    assert sources(contract, terms).startswith("Notwithstanding the foregoing")


def test_an_item_of_a_list_is_read_with_its_lead_in_and_without_its_neighbours():
    body = (
        "2. Customer may terminate this Agreement if:\n\n"
        "(a) Supplier does not cure a breach within 30 days.\n\n"
        "(b) Supplier undergoes a change of control."
    )
    _, terms = read("change_of_control", body, "Supplier undergoes a change of control.")

    assert (terms.values["holder"], terms.values["days"]) == ("Customer", None)


def test_a_defined_term_is_followed_and_listed_as_a_source():
    body = (
        '2. "Change of Control" means that a person acquires, directly or indirectly, 40% or more '
        "of a party's voting shares, or a merger.\n\n3. Fees are due monthly.\n\n"
        "4. Goods go by road.\n\n5. Customer may terminate on a Change of Control of Supplier."
    )
    contract, terms = read("change_of_control", body, "Customer may terminate on a Change")

    assert terms.values["threshold_percent"] == 40
    assert (terms.values["triggers"], terms.values["indirect"]) == (("share_sale", "merger"), True)
    assert "40% or more" in sources(contract, terms)


def test_a_carve_out_given_by_section_number_is_looked_up():
    body = (
        "2. Confidentiality. Each party shall keep the other's secrets.\n\n3. Fees are due.\n\n"
        "4. Except for a breach of Section 2, Supplier's liability is limited to £9,000."
    )
    _, terms = read("cap_on_liability", body, "liability is limited")

    assert terms.values["carve_outs"] == ("confidentiality",)
    assert terms.open == ()


def test_a_carve_out_that_cites_a_missing_section_leaves_the_list_open():
    text = "Except for a breach of Section 27, Supplier's liability is limited to £9,000."

    assert clause_terms("cap_on_liability", text).open == ("carve_outs",)


def test_a_distant_clause_that_overrides_the_cap_is_read():
    body = (
        "2. Supplier's liability is limited to £9,000.\n\n3. Fees are due.\n\n"
        "4. Goods go by road.\n\n5. Notwithstanding Section 2, liability for fraud is unlimited."
    )
    contract, terms = read("cap_on_liability", body, "liability is limited")

    assert terms.values["carve_outs"] == ("fraud",)
    assert "Notwithstanding Section 2" in sources(contract, terms)


def test_a_cap_elsewhere_keeps_a_waiver_of_lost_profits_from_passing_for_no_cap():
    body = (
        "2. Neither party is liable for lost profits.\n\n3. Fees are due.\n\n4. Goods go by road."
        "\n\n5. Supplier's total liability shall not exceed €80,000."
    )
    _, terms = read("cap_on_liability", body, "Neither party is liable for lost profits.")

    assert terms.values["amount"] == 80_000
    assert "basis" in terms.open


def test_a_party_that_only_a_near_miss_names_leaves_the_term_open():
    main = "Supplier shall not sell rival pumps."
    near_miss = "Customer must not give the price list to any third party."
    _, terms = read("non_compete", f"2. {main}\n\n3. {near_miss}", main, near_miss)

    assert "bound" in terms.open


def test_the_mirrored_halves_of_a_mutual_clause_settle_on_both_parties():
    halves = [f"{who} shall not sell rival pumps in Spain." for who in ("Supplier", "Customer")]
    _, terms = read("non_compete", f"2. {halves[0]}\n\n3. {halves[1]}", *halves)

    assert (terms.values["bound"], terms.open) == (("Supplier", "Customer"), ())


@pytest.mark.parametrize("name", ["Orvanta", "ORVANTA CASTINGS LLC", "The Supplier", "SUPPLIER"])
def test_a_party_is_named_by_its_role_however_the_clause_spells_it(name):
    terms = clause_terms("non_compete", f"{name} shall not sell rival pumps.")

    assert terms.values["bound"] == ("Supplier",)


def test_you_and_we_stand_for_the_parties_that_the_preamble_defines():
    contract = contract_of(
        'This Agreement is between Orvanta Castings LLC ("Provider", "we") and Pellwick Foods '
        'Inc. ("Customer", "you").\n\n1. You may not assign this Agreement without our consent.'
    )
    terms = read_terms("anti_assignment", contract, [span_of(contract, "You may not assign")])

    assert terms.values["bound"] == ("Customer",)


def test_roles_that_the_facts_lack_are_taken_from_the_wording():
    contract = contract_of(
        "1. Licensor shall deliver the code. Licensee shall pay the fee.\n\n"
        "2. Either party may terminate without cause on 30 days' notice."
    )
    evidence = [span_of(contract, "Either party may")]

    terms = read_terms("termination_for_convenience", contract, evidence)

    assert set(terms.values["holders"]) == {"Licensor", "Licensee"}


def test_each_party_is_open_when_there_are_more_than_two():
    contract = agreement("2. Neither party may assign this Agreement without consent.")
    three = replace(contract.facts, parties=(*contract.facts.parties, Party("Tarn Bank plc")))

    terms = read_terms(
        "anti_assignment", replace(contract, facts=three), [span_of(contract, "may")]
    )

    assert terms.values["bound"] == ("Supplier", "Customer", "Tarn Bank plc")
    assert "bound" in terms.open


def test_a_bare_dollar_sign_is_settled_only_by_the_rest_of_the_contract():
    cap = "Supplier's liability is limited to $500."
    _, bare = read("cap_on_liability", f"2. {cap}", cap)
    _, told = read("cap_on_liability", f"2. {cap}\n\n3. Sums are in Canadian dollars.", cap)

    assert bare.open == ("currency",)
    assert (told.values["currency"], told.open) == ("CAD", ())


def test_notice_in_months_is_kept_exactly_and_its_count_of_days_is_open():
    text = "This Agreement renews for one year unless Customer gives three months' notice."
    terms = clause_terms("renewal_term", text)

    assert (terms.values["notice_days"], terms.values["notice_period"]) == (90, "3 months")
    assert terms.open == ("notice_days",)


@pytest.mark.parametrize(
    ("provision", "text", "expected"),
    [
        (
            "anti_assignment",
            "Supplier may not assign this Agreement. Any attempt to assign it is void.",
            {"outright_ban": True, "consent_standard": None, "breach_results": ("void",)},
        ),
        (
            "anti_assignment",
            "Neither party may assign this Agreement without consent, but Customer may assign it "
            "to an Affiliate that is not a competitor and assumes it, on 5 days' prior notice.",
            {
                "exception_holders": ("Customer",),
                "exception_conditions": ("not_competitor", "assumption", "notice"),
                "notice_timing": "prior",
            },
        ),
        (
            "anti_assignment",
            "Supplier may not assign this Agreement, by merger or otherwise, without consent. "
            "Consent is deemed given if Customer is silent for ten days.",
            {"names_merger": True, "deemed_consent": True, "notice_days": None},
        ),
        (
            "change_of_control",
            "This Agreement terminates automatically on a change of control of Supplier.",
            {"automatic_termination": True, "holder": None, "triggers": ("undefined",)},
        ),
        (
            "change_of_control",
            "If either party merges or sells all its assets, the other party may terminate.",
            {"holder": None, "holder_is_other_party": True, "triggers": ("merger", "asset_sale")},
        ),
        (
            "change_of_control",
            "Supplier shall notify Customer before a change of control of Supplier. Customer may "
            "then terminate within two months.",
            {
                "effects": ("termination_right", "notice"),
                "notice_timing": "prior",
                "period": "2 months",
            },
        ),
        (
            "cap_on_liability",
            "Supplier's liability shall not exceed 15% of the Purchase Price.",
            {"price_percent": 15, "fee_percent": None, "amount": None},
        ),
        (
            "cap_on_liability",
            "Supplier's liability is limited to twice the fees. It is not liable for lost profits.",
            {"fee_percent": 200, "excludes_consequential": True},
        ),
        (
            "renewal_term",
            "The Term may be extended for two years by mutual agreement.",
            {"automatic": False, "by_agreement": True, "notice_by": ()},
        ),
    ],
)
def test_the_fields_that_deal_logic_needs_are_read(provision, text, expected):
    values = clause_terms(provision, text).values

    assert {name: values[name] for name in expected} == expected


@pytest.mark.parametrize("provision", sorted(READERS))
def test_evidence_about_something_else_leaves_the_leading_term_open(provision):
    terms = clause_terms(provision, "The sky over the harbour was grey that morning.")

    assert next(iter(terms.values)) in terms.open


WORDS = (
    "Supplier Customer neither either party shall may not assign terminate renew exceed indemnify "
    "unless except without consent notice liability merger Affiliates thirty (30) days $5M 50% "
    '[***] (a) (b) Section 2 , ; : . ( ) " \n\n of to by the other @0 İ'
)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.sampled_from(WORDS.split(" ")), min_size=1, max_size=45), st.data())
def test_any_wording_and_any_evidence_give_terms_that_point_into_the_text(words, data):
    contract = agreement(f"2. {' '.join(words)}")
    length = len(contract.document.text)
    start = data.draw(st.integers(0, length - 1))
    evidence = [Span(start, data.draw(st.integers(start + 1, length)))]

    for provision in READERS:
        terms = read_terms(provision, contract, evidence)

        assert set(terms.open) <= set(terms.values)
        assert all(0 <= span.start < span.end <= length for span in terms.sources)
        assert "None" not in describe(provision, terms.values)


def bound_in(text, clause):
    contract = contract_of(f"AGREEMENT\n\n{text}\n\n1. {clause}\n")
    return read_terms("anti_assignment", contract, [span_of(contract, clause)]).values["bound"]


def test_a_pronoun_stands_for_the_party_that_its_definition_names():
    text = (
        'This Agreement is made between Tarn Inc. ("Franchisor") and Quell Ltd ("Franchisee"). '
        '"We," "us" and "our" refer to Tarn Inc., and "you" and "your" refer to the Franchisee.'
        "\n\nWe will train your staff."
    )

    assert bound_in(text, "You may not assign this Agreement without our consent.") == (
        "Franchisee",
    )


def test_a_name_may_hold_an_at_sign():
    text = 'This Agreement is made between Shop@Night, Inc. ("Shop@Night") and Quell Ltd ("Quell").'
    clause = "Shop@Night shall not assign this Agreement without Quell's consent."

    assert bound_in(text, clause) == ("Shop@Night",)
