import io

import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reportlab.lib.pdfencrypt import StandardEncryption

from tests.support.pdfs import ASSIGNMENT, CLAUSES, LAW, Paper, blocks, flags, page_of, read
from veridict.documents.errors import Unreadable
from veridict.documents.limits import Limits
from veridict.documents.model import FlagKind, PageSource


def a_page_a_clause(**settings):
    paper = Paper(**settings)
    for clause in CLAUSES:
        paper.paragraphs([clause])
        paper.showPage()
    return paper.data()


def test_a_file_with_only_an_owner_password_opens():
    assert blocks(read(a_page_a_clause(encrypt=StandardEncryption("", "owner")))) == CLAUSES


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (a_page_a_clause(encrypt="secret"), "needs a password"),
        (a_page_a_clause()[:700], "cut short"),
        (b"", "empty"),
    ],
    ids=["locked", "truncated", "empty"],
)
def test_a_file_that_cannot_be_opened_says_why(data, reason):
    with pytest.raises(Unreadable, match=reason):
        read(data)


@pytest.mark.parametrize("limit", [{"pages": 2}, {"file_bytes": 100}, {"text_characters": 200}])
def test_a_file_past_a_limit_is_refused(limit):
    with pytest.raises(Unreadable, match="over the limit"):
        read(a_page_a_clause(), limits=Limits(**limit))


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.floats(0, 1))
def test_a_truncated_file_is_never_taken_for_whole(share):
    data = a_page_a_clause()
    try:
        document = read(data[: int(share * len(data))])
    except Unreadable:
        return
    assert blocks(document) == CLAUSES or document.has_flag(FlagKind.UNREAD_PAGES)


def test_a_file_cut_short_in_a_later_revision_is_flagged():
    document = read(a_page_a_clause() + b"\n40 0 obj\n<< /Length 900 >>\nstream\nBT")
    assert "cut short" in document.flags[0].message


def test_skipped_pages_are_left_alone_and_reported():
    started = []
    document = read(a_page_a_clause(), skip_pages=frozenset({2}), on_page=started.append)
    assert started == [1, 3]
    assert blocks(document) == [ASSIGNMENT, LAW]
    assert document.pages[1].source is PageSource.UNREAD
    assert flags(document) == {FlagKind.UNREAD_PAGES: (2,)}


def test_a_page_with_nothing_but_a_rule_is_blank():
    paper = page_of(CLAUSES)
    paper.showPage()
    paper.line(72, 50, 540, 50)
    document = paper.read()
    assert [page.source for page in document.pages] == [PageSource.TEXT, PageSource.BLANK]
    assert not document.flags


def test_attached_files_are_reported_as_unread():
    saved = io.BytesIO()
    with pypdfium2.PdfDocument(a_page_a_clause()) as pdf:
        pdf.new_attachment("amendment.pdf").set_data(a_page_a_clause())
        pdf.save(saved)
    assert "files attached" in read(saved.getvalue()).flags[0].message
