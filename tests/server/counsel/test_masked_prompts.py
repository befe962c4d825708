"""With masking on, a model never sees personal data, and the results are what they were."""

import json
import re

import pytest

from tests.support.counselling import retained
from tests.support.model_rooms import juror, settings_for
from tests.support.model_server import ModelServer
from tests.support.processes import contract
from tests.support.serving import serving
from tests.support.working import finish
from veridict.jobs.settings import choose_settings
from veridict.service.results.current import conclusion_of

VISITS = (
    "Supplier shall keep books and records, which Ilse Stiles may see on request to "
    "ilse@pellwick.example or (419) 555-0142."
)
SIGNED = "5. Signatures. Signed for Customer.\n\nBy: /s/ Ilse Stiles\n\nSSN: 512-44-9087"
PERSONAL = re.compile("Ilse|Stiles|ilse@|555-0142|512-44")
MEMO = {
    "summary": "Write a memorandum on whether Pellwick breached the agreement. Ilse Stiles "
    "refused to pay the fee of $9,000 on May 2, 2026.",
    "jurisdiction": "California",
    "client": "Quarrendon Systems LLC",
    "parties": [
        {"name": "Quarrendon Systems LLC", "role": "plaintiff"},
        {"name": "Pellwick Foods Inc.", "role": "defendant"},
    ],
}


def quoting(request):
    """Quotes the clause as it is shown it, placeholders and all."""
    shown = re.search(r"Supplier shall keep books[^\n]*", request.data.get("contract", ""))
    if shown and "Audit" in request.task:
        return {"quote": shown[0], "present": True}
    return (
        {"paragraph": request.data["paragraph"]} if "paragraph" in request.data else juror(request)
    )


def all_that_is_done(folder, *, masked):
    with (
        ModelServer(quoting) as model,
        serving(
            folder / "data",
            settings=settings_for(model, folder, k=2, max_votes=2),
            mask_prompts=masked,
        ) as here,
    ):
        matter = retained(
            here, {"pellwick.txt": contract(extra=f"4. Visits. {VISITS}\n\n{SIGNED}")}
        )
        (file,) = conclusion_of(here.service, matter.permit.matter).review.documents
        client, question = matter.owner.client, "Who may see the books and records?"
        answer = client.post(f"{matter.url}/questions", json={"question": question}).json()
        body = MEMO | {"documents": list(matter.ids.values())}
        draft = client.post(f"{matter.url}/drafts", json=body).json()
        finish(here)
        memo = client.get(f"{matter.url}/drafts/{draft['id']}/result").json()["paper"]
    return model.requests, (file.provisions, answer["answer"], memo)


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    return [all_that_is_done(tmp_path_factory.mktemp("run"), masked=on) for on in (False, True)]


@pytest.mark.parametrize("block", ["contract", "passages", "paragraph"])
def test_no_review_question_or_draft_sends_personal_data(runs, block):
    plain, masked = (
        " ".join(json.dumps(request.body) for request in requests if block in request.data)
        for requests, _ in runs
    )

    assert PERSONAL.search(plain)
    assert "[PERSON_1]" in masked and "Pellwick" in masked
    assert not any(PERSONAL.search(json.dumps(request.body)) for request in runs[1][0])


def test_the_results_are_unchanged_and_a_quoted_placeholder_verifies(runs):
    (_, plain), (_, masked) = runs
    cell = masked[0]["audit_rights"]

    assert masked == plain
    assert (cell.state, VISITS in cell.evidence[0].quote) == ("found", True)
    assert any("juror" in vote.juror for vote in cell.votes)


def test_the_settings_file_turns_masking_on(tmp_path):
    (tmp_path / "settings.toml").write_text("mask = true", "utf-8")

    assert (choose_settings(tmp_path / "settings.toml").mask, choose_settings().mask) == (
        True,
        False,
    )
