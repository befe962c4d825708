"""Questions put to a matter over HTTP."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from tests.support.counselling import retained
from tests.support.model_rooms import juror, settings_for
from tests.support.model_server import ModelServer
from tests.support.processes import contract
from tests.support.serving import serving
from tests.support.working import finish
from veridict.service.questions import embeddings, turns
from veridict.service.questions.kept import Questions

FILES = {
    "pellwick.txt": contract(extra="4. Deposit. Customer shall pay a deposit of $41,300."),
    "ulm.txt": contract("Ulm AG", "4. Deposit. Customer shall pay a deposit of $7,950."),
}
DEPOSIT = "How much is the deposit?"


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("server")) as served:
        yield served


@pytest.fixture(scope="module")
def matter(served):
    return retained(served, FILES | {"tarn.txt": contract("Tarnwick Mills Ltd")})


def ask(matter, question=DEPOSIT, *paths, by=None):
    body = {"question": question, "documents": [matter.ids.get(path, path) for path in paths]}
    return (by or matter.owner).client.post(f"{matter.url}/questions", json=body)


def test_an_answer_quotes_its_source_and_is_kept_sealed(matter):
    response = ask(matter, "How much is the deposit under the Pellwick agreement?")

    assert response.status_code == 201
    asked, viewer = response.json(), matter.member("viewer").client
    assert asked["answer"]["short_answer"] == "$41,300"
    assert asked["answer"]["evidence"][0]["quote"] in FILES["pellwick.txt"]
    assert viewer.get(f"{matter.url}/questions/{asked['id']}").json() == asked
    newest = viewer.get(f"{matter.url}/questions?limit=1").json()["items"]
    assert [(each["id"], "answer" in each) for each in newest] == [(asked["id"], False)]
    assert not matter.is_in_clear("deposit")


def test_only_the_documents_named_are_asked_and_the_whole_index_is_unharmed(matter):
    every = "Which contracts are governed by Delaware law?"

    one, survey = ask(matter, DEPOSIT, "ulm.txt"), ask(matter, every, "ulm.txt", "tarn.txt")
    whole = ask(matter, every)

    assert one.json()["answer"]["short_answer"] == "$7,950"
    assert "pellwick" not in (one.text + survey.text).lower()
    assert [each.json()["answer"]["survey"]["contracts"] for each in (survey, whole)] == [2, 3]


def test_nothing_of_one_matter_answers_in_another(served, matter):
    ours = ask(matter, DEPOSIT, "pellwick.txt").json()
    other = retained(served, {"pellwick.txt": contract()})

    assert "41,300" not in ask(other).text
    assert ask(other, DEPOSIT, matter.ids["pellwick.txt"]).status_code == 422
    assert other.owner.client.get(f"{other.url}/questions/{ours['id']}").status_code == 404
    assert ask(matter, by=other.owner).status_code == 404


def test_an_answer_goes_with_the_document_that_it_quotes(served):
    matter = retained(served, FILES)
    gone, stays = (ask(matter, DEPOSIT, path).json() for path in FILES)

    matter.remove("pellwick.txt")
    finish(served)

    shown = matter.owner.client.get(f"{matter.url}/questions/{gone['id']}").json()
    assert (shown["question"], shown["withdrawn"], shown["answer"]) == (DEPOSIT, True, None)
    assert Questions(matter.permit.matter).answered(gone["id"]).answer is None
    assert matter.owner.client.get(f"{matter.url}/questions/{stays['id']}").json() == stays
    assert ask(matter).json()["answer"]["short_answer"] == "$7,950"


def test_a_question_is_deleted_by_whoever_asked_it_or_by_an_owner(matter):
    url = f"{matter.url}/questions/{ask(matter).json()['id']}"

    assert matter.member("reviewer").client.delete(url).status_code == 403
    assert matter.owner.client.delete(url).status_code == 204
    assert matter.owner.client.get(url).status_code == 404


def test_what_cannot_be_asked_is_refused(served, matter):
    assert ask(matter, by=matter.member("viewer")).status_code == 403
    assert [ask(matter, text).status_code for text in (" ?", "why " * 600)] == [422, 422]
    assert ask(retained(served, {})).json()["error"]["code"] == "not_ready"


def test_while_a_model_holds_every_turn_more_questions_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(turns, "_MOST_WAITING", 0)
    asked, released = Event(), Event()

    def slow(request):
        if "question" in request.data:
            asked.set()
            released.wait(60)
        return juror(request)

    with (
        ModelServer(slow) as model,
        serving(
            tmp_path / "data",
            settings=settings_for(model, tmp_path, k=3, max_votes=3),
            max_questions=1,
        ) as here,
        ThreadPoolExecutor(1) as thread,
    ):
        matter = retained(here, {"ulm.txt": FILES["ulm.txt"]})
        first = thread.submit(ask, matter)
        assert asked.wait(60)
        refused, listed = ask(matter), matter.owner.client.get(f"{matter.url}/questions")
        released.set()

        assert (refused.status_code, listed.status_code) == (429, 200)
        assert refused.headers["Retry-After"]
        assert "openai:juror" in first.result().json()["notices"][0]
        assert ask(matter).status_code == 201


def test_no_request_waits_for_the_embedding_model_and_only_hub_fetches_it(tmp_path, monkeypatch):
    fetching, released = Event(), Event()
    monkeypatch.delenv("VERIDICT_EMBEDDINGS")
    monkeypatch.setattr(embeddings, "held_folder", lambda: None)
    monkeypatch.setattr(embeddings, "open_embedder", lambda _: (fetching.set(), released.wait(60)))

    with serving(tmp_path) as private:
        assert (embeddings.embedder_of(private.service), fetching.is_set()) == (None, False)
    with serving(tmp_path, embeddings="hub") as allowed:
        assert embeddings.embedder_of(allowed.service) is None
        assert fetching.wait(60)
        released.set()
