from datetime import date, datetime
from zipfile import ZipFile

import pytest
from openpyxl import load_workbook

from tests.support.reviews import Room
from tests.support.small_room import AUDIT, CONTROL, TERRITORY
from tests.support.workbooks import blank_cells, column, followed, records
from veridict.analysis.provisions import provisions
from veridict.reports.chart import sheet as sheets
from veridict.results.documents import Party


@pytest.fixture(scope="module")
def book(delivered):
    return load_workbook(delivered / "chart.xlsx")


def test_the_chart_by_document_has_a_row_a_file_and_a_column_a_provision(book):
    rows = records(book["By document"])
    names = [row["Document"].value for row in rows]
    assert names == ["Supply agreement.pdf", "Distribution.html", "Lease.pdf"]
    assert {provision.name for provision in provisions().values()} <= set(rows[0])


def test_files_of_one_name_are_told_apart_by_their_folders(deliver):
    room = Room()
    for path in ("Room/Acme/Amendment.pdf", "Room/Brill/Amendment.pdf", "Room/Brill/MSA.pdf"):
        room.contract(path, ["Terms."])
    chart = load_workbook(deliver(room) / "chart.xlsx")["By document"]
    names = [row["Document"].value for row in records(chart)]
    assert names == ["Acme/Amendment.pdf", "Brill/Amendment.pdf", "MSA.pdf"]


def test_contracts_follow_the_rooms_index_numbers(deliver):
    room = Room()
    for path in ("3.10 c.pdf", "3.2 b.pdf", "3.1 Acme/a.pdf"):
        room.contract(path, ["Terms."])
    chart = load_workbook(deliver(room) / "chart.xlsx")["By document"]
    assert [row["Document"].value for row in records(chart)] == ["a.pdf", "3.2 b.pdf", "3.10 c.pdf"]


def test_no_cell_of_any_sheet_is_blank(book):
    assert blank_cells(book) == []


def test_headings_are_frozen_filtered_and_repeated_in_print(book):
    chart = book["By document"]
    assert chart.freeze_panes == "C3"
    assert chart.auto_filter.ref == f"A2:{chart.cell(5, chart.max_column).coordinate}"
    assert (chart.print_title_rows, chart.print_title_cols) == ("$1:$2", "$A:$B")
    for name in ("Review queue", "Evidence", "Files"):
        assert book[name].freeze_panes == "A2"
        assert book[name].auto_filter.ref == book[name].dimensions


def test_dates_and_figures_are_real_and_show_their_doubt_in_their_format(book):
    supply, distribution, _ = records(book["By document"])
    assert supply["Agreement date"].value == datetime(2024, 2, 10)
    assert "?" not in supply["Agreement date"].number_format
    assert distribution["Effective date"].value == datetime(2025, 3, 4)
    assert "?" in distribution["Effective date"].number_format
    assert supply["Cap amount"].value == 200_000
    assert "?" in supply["Cap amount"].number_format


def test_each_standing_is_told_by_its_words(book):
    supply, distribution, _ = records(book["By document"])
    assert supply["Change of control"].offset(column=1).value == "§\xa014.2, p.\xa03"
    assert "may terminate within 60 days" in supply["Change of control"].value
    assert supply["Exclusivity"].value == "Not found"
    assert "[Open: amount]" in supply["Cap on liability"].value
    assert distribution["Non-compete"].value.startswith("? Unsettled: ")
    assert distribution["Exclusivity"].value.startswith("? Unsettled: not found")
    assert distribution["Exclusivity"].offset(column=1).value == "cf. quote"


def test_a_cell_outside_the_measured_error_says_so_and_why(book):
    supply = records(book["By document"])[0]
    assert supply["Audit rights"].value.startswith(f"“{AUDIT}”\xa0†")
    assert "too few labelled examples" in supply["Why error is not measured (†)"].value


def test_a_cell_leads_to_its_quote_and_the_quote_to_its_page(book, delivered):
    evidence = followed(book, records(book["By document"])[0]["Change of control"])
    assert [evidence[key].value for key in ("Quote", "Section", "Page")] == [CONTROL, "14.2", 3]
    link = evidence["Source"].hyperlink
    assert (delivered / link.target.replace("\\", "/")).read_bytes().startswith(b"%PDF")
    assert link.location == "page=3"


def test_a_quote_from_a_format_without_pages_leads_to_the_text_view(book, delivered):
    link = followed(book, records(book["By document"])[1]["Non-compete"])["Source"].hyperlink
    view = (delivered / link.target.replace("\\", "/")).read_text("utf-8")
    assert f'id="{link.location}"' in view


def test_the_queue_has_deal_provisions_likeliest_first_and_the_rest_apart(book):
    queue = book["Review queue"]
    assert column(queue, "Question") == [
        "Cap on liability",
        "Non-compete",
        "Exclusivity",
        "Assignment",
    ]
    assert column(queue, "Best candidate")[2] == TERRITORY
    assert "was not read" in column(queue, "Why it is here")[3]
    assert column(book["Other open points"], "Question") == ["Insurance", "Effective date"]


def test_every_file_is_listed_with_the_unread_first_and_the_chart_points_there(book):
    files = records(book["Files"])
    assert len(files) == 6
    assert files[0]["File"].value == "Finance/Credit.pdf"
    assert files[0]["Reason"].value == "It needs a password."
    assert files[4]["Warnings"].value == "Partly unread (p. 2): One page gave no text."
    assert "1 NOT READ" in book["Chart"]["A1"].value


@pytest.mark.parametrize(
    "text",
    [
        "=SUM(A1:A9)",
        "{=1+1}",
        "+1",
        "@SUM(1)",
        "https://example.invalid/terms",
        "007",
        "<r><t>a & b</r>",
    ],
)
def test_text_stays_text(deliver, text):
    room = Room()
    draft = room.contract("a.pdf", [text], title=text, parties=(Party(name=text, role=None),))
    draft.finds("insurance", text, section=text)
    path = deliver(room) / "chart.xlsx"
    book = load_workbook(path)
    row, evidence = records(book["By document"])[0], records(book["Evidence"])[0]
    family = records(book["Chart"])[0]
    for cell in (
        family["Counterparty"],
        family["Contract"],
        row["Title"],
        row["Parties"],
        evidence["Quote"],
        evidence["Section"],
    ):
        assert (cell.value, cell.data_type, cell.hyperlink) == (text, "s", None)
    with ZipFile(path) as archive:
        assert not any(b"<f>" in archive.read(name) for name in archive.namelist())


def test_control_characters_are_shown_as_replacement_marks(deliver):
    room = Room()
    room.contract("a\x07\u202e.pdf", ["no\x00pe\uffff"]).finds("insurance", "no\x00pe\uffff")
    evidence = records(load_workbook(deliver(room) / "chart.xlsx")["Evidence"])[0]
    assert (evidence["Document"].value, evidence["Quote"].value) == ("a��.pdf", "no�pe�")


def test_a_quote_too_long_for_excel_is_cut_and_says_so(deliver):
    room = Room()
    room.contract("a.pdf", ["😀" * 20_000]).finds("insurance", "😀" * 20_000)
    book = load_workbook(deliver(room) / "chart.xlsx")
    quote = records(book["Evidence"])[0]["Quote"].value
    assert quote.endswith(sheets.CUT_MARK)
    assert len(quote.encode("utf-16-le")) <= 2 * sheets.MAX_CHARACTERS
    link = records(book["By document"])[0]["Insurance"].offset(column=1).hyperlink
    assert len(link.tooltip.encode("utf-16-le")) <= 2 * sheets.MAX_TIP


def test_a_date_before_excels_first_is_written_as_text(deliver):
    room = Room()
    room.contract("deed.pdf", ["A deed."], agreement_date=date(1887, 5, 2))
    chart = load_workbook(deliver(room) / "chart.xlsx")["By document"]
    assert records(chart)[0]["Agreement date"].value == "1887-05-02"


def test_past_the_limit_on_links_cells_keep_their_text_and_the_key_says_so(
    room, deliver, monkeypatch
):
    monkeypatch.setattr(sheets, "MAX_LINKS", 3)
    book = load_workbook(deliver(room) / "chart.xlsx")
    sources = [row["Source"] for row in records(book["Evidence"])]
    assert sum(cell.hyperlink is not None for cell in sources) == 3
    assert all(cell.value.startswith("Open") for cell in sources)
    assert "Links left out" in [cell.value for cell in book["Key"]["A"]]
