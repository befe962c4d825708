import pytest

from tests.support.outlines import read
from veridict.clauses.definitions import definitions_used


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ('"Affiliate" means a company under common control.', ["Affiliate"]),
        ("“Net Sales” shall have the meaning given in the Order.", ["Net Sales"]),
        ("'Business Day' means a weekday.", ["Business Day"]),
        ("Control means the power to direct a company.", ["Control"]),
        ("“Fees”\tthe sums listed in the Order.", ["Fees"]),
        ("“Party” or “Parties” means Alder and Birch.", ["Party", "Parties"]),
        ('In this clause, the term "Loss" includes any fine.', ["Loss"]),
        ('Alder Ltd ("Alder" or the "Seller") sells oak.', ["Alder", "Seller"]),
        ('They sign (each a "Party," and together the "Parties").', ["Party", "Parties"]),
        ('Birch Inc., hereinafter referred to as "Buyer", buys oak.', ["Buyer"]),
        ("Birch Inc. (the Buyer) buys oak.", ["Buyer"]),
        ('The oak is sold "as is" and marked "Fragile".', []),
        ('Each "Event" (as defined in the "Lease") counts.', []),
    ],
)
def test_each_usual_form_defines_its_terms(text, terms):
    assert [definition.term for definition in read(text)[1].definitions] == terms


def test_a_definition_takes_in_its_limbs():
    document, outline = read('1. Terms\n"Loss" means:\n(a) any cost; or\n(b) any fine.\n2. ...')
    assert document.cut(outline.definitions[0].span).endswith("(b) any fine.")


def test_a_term_in_brackets_is_defined_by_its_sentence():
    sentence = 'The Buyer shall pay $5 (the "Fee") each month.'
    document, outline = read(f"1. Price. ... {sentence} ...")
    assert document.cut(outline.definitions[0].span) == sentence


def test_a_passage_uses_the_longest_terms_that_it_names():
    document, outline = read("""
        1. "Product" means oak.
        2. "Licensed Product" means carved oak.
        3. "AFFILIATE" means a sister company.
        4. No Affiliates may sell Licensed Products.
    """)
    used = definitions_used(document.text, outline, outline.clauses[-1].span)
    assert [definition.term for definition in used] == ["AFFILIATE", "Licensed Product"]
