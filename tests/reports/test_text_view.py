from io import BytesIO

from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import html
from reportlab.pdfgen.canvas import Canvas

from tests.support.reviews import Room
from veridict.documents.reading import read_document
from veridict.reports.digest import Digest
from veridict.reports.html.text_view import TextView
from veridict.results.cells import Evidence


def view_of(room):
    page = TextView(Digest(room.review()).rows[0]).render(room.drafts[0].document)
    return html.fromstring(page)


def test_page_marks_stand_in_order_and_name_the_pages_that_were_not_read():
    room = Room()
    room.contract("a.pdf", ["One."], None, ["Three."], None)
    assert [text for text in view_of(room).find(".//main").itertext() if text.strip()] == [
        "Page 1",
        "One.",
        "Page 2 · NOT READ",
        "Page 3",
        "Three.",
        "Page 4 · NOT READ",
    ]


def test_markup_in_a_document_is_shown_and_no_script_is_allowed():
    room = Room()
    room.contract("<img src=x>.html", ["<script>alert(1)</script>"], format="html")
    view = view_of(room)
    assert view.xpath("//script | //img") == []
    assert view.find(".//main").text_content().strip() == "<script>alert(1)</script>"
    assert "script-src 'none'" in view.xpath("//meta[@http-equiv]/@content")[0]


def test_text_under_a_redaction_box_is_not_in_the_view():
    pdf = BytesIO()
    canvas = Canvas(pdf)
    canvas.drawString(72, 700, "The price of each unit sold under this Agreement is as follows.")
    canvas.drawString(72, 680, "Ninety-seven doubloons")
    canvas.rect(68, 675, 200, 17, fill=True)
    canvas.save()
    room = Room()
    room.contract("a.pdf").document = read_document(pdf.getvalue(), "a.pdf")
    page = html.tostring(view_of(room), encoding="unicode")
    assert "The price of each unit" in page
    assert "doubloons" not in page


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.text("ab<&😀", min_size=1, max_size=8), min_size=1, max_size=5), st.data())
def test_the_text_is_whole_and_each_quote_covers_its_words_however_they_overlap(blocks, data):
    room = Room()
    draft = room.contract("a.txt", blocks, format="text")
    text = draft.document.text
    offsets = st.integers(0, len(text))
    spans = data.draw(st.lists(st.tuples(offsets, offsets).map(sorted), max_size=6))
    quotes = [
        Evidence(path="a.txt", quote=text[a:b], page=None, section=None, start=a, end=b)
        for a, b in spans
    ]
    draft.finds("insurance", evidence=tuple(quotes))
    main = view_of(room).find(".//main")
    assert [paragraph.text_content() for paragraph in main.iter("p")] == blocks
    for quote in quotes:
        anchor, words = f"q{quote.start}-{quote.end}", quote.quote.replace("\n", "")
        assert "".join(run.text for run in main.find_class(anchor)) == words
        assert not words or len(main.xpath(f"//*[@id='{anchor}']")) == 1
