from datetime import date
from io import BytesIO

import pytest
from openpyxl import load_workbook

from tests.support.rooms import AS_OF, Texts
from veridict.deal.engagement import GivenFile
from veridict.deal.lists.index import check_index
from veridict.deal.lists.register import Register
from veridict.deal.lists.requests import with_requests
from veridict.deal.lists.seller_list import compare
from veridict.errors import InputError
from veridict.reports.lists import list_files
from veridict.results.documents import ReviewedFile, Status

TARGET = "Orvanta Castings LLC"
PATHS = ["1 Sales/1.1 Pellwick MSA.pdf", "1 Sales/1.2 Order.pdf", "2 Late/2.1 Order.pdf", "x.pdf"]


def agreement(party):
    return f"""SUPPLY AGREEMENT

This Supply Agreement is made on March 3, 2025 between {TARGET} ("Supplier") and
{party} ("Customer").

1. Supply. Supplier shall deliver the goods that Customer orders.

2. Assignment. Supplier may not assign this Agreement without the prior written consent of Customer.

3. Governing Law. This Agreement is governed by the laws of the State of Delaware.
"""


def amendment(party, number):
    return f"""AMENDMENT NO. {number}

This Amendment No. {number} is made on June {number}, 2026 between {TARGET} ("Supplier") and
{party} ("Customer"), and amends the Supply Agreement dated March 3, 2025.

1. Section 1 is deleted and replaced with: Supplier shall deliver weekly.
"""


ROOM = {
    "pellwick.txt": agreement("Pellwick Foods Inc."),
    "pellwick 2.txt": amendment("Pellwick Foods Inc.", 2),
    "larkhollow.txt": agreement("Larkhollow Florists LLC"),
}


def advised(files=ROOM):
    return Texts(files).advised(target=[TARGET], structure="asset_purchase")


def index_of(text):
    files = [ReviewedFile(path=path, status=Status.REVIEWED, document_id=path) for path in PATHS]
    return check_index(files, [GivenFile("list.csv", text.encode())])


@pytest.mark.parametrize(
    "text",
    [
        "Path\n1 Sales/1.1 Pellwick MSA.pdf\n1 Sales\\1.2 Order.pdf\n2 Late/2.1 Order.pdf\n"
        "Lease.pdf",
        "Export\n\nNo;Document;Type\n1;Sales;Folder\n1.1;PELLWICK MSA;PDF\n1.2;Order;PDF\n"
        "2;Late;Folder\n2.1;Order;PDF\n2.2;Lease;PDF",
        "Index,Title\n1.1,Master agreement\n1.2,Order\n2.1,Order\n2.2,Lease",
    ],
)
def test_an_index_is_set_against_the_files_however_it_names_them(text):
    index = index_of(text)
    [absent] = index.absent
    assert ("Lease" in absent, index.unlisted, index.listed) == (True, ("x.pdf",), 4)


def test_a_table_that_names_few_files_is_no_index():
    assert index_of("Customer,Revenue\nOrder,5\nLarkhollow,6") is None


def test_a_request_keeps_its_number_and_new_ones_make_a_new_round():
    first, register = with_requests(advised(), Register(), AS_OF)
    [asked] = first.deal.requests
    assert "Amendment No. 1" in asked.text
    more = ROOM | {"larkhollow 2.txt": amendment("Larkhollow Florists LLC", 2)}
    second, register = with_requests(advised(more), register, date(2027, 2, 1))
    assert [(r.number, r.round) for r in second.deal.requests] == [(1, 1), (2, 2)]
    met = more | {"pellwick 1.txt": amendment("Pellwick Foods Inc.", 1)}
    assert [r.number for r in with_requests(advised(met), register, AS_OF)[0].deal.requests] == [2]


def test_the_sellers_copy_of_the_requests_gives_no_reason():
    review, _ = with_requests(advised(), Register(), AS_OF)
    files = dict(list_files(review, None))

    def cells(name):
        return {c for sheet in load_workbook(BytesIO(files[name])) for r in sheet.values for c in r}

    [request] = review.deal.requests
    assert request.text in cells("requests.xlsx")
    assert request.reason in cells("requests-internal.xlsx") - cells("requests.xlsx")


def test_the_schedule_describes_a_contract_with_its_amendments():
    described = {c.description for limb in advised().deal.schedule.limbs for c in limb.contracts}
    assert (
        f"Supply Agreement, dated 3 March 2025, between {TARGET} and Pellwick Foods Inc., as "
        "amended by Amendment No. 2 dated 2 June 2026"
    ) in described


@pytest.mark.parametrize(
    "listed",
    [
        GivenFile(
            "list.txt",
            b"(a) Each contract with a top customer\n\n"
            b"1. Supply Agreement dated March 4, 2025 with Pellwick Foods, Inc.\n\n"
            b"2. Supply Agreement dated May 1, 2020 with Vantrey Logistics LLC\n",
        ),
        GivenFile(
            "capitals.txt",
            b"AGREEMENT WITH SUPPLIERS\n\n"
            b"1. SUPPLY AGREEMENT DATED MARCH 4, 2025 WITH PELLWICK FOODS, INC.\n\n"
            b"2. Supply Agreement Dated May 1, 2020 With Vantrey Logistics LLC\n",
        ),
        GivenFile(
            "list.csv",
            b"Counterparty,Title,Date\nPellwick Foods Inc.,Supply Agreement,2025-03-04\n"
            b"Vantrey Logistics LLC,Supply Agreement,2020-05-01\n",
        ),
    ],
)
def test_the_sellers_list_is_compared_three_ways(listed):
    review = advised()
    check = compare(listed, review.families, review.deal.schedule.limbs)
    [absent], [unlisted], [wrong] = check.not_in_room, check.not_listed, check.misdescribed
    assert "Vantrey" in absent
    assert "Larkhollow" in unlisted.description
    assert wrong.differences[-1] == "It leaves out Amendment No. 2 of 2 June 2026."
    assert "4 March 2025" in wrong.differences[0]


def test_a_list_with_no_contract_in_it_is_refused():
    with pytest.raises(InputError, match=r"list\.txt has no line"):
        compare(GivenFile("list.txt", b"To follow."), [], [])


def test_an_undated_row_is_an_entry_and_a_row_of_headings_is_not():
    rows = (
        "Agreement,Counterparty,Date",
        "Supply Agreement,Ulm AG,undated",
        "Lease,Roe Parks LP,",
        "Licence,Doe Mills,3 March 2025",
    )
    check = compare(GivenFile("list.csv", "\n".join(rows).encode()), [], [])
    assert [entry.split(", ")[1] for entry in check.not_in_room] == [
        *("Ulm AG", "Roe Parks LP", "Doe Mills")
    ]
