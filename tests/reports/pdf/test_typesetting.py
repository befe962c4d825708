import re
from pathlib import Path

import pypdfium2
import pytest

import veridict
from tests.support.dossiers import Study, pdf_pages
from veridict.reports.contract.formats import as_pdf


def titled(title):
    return as_pdf(Study(title=title).report().executive())


@pytest.mark.parametrize("name", ["Société Łódź Şirketi", "ООО Ромашка", "Αιγαίο", "Công ty Việt"])
def test_other_alphabets_need_no_font_on_the_machine(name):
    pdf = titled(name)
    assert name in pdf_pages(pdf.data)[0]
    assert not pdf.lacks_fonts


def test_a_character_that_no_font_has_is_owned_up_to():
    pdf = titled("Alder \U0010fffd Ltd")
    assert pdf.lacks_fonts
    assert "show as boxes" in pdf_pages(pdf.data)[0]


def test_controls_and_direction_overrides_are_shown_as_marks():
    page = pdf_pages(titled("a\x00b\x0cc\u202ed \\f \\u0001").data)[0]
    assert "a\ufffdb\ufffdc\ufffdd \\f \\u0001" in page


def test_a_word_wider_than_the_page_stays_on_it():
    page = pypdfium2.PdfDocument(titled("Long_name_" * 30).data)[0]
    text = page.get_textpage()
    assert max(text.get_charbox(n)[2] for n in range(text.count_chars())) < page.get_width()


def test_the_same_data_gives_the_same_bytes():
    assert titled("Supply").data == titled("Supply").data


def test_no_template_imports_a_package_or_evaluates_text():
    sources = [path.read_text("utf-8") for path in Path(veridict.__file__).parent.rglob("*.typ")]
    assert sources
    assert not any(re.search(r'"@|\beval\(', source) for source in sources)
