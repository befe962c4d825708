from tests.support.desk import HIDDEN
from veridict.service.results.current import conclusion_of

COLUMN = {"name": "Walk away", "question": "May Customer walk away?", "type": "yes_no"}


def test_a_column_is_added_filled_decided_and_removed(ana):
    added = ana.call("POST", "columns", 202, json=COLUMN)
    assert (added["filled"], bool(added["job_id"])) == (False, True)
    assert ana.call("POST", "columns", 202, json=COLUMN)["id"] == added["id"]
    ana.call("POST", "columns", 409, json=COLUMN | {"question": "Who may walk away?"})
    path = f"families/{ana.row('pellwick.txt')['id']}/columns/{added['id']}"
    ana.get(path, 404)
    ana.finish()
    assert [column["filled"] for column in ana.items("columns")] == [True]
    queue = conclusion_of(ana.served.service, ana.permit.matter).review.queue
    assert queue.columns
    assert [(point["path"], point["title"]) for point in ana.items("queue")] == [
        (each.path, each.title) for each in (*queue.pressing, *queue.columns, *queue.rest)
    ]

    seen = ana.get(path)
    made = ana.decide("correct", seen, quote={"text": HIDDEN}, to="yes")
    assert made["row"]["columns"]["walk_away"]["answer"] == "Yes"
    assert ana.paths(column=added["id"], state="corrected") == ["pellwick.txt"]
    ana.decide("dismiss", seen, 409)
    ana.finish()
    assert ana.get(path)["version"] == made["present"]["version"]
    assert ana.items("columns")[0]["learned_from"] == 1

    withdrawn = ana.decide("withdraw", made["present"])
    assert withdrawn["row"]["columns"]["walk_away"]["state"] == "unsettled"
    ana.finish()
    assert ana.get(path)["answer"] == seen["answer"]

    ana.call("DELETE", f"columns/{added['id']}", 204)
    ana.call("DELETE", f"columns/{added['id']}", 404)
    ana.finish()
    assert (ana.row("pellwick.txt")["columns"], len(ana.items("decisions"))) == ({}, 2)


def test_a_column_by_examples_finds_their_like(ana):
    ana.call("POST", "columns", 422, json={"name": "Exit"})
    ana.call("POST", "columns", 422, json={"name": "Exit", "examples": ["Too short."]})
    ana.call("POST", "columns", 202, json={"name": "Exit", "examples": [HIDDEN]})
    ana.finish()
    found = [ana.row(path)["columns"]["exit"]["found"] for path in ("pellwick.txt", "tarnwick.txt")]
    assert found == [True, False]
