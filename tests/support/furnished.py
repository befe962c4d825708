"""A matter on a server with one of everything, for tests that go through every route."""

from tests.support.boards import DEAL, PAIR, new_matter
from tests.support.desk import TARGET
from tests.support.working import finish
from veridict.store.firm.members import Role

API = "/api/v1"
LETTER = {
    "summary": "Write a demand letter for the unpaid fees.",
    "jurisdiction": "New York",
    "client": TARGET,
    "parties": [{"name": TARGET, "role": "creditor"}, {"name": "Doe Inc.", "role": "debtor"}],
}
NAMES = {"deliverables": "review.json", "markup": "highlighted.pdf", "files": "review-note.docx"}


def furnish(served, path):
    """A matter with one of everything: its owner, and the id of each thing."""
    owner = new_matter(served)
    owner.call("PUT", "deal", json=DEAL)
    form = {"data": {"matter_id": owner.permit.matter.id}, "files": {"file": (path, PAIR[path])}}
    analysis = owner.person.client.post(f"{API}/contracts/analyze", **form).json()
    column = owner.call("POST", "columns", 202, json={"name": "Fees", "question": "What is paid?"})
    finish(served)
    owner.call("POST", "sample")
    finish(served)
    document_id = owner.document_id(path)
    question = owner.call("POST", "questions", 201, json={"question": "Which law governs?"})
    draft = owner.call("POST", "drafts", 202, json=LETTER | {"documents": [document_id]})
    finish(served)
    report = owner.get(f"documents/{document_id}/report", detail_level="detailed")["report"]
    family_id = owner.row(path)["id"]
    subject = {"topic": "in_force", "family_id": family_id, "key": "governing_law"}
    remark = {"subject": subject, "comment": "Ask for our own state.", "raised": True}
    remarks = owner.call("POST", "discussion", json=remark)["remarks"]
    return owner, {
        "matter_id": analysis["matter_id"],
        "analysis_id": analysis["analysis_id"],
        "document_id": document_id,
        "clause_id": report["clauses"][0]["clause_analysis"]["clause_id"],
        "file_id": owner.items("files")[0]["id"],
        "family_id": family_id,
        "comment_id": next(each["id"] for each in remarks if each["text"]),
        "page": 1,
        "column_id": column["id"],
        "check_id": owner.items("sample/checks")[0]["id"],
        "question_id": question["id"],
        "draft_id": draft["id"],
        "user_id": owner.colleague("Bea Roe", Role.VIEWER).person.id,
        "key_id": owner.person.principal.key_id,
        "kind": "revenue",
        "provision": "governing_law",
    }
