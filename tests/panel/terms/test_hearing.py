from dataclasses import replace

import pytest

from tests.support.panels import finding_of, panel_of
from tests.support.terms import agreement
from veridict.llm.asking import Rejection
from veridict.panel.panel import Scope
from veridict.panel.terms.hearing import hear_terms

LEAVE = "termination_for_convenience"
SIXTY = "Customer may terminate this Agreement for any reason on sixty (60) days' notice."
CAP = "Supplier's total liability shall not exceed "


def hear(provision, clause, read, *replies, rest="", **settings):
    """`read` holds the open terms, each with the built-in reading."""
    contract = agreement(f"2. {clause}\n\n3. {rest or 'Crates are to be returned.'}")
    finding = finding_of(contract, 9, provision, clause)
    before = replace(finding.terms, values=finding.terms.values | read, open=tuple(read))

    def answer(prompt, draw, _):
        reply = {"quotes": [clause], "unclear": []} | replies[draw.vote_index % len(replies)]
        usual = {name: before.values.get(name) for name in prompt.reply.model_fields}
        return usual | reply

    panel = panel_of(answer, **settings)
    return hear_terms(panel, "doc", contract, replace(finding, terms=before)).terms, panel.caller


@pytest.mark.parametrize(
    ("provision", "clause", "term", "spellings", "value"),
    [
        (LEAVE, SIXTY, "notice", [60, 60.0], 60),
        (
            LEAVE,
            SIXTY,
            "holders",
            [["Customer", "Supplier"], ["the supplier", "Pellwick Foods Inc."]],
            ("Supplier", "Customer"),
        ),
        ("cap_on_liability", CAP + "£2.5 million.", "amount", [2_500_000, 2.5e6], 2_500_000),
        ("cap_on_liability", CAP + "£2.5 million.", "currency", ["GBP", "gbp"], "GBP"),
        ("cap_on_liability", CAP + "0.75% of the price.", "price_percent", [0.75], 0.75),
        (
            "cap_on_liability",
            CAP + "£900, save for fraud or unpaid fees.",
            "carve_outs",
            [["payment", "fraud"], ["fraud", "payment", "fraud"]],
            ("fraud", "payment"),
        ),
        (
            "renewal_term",
            "This Agreement renews unless either party objects two (2) months before it ends.",
            "notice_period",
            ["2 months", "two (2) months"],
            "2 months",
        ),
        (
            "governing_law",
            "The laws of the State of Ohio govern this Agreement.",
            "law",
            ["Ohio", "State of Ohio"],
            "Ohio",
        ),
    ],
)
def test_one_value_in_several_spellings_is_one_answer(provision, clause, term, spellings, value):
    terms, caller = hear(provision, clause, {term: None}, *({term: s} for s in spellings))
    assert (terms.values[term], terms.open, terms.agreed) == (value, (), (term,))
    assert len(caller.asked) == 3


def test_each_term_has_its_own_count_and_one_call_serves_them_all():
    replies = [{"holders": ["Customer"], "fee_payable": flag} for flag in (True, False)]
    terms, caller = hear(LEAVE, SIXTY, {"holders": (), "fee_payable": False}, *replies)
    assert (terms.agreed, terms.open, len(caller.asked)) == (("holders",), ("fee_payable",), 15)
    assert terms.tallies["holders"].standings() == [('["Customer"]', 3)]
    assert terms.tallies["fee_payable"].standings() == [("true", 8), ("false", 7)]


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        ({"notice": 90}, Rejection.NUMBER_NOT_IN_SOURCE),
        ({"notice": 60.4}, Rejection.NUMBER_NOT_IN_SOURCE),
        ({"notice": 2}, Rejection.NUMBER_NOT_IN_SOURCE),
        ({"holders": ["Landlord"]}, Rejection.QUOTE_NOT_IN_SOURCE),
        ({"quotes": ["Supplier may leave at will."]}, Rejection.QUOTE_NOT_IN_SOURCE),
        ({"quotes": []}, Rejection.QUOTE_NOT_IN_SOURCE),
    ],
)
def test_a_number_party_or_quote_that_is_not_in_the_source_rejects_the_reply(reply, reason):
    terms, caller = hear(LEAVE, SIXTY, {"holders": ("Customer",), "notice": 60}, reply)
    assert (terms.open, caller.rejections) == (("holders", "notice"), [reason] * 15)


@pytest.mark.parametrize(
    ("provision", "clause", "term"),
    [
        (LEAVE, SIXTY.replace("(60)", "(90)"), "notice"),
        (LEAVE, SIXTY.replace("sixty (60)", "[***]"), "notice"),
        (LEAVE, SIXTY.replace("Customer", "[REDACTED]"), "holders"),
        ("cap_on_liability", CAP + "$900.", "currency"),
    ],
)
def test_what_is_redacted_or_has_two_readings_is_not_even_asked(provision, clause, term):
    terms, caller = hear(provision, clause, {term: None}, {})
    assert (terms.open, caller.asked) == ((term,), [])


@pytest.mark.parametrize(
    ("provision", "clause", "read", "reply"),
    [
        (LEAVE, SIXTY + " Such notice must be of 30 days.", {"notice": 60}, {"notice": 60}),
        (LEAVE, SIXTY, {"notice": 60}, {"notice": None}),
        (LEAVE, SIXTY, {"holders": ("Customer",)}, {"holders": []}),
        (LEAVE, SIXTY, {"notice": 60}, {"unclear": ["notice"]}),
        (
            "renewal_term",
            "This Agreement renews unless either party objects two months before it ends.",
            {"notice_days": 60},
            {"notice_days": 60},
        ),
        (
            "governing_law",
            "The laws of Ohio govern this Agreement. It is construed under the laws of Maine.",
            {"law": "Ohio"},
            {"law": "Ohio"},
        ),
    ],
)
def test_agreement_settles_no_conflict_or_conversion_and_erases_nothing(
    provision, clause, read, reply
):
    terms, caller = hear(provision, clause, read, reply)
    assert (len(caller.asked), caller.rejections) == (3, [])
    assert terms.open == tuple(read) and read.items() <= terms.values.items()


def test_a_figure_from_an_unrelated_clause_settles_nothing():
    clause = "Customer may terminate this Agreement for any reason on notice."
    terms, _ = hear(LEAVE, clause, {"notice": None}, {"notice": 45}, rest="Pay within 45 days.")
    assert (terms.open, terms.values["notice"]) == (("notice",), None)


def test_models_that_dispute_a_settled_term_open_it_and_leave_its_value():
    terms, _ = hear(LEAVE, SIXTY, {}, {"holders": ["Supplier"]}, scope=Scope.ALL)
    assert (terms.open, terms.values["holders"], terms.agreed) == (("holders",), ("Customer",), ())


def test_words_beyond_the_evidence_that_an_agreed_term_rests_on_are_cited():
    rest = "Whoever leaves early owes a further charge."
    reply = {"fee_payable": True, "quotes": [rest]}
    terms, _ = hear(LEAVE, SIXTY, {"fee_payable": False}, reply, rest=rest)
    assert terms.values["fee_payable"] is True
    assert [span.end - span.start for span in terms.sources] == [len(rest)]
