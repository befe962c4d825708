"""What shows at once is what the full refresh then concludes."""

import random

import pytest

from tests.support.boards import DEAL, PAIR, ROOM, reviewed
from tests.support.desk import HIDDEN, ON_ASSIGNMENT, ON_LAW, OTHER
from veridict.deal.decisions.records import Topic
from veridict.errors import InputError
from veridict.service.board.current import board_of
from veridict.service.board.deciding import Instruction, Pointer, decide
from veridict.service.board.subjects import Subject, subject_at, version_of
from veridict.service.results.current import conclusion_of

KEYS = ["change_of_control", "anti_assignment", "governing_law", "termination_for_convenience"]
CORRECTIONS = {
    "change_of_control": {"effect": "consent", "subject": ["Supplier"]},
    "anti_assignment": {"exceptions": ["merger"]},
    "governing_law": {"law": "California"},
    "termination_for_convenience": {"notice": 180},
}


def random_instruction(rng, permit):
    board = board_of(permit)
    row = rng.choice([row for row in board.rows.values() if row.detail and (row.id or row.log)])
    detail, key = board.detail(permit.matter, row.id), rng.choice(KEYS)
    if detail.log and (not row.id or rng.random() < 0.3):
        entry = rng.choice(detail.log)
        subject = subject_at(detail, entry.path, entry.about)
        return Instruction("withdraw", subject, version_of(detail, subject), number=entry.number)
    subject = rng.choice(
        [
            Subject(Topic.CELL, row.id, rng.choice(row.documents).id, key),
            Subject(Topic.IN_FORCE, row.id, key=key),
            *([Subject(Topic.ACTION, row.id)] if row.results else []),
            *(Subject(Topic.FLAG, row.id, key=flag.issue) for flag in detail.flags[:1]),
        ]
    )
    ruling, given = rng.choice(["confirm", "correct", "correct", "dismiss"]), {}
    if ruling == "correct" and subject.key == key:
        quote = rng.choice([None, Pointer(text=HIDDEN)])
        given = {"terms": CORRECTIONS[key], "quote": quote}
    elif ruling == "correct":
        given = {"to": "notice" if subject.topic is Topic.ACTION else "medium"}
    return Instruction(ruling, subject, version_of(detail, subject), **given)


def everything(lawyer):
    board, matter = board_of(lawyer.permit), lawyer.permit.matter
    details = [board.detail(matter, row.id) for row in board.rows.values() if row.detail]
    lists = (lawyer.items(path) for path in ("families", "queue", "decisions"))
    return details, *lists, lawyer.paths(sort="open")


def decide_some(rng, permit, count):
    while count:
        try:
            decide(permit, random_instruction(rng, permit))
        except InputError:
            continue
        count -= 1


@pytest.mark.parametrize(("files", "deal"), [(ROOM, DEAL), (PAIR, None)], ids=["deal", "no deal"])
def test_advice_on_one_family_equals_the_full_refresh(served, elsewhere, files, deal):
    rng, ana = random.Random(1), reviewed(served, files, deal)
    ben = ana.colleague("Ben Doe", served=elsewhere)

    def remove_a_family():
        file = next(each for each in ana.items("files") if each["path"] == "tarnwick.txt")
        ana.call("DELETE", f"files/{file['id']}")
        ana.upload({"pellwick 2.txt": ON_ASSIGNMENT})

    def audit():
        ana.call("POST", "sample")
        for check in ana.items("sample/checks"):
            if check["provision"] == "governing_law":
                ana.call("PUT", f"sample/checks/{check['id']}", json={"right": False})
        ana.upload({"pellwick 1.txt": ON_LAW, "tarnwick.txt": OTHER.replace("3, 2025", "4, 2025")})

    for change in (audit, remove_a_family, None):
        decide_some(rng, ana.permit, 8)
        at_once = everything(ana)
        assert everything(ben) == at_once
        ana.finish()
        assert ana.get("board")["undelivered_decisions"] == 0
        assert everything(ana) == at_once
        queue = conclusion_of(served.service, ana.permit.matter).review.queue
        assert [(point["path"], point["title"]) for point in at_once[2]] == [
            (question.path, question.title) for question in (*queue.pressing, *queue.rest)
        ]
        if change:
            change()
    assert {"stands", "stale", "withdrawn"} <= {entry["status"] for entry in at_once[3]}
