import random
from io import BytesIO
from zipfile import ZipFile

import docx
import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml.ns import qn
from docx.shared import Inches
from PIL import Image

from veridict.deal.engagement import GivenFile
from veridict.errors import InputError
from veridict.reports.blocks import Column, Contents, Heading, Paper, Run, paragraph, table
from veridict.reports.word.paper import as_word

PAPER = Paper(
    "Report",
    (
        Contents(),
        Heading("1. Findings", anchor="findings"),
        paragraph("See ", Run("part 1", href="#findings")),
        table([Column("Name", 3), Column("Sum", 1, figures=True)], [["Alder", "12"]]),
    ),
    header="Our header",
    footer="Our footer",
)


def opened(paper=PAPER, template=None):
    return docx.Document(BytesIO(as_word(paper, template)))


def given(document, name="firm.docx"):
    document.save(data := BytesIO())
    return GivenFile(name, data.getvalue())


def members(data):
    with ZipFile(BytesIO(data)) as package:
        return {name: package.read(name) for name in package.namelist()}


def zipped(parts):
    with ZipFile(data := BytesIO(), "w") as package:
        for name, content in parts.items():
            package.writestr(name, content)
    return data.getvalue()


def edited(template, old, new):
    parts = members(template.data)
    assert any(old in content for content in parts.values())
    return GivenFile("firm.dotx", zipped({n: data.replace(old, new) for n, data in parts.items()}))


@pytest.fixture
def firm():
    document = docx.Document()
    document.styles["Heading 1"].font.name = "Firm Serif"
    page = document.sections[0]
    page.left_margin, page.right_margin = Inches(2), Inches(1)
    page.header.paragraphs[0].text = "Letterhead"
    page.footer.paragraphs[0].text = "Firm address"
    return document


def test_headings_and_tables_have_real_styles_and_a_repeating_header():
    document = opened()
    assert [p.style.name for p in document.paragraphs[1:4]] == ["toc 1", "Heading 1", "Body Text"]
    head, row = document.tables[0].rows
    assert head._tr.xpath(".//w:tblHeader") and not row._tr.xpath(".//w:tblHeader")
    assert "PAGE" in document.sections[0].footer._element.xml


def test_every_link_has_its_bookmark_and_every_style_exists(firm):
    document = opened(template=given(firm))
    body = document.element.body
    assert set(body.xpath(".//@w:anchor")) == set(body.xpath(".//w:bookmarkStart/@w:name"))
    used = body.xpath(".//w:pStyle/@w:val | .//w:rStyle/@w:val | .//w:tblStyle/@w:val")
    assert set(used) <= {style.style_id for style in document.styles}


def test_the_bytes_hold_no_time():
    data = as_word(PAPER)
    assert data == as_word(PAPER)
    assert {m.date_time for m in ZipFile(BytesIO(data)).infolist()} == {(1980, 1, 1, 0, 0, 0)}
    assert docx.Document(BytesIO(data)).core_properties.modified is None


def test_any_text_stays_text():
    pieces = ["<w:p>", "&amp;", "]]>", '"', "\x00", "\x0b", "\ud800", "\uffff", "\u202e", "é", " "]
    chance = random.Random(5)
    for _ in range(5):
        text = "".join(chance.choices(pieces, k=30))
        cells = table([Column(text, 1)], [[text]])
        document = opened(Paper(text, (Heading(text), cells), header=text, footer=text))
        assert document.paragraphs[0].text == document.tables[0].cell(1, 0).text == Run(text).text


def test_a_row_taller_than_a_page_may_split():
    rows = opened(Paper("", (table([Column("", 1)], [["short"], ["word " * 900]]),))).tables[0].rows
    assert [bool(row._tr.xpath(".//w:cantSplit")) for row in rows] == [True, False]


def test_tables_that_follow_each_other_are_kept_apart():
    body = opened(Paper("", PAPER.blocks[-1:] * 2)).element.body
    assert [child.tag for child in body][:4] == [qn("w:tbl"), qn("w:p")] * 2


def test_a_wide_paper_is_turned_sideways():
    page = opened(Paper("", (), landscape=True)).sections[0]
    assert page.page_width > page.page_height


@pytest.mark.parametrize("kind", [b"document.main", b"template.main"])
def test_a_template_keeps_its_styles_margins_header_and_footer(firm, kind):
    document = opened(template=edited(given(firm), b"document.main", kind))
    page = document.sections[0]
    assert document.paragraphs[2].style.font.name == "Firm Serif"
    assert page.header.paragraphs[0].text == "Letterhead"
    assert [p.text for p in page.footer.paragraphs] == ["Firm address", "Our footer\t1 of 1"]
    assert sum(column.width for column in document.tables[0].columns) == Inches(5.5)


def test_a_templates_own_page_number_is_not_doubled(firm):
    line = firm.sections[0].header.paragraphs[0]._p
    line.append(line.makeelement(qn("w:fldSimple"), {qn("w:instr"): " PAGE \\* MERGEFORMAT"}))
    footer = opened(template=given(firm)).sections[0].footer
    assert [p.text for p in footer.paragraphs] == ["Firm address"]


def test_styles_are_found_by_name_in_a_translated_word(firm):
    heading = opened(template=edited(given(firm), b'"Heading1"', b'"Titre1"')).paragraphs[2]
    assert (heading.style.style_id, heading.style.font.name) == ("Titre1", "Firm Serif")


def test_a_style_of_theirs_with_an_id_of_ours_is_left_alone(firm):
    firm.styles.add_style("ReportCell", WD_STYLE_TYPE.CHARACTER)
    cell = opened(template=given(firm)).tables[0].cell(1, 0)
    assert cell.paragraphs[0].style.name == "Report Cell"


def test_a_header_inherited_from_an_earlier_section_is_kept(firm):
    firm.add_section()
    assert opened(template=given(firm)).sections[0].header.paragraphs[0].text == "Letterhead"


def test_the_text_comments_and_pictures_of_an_old_report_leave_the_file(firm):
    firm.add_comment(firm.add_paragraph("Secret text").runs, "Secret remark", author="Secret name")
    firm.core_properties.subject = "Secret subject"
    Image.new("RGB", (2, 2)).save(picture := BytesIO(), "PNG")
    firm.add_picture(picture)
    parts = members(as_word(PAPER, given(firm)))
    assert not [name for name, data in parts.items() if b"Secret" in data or "media" in name]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda good: b"", "not a Word file"),
        (lambda good: b"%PDF-1.7", "not a Word file"),
        (lambda good: good.data[:900], "damaged"),
        (lambda good: b"\xd0\xcf\x11\xe0 and more", "password, or is in the old .doc format"),
        (lambda good: zipped({"mimetype": "text"}), "not a Word document"),
        (lambda good: edited(good, b"<w:body>", b"<w:body").data, "damaged"),
        (lambda good: edited(good, b"wordprocessingml.document", b"sheet").data, "not a Word"),
        (lambda good: edited(good, b'w:left="2880"', b'w:left="wide"').data, "damaged"),
        (lambda good: edited(good, b'w:left="2880"', b'w:left="10000"').data, "too narrow"),
        (lambda good: edited(good, b"document.main", b"vnd.ms-word.macroEnabled").data, "macros"),
    ],
)
def test_a_bad_template_is_named_with_the_cause(firm, spoil, cause):
    with pytest.raises(InputError, match=f"Cannot use firm.dotx as the Word template: .*{cause}"):
        as_word(PAPER, GivenFile("firm.dotx", spoil(given(firm))))
