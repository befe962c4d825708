import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from veridict.documents.model import Span
from veridict.llm.asking import Rejected
from veridict.llm.grounding import check_figures, check_number, locate


def found(quote, text, *within, **options):
    span = locate(quote, text, *within, **options)
    return text[span.start : span.end]


@pytest.mark.parametrize(
    ("quote", "text", "words"),
    [
        ("shall not sublet", "It shall\u00a0not\r\n  sublet it.", "shall\u00a0not\r\n  sublet"),
        ("may terminate", "It may termi-\nnate.", "may termi-\nnate"),
        ("a nonexclusive right", "It has a non‑exclusive right.", "a non‑exclusive right"),
        ('the "Owner\'s" boat', "On the “Owner’s” boat.", "the “Owner’s” boat"),
        ('"pay $1,500."', "It must pay $1,500.", "pay $1,500."),
        ("days 1-5", "On days 1–5 only.", "days 1–5"),
        ("The Owner may sell", "The Owner may sell—at any time.", "The Owner may sell"),
        ("it may sell", "There is one right—it may sell.", "it may sell"),
        ("boats and oars", "Goods, including but not limited to boats and oars.", "boats and oars"),
        (
            "boats and oars",
            "Goods, including, without limitation, boats and oars.",
            "boats and oars",
        ),
        ("the Owner may sell", "If not, the Owner may sell.", "the Owner may sell"),
        ("it may sell", "Whether or not, it may sell.", "it may sell"),
        ("the Owner shall pay", "No later than June the Owner shall pay.", "the Owner shall pay"),
        ("Rent is due", "It shall not. Rent is due.", "Rent is due"),
        ("Neither party may sell", "Neither party may sell it.", "Neither party may sell"),
        ("The Owner may sell", "No Assignment\nThe Owner may sell.", "The Owner may sell"),
    ],
)
def test_a_quote_is_found_however_it_is_spaced_hyphenated_or_quoted(quote, text, words):
    assert found(quote, text) == words


@pytest.mark.parametrize(
    ("quote", "text"),
    [
        ("", "It may sell."),
        (' " . ', "It may sell."),
        ("It shall sell", "It shall not sell."),
        ("It shall not sell", "It shall sell."),
        ("It ... sell", "It shall not sell."),
        ("it may sell", "It may sell."),
        ("able to sell", "It is unable to sell."),
        ("exclusive right", "A non-exclusive right."),
        ("exclusive right", "A non-\nexclusive right."),
        ("It can", "It can't sell."),
        ("It can", "It cannot sell."),
        ("500 boats", "For 1,500 boats."),
        ("pay $1", "It must pay $1.75."),
        ("pay $15", "It must pay $150."),
        ("days 15", "On days 1-5."),
        ("five days", "In forty-five days."),
    ],
)
def test_words_that_are_not_there_reject_the_reply(quote, text):
    with pytest.raises(Rejected, match="quote_not_in_source"):
        locate(quote, text, fragment=True)


@pytest.mark.parametrize(
    ("quote", "text"),
    [
        ("sell the boat", "It shall not sell the boat."),
        ("SELL THE BOAT", "IT SHALL NOT\nSELL THE BOAT."),
        ("sell the boat", "It won’t sell the boat."),
        ("sell the boat", "It agrees never to sell the boat."),
        ("sell the boat", "It shall not, without consent, directly or indirectly sell the boat."),
        ("sell the boat", "It shall not: (a) sell the boat."),
        ("liable for loss", "It shall not be liable for loss."),
        ("be liable for loss", "It shall in no event be liable for loss."),
        ("the Owner be liable", "In no event shall the Owner be liable."),
        ("shall the Owner be liable", "Under no circumstances shall the Owner be liable."),
        ("right to sell", "It has no right to sell."),
        ("party may sell", "Neither party may sell."),
        ("may sell", "Neither the Owner nor its agent may sell."),
        ("sell the boat", "No Tenant shall sell the boat."),
        ("The Owner shall", "The Owner shall not sell."),
    ],
)
def test_a_quote_cut_off_from_its_negation_passes_only_as_a_fragment(quote, text):
    with pytest.raises(Rejected):
        locate(quote, text)
    assert found(quote, text, fragment=True) == quote


def test_the_place_found_is_the_first_sound_one_within_the_span():
    text = "Ann may not sell it. Bob may sell it. Cy may sell it."
    assert locate("sell it", text).start == text.index("sell it. Cy")
    assert locate("sell it", text, Span(38, len(text))).start == text.rindex("sell it")
    with pytest.raises(Rejected):
        locate("sell it", text, Span(0, 20))


def test_a_list_item_shown_apart_from_its_lead_in_can_be_quoted_whole():
    text = "It shall not:\n(a) sell the boat."
    assert found("(a) sell the boat", text, Span(14, len(text))) == "(a) sell the boat"


WORDS = st.sampled_from(["boat", "Owner’s", "12", "1,500", "(a)", "re-let", "é", "§", "rent."])
GAPS = st.sampled_from([" ", "\n", "  ", "\u00a0", "\r\n\t"])


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(st.lists(st.tuples(WORDS, GAPS), max_size=12), st.integers(0, 12))
def test_any_run_of_words_is_found_at_its_offsets(pairs, cut):
    before, inside = ("".join(map("".join, part)) for part in (pairs[:cut], pairs[cut:]))
    words = f"Start {inside}end"
    span = locate(" ".join(words.split()), f"{before}{words} boat")
    assert span == Span(len(before), len(before) + len(words))


def test_a_number_must_be_one_that_the_source_states():
    check_number(0.1 + 0.2, [30, 0.3])
    with pytest.raises(Rejected, match="number_not_in_source"):
        check_number(0.75, [75, 0.7])


def test_figures_in_a_models_own_words_must_come_from_the_source():
    source = "Pay $1,500.00 within thirty days."
    check_figures("It pays 1500 in 30 days.", source, stated=[30])
    with pytest.raises(Rejected, match="number_not_in_source"):
        check_figures("It pays $500.", source)
