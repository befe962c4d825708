from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.outlines import read
from veridict.analysis.jury.passages import LONGEST, cut_passages
from veridict.analysis.jury.quotes import FEWEST_WORDS, MOST_WORDS, choose_quotes, widen
from veridict.evaluation.overlap import Wording

CONTRACT = """1. Fees. Customer shall pay each invoice within thirty days. \
All late sums bear interest at two percent.
2. Restrictions. Licensee shall not:
(a) copy the Software; or
(b) sell any rival product.
3. Law. Texas law governs.
4. Notices. Notices go to Pellwick Inc. at its head office in the city."""

PROSE = st.lists(
    st.sampled_from(
        ["Supplier shall deliver", "the goods", "Inc.", ". The", ";", ",", "\n(a)", "\n2. Term."]
    ),
    min_size=1,
    max_size=300,
).map(lambda parts: "Customer shall pay " + " ".join(parts))


def passages_of(text):
    return cut_passages(*read(text))


def test_a_sentence_is_read_with_its_heading():
    second = passages_of(CONTRACT)[1]
    assert (second.heading, second.text) == ("Fees", "All late sums bear interest at two percent.")


def test_a_short_list_is_read_with_the_words_that_introduce_it():
    texts = [passage.text for passage in passages_of(CONTRACT)]
    assert "Licensee shall not:\n(a) copy the Software; or\n(b) sell any rival product." in texts


def test_an_item_far_down_a_list_keeps_its_lead_in():
    items = "".join(f"\n({letter}) {'misuse the Software and ' * 8}more;" for letter in "abcdefg")
    assert passages_of("1. Use. Licensee shall not:" + items)[-1].lead_in == "Licensee shall not:"


def test_a_company_name_does_not_end_a_sentence():
    assert passages_of(CONTRACT)[-1].text.startswith("Notices go to Pellwick Inc. at")


def test_a_very_short_clause_is_quoted_with_enough_words_to_find_it():
    document, outline = read(CONTRACT)
    law = next(p for p in cut_passages(document, outline) if "Texas" in p.text)
    quote = document.cut(widen(document, outline, law.span))
    assert "Texas law governs." in quote
    assert Wording.of(quote).length >= FEWEST_WORDS


def test_neighbouring_sentences_of_one_clause_become_one_quote():
    document, outline = read(CONTRACT)
    passages = cut_passages(document, outline)
    quotes = choose_quotes(document, outline, [passages[n].span for n in (1, -1, 0)])
    assert [document.cut(quote)[:12] for quote in quotes] == ["Customer sha", "Notices go t"]
    assert document.cut(quotes[0]).endswith("two percent.")


@settings(derandomize=True, deadline=None, max_examples=60)
@given(PROSE)
def test_passages_follow_in_order_and_their_quotes_hold_them(text):
    document, outline = read(text)
    passages = cut_passages(document, outline)
    assert all(a.span.end <= b.span.start for a, b in pairwise(passages))
    for passage in passages:
        quote = widen(document, outline, passage.span)
        assert passage.text == document.cut(passage.span)
        assert len(passage.text) <= LONGEST
        assert quote.contains(passage.span)
        assert Wording.of(document.cut(quote)).length <= MOST_WORDS


@pytest.mark.parametrize(
    "clause",
    [
        "The Laws of the State of Iowa Bind the Parties.",
        "The Laws of the State of Iowa Bind the Parties. Notices must be in writing.",
        "No Assignment without the Consent of Pellwick Foods.",
        "Orvanta Castings and Pellwick Foods split the Net Revenue.",
    ],
)
def test_a_sentence_that_looks_like_a_heading_is_still_read(clause):
    passages = cut_passages(*read(f"1. Fees. Customer shall pay each invoice.\n2. {clause}"))
    assert " ".join(passage.text for passage in passages[1:]) == clause
