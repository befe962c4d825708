import pytest

from tests.support.panels import FILLER, SHORT
from tests.support.terms import agreement, span_of
from veridict.llm.asking import Rejected
from veridict.panel.excerpts import ROOM, excerpts

ITEM = "sell Rival Goods, save as Section 92 allows."
CONTRACT = agreement(
    '2. "Rival Goods" means castings that another foundry made.\n\n'
    '3. "Spare Term" means nothing of note.\n\n'
    f"{FILLER}\n\n"
    f"90. Supplier shall not:\n\n(a) close the foundry; or\n\n(b) {ITEM}\n\n"
    "91. Crates are to be returned.\n\n92. Sales in Norway are free of any limit."
)
SHOWN = excerpts(CONTRACT, [span_of(CONTRACT, ITEM)])


@pytest.mark.parametrize(
    "words", [ITEM, "Supplier shall not:", "another foundry made", "Sales in Norway", "[90"]
)
def test_a_passage_comes_with_its_lead_in_definitions_references_and_place(words):
    assert words in SHOWN.text


def test_the_rest_of_a_long_contract_is_not_sent():
    assert not SHOWN.whole
    assert not any(words in SHOWN.text for words in ("Spare Term", "lorries", "Crates"))


def test_a_quote_from_text_that_was_not_shown_is_rejected():
    with pytest.raises(Rejected):
        SHOWN.locate("Crates are to be returned.")


def test_further_candidates_are_shown_only_while_there_is_room():
    every = [clause.span for clause in CONTRACT.outline.clauses]
    shown = excerpts(CONTRACT, [span_of(CONTRACT, ITEM)], every)
    assert ROOM / 2 < sum(span.end - span.start for span in shown.spans) <= ROOM
    assert ITEM in shown.text


def test_a_short_contract_is_shown_whole():
    shown = excerpts(SHORT, [span_of(SHORT, "ledgers")])
    assert shown.whole and shown.text == SHORT.document.text
