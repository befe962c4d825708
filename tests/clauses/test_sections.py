import pytest

from tests.support.outlines import PREAMBLE, SIGNED, clause_with, numbers, read


@pytest.mark.parametrize(
    ("labels", "cited"),
    [
        ("ARTICLE I|Section 1.01|Section 1.02|ARTICLE II|Section 2.01", "I 1.01 1.02 II 2.01"),
        ("1.|1.1|1.1.1|1.1.2|1.2|2.", "1 1.1 1.1.1 1.1.2 1.2 2"),
        ("1|1.1|2|2.1", "1 1.1 2 2.1"),
        ("§ 1|§ 2|§3", "1 2 3"),
        ("Clause 1:|Clause 2:", "1 2"),
        ("1.0|1.1|2.0", "1.0 1.1 2.0"),
        ("I.|A.|B.|II.|A.", "I I(A) I(B) II II(A)"),
        ("ARTICLE ONE|ARTICLE TWO", "One Two"),
        ("FIRST:|SECOND:|THIRD:", "First Second Third"),
        ("1.|1.A.|1.B.|2.", "1 1.A 1.B 2"),
        ("7.1|7.2|7.2A|7.3", "7.1 7.2 7.2A 7.3"),
        ("ARTICLE I|Section 1.|Section 2.|ARTICLE II|Section 1.", "I I.1 I.2 II II.1"),
        ("ARTICLE I|Section 1.|Section 2.|ARTICLE II|Section 3.", "I 1 2 II 3"),
    ],
)
def test_each_style_of_numbering_is_cited_as_a_lawyer_would(labels, cited):
    text = "\n".join(f"{label} Delivery. ..." for label in labels.split("|"))
    assert numbers(text) == cited.split()


def test_a_section_hangs_under_its_article_and_extends_it():
    _, outline = read("ARTICLE I\nSALE\n1.1 Goods. ...\n1.2 Price. ...\nARTICLE II\nTERM\n2.1 ...")
    assert [clause.parent for clause in outline.clauses] == [None, 0, 0, None, 3]
    assert outline.clauses[0].extent.end == outline.clauses[2].span.end


@pytest.mark.parametrize(
    "intruder",
    [
        "The fee is set out in Section\n9.4. The Buyer shall pay it.",
        "The fee is fixed as stated in\nSection 1.1. The Buyer shall pay it.",
        "Section 2.3 of the Lease does not apply.",
        "The term ends on March 1,\n2031. The Buyer may renew it.",
        "Interest runs at\n1.5 percent a month.",
        "Send notices to:\n14 Harbour Street",
    ],
)
def test_a_reference_a_year_or_an_amount_opens_no_section(intruder):
    text = f"1.1 Goods. ...\n1.2 Price. ...\n{intruder}\n1.3 Term. ...\n1.4 Law. ..."
    assert numbers(text) == ["1.1", "1.2", "1.3", "1.4"]


def test_sections_quoted_in_an_amendment_stay_in_the_amending_clause():
    text = """
        1. Changes. Article 5 of the Agreement is replaced with the following:
        5.1 Fees. ...
        5.2 Taxes. ...
        5.3 Audit. ...
        5.4 Interest. ...
        2. Effect. ...
    """
    assert numbers(text) == ["1", "2"]
    assert clause_with("Audit", text).number == "1"


def test_a_numbered_list_within_a_section_is_no_run_of_sections():
    text = "1.1 ...\n1.2 The Supplier shall provide:\n1. hosting;\n2. backups.\n1.3 ...\n2.1 ..."
    assert numbers(text) == ["1.1", "1.2", "1.2(1)", "1.2(2)", "1.3", "2.1"]


def test_clauses_run_together_in_one_block_are_split():
    text = "1. SALE 1.1 Goods. ... 1.2 Price. See Section 1.1. It applies. 2. TERM. (a) ... (b) ..."
    assert numbers(text) == ["1", "1.1", "1.2", "2", "2(a)", "2(b)"]


def test_skipped_repeated_and_misplaced_numbers_are_kept_with_less_confidence():
    text = "\n".join(f"{n} Fees. ..." for n in ("1.1", "1.2", "1.4", "1.4", "1.5", "1.1", "1.6"))
    clauses = read(text)[1].clauses
    assert [c.number for c in clauses] == ["1.1", "1.2", "1.4", "1.4", "1.5", "1.1", "1.6"]
    assert clauses[2].confidence < clauses[1].confidence


@pytest.mark.parametrize("divider", [SIGNED, "STANDARD TERMS"])
def test_numbering_may_start_afresh_in_the_standard_terms(divider):
    order, terms = ("\n".join(f"{n}. Fees. ..." for n in range(1, last)) for last in (4, 6))
    assert numbers(f"{PREAMBLE}\n{order}\n{divider}\n{terms}") == list("12312345")


def test_slips_of_ocr_in_numbers_are_mended():
    labels = ("ARTICLE I", "l.1", "1,2", "1. 3", "ARTICLE Il", "2.l", "{a)")
    text = "\n".join(f"{label} Goods. ..." for label in labels)
    assert numbers(text) == ["I", "1.1", "1.2", "1.3", "II", "2.1", "2.1(a)"]


def test_an_excerpt_may_open_at_any_number():
    assert numbers("14.2 Assignment. ...") == ["14.2"]


@pytest.mark.parametrize("joint", ["\t", "** "])
def test_a_heading_in_the_margin_does_not_hide_the_number_beside_it(joint):
    text = f"{PREAMBLE}\nSupply of goods{joint}1.1 ...\n1.2 ...\nAssignment{joint}2.1 ..."
    assert numbers(text) == ["1.1", "1.2", "2.1"]
    assert clause_with("Assignment", text).title == "Assignment"


def test_a_house_number_in_a_letterhead_is_no_section():
    assert numbers("Alder Ltd\n1 Mill Lane\nRipon\nDear Sirs\n...\n...") == []
    assert numbers(f"{PREAMBLE}\n1 Delivery\n...") == ["1"]
