import pytest

from tests.support.amended_room import CONSENT
from tests.support.boards import new_matter, reviewed
from tests.support.desk import ON_LAW
from veridict.analysis.provisions import provisions
from veridict.service.board import parts
from veridict.service.board.current import on_board
from veridict.store.memos import Memos


def test_a_row_has_every_provision_with_a_short_typed_answer(untouched):
    row = untouched.row("alder 1.txt")
    assert list(row["cells"]) == list(provisions())
    assert row["counterparty"] == "Alder Foods LLC"
    assert (row["cells"]["governing_law"]["state"], row["cells"]["insurance"]["state"]) == (
        "found",
        "not_found",
    )
    assert row["cells"]["governing_law"]["answer"] == "Delaware law"
    assert row["action"]["action"] == "consent"
    assert list(untouched.items("families", show="insurance")[0]["cells"]) == ["insurance"]


def test_a_file_that_could_not_be_read_keeps_a_row_and_is_never_cleared(untouched):
    row = untouched.row("broken.pdf")
    assert {cell["state"] for cell in row["cells"].values()} == {"unreadable"}
    assert (row["action"]["action"], "damaged" in row["unreadable"]) == ("review", True)
    assert "could not be read" in untouched.get(f"families/{row['id']}", 404)["error"]["message"]


@pytest.mark.parametrize(
    ("params", "paths"),
    [
        ({"provision": "change_of_control", "state": "found"}, ["alder.txt"]),
        ({"provision": "change_of_control", "state": "not_found"}, ["tarnwick.txt"]),
        (
            {"provision": "change_of_control", "state": ["unsettled", "unreadable"]},
            ["birch.txt", "pellwick.txt", "broken.pdf"],
        ),
        ({"action": "none"}, ["tarnwick.txt"]),
        ({"action": "none", "structure": "asset_purchase"}, []),
        ({"contract_type": "services", "action": "review"}, ["pellwick.txt"]),
        ({"severity": "critical"}, ["alder.txt"]),
        ({"q": "  BÏRCH   delaware "}, ["birch.txt"]),
        ({"q": "%"}, ["alder.txt", "birch.txt"]),
        ({"sort": "value", "contract_type": "Services"}, ["pellwick.txt", "tarnwick.txt"]),
        (
            {"sort": "counterparty", "q": "foods", "reverse": True},
            ["pellwick.txt", "birch.txt", "alder.txt"],
        ),
        ({"sort": "open", "contract_type": "Supply"}, ["birch.txt", "alder.txt"]),
    ],
)
def test_filters_searches_and_sorts(untouched, params, paths):
    assert untouched.paths(**params) == paths


@pytest.mark.parametrize(
    "params",
    [
        {"state": "found"},
        {"provision": "insurance"},
        {"provision": "insurances", "state": "found"},
        {"column": "0" * 32, "state": "found"},
        {"show": "law"},
    ],
)
def test_a_filter_that_cannot_apply_is_refused_rather_than_ignored(untouched, params):
    untouched.get("families", 422, **params)


@pytest.mark.parametrize("path", ["families", "queue"])
def test_pages_add_up_to_the_list(untouched, path):
    whole, paged, offset = untouched.items(path), [], 0
    while offset is not None:
        page = untouched.get(path, offset=offset, limit=1 + len(whole) // 3)
        paged, offset = paged + page["items"], page["next_offset"]
    assert paged == whole


def test_the_figures_agree_with_the_lists(untouched):
    board, queue = untouched.get("board"), untouched.items("queue")
    assert (board["families"], board["unreadable_files"]) == (4, 1)
    assert board["open_points"] == len(queue)
    assert untouched.items("queue", pressing=True) == queue[: board["pressing_points"]]
    assert [point["pressing"] for point in queue].index(False) == board["pressing_points"]
    assert board["actions"]["asset_purchase"] == {"consent": 4}
    id = untouched.row("alder.txt")["id"]
    own = [point for point in queue if point["subject"]["family_id"] == id]
    assert untouched.items("queue", family_id=id) == own != []


def test_a_cell_has_its_words_terms_votes_and_amendments(untouched):
    cell, amendment = (
        untouched.cell("alder.txt", "change_of_control"),
        untouched.text("alder 1.txt"),
    )
    quote = cell["evidence"][0]
    assert quote["document_id"] == untouched.document_id("alder 1.txt")
    assert CONSENT in quote["quote"] == amendment[quote["start"] : quote["end"]]
    assert {term["key"]: term["value"] for term in cell["terms"]}["effect"] == "consent"
    assert [step["change"] for step in cell["history"]] == ["set", "replaced"]
    assert cell["votes"]
    first = untouched.document_id("alder.txt")
    as_signed = untouched.cell("alder.txt", "change_of_control", document_id=first)
    assert "may terminate" in as_signed["answer"]


def test_ids_that_name_nothing_are_not_found(untouched):
    id, other = untouched.row("alder.txt")["id"], untouched.document_id("birch.txt")
    untouched.get(f"families/{id[:6]}", 404)
    untouched.get(f"families/{id}/cells/law", 404)
    untouched.get(f"families/{id}/cells/governing_law", 404, document_id=other)
    untouched.get("queue", 404, family_id="")


def test_each_copy_of_an_unreadable_file_has_its_row(served):
    copies = dict.fromkeys(["a.pdf", "b.pdf"], "%PDF-1.7 and nothing more")
    assert reviewed(served, copies).paths() == list(copies)


def test_before_the_first_review_there_is_no_board(served):
    assert new_matter(served).get("families", 409)["error"]["code"] == "not_ready"


def test_a_refresh_rewrites_and_a_list_reads_only_what_it_must(ana, monkeypatch):
    written, read = [], []
    put, get = Memos.put, Memos.get
    ana.decide("confirm", ana.cell("pellwick.txt", "governing_law"))
    monkeypatch.setattr(Memos, "put", lambda s, m, r: written.append(m.shape) or put(s, m, r))
    ana.finish()
    assert (written.count(parts.DETAIL), written.count(parts.SLICE)) == (1, 1)
    assert parts.SETTING not in written
    monkeypatch.setattr(Memos, "get", lambda s, m: read.append(m.shape) or get(s, m))
    ana.items("families"), ana.items("queue")
    assert [shape for shape in read if shape is not parts.HEAD.shape] == [parts.SLICE]


def test_a_reader_whose_part_is_superseded_starts_again_and_no_old_part_lingers(ana):
    id, matter, seen = ana.row("pellwick.txt")["id"], ana.permit.matter, []

    def read(board):
        seen.append(board.rows[id].detail)
        if len(seen) == 1:
            ana.upload({"pellwick 1.txt": ON_LAW})
        return board.detail(matter, id)

    assert len(on_board(ana.permit, read).files) == 2
    assert [digest in matter.memos.names("board/parts") for digest in seen] == [False, True]
