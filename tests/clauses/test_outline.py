from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.outlines import PREAMBLE, SIGNED, WORDING, clause_with, numbers, read, titles
from veridict.clauses.checks import check_outline
from veridict.clauses.model import Method, Part
from veridict.clauses.records import ContractMetadata, clause_records

HEADINGS = ("Goods", "Price", "Delivery", "Term", "Notices", "Law")
BODY = "\n".join(f"{n}. {heading}\n..." for n, heading in enumerate(HEADINGS, 1))


def test_an_agreement_falls_into_its_parts():
    text = f"""
        Exhibit 10.1
        SUPPLY AGREEMENT
        {PREAMBLE}
        RECITALS
        A. The Buyer is a maker of outdoor furniture.
        NOW, THEREFORE, the parties agree as follows:
        {BODY}
        {SIGNED}
        EXHIBIT A
        PRICES
        1. Oak. The price is fixed for a year.
    """
    probes = ("Exhibit 10.1", "outdoor", "Delivery", "/s/", "Oak")
    parts = [Part.FRONT, Part.FRONT, Part.BODY, Part.SIGNATURES, Part.EXHIBIT]
    assert [clause_with(words, text).part for words in probes] == parts
    assert numbers(text) == [*"123456", "Exhibit A", "1 of Exhibit A"]
    assert clause_with("PRICES", text).title == "PRICES"


@pytest.mark.parametrize(
    ("heading", "entry", "joint"),
    [
        ("TABLE OF CONTENTS", "{n}. {title}\t{n}", "\n"),
        ("Contents", "{n}. {title}", "\n"),
        ("", "{n}. {title}..........{n}", "\n"),
        ("TABLE OF CONTENTS", "{n}. {title} {n}", " "),
    ],
)
@pytest.mark.parametrize("preamble", [PREAMBLE, ""])
def test_a_contents_page_is_not_mistaken_for_the_body(heading, entry, joint, preamble):
    table = joint.join(entry.format(n=n, title=title) for n, title in enumerate(HEADINGS, 1))
    text = f"{heading}\n{table}\n{preamble}\n{BODY}"
    assert numbers(text) == list("123456")
    assert clause_with("Notices", text).part is Part.CONTENTS


def test_a_lettered_clause_of_an_appendix_is_cited_by_itself():
    text = f"{BODY}\n{SIGNED}\nAppendix A - Service Levels\nA.1 ...\nA.2 ...\nA.3 ...\n(a) ..."
    assert numbers(text)[6:] == ["Appendix A", "A.1", "A.2", "A.3", "A.3(a)"]


@pytest.mark.parametrize(
    "text",
    [
        f"EXHIBIT B\nFORM OF SUPPLY AGREEMENT\n{PREAMBLE}\n{BODY}",
        BODY.replace("3. Delivery", "Exhibit A - Prices\nExhibit B - Sites\n3. Delivery"),
        BODY.replace("3. Delivery", "Exhibit A sets out the prices.\n3. Delivery"),
    ],
)
def test_a_label_a_list_or_a_mention_starts_no_exhibit(text):
    assert numbers(text) == list("123456")


def test_an_exhibit_listed_early_begins_where_it_is_attached():
    text = f"{PREAMBLE}\nSchedule A - Prices\n{BODY}\n{SIGNED}\nSCHEDULE A\n..."
    assert numbers(text) == [*"123456", "Schedule A"]


def test_terms_below_the_signatures_are_clauses():
    text = f"{BODY}\n{SIGNED}\nThe Buyer shall not resell the Goods outside the Territory."
    assert clause_with("resell", text).part is Part.BODY


def test_an_unnumbered_contract_is_split_at_its_headings():
    text = f"{PREAMBLE}\nPAYMENT\n...\n...\nGoverning Law** ...\nTERM. ... NOTICES. ..."
    assert titles(text) == [None, "PAYMENT", "Governing Law", "TERM", "NOTICES"]
    assert clause_with("TERM", text).method is Method.HEADING


def test_a_letter_is_split_by_its_wording_and_then_by_its_paragraphs():
    text = (
        "Dear Ms Alder,\n...\nOur office is at the north end of the harbour.\nSincerely,\nB. Birch"
    )
    clauses = read(text)[1].clauses[1:]
    assert [(clause.method, clause.part) for clause in clauses] == [
        (Method.MARKER, Part.BODY),
        (Method.LAYOUT, Part.BODY),
        (Method.MARKER, Part.SIGNATURES),
    ]
    assert clauses[0].confidence > clauses[1].confidence


def test_one_huge_paragraph_is_split_where_new_promises_begin():
    document, outline = read(" ".join([WORDING] * 100))
    assert {document.cut(clause.span) for clause in outline.clauses} == {WORDING}


def test_an_empty_document_has_one_empty_clause():
    document, outline = read("")
    assert document.cut(outline.clause_at(0).span) == ""


PIECES = (
    *("1.", "2.", "1.1", "1.2", "2.1", "2.1.1", "0", "0.0", "l.l", "1.A.", "A.1", "§", "I.", "II."),
    *("(a)", "(b)", "(i)", "(ii)", "(h)", "ARTICLE I", "Article II", "Section 1.1", "Section 1."),
    *("EXHIBIT A", "Schedule 2", "TABLE OF CONTENTS", "Fees.", "TERM", "Fees\t3", "By:", ":", ";"),
    *('"Fee" means', '(the "Buyer")', "WHEREAS,", "clause (a) above", "**", "İß", "²", "٣."),
    *(WORDING, PREAMBLE, SIGNED, BODY, "\n", "\n", "\n", "\n"),
)


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from(" \n")), max_size=40))
def test_clauses_always_form_a_tree_that_holds_all_the_text_once(pieces):
    document, outline = read("".join(piece + joint for piece, joint in pieces))
    assert check_outline(document, outline).coverage_ratio == 1
    assert all(a.span.end <= b.span.start for a, b in pairwise(outline.clauses))
    for clause in outline.clauses:
        assert clause.span.start <= clause.body_start <= clause.span.end <= clause.extent.end
        within = [c for c in outline.clauses[clause.index :] if clause.extent.contains(c.span)]
        assert all(clause in outline.lineage(inner) for inner in within)
    records = clause_records(document, outline, ContractMetadata(contract_id="0"), "a.txt")
    assert "".join("".join(r.clause_text for r in records).split()) == "".join(
        document.text.split()
    )
