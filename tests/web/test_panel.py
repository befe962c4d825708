"""What each panel says. `test_panel_deciding.py` has what can be done in one."""

import re

import pytest

from tests.support.amended_room import CONSENT
from tests.support.boards import PAIR, ROOM, new_matter, reviewed
from tests.support.desk import HIDDEN
from tests.support.pages import words
from veridict.results.cells import Cell, Vote
from veridict.server.web.pages.panel.jury import jury_of
from veridict.store.firm.members import Role

SCRIPT = "<script>alert(1)</script>"


@pytest.fixture(scope="module")
def ana(served):
    return reviewed(served, ROOM)


def fetch(lawyer, path, status=200, **params):
    given = {name: value for name, value in params.items() if value}
    return lawyer.read(lawyer.url(f"panel{path}"), status, **given)


def panel(lawyer, file, rest="", **params):
    return fetch(lawyer, f"/families/{lawyer.row(file)['id']}{rest}", **params)


def opening(lawyer, html, file):
    """The words that are highlighted beside the panel."""
    link = re.search(r'data-opens-at="[^"]*/documents/(\w+)\?start=(\d+)&amp;end=(\d+)"', html)
    assert link[1] == lawyer.document_id(file)
    return lawyer.text(file)[int(link[2]) : int(link[3])]


def test_a_cell_has_its_terms_its_votes_and_its_measured_error(ana):
    html, cell = (
        panel(ana, "pellwick.txt", "/cells/governing_law"),
        ana.cell("pellwick.txt", "governing_law"),
    )
    assert "Law Delaware" in words(html)
    assert opening(ana, html, "pellwick.txt") == cell["evidence"][0]["quote"]
    assert f'data-version="{cell["version"]}"' in html
    assert f"leads by {cell['lead']:.2f}, which reaches the {cell['lead_needed']:.2f}" in words(
        html
    )
    assert html.count("<rect") == len(cell["votes"]) + 1
    assert not cell["unmeasured"]
    assert "15 of 1,822 0.8% settled answers" in words(html)
    assert "0 of 65 0% findings of this provision" in words(html)


def test_a_provision_without_labels_claims_no_error(ana):
    assert "Error not measured" in words(panel(ana, "pellwick.txt", "/cells/indemnity"))


def test_an_amended_cell_has_its_history_and_the_agreements_definition(ana):
    html = panel(ana, "alder.txt", "/cells/change_of_control")
    assert CONSENT in opening(ana, html, "alder 1.txt")
    said = words(html)
    assert said.index("Set by Master Supply") < said.rindex("Replaced by Amendment No. 1")
    assert "As replaced by Amendment No. 1." in said
    assert "means a sale of more than fifty percent" in said
    assert "Error not measured: it rests on applying a later document" in said
    own = panel(
        ana, "alder.txt", "/cells/change_of_control", document_id=ana.document_id("alder.txt")
    )
    assert "says by itself" in words(own)
    assert "Customer may terminate" in opening(ana, own, "alder.txt")


def test_the_definitions_are_those_that_the_quote_uses(ana):
    html = panel(ana, "alder.txt", "/cells/non_compete", document_id=ana.document_id("alder.txt"))
    assert 'relies on Territory "Territory" means the United States.' in words(html)
    assert "fifty percent" not in html


def test_a_deleted_clause_opens_at_the_words_that_deleted_it(ana):
    html = panel(ana, "alder.txt", "/cells/non_compete")
    assert "is deleted in its entirety" in opening(ana, html, "alder 1.txt")
    assert "Nearest passages" not in html


def test_what_is_ruled_out_shows_the_nearest_passages(ana):
    key = next(k for k, c in ana.row("pellwick.txt")["cells"].items() if c["state"] == "not_found")
    assert ana.cell("pellwick.txt", key)["evidence"] == []
    html = panel(ana, "pellwick.txt", f"/cells/{key}")
    quote = " ".join(opening(ana, html, "pellwick.txt").split())
    assert f"Nearest passages that were weighed {quote}" in words(html)


def test_a_missing_amendment_is_given_as_the_cause(ana):
    said = words(panel(ana, "birch.txt", "/cells/governing_law"))
    assert "Not in the room, and could change it: Amendment No. 1." in said


def test_a_family_has_its_documents_dates_and_result_under_each_structure(ana):
    html = panel(ana, "birch.txt")
    for part in ("Stock purchase (this deal)", "Reverse triangular merger", "birch 2.txt"):
        assert part in words(html)
    assert "Not in the room: Amendment No. 1" in words(html)
    assert "Last day to stop renewal" in words(html)
    assert f"/documents/{ana.document_id('birch.txt')}/report?format=pdf" in html


def test_an_unread_file_says_why_in_place_of_any_cell(ana):
    for rest in ("", "/cells/governing_law"):
        assert ana.row("broken.pdf")["unreadable"] in words(panel(ana, "broken.pdf", rest))


def test_every_point_opens_at_its_version_and_in_plain_words(ana):
    family = ana.family("alder.txt")
    points = [*ana.items("queue")[:25], family["action"], *family["flags"], *family["members"]]
    topics = {point["subject"]["topic"] for point in points}
    assert topics >= {"in_force", "action", "flag", "family"}
    for point in points:
        html = fetch(ana, "", **point["subject"])
        assert f'data-version="{point["version"]}"' in html
        assert "Save correction" in html
        assert re.findall(r"\b[a-z]+_[a-z_]+\b|\b[0-9a-f]{12,}\b", words(html)) == []


def test_a_viewer_has_no_controls(ana):
    vic = ana.colleague("Vic Miles", Role.VIEWER)
    seen = ana.cell("tarnwick.txt", "anti_assignment")
    ana.decide("confirm", seen, note=SCRIPT)
    html = fetch(vic, "", **seen["subject"])
    assert "Confirmed by Ana Roe" in words(html)
    assert SCRIPT in words(html)
    for control in (SCRIPT, "<form", "<footer", "Withdraw"):
        assert control not in html


def test_what_does_not_exist_is_refused(ana, served):
    family = ana.row("pellwick.txt")["id"]
    for rest in ("/cells/nothing", "/columns/nothing", "/cells/governing_law?document_id=0", "0"):
        url = f"/matters/{ana.permit.matter.id}/panel/families/{family}{rest}"
        assert ana.person.client.get(url).status_code == 404
    fetch(ana, "", 404, topic="cell", family_id=family)
    fetch(new_matter(served), f"/families/{family}", 409)


def test_an_own_column_and_a_decision_that_outlives_its_contract(served):
    ana = reviewed(served, PAIR, deal=None)
    column = ana.call("POST", "columns", 202, json={"name": SCRIPT, "examples": [HIDDEN]})
    ana.decide("confirm", ana.cell("tarnwick.txt", "governing_law"))
    file = next(each for each in ana.items("files") if each["path"] == "tarnwick.txt")
    ana.call("DELETE", f"files/{file['id']}")
    ana.finish()

    html = panel(ana, "pellwick.txt", f"/columns/{column['id']}")
    assert HIDDEN in opening(ana, html, "pellwick.txt")
    assert SCRIPT not in html
    assert "Error not measured" in html
    assert "once the deal is described" in words(panel(ana, "pellwick.txt"))

    (stale,) = (point for point in ana.items("queue") if point["stale"])
    html = fetch(ana, "", number=stale["stale"], **stale["subject"])
    assert f'data-version="{stale["version"]}"' in html
    assert f'data-withdraws="{stale["stale"]}"' in html
    assert "No longer in the review" in html


def test_unmeasured_models_are_counted_apart_from_the_built_in_jurors():
    votes = [Vote(juror="rules", value="not_found", weight=4.5)]
    votes += [Vote(juror="local:small", value="found", weight=1)] * 3
    cell = Cell(
        state="found",
        settled=True,
        probability=0.9,
        evidence=(),
        votes=votes,
        lead=3,
        lead_needed=3,
    )
    jury = jury_of(cell)
    assert [(bar.name, bar.found, bar.weight) for bar in jury.votes] == [
        ("Rules", False, 4.5),
        ("local:small (3 votes)", True, 3),
    ]
    assert jury.said.startswith("“Found” leads by 3.00 among the language models, which reaches")
    assert jury.needed_x == jury.lead.x + jury.lead.width
