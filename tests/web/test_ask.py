"""Asking in the web app, and reading the answer."""

import html
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect

from tests.support.boards import PAIR, new_matter, reviewed
from tests.support.desk import SIGNED
from tests.support.processes import contract
from veridict.answers.holodata import AnswerEvidence, Standing, Surveyed
from veridict.answers.verifying.dossier import place
from veridict.server.web.pages.ask import CONTRACT_EXAMPLES, ROOM_EXAMPLES
from veridict.server.web.pages.ask.citing import cited_claims, cited_contracts
from veridict.service import choices
from veridict.store.firm.members import Role

HOSTILE = "bills/invoice <img src=x onerror=alert(1)> [2].txt"
TERM = "4. Term. The term of this Agreement begins on March 3, 2025 and ends on March 2, 2028."
CONTRACTS = PAIR | {"pellwick.txt": contract(extra=f"{TERM}\n\n{SIGNED}")}
FILES = CONTRACTS | {
    "bills/invoice 1.txt": "INVOICE 2041\n\nInvoice 2041\n\nInvoice total: $1,200.00\n",
    HOSTILE: "INVOICE 2077\n\nInvoice 2077\n\nInvoice total: $800.00\n",
    "broken.pdf": "%PDF-1.7 and nothing more",
}


@pytest.fixture(scope="module")
def lawyer(served):
    return reviewed(served, FILES)


def asked(lawyer, question, *paths):
    body = {"question": question, "documents": [lawyer.document_id(path) for path in paths]}
    return f"{lawyer.url()}/ask/{lawyer.call('POST', 'questions', 201, json=body)['id']}"


def cited(lawyer, page):
    """The words that each numbered citation opens."""
    links = re.findall(r'class="cite"[^>]*documents/(\w+)\?start=(\d+)&amp;end=(\d+)', page)
    return [lawyer.permit.matter.document(id).text[int(a) : int(b)] for id, a, b in links]


def evidence(path, section, page=None, quote="Words.", quality="direct"):
    where = {"path": path, "section": section, "page": page, "start": 0, "end": len(quote)}
    kind = {"quality": quality, "type": "explicit_statement", "relevance_score": 1}
    return AnswerEvidence(quote=quote, **where, **kind)


def test_a_chosen_contract_is_asked_and_its_citation_opens_the_words(lawyer, visitor):
    ana = visitor(lawyer.person.key)
    page = ana.go(lawyer.url("ask"))
    question = page.get_by_label("Your question")

    page.get_by_label("Chosen contracts").check()
    question.fill("What law governs?")
    question.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Choose at least one contract")
    page.get_by_label("Search the contracts").fill("TARNWICK")
    expect(page.get_by_role("checkbox")).to_have_count(1)
    page.get_by_role("checkbox").check()
    page.get_by_label("Search the contracts").fill("onerror")
    expect(page.get_by_role("checkbox")).to_have_count(2)
    ana.assert_accessible()
    question.press("Enter")

    expect(page.locator(".answer-by")).to_contain_text(re.compile("Tarnwick.*Ana Roe"))
    ana.assert_accessible()
    page.locator(".prose .cite").click()
    expect(page.locator(".source-quote").first).to_contain_text("laws of")


def test_an_example_gives_a_table_and_can_become_a_column(lawyer, visitor):
    ana = visitor(lawyer.person.key)
    page = ana.go(lawyer.url("ask"))

    page.get_by_role("button", name="Which contracts mention force majeure?").click()
    expect(page.locator(".survey tbody tr")).to_have_count(3)
    ana.assert_accessible()
    page.get_by_role("link", name="Could not be read 1").click()
    expect(page.locator(".survey tbody th")).to_have_text(["broken.pdf"])
    page.get_by_role("button", name="Add as a column").click()
    page.get_by_label("Heading").fill("Force majeure")
    with page.expect_request("**/grid"):
        page.get_by_role("button", name="Add the column").click()

    (column,) = lawyer.items("columns")
    assert column["question"] == "Does the contract mention force majeure?"
    assert column["type"] == "yes_no"
    lawyer.call("DELETE", f"columns/{column['id']}", 204)
    lawyer.finish()


def test_each_example_is_understood(lawyer):
    for question in ROOM_EXAMPLES:
        page = lawyer.read(asked(lawyer, question))
        assert "Understood as" in page
        assert ("search of the text" in page) == ("mention" in question)
    for question in CONTRACT_EXAMPLES:
        assert cited(lawyer, lawyer.read(asked(lawyer, question, "pellwick.txt"))), question


def test_a_calculation_shows_its_working_and_cites_each_figure(lawyer):
    page = lawyer.read(asked(lawyer, "What is invoice 2041 plus invoice 2077?"))

    assert "Calculated: $1,200 + $800 = $2,000" in page
    assert cited(lawyer, page) == ["Invoice total: $1,200.00", "Invoice total: $800.00"]
    assert "<img" not in page
    assert HOSTILE.removeprefix("bills/") in html.unescape(page)


def test_no_answer_says_what_was_searched_and_what_was_not_read(lawyer):
    page = lawyer.read(asked(lawyer, "What is the policy on pet iguanas?"))

    assert "No answer found" in page
    assert re.search(r"Searched .* iguanas", page)
    assert re.search(r"Not read, so not searched:</strong> broken.pdf", page)
    assert "Certainty:" not in page


def test_a_link_from_a_contract_chooses_it(lawyer):
    id = lawyer.document_id("pellwick.txt")

    page = lawyer.read(f"{lawyer.url()}/ask?document_id={id}&document_id=gone")

    assert re.findall(r'name="documents\[\]" value="(\w+)" checked', page) == [id]
    assert "1 could not be found" in page


def test_a_long_list_of_choices_is_cut_and_says_so(lawyer, monkeypatch):
    monkeypatch.setattr(choices, "MOST_OFFERED", 3)

    page = lawyer.read(lawyer.url("choices?among=files"))

    assert page.count("checkbox") == 3
    assert "1 more" in page
    assert "Nothing matches" in lawyer.read(lawyer.url("choices?q=invoice"))


def test_only_those_who_may_are_offered_to_ask_or_delete(lawyer):
    url, index = asked(lawyer, "What law governs?", "pellwick.txt"), lawyer.url("ask")
    viewer, reviewer = lawyer.colleague("Vic Doe", Role.VIEWER), lawyer.colleague("Ben Miles")
    controls = ("question-box", f"DELETE {lawyer.url()}/questions", "/columns")

    offered = [[c in each.read(url) for c in controls] for each in (lawyer, reviewer, viewer)]

    assert offered == [[True, True, True], [True, False, True], [False, False, False]]
    assert not any(control in viewer.read(index) for control in controls)
    assert "Ana Roe" in viewer.read(index)
    assert cited(viewer, viewer.read(url))


def test_an_answer_says_when_the_room_has_changed_under_it(served):
    lawyer = new_matter(served)
    assert "There are no files yet" in lawyer.read(lawyer.url("ask"))
    lawyer.upload(CONTRACTS)
    kept, gone = (asked(lawyer, "What law governs?", path) for path in PAIR)
    assert "has changed" not in lawyer.read(kept)

    file = next(file for file in lawyer.items("files") if file["path"] == "tarnwick.txt")
    lawyer.person.client.delete(f"/api/v1{lawyer.url()}/files/{file['id']}").raise_for_status()
    lawyer.finish()

    assert "has changed" in lawyer.read(kept)
    assert "Ask it again" in lawyer.read(kept)
    assert "was withdrawn" in lawyer.read(gone)
    assert "laws of" not in lawyer.read(gone)


names = st.text("ab [];,.§/", min_size=1, max_size=8).map(lambda name: f"x{name}.pdf")
places = st.tuples(st.sampled_from([None, "1", "1.2", "Exhibit A"]), st.sampled_from([None, 1, 12]))


@settings(derandomize=True, deadline=None, max_examples=100, database=None)
@given(st.lists(st.tuples(names, places), min_size=1, max_size=4, unique=True))
def test_each_claim_gets_its_own_quote_whatever_the_file_is_called(sources):
    quotes = [evidence(path, *where) for path, where in sources]
    labels = (", ".join(filter(None, (q.path, place(q.section, q.page)))) for q in quotes)
    text = " ".join(f"Claim {n}. [{label}]" for n, label in enumerate(labels))

    found = [(each.text, each.cites) for (each,) in cited_claims(text, quotes)]

    assert found == [(f"Claim {n}.", (quote,)) for n, quote in enumerate(quotes)]


def test_a_documents_own_brackets_stay_and_its_words_choose_among_quotes():
    fee = evidence("a.txt", "3", quote="The fee in [§ 3] is due.")
    tax = evidence("a.txt", "3", quote="Tax is extra.")

    found = cited_claims("“The fee in [§ 3] is due.” [§ 3] “Tax is …” [§ 3] See [§ 9].", [tax, fee])

    assert [(each.text, each.cites) for (each,) in found] == [
        ("“The fee in [§ 3] is due.”", (fee,)),
        ("“Tax is …”", (tax,)),
        ("See [§ 9].", ()),
    ]


def test_a_name_that_two_contracts_share_cites_neither():
    def row(name, path):
        quotes = (evidence(path, "1"),)
        return Surveyed(path=path, name=name, standing=Standing.MATCHES, evidence=quotes)

    rows = [row("Lease (Roe Inc. West)", "a"), row("NDA", "b"), row("NDA", "c")]

    found = cited_contracts("These match: Lease (Roe Inc. West); NDA; NDA. 1 is undecided.", rows)

    assert ["".join(each.text for each in paragraph) for paragraph in found] == [
        "These match: Lease (Roe Inc. West); NDA; NDA.",
        "1 is undecided.",
    ]
    assert [cite.path for each in found[0] for cite in each.cites] == ["a"]
