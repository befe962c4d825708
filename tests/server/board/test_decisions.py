from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from tests.support import backends
from tests.support.boards import PAIR, reviewed
from tests.support.desk import HIDDEN, MSA, ON_LAW
from tests.support.serving import serving
from veridict.service.uploads.intake import take_in_uploads
from veridict.service.uploads.receiving import add_upload
from veridict.store.decisions import DecisionLog
from veridict.store.firm.events import Events
from veridict.store.firm.jobs import Jobs, Kind
from veridict.store.firm.members import Role

CONTROL = "change_of_control"
TERMS = {"subject": ["Supplier"], "effect": "termination_right", "triggers": ["share_sale"]}


def test_a_correction_shows_at_once_on_another_server_and_asks_for_a_refresh(ana, elsewhere):
    ben = ana.colleague("Ben Doe", served=elsewhere)
    first = ben.items("queue")[0]
    assert (first["subject"]["key"], ben.row("pellwick.txt")["action"]["action"]) == (
        CONTROL,
        "review",
    )

    made = ana.decide("correct", first, quote={"text": HIDDEN}, terms=TERMS, note="See § 4.")

    row, cell = ben.row("pellwick.txt"), ben.cell("pellwick.txt", CONTROL)
    assert made["row"] == row
    assert (row["cells"][CONTROL]["state"], row["action"]["action"]) == (
        "corrected",
        "termination_right",
    )
    assert (cell["mark"]["by"], cell["evidence"][0]["quote"]) == ("Ana Roe", HIDDEN)
    assert cell["version"] == made["present"]["version"] != first["version"]
    assert first["subject"] not in [point["subject"] for point in ben.items("queue")]
    assert ben.paths(provision=CONTROL, state="found") == ["pellwick.txt"]
    assert ben.get("board")["undelivered_decisions"] == 1
    engine, matter_id = elsewhere.service.engine, ana.permit.matter.id
    assert len(Jobs(engine).open_in(matter_id, Kind.REFRESH)) == 1
    event = Events(engine, matter_id).after(0, limit=10_000)[-1]
    assert (event.type, event.details) == (
        "cell_changed",
        {"number": 1, "topic": "cell", "provision": CONTROL}
        | {name: first["subject"][name] for name in ("family_id", "document_id")},
    )
    ana.finish()
    assert ben.get("board")["undelivered_decisions"] == 0
    assert ben.cell("pellwick.txt", CONTROL) == cell


def test_a_stale_version_is_refused_with_the_present_state_and_who_made_it(ana):
    ben, seen = ana.colleague("Ben Doe"), ana.cell("pellwick.txt", "governing_law")
    in_force = seen | {"subject": seen["subject"] | {"topic": "in_force", "document_id": None}}
    ben.decide("correct", in_force, terms={"law": "Ohio"})
    error = ana.decide("confirm", in_force, 409)["error"]
    assert (error["code"], error["present"]["answer"]) == ("changed", "Ohio law")
    assert error["present"]["last_decision"]["by"] == "Ben Doe"
    assert "Ben Doe" in error["message"]
    ana.decide("dismiss", seen, 409)  # The document's own cell lies under the one that Ben changed.
    ana.decide("withdraw", error["present"])
    assert ana.cell("pellwick.txt", "governing_law")["answer"] == "Delaware law"
    ana.decide("confirm", in_force, 409)
    assert [(e["status"], e["withdraws"]) for e in ana.items("decisions")] == [
        ("stands", 1),
        ("withdrawn", None),
    ]


def test_a_version_lapses_when_an_amendment_changes_the_answer_and_only_then(ana):
    law, bar = (ana.cell("pellwick.txt", key) for key in ("governing_law", "anti_assignment"))
    law["subject"] |= {"topic": "in_force", "document_id": None}
    ana.upload({"pellwick 1.txt": ON_LAW})
    error = ana.decide("confirm", law, 409)["error"]
    assert (error["present"]["answer"], error["present"]["last_decision"]) == ("Ohio law", None)
    ana.decide("confirm", bar)


def race(lawyers, seen, monkeypatch):
    """Each has checked its version before either writes."""
    barrier, waited, append = Barrier(len(lawyers), timeout=30), [], DecisionLog.append

    def together(log, entries):
        if len(waited) < len(lawyers):
            waited.append(log)
            barrier.wait()
        append(log, entries)

    def send(lawyer, cell):
        body = {"ruling": "dismiss", "subject": cell["subject"], "version": cell["version"]}
        url = f"/api/v1/matters/{lawyer.permit.matter.id}/decisions"
        return lawyer.person.client.post(url, json=body).status_code

    with monkeypatch.context() as patch, ThreadPoolExecutor() as pool:
        patch.setattr(DecisionLog, "append", together)
        return sorted(pool.map(send, lawyers, seen))


@pytest.mark.parametrize("kind", ["laptop", "cluster"])
def test_of_two_servers_racing_one_wins_a_cell_and_both_win_their_own(kind, tmp_path, monkeypatch):
    settings = backends.settings_for(kind)
    with serving(tmp_path, **settings) as one, serving(tmp_path, **settings) as two:
        ana = reviewed(one, PAIR)
        lawyers = [ana, ana.colleague("Ben Doe", served=two)]
        law, bar, term = (
            ana.cell("pellwick.txt", key)
            for key in ("governing_law", "anti_assignment", "expiration_date")
        )
        assert race(lawyers, [law, law], monkeypatch) == [201, 409]
        assert race(lawyers, [bar, term], monkeypatch) == [201, 201]
        assert [entry["status"] for entry in ana.items("decisions")] == ["stands"] * 3

        ana.call("POST", "sample")
        checks = [check["id"] for check in ana.items("sample/checks")[:8]]

        def judge(n):
            lawyers[n % 2].call("PUT", f"sample/checks/{checks[n]}", json={"right": True})

        with ThreadPoolExecutor(4) as pool:
            list(pool.map(judge, range(len(checks))))
        assert [c["id"] for c in ana.items("sample/checks") if c["verdict"]] == checks


def test_offsets_choose_among_words_that_stand_twice(ana):
    seen, words = ana.cell("pellwick.txt", "warranty"), "By: /s/"
    start = ana.text("pellwick.txt").rindex(words)
    assert (
        "more than once"
        in ana.decide("correct", seen, 422, quote={"text": words})["error"]["message"]
    )
    ana.decide("correct", seen, quote={"start": start - 1, "end": start + len(words)})
    quote = ana.cell("pellwick.txt", "warranty")["evidence"][0]
    assert (quote["start"], quote["quote"]) == (start, words)


@pytest.mark.parametrize(
    ("ruling", "given", "said"),
    [
        ("correct", {}, "needs a quote"),
        ("correct", {"quote": {}}, "text, or both"),
        (
            "correct",
            {"quote": {"text": "Words that are nowhere in the contract at all."}},
            "not in",
        ),
        ("correct", {"quote": {"start": 5, "end": 10**12}}, "within the text"),
        ("correct", {"quote": {"start": -9, "end": -1}}, "within the text"),
        ("correct", {"quote": {"start": 0, "end": 8, "text": "SUPPLY"}}, "between its offsets"),
        ("correct", {"quote": {"text": "Services", "document_id": "0" * 64}}, "not of this family"),
        ("correct", {"terms": {"lore": "Ohio"}}, "not a term"),
        ("confirm", {"terms": {"law": "Ohio"}}, "Only a correction"),
        ("confirm", {"number": 1}, "Only a withdrawal"),
        ("confirm", {"by": "Someone Else"}, "by"),
        ("withdraw", {}, "No decision shows"),
        ("withdraw", {"number": 1}, "not about this subject"),
    ],
)
def test_a_mistake_records_nothing(untouched, ruling, given, said):
    seen = untouched.cell("pellwick.txt", "governing_law")
    assert said in untouched.decide(ruling, seen, 422, **given)["error"]["message"]
    assert untouched.items("decisions") == []


def test_a_subject_must_exist_and_a_viewer_decides_nothing(untouched):
    seen = untouched.cell("pellwick.txt", "governing_law")
    for change, status in [({"key": "law"}, 404), ({"family_id": "x"}, 404), ({"key": None}, 422)]:
        untouched.decide("confirm", seen | {"subject": seen["subject"] | change}, status)
    untouched.colleague("Vic Miles", Role.VIEWER).decide("confirm", seen, 403)


def test_an_action_and_a_flag(ana):
    family = ana.family("pellwick.txt")
    assert ana.decide("correct", family["action"], to="notice")["row"]["action"] == {
        "action": "notice",
        "settled": True,
        "label": "Notice",
    }
    flag = ana.family("tarnwick.txt")["flags"][0]
    lowered = ana.decide("correct", flag, to="low")
    assert lowered["row"]["severity"] == "low"
    assert ana.decide("dismiss", lowered["present"])["row"]["flags"] == 0
    assert ana.family("tarnwick.txt")["flags"][0]["dismissed"]


def test_a_link_is_marked_at_once_and_regrouped_by_the_refresh(ana):
    member, other = ana.family("tarnwick.txt")["members"][0], ana.document_id("pellwick.txt")
    ana.decide("correct", member, 422, to="pellwick.txt")
    made = ana.decide("correct", member, to=other)
    assert made["present"]["answer"] == "Belongs with pellwick.txt"
    ana.finish()
    assert ana.row("tarnwick.txt") == ana.row("pellwick.txt")
    ana.decide("withdraw", next(m for m in ana.family("tarnwick.txt")["members"] if m["mark"]))
    ana.finish()
    assert len(ana.paths()) == 2


def test_a_family_whose_document_is_being_replaced_costs_no_other_family(ana, elsewhere):
    ben, seen = ana.colleague("Ben Doe", served=elsewhere), ana.cell("pellwick.txt", "warranty")
    ana.decide("confirm", ana.cell("pellwick.txt", "governing_law"))
    add_upload(ana.permit, "pellwick.txt", MSA.replace("Delaware", "Ohio").encode())
    take_in_uploads(ana.served.service, ana.permit.matter)
    ana.permit.matter.forget_removed()
    assert ben.decide("confirm", seen, 409)["error"]["code"] == "not_ready"
    ben.decide("confirm", ben.cell("tarnwick.txt", "warranty"))
    assert [entry["status"] for entry in ben.items("decisions")] == ["stands", "stale"]
