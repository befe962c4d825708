"""Reports, clauses, deliverables and markup, as a caller gets them."""

import io
import re
import threading
import zipfile
from datetime import date

import docx
import pypdfium2
import pytest

from tests.support import worker_tasks
from tests.support.concluded import DEAL, NO_CAP, ROOM, analysed, record
from tests.support.processes import contract, make_room, paged_contract
from tests.support.serving import serving
from tests.support.working import finish
from veridict.jobs.engagement import read_engagement
from veridict.service.refusals import Unavailable
from veridict.service.results import current
from veridict.service.results.press import Press
from veridict.service.uploads.contracts import submit_contract
from veridict.service.uploads.incoming import Incoming
from veridict.service.uploads.orders import Order, Stated, order_of
from veridict.service.uploads.receiving import Wishes
from veridict.service.work.requests import cancel_job, request_job
from veridict.store import shapes
from veridict.store.firm.jobs import Jobs, Kind

EMAIL = "jane.roe@aldwick.example"
STATED = Stated("MSA", ("Aldwick Foods", "<b>Zenner</b> Corp"), "New York", date(2025, 3, 3))


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("data")) as served:
        yield served


@pytest.fixture(scope="module")
def jane(served):
    return served.person()


@pytest.fixture(scope="module")
def get(jane):
    def get(path, status=200, **query):
        response = jane.client.get(f"/api/v1{path}", params=query)
        assert response.status_code == status, response.text
        return response

    return get


@pytest.fixture(scope="module")
def submit(served, jane):
    def submit(name, data, stated=None, matter_id=None):
        incoming = Incoming.of(name, data.encode() if isinstance(data, str) else data)
        return submit_contract(
            served.service, jane.principal, incoming, Wishes(Order(stated or Stated())), matter_id
        )

    return submit


@pytest.fixture(scope="module")
def lone(served, submit):
    allowed = submit("Aldwick MSA é.txt", ROOM["a.txt"], STATED)
    finish(served)
    return allowed


@pytest.fixture(scope="module")
def room(served, jane, tmp_path_factory):
    word, saved = docx.Document(), io.BytesIO()
    for text in contract("Dunmarrow Inc.").split("\n\n"):
        word.add_paragraph(text.strip())
    word.save(saved)
    files = {"d.docx": saved.getvalue(), "e.pdf": paged_contract()}
    permit, job = analysed(served, jane, ROOM | files)
    deal = make_room(tmp_path_factory.mktemp("deal"), {"deal.toml": DEAL}) / "deal.toml"
    permit.matter.memos.put(shapes.ENGAGEMENT, read_engagement(deal))
    request_job(served.service, permit.matter.id, Kind.REFRESH, jane.id)
    finish(served)
    files = current.conclusion_of(served.service, permit.matter).contents.files
    return f"/matters/{permit.matter.id}", job, {file.path: file.document_id for file in files}


def text_of(name, data):
    if name.endswith(".pdf"):
        return " ".join(p.get_textpage().get_text_range() for p in pypdfium2.PdfDocument(data))
    if name.endswith((".docx", ".xlsx")):
        return "".join(text_of(*entry) for entry in unzipped(data).items())
    return data.decode(errors="ignore")


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_a_contracts_report_is_executive_json_and_shows_what_the_uploader_said(get, lone):
    report = get(f"/analysis/{lone.job.id}/report").json()["report"]
    assert (report["detail_level"], report["clauses"]) == ("executive", None)
    assert report["contract_id"] == order_of(lone.permit.matter, lone.job.id).contract_id
    assert report["contract_metadata"]["jurisdiction"] == "Delaware"
    assert report["metadata_supplied"]["contract_type"] == "MSA"
    assert report["metadata_supplied"]["disagreements"] == [
        "<b>Zenner</b> Corp is not among the parties that were read.",
        "The jurisdiction was given as New York; the governing law reads Delaware.",
    ]


def test_each_clause_of_the_detailed_report_has_its_own_route(get, lone):
    analysis = f"/analysis/{lone.job.id}"
    clauses = get(f"{analysis}/report", detail_level="detailed").json()["report"]["clauses"]
    for entry in clauses:
        assert get(f"{analysis}/clauses/{entry['clause_analysis']['clause_id']}").json() == entry
    cap = clauses[-1]["clause_analysis"]
    assert cap["voting_analysis"]["winning_answer"]["caps"][0]["cap_amount_numeric"] == 50_000
    for wrong in ("1", "_", cap["clause_id"] + "0", "f" * 64 + "_1"):
        get(f"{analysis}/clauses/{wrong}", 404)


@pytest.mark.parametrize("level", ["executive", "detailed"])
def test_the_page_stands_alone_in_a_sandbox_and_the_pdf_says_the_same(get, lone, level):
    path = f"/analysis/{lone.job.id}/report"
    page, pdf = (get(path, format=format, detail_level=level) for format in ("html", "pdf"))
    policy = page.headers["content-security-policy"]
    assert policy.startswith("sandbox") and "allow-same-origin" not in policy
    assert all(f'id="{to[1:]}"' in page.text for to in re.findall('href="([^"]*)"', page.text))
    assert "&lt;b&gt;Zenner" in page.text and "<b>Zenner" not in page.text
    assert pdf.headers["content-type"] == "application/pdf"
    assert f"Aldwick%20MSA%20%C3%A9%20-%20{level}.pdf" in pdf.headers["content-disposition"]
    for text in (page.text, text_of(".pdf", pdf.content)):
        assert "the governing law reads Delaware" in text
        assert ("Clause analysis" in text) == (level == "detailed")


def test_there_is_no_report_before_the_end_nor_after_a_cancel(get, served, submit):
    job = submit("a.txt", ROOM["a.txt"]).job
    early = get(f"/analysis/{job.id}/report", 409)
    assert (early.json()["error"]["code"], early.headers["retry-after"]) == ("not_ready", "5")
    cancel_job(served.service, job)
    finish(served)
    assert get(f"/analysis/{job.id}/report", 409).json()["error"]["code"] == "conflict"


def test_an_analysis_keeps_to_its_own_contract_in_a_matter_with_others(get, served, submit):
    first = submit("a.txt", ROOM["a.txt"])
    second = submit("b.txt", ROOM["b.txt"], matter_id=first.permit.matter.id)
    finish(served)
    a, b = (get(f"/analysis/{one.job.id}/report").json()["report"] for one in (first, second))
    assert [one["contract_metadata"]["file_name"] for one in (a, b)] == ["a.txt", "b.txt"]
    get(f"/analysis/{second.job.id}/clauses/{b['contract_id']}_1")
    get(f"/analysis/{second.job.id}/clauses/{a['contract_id']}_1", 404)


def test_a_rooms_report_lists_its_contracts_and_what_was_not_read(get, room):
    matter, job, ids = room
    path = f"/analysis/{job.id}/report"
    report = get(path).json()["report"]
    assert report["files_by_status"]["reviewed"] == len(report["contracts"]) == 5
    assert [file["path"] for file in report["other_files"]] == ["locked.pdf"]
    assert len(get(path, detail_level="detailed").json()["report"]["other_files"]) == 2
    for format in ("html", "pdf"):
        assert "1 file could not be read" in text_of(f".{format}", get(path, format=format).content)
    gravest = report["contracts"][0]
    own = get(f"{matter}/documents/{gravest['document_id']}/report").json()["report"]
    assert own["analysis_results"]["overall_risk_rating"] == gravest["overall_risk_rating"]
    get(f"{matter}/documents/{ids['locked.pdf']}/report", 404)


def test_every_listed_deliverable_downloads_and_every_link_in_the_zip_is_alive(get, room):
    path = f"{room[0]}/deliverables"
    names = [item["name"] for item in get(path).json()["items"]]
    assert {"chart.xlsx", "red-flag-report.pdf", "consents.docx", "review.json"} <= set(names)
    files = unzipped(get(f"{path}/everything.zip").content)
    singles = [name for name in names if not name.endswith(".zip")]
    assert {name for name in files if "/" not in name} == set(singles)
    assert all(get(f"{path}/{name}").content == files[name] for name in singles)
    links = re.findall(r"(?:sources|contracts)/\w{64}\.\w+", files["report.html"].decode())
    assert links and set(links) <= files.keys()
    get(f"{path}/schedule-check.docx", 404)


def test_a_masked_export_hides_personal_data_everywhere_and_holds_no_original(get, room):
    matter, _, ids = room
    report = f"{matter}/documents/{ids['a.txt']}/report"
    assert EMAIL in get(report, detail_level="detailed").text
    files = unzipped(get(f"{matter}/deliverables/everything.zip", masked=True).content)
    for format in ("json", "html", "pdf"):
        response = get(report, detail_level="detailed", format=format, masked=True)
        files[f"own.{format}"] = response.content
    assert [name for name, data in files.items() if "jane.roe" in text_of(name, data)] == []
    assert "XXXX.XXX@" in files[f"sources/{ids['a.txt']}.html"].decode()
    assert all(name.endswith(".html") for name in files if name.startswith("sources/"))
    links = re.findall(r"sources/\w{64}\.\w+", "".join(text_of(*one) for one in files.items()))
    assert set(links) <= files.keys()
    get(f"{matter}/documents/{ids['d.docx']}/markup/redline.docx", 409, masked=True)


def test_the_operators_masking_cannot_be_declined(get, served, lone, monkeypatch):
    monkeypatch.setitem(served.service.settings.__dict__, "mask_exports", True)
    path = f"/analysis/{lone.job.id}/report"
    assert EMAIL not in get(path, detail_level="detailed", masked=False).text


def test_markup_is_listed_and_downloaded(get, room):
    matter, _, ids = room
    path = f"{matter}/documents/{ids['d.docx']}/markup"
    assert "redline.docx" in get(path).json()["files"]
    assert 'w:author="Jane Doe"' in text_of(".docx", get(f"{path}/redline.docx").content)
    get(f"{path}/highlighted.pdf", 404)
    marked = get(f"{matter}/documents/{ids['e.pdf']}/markup/highlighted.pdf").content
    assert b"/Highlight" in marked


def test_a_download_waits_for_a_decision_and_is_never_stale(get, served, jane, monkeypatch):
    permit, _ = analysed(served, jane, {"c.txt": ROOM["c.txt"]})
    path = f"/matters/{permit.matter.id}/deliverables/review.json"
    (file,) = get(path).json()["documents"]
    record(permit, NO_CAP)
    with monkeypatch.context() as patched:
        patched.setattr(current, "PATIENCE_SECONDS", 0)
        assert get(path, 409).headers["retry-after"]
    assert Jobs(served.service.engine).is_busy(permit.matter.id)

    (worker := threading.Timer(0.2, finish, [served])).start()
    assert len(get(path).json()["log"]) == 1
    worker.join()
    report = get(f"/matters/{permit.matter.id}/documents/{file['document_id']}/report").json()
    terms = {term["provision"]: term for term in report["report"]["analysis_results"]["key_terms"]}
    assert terms["cap_on_liability"]["state"] == "not_found"


def test_a_renderer_that_crashes_costs_only_its_request(get, served, lone):
    with pytest.raises(Unavailable, match="crashed"):
        served.service.part(Press).run(worker_tasks.die, review_bytes=10**9)
    get(f"/analysis/{lone.job.id}/report", format="html")
