"""Drafts as jobs, over HTTP."""

import io
import re
import tomllib
import zipfile

import pypdfium2
import pytest

from tests.support.authorities import CaseLawServer
from tests.support.counselling import retained
from tests.support.matters import MATTERS, commission, made
from tests.support.processes import contract
from tests.support.serving import serving
from tests.support.working import finish
from veridict.drafting.records.progress import Phase
from veridict.service.drafts import running
from veridict.service.drafts.library import desk_for
from veridict.store.firm.jobs import Jobs
from veridict.store.firm.register import Register

FOLDER = MATTERS / "unpaid_invoices"
FIELDS = tomllib.loads((FOLDER / "matter.toml").read_text("utf-8"))
PAPERS = {path.name: path.read_bytes() for path in sorted((FOLDER / "documents").iterdir())}
RENEWING = contract(
    extra="4. Term. This Agreement starts on March 3, 2025 and lasts for two (2) years. It renews "
    "automatically for one (1) year unless either party gives sixty (60) days' written notice."
)
CONFIDENCES = re.compile("21,?845|midwinter")


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("server")) as served:
        yield served


@pytest.fixture(scope="module")
def matter(served):
    return retained(served, PAPERS | {"msa.txt": RENEWING, "broken.pdf": b"%PDF-1.7 and no more"})


@pytest.fixture(scope="module")
def letter(matter):
    return drafted(matter)


def order(matter, **changes):
    body = FIELDS | {"documents": [matter.ids[path] for path in PAPERS]} | changes
    return matter.owner.client.post(f"{matter.url}/drafts", json=body)


def queued(matter, **changes):
    response = order(matter, **changes)
    assert response.status_code == 202, response.text
    return f"{matter.url}/drafts/{response.json()['id']}"


def drafted(matter, **changes):
    url = queued(matter, **changes)
    finish(matter.served)
    return url


def job_at(matter, url):
    return Jobs(matter.served.service.engine).get(url.rpartition("/")[2])


def words_in(response):
    assert response.status_code == 200
    if response.headers["content-type"] == "application/pdf":
        pages = pypdfium2.PdfDocument(response.content)
        return "".join(page.get_textpage().get_text_range() for page in pages)
    with zipfile.ZipFile(io.BytesIO(response.content)) as package:
        parts = (package.read(name).decode() for name in package.namelist())
        return re.sub(r"<[^>]+>", "", " ".join(parts))


def test_stored_documents_give_the_letter_that_the_files_do(matter, letter):
    client = matter.owner.client
    from_files = made(commission(FOLDER)).assembly.composed.paper

    status, view = client.get(letter).json(), client.get(f"{letter}/result").json()

    assert status["status"] == "complete"
    assert [(p["phase"], p["status"]) for p in status["phases"]] == [(p, "complete") for p in Phase]
    assert view["paper"] == from_files.model_dump(mode="json")
    assert "21,845" in words_in(client.get(f"{letter}/files/review-note.docx"))
    assert not any(map(matter.is_in_clear, ("midwinter", "Tindrel")))


def test_a_viewer_has_the_letter_and_no_confidence(matter, letter):
    viewer, memo = matter.member("viewer").client, drafted(matter, document_type="memorandum")

    files = [
        words_in(viewer.get(f"{letter}/files/{n}")) for n in viewer.get(letter).json()["files"]
    ]
    pages = [viewer.get(url).text for url in (letter, f"{letter}/result", f"{matter.url}/drafts")]

    assert ["$29,176.75" in text for text in files] == [True, True]
    assert not any(map(CONFIDENCES.search, files + pages))
    barred = (f"{letter}/files/review-note.docx", f"{memo}/result", f"{memo}/files/draft.pdf")
    assert [viewer.get(url).status_code for url in barred] == [403, 403, 403]
    assert viewer.post(f"{matter.url}/drafts", json=FIELDS).status_code == 403


@pytest.mark.parametrize(
    ("changes", "advice"),
    [
        ({"document_type": None, "summary": "Chase Tindrel."}, "Add document_type"),
        ({"client": "Someone Else"}, "not one of the parties"),
        ({"documents": ["/etc/passwd"]}, "documents[1] is not the id of a document"),
        ({"workspace": "/srv/review"}, "workspace"),
        ({"contracts": ["Pellwick"]}, "list the contract under documents"),
        ({"document_type": "consent_request"}, "Give the matter a deal"),
        ({"parties": FIELDS["parties"][:1]}, "parties"),
    ],
)
def test_an_unclear_request_is_refused_at_once_with_what_to_add(matter, changes, advice):
    response = order(matter, **changes)

    assert response.status_code == 422
    assert advice in response.json()["error"]["message"]
    assert not Jobs(matter.served.service.engine).open_in(matter.permit.matter.id)


def test_another_process_takes_up_a_draft_after_its_last_saved_phase(matter, monkeypatch):
    url, advance, ran = (
        queued(matter, documents=[matter.ids["invoice_2041.txt"]]),
        running.advance,
        [],
    )
    for phase in list(Phase)[:2]:
        running.run_phase(matter.served.service, matter.permit.matter, job_at(matter, url), phase)
    halfway = [phase["status"] for phase in matter.owner.client.get(url).json()["phases"]]
    early = matter.owner.client.get(f"{url}/result")
    monkeypatch.setattr(running, "advance", lambda *given: ran.append(given[0]) or advance(*given))

    with serving(matter.served.service.settings.data) as other:
        finish(other)

    assert halfway == ["complete"] * 2 + ["waiting"] * 4
    assert early.json()["error"]["code"] == "not_ready"
    assert ran == list(Phase)[2:]
    assert matter.owner.client.get(url).json()["status"] == "complete"


def test_a_failed_gate_says_what_is_missing_and_gives_only_the_note(matter):
    url = drafted(matter, documents=[matter.ids["broken.pdf"]])

    status = matter.owner.client.get(url).json()

    assert (status["status"], status["files"]) == ("blocked", ["review-note.docx"])
    assert status["missing"] and status["phases"][-1]["status"] == "not_run"
    assert matter.owner.client.get(f"{url}/result").json()["paper"] is None
    assert matter.owner.client.get(f"{url}/files/draft.pdf").status_code == 404


def test_a_letter_from_the_room_uses_the_matters_review_and_can_be_masked(matter):
    url = drafted(
        matter,
        summary="Give notice that we will not renew.",
        document_type="non_renewal_notice",
        client="Quarrendon Systems LLC",
        parties=[{"name": "Quarrendon Systems LLC", "role": "client"}],
        documents=[],
        contracts=[matter.ids["msa.txt"]],
        counsel={"name": "Ilse Stiles", "email": "ilse@firm.example"},
    )

    plain, masked = (
        words_in(matter.owner.client.get(f"{url}/files/draft.pdf?masked={choice}"))
        for choice in ("false", "true")
    )

    assert "Pellwick Foods" in plain and "Pellwick Foods" in masked
    assert "Stiles" in plain and not re.search("Stiles|ilse@", masked)


def test_a_cancelled_draft_is_not_run_and_a_deleted_one_leaves_nothing(matter):
    client, url = matter.owner.client, queued(matter)
    job = job_at(matter, url)

    assert client.post(f"{url}/cancel").json()["status"] == "cancelled"
    finish(matter.served)
    assert {phase["status"] for phase in client.get(url).json()["phases"]} == {"not_run"}
    assert client.delete(url).status_code == 204
    running.run_phase(matter.served.service, matter.permit.matter, job, Phase.INTAKE_FACTS)
    assert client.get(url).status_code == 404
    assert job.id not in client.get(f"{matter.url}/drafts").text
    assert job.id not in matter.permit.matter.memos.names("drafts")


def test_no_draft_is_deleted_under_a_legal_hold(served, matter, letter):
    register = Register(served.service.engine)
    register.hold(matter.permit.matter.id, True)

    refused = matter.owner.client.delete(letter)
    register.hold(matter.permit.matter.id, False)

    assert (refused.status_code, matter.owner.client.get(letter).status_code) == (409, 200)


def test_a_draft_whose_source_has_gone_fails_and_tells_a_reviewer_why(served):
    matter = retained(served, {"invoice.txt": PAPERS["invoice_2041.txt"]})
    body = FIELDS | {"documents": list(matter.ids.values())}
    draft = matter.owner.client.post(f"{matter.url}/drafts", json=body).json()
    url = f"{matter.url}/drafts/{draft['id']}"
    matter.permit.matter.set_room([], [])
    matter.permit.matter.forget_removed()

    finish(served)

    status = matter.owner.client.get(url).json()
    assert (status["status"], "invoice.txt was removed" in status["error"]) == ("failed", True)
    assert matter.member("viewer").client.get(url).json()["error"] is None


def test_a_draft_is_not_found_through_another_matter(served, matter, letter):
    other = retained(served, {})

    assert other.owner.client.get(letter.replace(matter.url, other.url)).status_code == 404


def test_courtlisteners_answers_are_sealed_and_serve_only_their_matter(served, matter, monkeypatch):
    case_law, other = CaseLawServer(), retained(served, {})
    monkeypatch.setenv("COURTLISTENER_TOKEN", "dummy")
    monkeypatch.setenv("COURTLISTENER_URL", case_law.url)
    asked = []
    try:
        for each in (matter, matter, other):
            (hit,) = desk_for(served.service, each.permit.matter).search("ferryman")
            asked.append(len(case_law.requests))
    finally:
        case_law.stop()

    assert ("Doe v. Roe" in hit.cite, asked) == (True, [1, 1, 2])
    assert not matter.is_in_clear("ferryman")
