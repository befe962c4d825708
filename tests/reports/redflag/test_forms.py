import re
from io import BytesIO

import docx
import lxml.html
import pytest

from tests.support.advised_room import CLAUSE, AdvisedRoom, words, wren
from tests.support.dossiers import pdf_pages
from tests.support.small_room import small_room
from veridict.reports.blocks import Table
from veridict.reports.digest import Digest
from veridict.reports.redflag import FILES, red_flag_files
from veridict.reports.redflag.content import red_flag_paper
from veridict.reports.sources import write_sources

HTML, PDF, DOCX = FILES
MARGINS = re.compile(r"Project Wren: red-flag report|Privileged and confidential · \D+\d+ of \d+")
AWKWARD = '<script>alert(1)</script> #panic("x") $a$ </w:t> &amp; {{ 7 * 7 }}'


def squeezed(text):
    return re.sub(r"\s", "", text).casefold()


def texts(files):
    body = docx.Document(BytesIO(files[DOCX])).element.body
    page = lxml.html.fromstring(files[HTML]).text_content()
    pdf = MARGINS.sub("", "".join(pdf_pages(files[PDF])))
    forms = (page, pdf, "".join(body.xpath(".//w:t/text()")))
    return list(map(squeezed, forms))


@pytest.fixture(scope="module")
def room():
    room = wren()
    room.flag(room.family("Odd", "notice"), "odd", finding=AWKWARD)
    return room


@pytest.fixture(scope="module")
def files(room):
    return red_flag_files(Digest(room.review()))


def test_all_three_forms_hold_every_sentence_and_awkward_text_as_text(room, files):
    review, said = room.review(), [AWKWARD]
    for block in red_flag_paper(Digest(review), review.deal).blocks:
        rows = block.rows if isinstance(block, Table) else [[[block]]]
        items = (item for row in rows for cell in row for item in cell)
        said += (part for item in items for part in words(item).split(". "))
    for form in texts(files):
        assert [part for part in said if squeezed(part) not in form] == []


def test_an_unchanged_review_gives_the_same_bytes(room, files):
    assert red_flag_files(Digest(room.review())) == files


def test_a_citation_is_one_click_from_its_page(room, files, tmp_path, visit):
    write_sources(Digest(room.review()).rows, room, tmp_path)
    (tmp_path / HTML).write_bytes(files[HTML])
    page = visit(tmp_path / HTML)
    links = page.locator("main a").evaluate_all("all => all.map(a => a.getAttribute('href'))")
    assert f"sources/{room.drafts[0].id}.pdf#page=2" in links
    for path, _, anchor in {link.partition("#") for link in links}:
        assert (tmp_path / path).is_file() if path else page.locator(f"#{anchor}").count() == 1
    with page.expect_popup() as opened:
        page.get_by_role("link", name="2 Alder Ltd.docx, § 14.2").first.click()
    assert CLAUSE in opened.value.locator("main").inner_text()


def test_a_room_with_no_contracts_still_has_all_three():
    assert all(
        "clearsnothing" in form for form in texts(red_flag_files(Digest(AdvisedRoom().review())))
    )


def test_there_is_no_report_without_a_deal():
    assert red_flag_files(Digest(small_room().review())) == {}


def test_four_hundred_contracts_make_a_report_of_readable_length():
    room = AdvisedRoom()
    for number in range(400):
        family = room.family(f"Party {number}", "consent", amount=20_000, format="docx")
        room.flag(family, f"issue {number % 20}")
    assert len(pdf_pages(red_flag_files(Digest(room.review()))[PDF])) <= 25
