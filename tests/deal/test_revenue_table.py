from io import BytesIO

import pytest
from openpyxl import Workbook

from veridict.deal.engagement import GivenFile
from veridict.deal.revenue.table import looks_like_revenue, read_revenue
from veridict.errors import InputError

EXPECTED = {"Pellwick Foods Inc.": 1_250_000.5, "Total Orvanta GmbH": 40_000}


def csv_file(text, encoding="utf-8"):
    return GivenFile("revenue.csv", text.encode(encoding))


def workbook(**sheets):
    book, output = Workbook(), BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(output)
    return GivenFile("revenue.xlsx", output.getvalue())


@pytest.mark.parametrize(
    "text",
    [
        "Customer,Revenue\nPellwick Foods Inc.,1250000.5\nTotal Orvanta GmbH,40000",
        'Client,Sales\r\nPellwick Foods Inc.,"$1,250,000.50"\r\nTotal Orvanta GmbH,$40k\r\n',
        "Customer;ARR\nPellwick Foods Inc.;1.250.000,50 €\nTotal Orvanta GmbH;40.000 €",
        "Customer\tRevenue\nPellwick Foods Inc.\t1 250 000,50\nTotal Orvanta GmbH\t40 000",
        "Revenue by customer\n\nRank,Customer ID,Customer name,FY26,FY25,FY27 budget,% of total\n"
        "1,77,Pellwick Foods Inc.,1250000.5,9,9,97%\n2,78,Total Orvanta GmbH,40000,9,9,3%\n"
        ",,Total,1290000.5,18,18,100%\n,,Source: the ledger",
        "Customer,Q1 2026,Q2 2026,Total\nPellwick Foods Inc.,1,2,1250000.5\n"
        "Total Orvanta GmbH,1,2,40000",
        "Customer,Year,Revenue\nPellwick Foods Inc.,2025,7\nPellwick Foods Inc.,2026,1250100.5\n"
        "PELLWICK FOODS,2026,(100)\nTotal Orvanta GmbH,2026,40000",
        "Revenue ($000)\nCustomer,2025,2026\nPellwick Foods Inc.,1,1250.0005\n"
        "Total Orvanta GmbH,-,40",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_table_reads_the_same_however_it_was_saved(text, encoding):
    assert read_revenue(csv_file(text, encoding)).customers == pytest.approx(EXPECTED)


def test_the_table_is_found_behind_a_cover_sheet():
    rows = [["Sales (GBP)"], [], [None, "Customer", 2026], *([None, *c] for c in EXPECTED.items())]
    table = read_revenue(workbook(Cover=[["Prepared for the sale"]], Data=rows))
    assert (table.customers, table.column, table.currency) == (EXPECTED, "2026", "GBP")


def test_shares_are_of_all_revenue_and_not_only_of_the_customers_named():
    others = read_revenue(csv_file("Customer,Revenue\nPellwick,60\nAll other customers,40"))
    top = read_revenue(csv_file("Customer,Revenue\nPellwick,60\nTotal revenue,100"))
    assert (others.customers, others.total, others.notes) == ({"Pellwick": 60}, 100, ())
    assert (top.total, "60%" in top.notes[0]) == (100, True)


def test_the_user_may_choose_the_column():
    file = csv_file("Customer,FY2025,FY2026\nPellwick,5,6")
    assert read_revenue(file, "fy2025").customers == {"Pellwick": 5}


def test_a_point_that_may_group_thousands_is_pointed_out():
    assert "decimal point" in read_revenue(csv_file("Customer;Revenue\nPellwick;1.250")).notes[0]


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (csv_file("Customer,Revenue\nA Ltd,1\nB Ltd,2\nC Ltd,see note"), "row 4"),
        (csv_file("Customer,Currency,Revenue\nA Ltd,USD,1\nB Ltd,EUR,2"), "mixes currencies"),
        (csv_file("Colour,Size\nred,1"), "needs a header"),
        (GivenFile("revenue.xlsx", b"PK\x03\x04 cut short"), "damaged"),
    ],
)
def test_a_fault_names_the_file_and_the_cause(file, cause):
    with pytest.raises(InputError, match=f"revenue.*{cause}"):
        read_revenue(file)


def test_spending_by_supplier_is_not_taken_for_revenue():
    assert not looks_like_revenue(csv_file("Supplier name,Spend 2026\nOrvanta,5"))
    assert looks_like_revenue(csv_file("Customer,Revenue 2026\nPellwick,5"))
