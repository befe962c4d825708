import io
import shutil

import docx
import pytest
from docx.shared import Inches
from PIL import Image, ImageDraw, ImageFont

from tests.support.word import LINKS, MAIN, paragraph, row, run, style, word_file, word_parts
from tests.support.zips import zipped
from veridict.documents.errors import Unreadable
from veridict.documents.limits import ReadOptions
from veridict.documents.model import BlockKind, FlagKind
from veridict.documents.reading import read_document

DELETED_MARK = "<w:rPr><w:del/></w:rPr>"


def read(*body, **parts):
    return read_document(word_file(*body, **parts), "a.docx")


def field(instruction, result):
    mark = '<w:r><w:fldChar w:fldCharType="{}"/></w:r>'.format
    code = f"<w:r><w:instrText>FIELD</w:instrText></w:r>{instruction}"
    return mark("begin") + code + mark("separate") + run(result) + mark("end")


def with_picture(text):
    picture = Image.new("L", (1700, 700), "white")
    for line in range(4):
        words = "Supplier shall not assign this Agreement without consent."
        ImageDraw.Draw(picture).text((80, 100 + 120 * line), words, font=ImageFont.load_default(48))
    picture.save(png := io.BytesIO(), "PNG")
    document = docx.Document()
    document.add_paragraph(text)
    document.add_picture(png, width=Inches(6))
    document.save(saved := io.BytesIO())
    return saved.getvalue()


def test_tracked_changes_are_read_as_accepted_and_flagged():
    changes = (
        f"<w:ins>{run('not ')}</w:ins><w:del><w:r><w:delText>freely </w:delText></w:r></w:del>"
    )
    document = read(paragraph(run("Vendor may ") + changes + run("assign.")))
    assert document.text == "Vendor may not assign."
    assert document.has_flag(FlagKind.MARKUP)


def test_moved_text_is_read_only_where_it_went():
    moved = run("Fees are due.")
    source = paragraph(f"<w:moveFrom>{moved}</w:moveFrom>", "<w:rPr><w:moveFrom/></w:rPr>")
    document = read(source, paragraph("Term."), paragraph(f"<w:moveTo>{moved}</w:moveTo>"))
    assert document.text == "Term.\nFees are due."


def test_a_deleted_paragraph_mark_joins_two_paragraphs():
    document = read(paragraph("Vendor may assign ", DELETED_MARK), paragraph("with consent."))
    assert document.text == "Vendor may assign with consent."


def test_a_style_separator_runs_a_heading_into_its_text():
    heading = paragraph(run("Fees.", "<w:b/>"), "<w:rPr><w:vanish/><w:specVanish/></w:rPr>")
    document = read(heading, paragraph("Customer shall pay."))
    assert (document.text, document.flags) == ("Fees. Customer shall pay.", ())
    assert document.blocks[0].style.emphasis == len("Fees.")


def test_a_sentence_cut_into_two_paragraphs_by_a_converter_is_whole_again():
    halves = "Vendor may not assign this Agreement to anyone without the", "Client's consent."
    assert read(*map(paragraph, halves)).text == " ".join(halves)


def test_comments_are_flagged_and_not_read():
    document = read(
        paragraph("Terms."), comments=f"<w:comment>{paragraph('Push back')}</w:comment>"
    )
    assert document.text == "Terms."
    assert document.has_flag(FlagKind.MARKUP)


@pytest.mark.parametrize(
    ("look", "flag"),
    [
        ("<w:strike/>", FlagKind.MARKUP),
        ("<w:dstrike/>", FlagKind.MARKUP),
        ('<w:rStyle w:val="Deletion"/>', FlagKind.MARKUP),
        ("<w:vanish/>", FlagKind.HIDDEN_TEXT),
    ],
)
def test_struck_and_hidden_text_is_not_live(look, flag):
    switched_off = run("assign.", '<w:strike w:val="0"/>')
    styles = style("Deletion", "<w:rPr><w:strike/></w:rPr>", "character")
    document = read(paragraph(run("Vendor may ") + run("not ", look) + switched_off), styles=styles)
    assert document.text == "Vendor may assign."
    assert [found.kind for found in document.flags] == [flag]


def test_tables_give_rows_without_the_deleted_ones():
    rows = row("Item", "Price") + row("Probe", "$9", properties="<w:del/>") + row("Sensor", "$118")
    document = read(f"<w:tbl>{rows}</w:tbl>")
    assert document.text == "Item\tPrice\nSensor\t$118"
    assert {block.kind for block in document.blocks} == {BlockKind.TABLE_ROW}


def test_clauses_laid_out_in_a_table_are_paragraphs():
    cell = paragraph("Supplier may suspend if:") + paragraph("(a) Customer pays late.")
    assert read(f"<w:tbl>{row('4.2', cell)}</w:tbl>").text == (
        "4.2 Supplier may suspend if:\n(a) Customer pays late."
    )


def test_content_controls_and_links_hide_no_text():
    control = "<w:sdt><w:sdtPr/><w:sdtContent>{}</w:sdtContent></w:sdt>".format
    runs = control(run("Pellwick ")) + f"<w:hyperlink>{run('shall pay.')}</w:hyperlink>"
    assert read(control(paragraph(runs))).text == "Pellwick shall pay."


def test_a_field_shows_its_result_and_not_its_instruction():
    nested = field(field("", "inner"), "5.1")
    assert read(paragraph(run("See Section ") + nested)).text == "See Section 5.1"


def test_a_field_without_an_end_does_not_swallow_the_contract():
    unclosed = '<w:r><w:fldChar w:fldCharType="begin"/></w:r>'
    assert read(paragraph(unclosed), paragraph("Fees are due.")).text == "Fees are due."


def test_a_ticked_box_shows_which_option_was_chosen():
    box = (
        '<w:r><w:fldChar w:fldCharType="begin"><w:ffData><w:checkBox><w:checked/></w:checkBox>'
        '</w:ffData></w:fldChar></w:r><w:r><w:fldChar w:fldCharType="end"/></w:r>'
    )
    symbol = '<w:r><w:sym w:font="Wingdings" w:char="F0A8"/></w:r>'
    assert read(paragraph(box + run(" Renews ") + symbol + run(" Ends"))).text == "☒ Renews ☐ Ends"


def test_a_text_box_is_read_once_after_its_paragraph():
    content = f"<w:txbxContent>{paragraph('Cap: $5,000')}</w:txbxContent>"
    box = f"<w:pict><v:shape>{content}</v:shape></w:pict>"
    ways = f"<mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>"
    anchor = f"<w:r><mc:AlternateContent>{ways}</mc:AlternateContent></w:r>"
    assert (
        read(paragraph(run("Fees are ") + anchor + run("due."))).text
        == "Fees are due.\nCap: $5,000"
    )


@pytest.mark.parametrize("kind", ["footnote", "endnote"])
def test_a_note_follows_its_paragraph_and_its_mark_joins_no_figure(kind):
    cited = paragraph(
        run("The fee is $100") + f'<w:r><w:{kind}Reference w:id="2"/></w:r>' + run(".")
    )
    notes = f'<w:{kind} w:id="2">{paragraph("Before tax.")}</w:{kind}>'
    document = read(cited, paragraph("Term."), **{f"{kind}s": notes})
    assert document.text == "The fee is $100.\nBefore tax.\nTerm."
    assert document.blocks[1].kind is BlockKind.FOOTNOTE


def test_a_heading_style_makes_a_heading_unless_it_holds_a_sentence():
    heading = '<w:pStyle w:val="heading 2"/>'
    body = paragraph("Fees", heading), paragraph("Customer shall pay.", heading)
    document = read(*body, styles=style("heading 2", ""))
    assert [(block.kind, block.style.level) for block in document.blocks] == [
        (BlockKind.HEADING, 2),
        (BlockKind.PARAGRAPH, 2),
    ]


def test_terms_merged_in_as_html_are_read():
    files = {"terms.html": "<html><p>Fees are due.</p></html>"}
    document = read(paragraph("Order"), '<w:altChunk r:id="terms.html"/>', files=files)
    assert (document.text, document.flags) == ("Order\nFees are due.", ())


@pytest.mark.parametrize(
    "insert", ['<w:altChunk r:id="gone"/>', paragraph("<w:r><v:OLEObject/></w:r>")]
)
def test_an_insert_that_is_not_read_is_flagged(insert):
    assert read(paragraph("Order"), insert).has_flag(FlagKind.UNREAD_PAGES)


@pytest.mark.skipif(not shutil.which("tesseract"), reason="needs Tesseract")
def test_a_picture_of_a_page_is_read():
    assert "shall not assign" in read_document(with_picture(""), "a.docx").text


def test_a_picture_that_is_not_read_never_comes_out_clean():
    hung = ReadOptions(skip_pages=frozenset({1}))
    assert read_document(with_picture("Signed copy"), "a.docx", hung).has_flag(
        FlagKind.UNREAD_PAGES
    )
    with pytest.raises(Unreadable, match="only pictures"):
        read_document(with_picture(""), "a.docx", hung)


def test_strict_ooxml_is_read():
    parts = {
        name: xml.replace(MAIN, "http://purl.oclc.org/ooxml/wordprocessingml/main").replace(
            LINKS, "http://purl.oclc.org/ooxml/officeDocument/relationships"
        )
        for name, xml in word_parts(paragraph(run("Fees.", '<w:strike w:val="false"/>'))).items()
    }
    assert read_document(zipped(parts), "a.docx").text == "Fees."


def test_entities_are_never_expanded(tmp_path):
    (secret := tmp_path / "secret.txt").write_text("secret")
    parts = word_parts(paragraph("<w:r><w:t>&x;</w:t></w:r>"))
    declaration = f'<!DOCTYPE d [<!ENTITY x SYSTEM "{secret.as_uri()}">]>'
    parts["word/document.xml"] = declaration + parts["word/document.xml"]
    with pytest.raises(Unreadable, match="damaged"):
        read_document(zipped(parts), "a.docx")


def test_a_part_that_expands_out_of_all_proportion_is_refused():
    with pytest.raises(Unreadable, match="expands past the limit"):
        read(" " * 40_000_000)


def test_a_raised_figure_does_not_join_the_amount_before_it():
    raised = '<w:vertAlign w:val="superscript"/>'
    words = run("$50,000") + run("1", raised) + run(" by the 3") + run("rd", raised)
    assert read(paragraph(words)).text == "$50,000 1 by the 3rd"


def test_an_equation_keeps_its_fractions_and_powers():
    formula = (
        '<oMath xmlns="http://schemas.openxmlformats.org/officeDocument/2006/math">'
        "<f><num><r><t>1</t></r></num><den><r><t>12</t></r></den></f>"
        "<sSup><e><r><t>r</t></r></e><sup><r><t>2</t></r></sup></sSup></oMath>"
    )
    assert read(paragraph(run("Fee = ") + formula)).text == "Fee = (1)/(12)r^(2)"


@pytest.mark.parametrize(
    ("footer", "flagged"),
    [
        ("Our liability shall not exceed the price.", True),
        ("Confidential. All orders are subject to our standard terms.", True),
        ("This document is confidential and shall not be copied.", False),
        ("Supply Agreement, page 2", False),
    ],
)
def test_terms_in_a_footer_are_not_lost_in_silence(footer, flagged):
    document = read(paragraph("Buyer orders 400 pallets."), footer=paragraph(footer))
    assert document.text == "Buyer orders 400 pallets."
    assert document.has_flag(FlagKind.UNREAD_PAGES) is flagged
