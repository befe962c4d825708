"""What the grid says, for each address and each role."""

from dataclasses import replace

import lxml.html
import pytest

from tests.support.boards import PAIR, new_matter, reviewed
from tests.support.desk import HIDDEN
from tests.support.grids import MARKUP, ROOM
from veridict.results.columns import ColumnValue
from veridict.server.web.pages.grid import table
from veridict.service.board.briefs import Brief, CellState
from veridict.service.board.current import board_of
from veridict.service.board.ordering import ByColumn, in_order
from veridict.service.uploads.receiving import add_upload, request_analysis
from veridict.store.firm.members import Role


@pytest.fixture(scope="module")
def ana(served):
    return reviewed(served, ROOM)


class Grid:
    def __init__(self, lawyer, query="", part=""):
        response = lawyer.person.client.get(
            f"/matters/{lawyer.permit.matter.id}/grid{part}?{query}"
        )
        assert response.status_code == 200, response.text
        self.root = lxml.html.fromstring(response.text)
        self.text = words(self.root)
        self.keys = self.root.xpath("//th/@data-key")
        self.families = self.root.xpath("//tr/@data-family")

    def cell(self, family, key):
        return self.root.xpath("//tr[@data-family=$id]", id=family)[0][self.keys.index(key)]

    def link(self, label):
        (link,) = (each for each in self.root.iter("a") if label in words(each))
        return link.get("href").removeprefix("?")


def words(element):
    return " ".join(" ".join(element.itertext()).split())


def ids(lawyer, **params):
    return [row["id"] for row in lawyer.items("families", **params)]


def test_it_opens_riskiest_first_on_what_moves_deals(ana):
    grid = Grid(ana)

    assert grid.families == ids(ana)
    assert grid.keys[:5] == ["contract", "action", "flag", "value", "change_of_control"]
    assert "insurance" not in grid.keys
    assert set(Grid(ana, "show=all").keys) >= set(ana.row("pellwick.txt")["cells"])
    row = ana.row("pellwick.txt")
    assert words(grid.cell(row["id"], "governing_law")).startswith(
        row["cells"]["governing_law"]["answer"]
    )
    assert words(grid.cell(row["id"], "value")) == "900,000 No. 1"


def test_the_gravest_flag_is_named_and_can_be_searched_for(ana):
    family = ana.family("birch.txt")
    gravest = [each for each in family["flags"] if each["severity"] == family["row"]["severity"]]
    flag = max(gravest, key=lambda each: each["settled"])
    cell = Grid(ana).cell(family["row"]["id"], "flag")

    assert words(cell).startswith(f"{flag['severity'].capitalize()} {flag['title']}")
    assert cell.get("data-issue") == flag["subject"]["key"]
    assert family["row"]["id"] in Grid(ana, f"q={flag['title']}").families


def test_unread_files_missing_documents_and_markup_all_show_as_text(ana):
    grid, broken = Grid(ana), ana.row("broken.pdf")

    assert broken["unreadable"] in words(grid.cell(broken["id"], "action"))
    assert "Missing: Amendment No. 1" in words(grid.cell(ana.row("birch.txt")["id"], "contract"))
    assert "1 file could not be read" in Grid(ana, "q=pellwick").text
    assert MARKUP in grid.text
    assert grid.root.xpath("//main//script") == []


@pytest.mark.parametrize(
    "params",
    [
        {"provision": "governing_law", "state": "found"},
        {"action": "consent", "structure": "asset_purchase"},
        {"q": "pellwick foods", "contract_type": "services"},
        {"severity": "high"},
        {"sort": "counterparty", "reverse": "true"},
    ],
)
def test_it_takes_the_parameters_of_the_api(ana, params):
    query = "&".join(f"{name}={value}" for name, value in params.items())

    assert Grid(ana, query).families == ids(ana, **params) != ids(ana)


def test_filters_on_two_columns_combine_and_each_chip_removes_its_own(ana):
    law = ids(ana, provision="governing_law", state="found")
    cover = ids(ana, provision="insurance", state="not_found")
    grid = Grid(ana, "is.governing_law=found&is.insurance=not_found")

    assert grid.families == [id for id in law if id in cover]
    assert "insurance" in grid.keys
    assert Grid(ana, grid.link("Governing law: Found")).families == cover
    assert Grid(ana, grid.link("Clear the filters")).families == ids(ana)


def test_a_list_of_what_was_found_owns_up_to_what_is_in_doubt(ana):
    doubtful = ids(ana, provision="source_code_escrow", state=["unsettled", "unreadable"])
    grid = Grid(ana, "provision=source_code_escrow&state=found")

    assert "No contract matches" in grid.text
    assert f"{len(doubtful)} more are in doubt" in grid.text
    assert Grid(ana, grid.link("Show them too")).families == doubtful


def test_a_menu_counts_what_each_filter_would_leave(ana):
    menu = Grid(ana, "of=governing_law&q=txt&is.governing_law=found", "/menu")

    for state in CellState:
        (count,) = menu.root.xpath("//input[@value=$state]/../small/text()", state=state)
        assert int(count) == len(ids(ana, q="txt", provision="governing_law", state=state))
    assert "governing_law" not in Grid(ana, menu.link("Hide this column")).keys
    by_answer = Grid(ana, menu.link("Found first"))
    answers = [words(by_answer.cell(id, "governing_law")) for id in by_answer.families]
    assert answers == sorted(answers)


@pytest.mark.parametrize("query", ["column=gone&state=found", "action=elope", "is.flag=found"])
def test_a_filter_that_cannot_be_applied_is_never_dropped_in_silence(ana, query):
    grid = Grid(ana, f"{query}&sort=nothing&offset=x&rows=9&hide=contract")

    assert "no longer applies" in grid.text
    assert (grid.families, grid.keys) == (ids(ana), Grid(ana).keys)


def test_pages_hold_every_row_once_and_a_link_to_a_cell_finds_its_page(ana, monkeypatch):
    monkeypatch.setattr(table, "PAGE", 2)
    everything = ids(ana, reverse=True)
    pages = [Grid(ana, f"reverse=true&offset={n}").families for n in range(0, len(everything), 2)]
    arrival = Grid(ana, f"reverse=true&open={everything[3]}/insurance")

    assert [id for page in pages for id in page] == everything
    assert Grid(ana, "reverse=true&offset=900").families == pages[-1]
    assert (arrival.families, "insurance" in arrival.keys) == (pages[1], True)


def test_an_own_column_sorts_by_size_and_not_by_spelling(ana):
    board, periods = (
        board_of(ana.permit),
        [(1, "years"), (120, "days"), (90, "days"), (2, "months")],
    )
    families = [row for row in board.rows.values() if row.documents]
    rows = {row.id: row for row in families}
    for row, (exact, unit) in zip(families, periods, strict=False):
        value = ColumnValue(shown=f"{exact} {unit}", exact=exact, unit=unit)
        brief = Brief(CellState.FOUND, True, value.shown)
        rows[row.id] = replace(row, columns={"wait": brief}, values={"wait": value})
    board = replace(board, rows=rows, orders={})

    def first(descending):
        ordered = in_order(board, ByColumn("wait", descending), None)
        return [row.column("wait").answer for row in ordered[:4]]

    assert first(False) == first(True)[::-1] == ["2 months", "90 days", "120 days", "1 years"]


def test_a_cell_shows_what_lawyers_have_made_of_it(ana):
    law = ana.cell("tarnwick.txt", "governing_law")
    ana.decide("confirm", law)
    remark = {"subject": law["subject"], "comment": "Why?", "raised": True}
    ana.call("POST", "discussion", json=remark)
    ana.decide("correct", ana.cell("pellwick.txt", "exclusivity"), quote={"text": HIDDEN})
    grid = Grid(ana)

    assert words(grid.cell(law["subject"]["family_id"], "governing_law")).endswith(
        "✓ Confirmed Raised 1 comment"
    )
    corrected = grid.cell(ana.row("pellwick.txt")["id"], "exclusivity")
    assert corrected.xpath("span/@aria-label") == ["Corrected"]
    assert "Corrected" in words(corrected)


def test_a_decided_action_says_so_under_the_deals_own_structure_alone(ana):
    family = ana.family("birch.txt")
    ana.decide("correct", family["action"], to="notice")
    id = family["row"]["id"]

    assert words(Grid(ana).cell(id, "action")) == "Notice Corrected"
    assert "Corrected" not in words(Grid(ana, "structure=asset_purchase").cell(id, "action"))


def test_a_viewer_has_no_control_that_would_be_refused(ana):
    added = ana.call("POST", "columns", 202, json={"name": "Fees", "question": "What is the fee?"})
    viewer, menu = ana.colleague("Mary Major", Role.VIEWER), f"of={added['id']}"

    assert "Filling in…" in Grid(viewer).text
    assert "Add a column" not in Grid(viewer).text
    assert "Remove" not in Grid(viewer, menu, "/menu").text
    assert "Remove this column" in Grid(ana, menu, "/menu").text
    ana.call("DELETE", f"columns/{added['id']}", 204)
    assert added["id"] not in Grid(ana).keys


def test_it_says_what_to_do_before_there_is_a_review_and_a_deal(served):
    lawyer = new_matter(served)
    assert "There are no files yet" in Grid(lawyer).text

    add_upload(lawyer.permit, "pellwick.txt", PAIR["pellwick.txt"].encode())
    request_analysis(lawyer.permit)
    assert "The room is being reviewed" in Grid(lawyer).text

    lawyer.finish()
    grid = Grid(lawyer, "action=consent")
    assert "Describe the deal" in grid.text
    assert "no longer applies" in grid.text
    assert grid.keys[:2] == ["contract", "change_of_control"]
