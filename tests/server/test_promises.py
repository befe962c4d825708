"""What a release owes to earlier ones: their routes and fields, and what their servers stored."""

import json
import zipfile
from copy import deepcopy

import pytest

from tests.support import stored_server as sample
from tests.support.api_surface import PROMISED, broken_promises, surface_of
from tests.support.serving import serving
from tests.support.stored_server import call
from tests.support.uploading import API
from tests.support.working import finish


@pytest.fixture(scope="module")
def document(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("server")) as served:
        return served.app.openapi()


def test_no_route_or_field_is_gone_and_none_has_become_required(document):
    promised, surface = json.loads(PROMISED.read_text()), surface_of(document)

    assert broken_promises(promised, surface) == []
    assert surface == promised, "Promise what is new: python -m tests.support.api_surface"


def test_a_broken_promise_is_noticed_and_an_addition_is_not(document):
    changed = deepcopy(document)
    schemas = changed["components"]["schemas"]
    del changed["paths"][f"{API}/me"]["get"], schemas["Delivery"]["properties"]["attempts"]
    schemas["NewMatter"]["properties"] |= {"client": {}, "office": {}}
    schemas["NewMatter"]["required"].append("client")

    assert broken_promises(surface_of(document), surface_of(changed)) == [
        f"GET {API}/analysis/{{analysis_id}}/webhook: 200.attempts is gone",
        f"GET {API}/me is gone",
        f"POST {API}/matters: request.body.client has become required",
    ]


def test_no_schema_is_named_after_a_module(document):
    assert "veridict__" not in json.dumps(document)


@pytest.mark.parametrize("frozen", sorted(sample.FROZEN.iterdir()), ids=lambda path: path.stem)
def test_what_an_earlier_server_stored_can_be_read_and_worked_on(tmp_path, frozen):
    with zipfile.ZipFile(frozen) as archive:
        archive.extractall(tmp_path)
    with serving(tmp_path, **sample.SETTINGS) as served:
        client = served.client(sample.KEY)
        (matter,) = call(client, "GET", "matters")["items"]
        assert (matter["name"], matter["legal_hold"]) == ("Project Heron", True)
        url = f"matters/{matter['id']}"
        stored = Stored(client, url)

        stored.assert_people_and_history()
        stored.assert_review()
        stored.assert_discussion()
        stored.assert_question_and_draft()
        stored.assert_pages()

        started = call(client, "POST", f"{url}/analyses")
        finish(served)
        status = call(client, "GET", f"analysis/{started['analysis_id']}/status")
        assert status["status"] == "complete"
        assert "uploaded" not in {file["status"] for file in stored.items("files")}
        assert [each["note"] for each in stored.items("decisions")] == [sample.NOTE]


class Stored:
    def __init__(self, client, url):
        self.client, self.url = client, url

    def get(self, path):
        return call(self.client, "GET", f"{self.url}/{path}")

    def items(self, path):
        return self.get(f"{path}?limit=500")["items"]

    def download(self, path):
        return self.client.get(f"{API}/{self.url}/{path}").content

    def assert_people_and_history(self):
        members = {each["name"]: each["role"] for each in self.items("members")}
        assert members == {"Administrator": "owner", "Jane Doe": "reviewer"}
        types = {event["type"] for event in self.items("events")}
        assert {"clause_analyzed", "report_ready", "cell_changed", "draft_ready"} <= types
        actions = {entry["action"] for entry in self.items("audit-log")}
        assert {"analyzed_contract", "POST /matters/{matter_id}/decisions"} <= actions

    def assert_review(self):
        files = {f["path"]: self.download(f"files/{f['id']}/original") for f in self.items("files")}
        assert files == {"msa.txt": sample.CONTRACT, "minutes.txt": sample.UNREAD}
        (analysis,), (family,) = self.items("analyses"), self.items("families")
        report = call(self.client, "GET", f"analysis/{analysis['analysis_id']}/report")["report"]
        assert report["contract_id"] == sample.DOCUMENT_ID
        assert report["metadata_supplied"]["jurisdiction"] == "Ohio"
        cell = self.get(f"families/{family['id']}/cells/governing_law")
        assert (cell["mark"]["note"], "Delaware" in cell["answer"]) == (sample.NOTE, True)
        assert self.get("deal")["profile"]["target"] == sample.DEAL["target"]
        assert [(each["name"], each["filled"]) for each in self.items("columns")] == [("Law", True)]
        assert len(self.items("sample/checks")) == self.get("sample")["unchecked"] > 0

    def assert_discussion(self):
        (family,) = self.items("families")
        thread = self.get(f"discussion?topic=in_force&family_id={family['id']}&key=governing_law")
        assert (thread["assignee"]["name"], thread["raised"]) == ("Jane Doe", True)
        assert sample.COMMENT in {remark["text"] for remark in thread["remarks"]}

    def assert_pages(self):
        (draft,) = self.items("drafts")
        for path, words in (
            ("", "Pellwick"),
            ("/grid", "Pellwick"),
            (f"/drafts/new?like={draft['id']}", sample.DRAFT["client"]),
        ):
            assert words in self.client.get(f"/{self.url}{path}").raise_for_status().text

    def assert_question_and_draft(self):
        (question,), (draft,) = self.items("questions"), self.items("drafts")
        assert question["question"] == sample.QUESTION
        assert "Delaware" in json.dumps(self.get(f"questions/{question['id']}")["answer"])
        assert "Pellwick" in json.dumps(self.get(f"drafts/{draft['id']}/result")["paper"])
        assert self.download(f"drafts/{draft['id']}/files/draft.pdf").startswith(b"%PDF")
        assert self.download(f"drafts/{draft['id']}/files/draft.docx?masked=true")[:2] == b"PK"
