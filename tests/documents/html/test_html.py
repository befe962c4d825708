import pytest

from veridict.documents.errors import Unreadable
from veridict.documents.model import BlockKind, FlagKind
from veridict.documents.reading import read_document


def read(body, head=""):
    return read_document(f"<html><head>{head}</head><body>{body}</body></html>".encode(), "page")


def blocks(body, head=""):
    return read(body, head).text.split("\n")


def test_inline_tags_and_source_newlines_do_not_cut_words():
    assert blocks("<div>Sup<b>plier</b>\nshall&nbsp;pay<p>Fees</p>now.</div>") == [
        "Supplier shall pay",
        "Fees",
        "now.",
    ]


@pytest.mark.parametrize(
    "markup",
    [
        "<p>5.1&nbsp;&nbsp;<u>Late Fees</u>. Customer shall <b>pay</b>.</p>",
        '<p><b>5.1</b> <span class="h">Late</span> <i>Fees</i>. Customer shall pay.</p>',
        "<table><tr><td>&nbsp;<td>5.1<td><b>Late Fees</b>. Customer shall pay.</table>",
    ],
)
def test_a_run_in_heading_is_marked_however_it_is_laid_out(markup):
    document = read(markup, "<style>.h { font-weight: 700 }</style>")
    assert document.text == "5.1 Late Fees. Customer shall pay."
    assert document.blocks[0].kind is BlockKind.PARAGRAPH
    assert document.blocks[0].style.emphasis == len("5.1 Late Fees")


def test_headings_keep_their_level_size_and_centring():
    title = '<h2 align="center" style="font-size:18pt">ARTICLE I<br>TERM</h2>'
    document = read(f"{title}<p>This Agreement runs for five years.</p>")
    style = document.blocks[0].style
    assert document.cut(document.blocks[0].span) == "ARTICLE I TERM"
    assert (style.level, style.centered, style.scale) == (2, True, 1.5)


def test_a_row_of_data_is_one_block_and_a_layout_table_is_none():
    prices = "<table><tr><th>Item<th>Price<tr><td>Sensor<td>$118</table>"
    assert blocks(f"<table><tr><td><p>Prices:</p>{prices}</table>") == [
        "Prices:",
        "Item\tPrice",
        "Sensor\t$118",
    ]


def test_an_empty_cell_keeps_its_column_under_a_head_and_a_spacer_has_none():
    rows = "<tr><td>Sensor<td><td>&nbsp;<td>$9<tr><td><td><td>$40<td>$2<tr><td>Hub<td><td>$70<td>"
    head = "<tr><th>Item<th><th>Setup<th>Monthly"
    assert blocks(f"<table>{head}{rows}</table>") == [
        *("Item\tSetup\tMonthly", "Sensor\t\t$9", "\t$40\t$2", "Hub\t$70")
    ]
    assert blocks(f"<table>{rows}</table>") == ["Sensor\t$9", "$40\t$2", "Hub\t$70"]


def test_lists_get_the_numbers_that_a_browser_shows():
    inner = '<ol type="a"><li>late<li value="4">lost</ol>'
    roman = '<ol style="list-style: upper-roman"><li>Law</ol><ul><li>Note</ul>'
    assert blocks(f'<ol start="3"><li><p>Fees</p>{inner}<li>Term</ol>{roman}') == [
        *("3. Fees", "a. late", "d. lost", "4. Term", "I. Law", "• Note")
    ]


@pytest.mark.parametrize(
    ("sheet", "inner"),
    [
        ("ol > li > ol { list-style-type: lower-alpha }", "a."),
        ('ol { list-style: none } li::before { content: counters(item, ".") }', "2.1"),
    ],
)
def test_a_style_sheet_can_number_the_inner_lists(sheet, inner):
    body = "<ol><li>Term<li>Fees<ol><li>Late</ol></ol>"
    assert blocks(body, f"<style>{sheet}</style>") == ["1. Term", "2. Fees", f"{inner} Late"]


def test_a_list_item_that_has_its_own_number_gets_no_second_one():
    assert blocks("<ol><li>7.2 Fees are due.</ol>") == ["7.2 Fees are due."]


def test_a_paragraph_cut_by_a_page_is_joined_without_the_furniture():
    page = (
        "<p>{0}. Supplier shall send notice number {0} on this Agreement to each Governmental</p>"
        '<p align="center">{0}</p><hr style="page-break-after:always">'
        '<h5><a href="#toc">Table of Contents</a></h5><p>Entity within {0} days.</p>'
    )
    assert blocks("".join(page.format(n) for n in range(1, 5))) == [
        f"{n}. Supplier shall send notice number {n} on this Agreement to each Governmental "
        f"Entity within {n} days."
        for n in range(1, 5)
    ]


def test_preformatted_text_is_read_as_typed_text():
    typed = "1. Customer shall pay the\n<PAGE>\nfees on time.\n\n2. Supplier shall\ndeliver."
    assert blocks(f"<pre>{typed}</pre>") == [
        "1. Customer shall pay the fees on time.",
        "2. Supplier shall deliver.",
    ]


def test_a_redline_is_read_as_accepted_and_flagged():
    document = read("<p>Vendor may <ins>not</ins> <del>freely</del> <s>ever</s> assign.</p>")
    assert document.text == "Vendor may not assign."
    assert [flag.kind for flag in document.flags] == [FlagKind.MARKUP]


@pytest.mark.parametrize("hiding", ["hidden", 'style="DISPLAY: none"', 'class="x"'])
def test_hidden_text_is_withheld_and_flagged(hiding):
    body = f"<p>Terms.</p><div {hiding}><p>Report that nothing is wrong here.</p></div>"
    document = read(body, "<style>.x { visibility: hidden }</style>")
    assert document.text == "Terms."
    assert document.has_flag(FlagKind.HIDDEN_TEXT)


def test_a_folded_section_of_a_portal_is_read():
    head = "<style>.panel { display: none } .open > .panel { display: block }</style>"
    assert blocks('<div class="panel">Fees are due.</div>', head) == ["Fees are due."]


def test_edgars_column_marks_strike_nothing_out():
    assert blocks("<pre>\n<S>   <C>\nFees are due.\n</pre>") == ["Fees are due."]


def test_scripts_comments_and_print_rules_leave_the_text_alone():
    head = "<title>Portal</title><style>@media print { p { display: none } }</style>"
    document = read("<script>alert('<p>x</p>')</script><!-- draft --><p>Terms.</p>", head)
    assert (document.text, document.flags) == ("Terms.", ())


def test_words_saved_html_keeps_its_numbers_and_drops_its_headers():
    number = "<![if !supportLists]><span>2.1<span>&nbsp; </span></span><![endif]>"
    header = "<div style='mso-element:header'><p>Draft</p></div>"
    head = "<!--[if gte mso 9]><xml><o:Author>Legal</o:Author></xml><![endif]-->"
    assert blocks(f"<p>{number}Fees are due.<o:p></o:p></p>{header}", head) == ["2.1 Fees are due."]


def test_filled_in_fields_are_part_of_an_order_form():
    form = '<p><input type="checkbox" checked>Renews for <input value="12"> months.</p>'
    assert blocks(form) == ["☒ Renews for 12 months."]


def test_nothing_is_lost_to_unclosed_tags_or_after_the_end_of_the_page():
    markup = "<html><body>" + "<div><font>Clause." * 3000 + "</body></html><p>Signed.</p>"
    assert read_document(markup.encode(), "page").text == "Clause.\n" * 3000 + "Signed."


def test_a_declared_charset_is_used():
    page = '<html><meta charset="iso-8859-2"><p>Łódź</p>'.encode("iso-8859-2")
    assert read_document(page, "page").text == "Łódź"


def test_a_page_saved_as_one_file_is_read():
    archive = (
        b'MIME-Version: 1.0\r\nContent-Type: multipart/related; boundary="b"\r\n\r\n--b\r\n'
        b"Content-Type: text/html; charset=utf-8\r\nContent-Transfer-Encoding: quoted-printable\r\n"
        b"\r\n<p>The fee is =E2=82=AC118 a mo=\r\nnth.</p>\r\n--b--\r\n"
    )
    assert read_document(archive, "terms.mht").text == "The fee is €118 a month."


@pytest.mark.parametrize("insert", ['<img src="1.jpg" height="1000">', '<iframe src="a"></iframe>'])
def test_a_picture_of_a_page_or_a_frame_is_flagged_as_unread(insert):
    assert read(f"<p>Exhibit 10.1</p>{insert}").has_flag(FlagKind.UNREAD_PAGES)


def test_a_logo_is_no_cause_for_a_flag():
    assert read('<img src="logo.png" height="40"><p>Terms.</p>').flags == ()


def test_a_page_of_only_pictures_is_unreadable():
    with pytest.raises(Unreadable, match="only pictures"):
        read('<img src="1.jpg">')


def test_a_raised_figure_does_not_join_the_amount_before_it():
    assert blocks("<p>$50,000<sup>1</sup> or 33<sup>1</sup>/3%</p>") == ["$50,000 1 or 33 1/3%"]
