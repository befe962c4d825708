import random
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby

import pytest
import sqlalchemy as sa

from tests.support.processes import contract
from tests.support.serving import serving
from tests.support.working import finish
from veridict.service.events.emitting import emit
from veridict.store.firm.events import Events, events

DOCUMENT = "ab" * 32


def listed(case, path=None, **query):
    return case.person.client.get(path or case.matter_events, params=query).json()


def test_an_analysis_tells_its_story_in_ids_and_counts(tmp_path):
    with serving(tmp_path) as served:
        client = served.person().client
        upload = {"file": ("Pellwick MSA.txt", contract())}
        analysis = client.post("/api/v1/contracts/analyze", files=upload).json()["analysis_id"]
        finish(served)
        page = client.get(f"/api/v1/analysis/{analysis}/events")
        story = page.json()["items"]
        assert [kind for kind, _ in groupby(event["type"] for event in story)] == [
            *("job_queued", "job_started", "decomposition_complete", "clause_ready"),
            *("clause_analyzed", "document_complete", "batch_complete", "report_ready"),
        ]
        assert "pellwick" not in page.text.lower()
        analysed = [event["clause_id"] for event in story if event["type"] == "clause_analyzed"]
        assert len(analysed) == story[2]["clauses"] > 3
        for clause_id in analysed:
            assert client.get(f"/api/v1/analysis/{analysis}/clauses/{clause_id}").is_success


def test_a_step_that_runs_again_adds_nothing_and_leaves_no_gap(served, new_case):
    case = new_case(served)
    for document in (DOCUMENT, DOCUMENT, "cd" * 32):
        ids = [f"{document}_{number}" for number in (1, 2)]
        tell = (served.service, case.matter.id, "clause_ready", case.job.id)
        emit(*tell, document_id=document, clause_ids=ids)
    for key in (None, None, "one", "one"):
        emit(served.service, case.matter.id, "cell_changed", key=key)
    found = listed(case)["items"]
    assert [event["sequence"] for event in found] == [1, 2, 3, 4, 5, 6, 7]
    assert [event["clause_id"][-4:] for event in found[:4]] == ["ab_1", "ab_2", "cd_1", "cd_2"]


def test_a_reader_among_many_writers_never_skips_an_event(served, new_case):
    case = new_case(served)

    def write(writer):
        for number in range(15):  # Two writers race for each key.
            emit(served.service, case.matter.id, "cell_changed", key=f"{writer // 2}/{number}")

    seen, stored = [], Events(served.service.engine, case.matter.id)
    with ThreadPoolExecutor(6) as threads:
        writers = [threads.submit(write, writer) for writer in range(6)]
        while not all(writer.done() for writer in writers):
            seen += (event.sequence for event in stored.after(max(seen, default=0), 100))
    assert [writer.exception() for writer in writers] == [None] * 6
    seen += (event.sequence for event in stored.after(max(seen, default=0), 100))
    assert seen == list(range(1, 46))


def test_a_documents_clauses_share_one_small_row(laptop, new_case):
    case = new_case(laptop)
    ids = [f"{DOCUMENT}_{number}" for number in range(1, 601)]
    emit(laptop.service, case.matter.id, "clause_ready", case.job.id, clause_ids=ids)
    with laptop.service.engine.connect() as connection:
        query = sa.select(events.c.clause_ids).where(events.c.matter_id == case.matter.id)
        assert len(connection.execute(query).scalar_one()) < 4 * len(ids)
    page = listed(case, after=597)
    assert [event["clause_id"] for event in page["items"]] == ids[597:]


def test_any_window_is_a_slice_of_the_whole(served, new_case):
    case, dice = new_case(served), random.Random(8)
    jobs = (case.job.id, case.new_job().id)
    for run in range(10):
        ids = [f"c_{number}" for number in range(dice.randint(1, 5))]
        tell = (served.service, case.matter.id, "clause_ready", dice.choice(jobs))
        emit(*tell, key=str(run), clause_ids=ids)
    whole = listed(case)["items"]
    for _ in range(20):
        path, wanted = dice.choice([(case.matter_events, jobs), (case.events, jobs[:1])])
        after, offset, limit = dice.randint(0, 30), dice.randint(0, 12), dice.randint(1, 9)
        later = [each for each in whole if each["sequence"] > after and each["job_id"] in wanted]
        page = listed(case, path, after=after, offset=offset, limit=limit)
        assert (page["items"], page["total"]) == (later[offset : offset + limit], len(later))


@pytest.mark.parametrize("words", ["Pellwick", "the supplier shall", "msa.pdf", "x\n"])
def test_words_are_refused(laptop, new_case, words):
    with pytest.raises(ValueError, match="only ids and counts"):
        emit(laptop.service, new_case(laptop).matter.id, "cell_changed", note=words)


def test_events_go_with_their_matter_and_none_follows_it(served, new_case):
    case = new_case(served)
    emit(served.service, case.matter.id, "cell_changed")
    assert case.person.client.delete(f"/api/v1/matters/{case.matter.id}").is_success
    emit(served.service, case.matter.id, "cell_changed")
    assert Events(served.service.engine, case.matter.id).after(0, 10) == []
