import pytest

from tests.support.boards import DEAL, PAIR, ROOM, new_matter, reviewed
from tests.support.desk import TARGET
from veridict.store.firm.members import Role


def upload(lawyer, kind, name, data, status=200):
    return lawyer.call("PUT", f"deal/files/{kind}", status, files={"file": (name, data)})


def test_with_no_profile_the_target_is_suggested_and_then_the_room_is_advised(served):
    ana = reviewed(served, PAIR, deal=None)
    assert ana.get("deal")["suggested_target"] == [TARGET]
    assert ana.row("tarnwick.txt")["action"] is None
    ana.get("families", 422, action="none")
    given = DEAL | {"structure": "Asset purchase", "purchase_price": "$64 million"}
    shown = ana.call("PUT", "deal", json=given)
    assert (shown["profile"]["purchase_price"], bool(shown["job_id"])) == (64_000_000, True)
    assert ana.call("PUT", "deal", json=ana.get("deal")["profile"])["profile"] == shown["profile"]
    ana.finish()
    row = ana.row("tarnwick.txt")
    assert (row["action"]["action"], row["by_structure"]["stock_purchase"]["action"]) == (
        "consent",
        "none",
    )
    ana.call("DELETE", "deal", 204)
    ana.finish()
    assert ana.row("tarnwick.txt")["action"] is None


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_taken_however_it_was_saved(served, encoding):
    ana = new_matter(served)
    ana.call("PUT", "deal", json=DEAL)
    table = f"{ROOM['revenue.csv']}Société Générale,5\n".replace("\n", "\r\n").encode(encoding)
    assert upload(ana, "revenue", "C:\\Users\\ana\\sales.csv", table)["files"] == {
        "revenue": "sales.csv"
    }


def test_the_files_outlive_a_new_profile_and_govern_a_decision_at_once(ana):
    issue = ana.family("tarnwick.txt")["flags"][0]["subject"]["key"]
    upload(ana, "revenue", "sales.csv", ROOM["revenue.csv"].encode())
    upload(ana, "playbook", "ours.toml", f"[issues.{issue}]\nenabled = false\n".encode())
    ana.call("PUT", "deal", 422, json=DEAL | {"revenue_column": "Margin"})
    assert len(ana.call("PUT", "deal", json=DEAL | {"name": "Wren"})["files"]) == 2
    ana.finish()
    row = ana.decide("confirm", ana.cell("tarnwick.txt", "governing_law"))["row"]
    assert (row["value"]["amount"], row["flags"]) == (100_000, 0)
    ana.call("DELETE", "deal/files/revenue", 204)
    ana.call("DELETE", "deal/files/revenue", 404)
    assert ana.get("deal")["files"] == {"playbook": "ours.toml"}


@pytest.mark.parametrize("kind", ["playbook", "revenue", "template", "seller_list"])
def test_a_path_on_the_server_or_an_unusable_file_is_refused(served, tmp_path, kind):
    ana, path = new_matter(served), tmp_path / "sales.csv"
    path.write_text(ROOM["revenue.csv"])
    upload(ana, kind, "sales.csv", path.read_bytes(), 409)
    assert kind in ana.call("PUT", "deal", 422, json=DEAL | {kind: str(path)})["error"]["message"]
    assert ana.call("PUT", "deal", json=DEAL)["job_id"] is None
    assert "odd.xlsx" in upload(ana, kind, "odd.xlsx", b"PK\3\4 = [", 422)["error"]["message"]
    ana.call("PUT", f"deal/files/{kind}", 422, data={"file": str(path)})
    assert ana.get("deal")["files"] == {}


@pytest.mark.parametrize(
    "change",
    [{"target": []}, {"closing": "03/04/2027"}, {"top_customers": [f"C{n}" for n in range(1001)]}],
)
def test_a_mistake_in_the_profile_is_named(untouched, change):
    message = untouched.call("PUT", "deal", 422, json=DEAL | change)["error"]["message"]
    assert next(iter(change)) in message


def test_a_viewer_changes_nothing(untouched):
    vic = untouched.colleague("Vic Miles", Role.VIEWER)
    assert vic.get("deal")["profile"]["target"] == [TARGET]
    vic.call("PUT", "deal", 403, json=DEAL)
    vic.call("POST", "columns", 403, json={"name": "Law", "question": "Which law governs?"})
    vic.call("POST", "sample", 403)
