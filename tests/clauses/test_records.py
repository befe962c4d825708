import json
from dataclasses import replace
from datetime import date
from uuid import uuid4

from tests.support.outlines import read
from veridict.clauses.records import ContractMetadata, clause_records
from veridict.documents.model import Box, Line

METADATA = ContractMetadata(
    contract_id="ab12",
    contract_type="Supply",
    parties=("Alder Ltd", "Birch Inc."),
    execution_date=date(2026, 3, 4),
    jurisdiction="Oregon",
)
DOCUMENT, OUTLINE = read("""
    1. ... ... ... ... ... ...
    2. Payment. The Buyer shall pay:
    (a) the prices in Schedule 1, being
    Oak\t$40
    (b) freight.
    3. ... ... ... ... ... ...
""")


def records(document=DOCUMENT, **options):
    return list(clause_records(document, OUTLINE, METADATA, "supply.pdf", **options))


def test_a_record_stands_on_its_own():
    record = json.loads(records()[2].model_dump_json())
    text = "(a) the prices in Schedule 1, being\nOak\t$40"
    assert record == record | {
        "clause_id": "ab12_3",
        "file_name": "supply.pdf",
        "sequence_number": 3,
        "clause_type": "Payment",
        "clause_title": "Payment",
        "clause_text": text,
        "lead_in": "The Buyer shall pay:",
        "parent_section": "Section 2. Payment",
        "parent_clause_id": "ab12_2",
        "is_numbered": True,
        "section_number": "2(a)",
        "character_count": len(text),
        "word_count": 9,
        "has_table": True,
        "has_schedule_reference": True,
    }
    assert DOCUMENT.text[record["start_offset"] : record["end_offset"]] == text
    assert record["metadata"]["execution_date"] == "2026-03-04"


def test_context_is_fifty_words_on_each_side():
    record = records()[3]
    assert record.context_before.split() == DOCUMENT.text[: record.start_offset].split()[-50:]
    assert record.context_after.split() == DOCUMENT.text[record.end_offset :].split()[:50]
    assert (record.has_table, record.has_schedule_reference) == (False, False)


def test_a_clause_with_no_heading_above_it_is_named_by_its_first_words():
    assert records()[0].clause_title == "The Supplier shall deliver the Goods on the…"


def test_pages_are_given_where_the_format_has_them():
    lines = tuple(Line(b.span, Box(n, 0, 0, 1, 1)) for n, b in enumerate(DOCUMENT.blocks, 1))
    paged = records(replace(DOCUMENT, lines=lines))[2]
    assert (paged.start_page, paged.end_page, records()[2].start_page) == (3, 4, None)


def test_a_batch_id_is_the_callers_or_else_the_same_on_every_run():
    batch = uuid4()
    assert {record.decomposition_batch_id for record in records(batch_id=batch)} == {batch}
    assert records() == records()
