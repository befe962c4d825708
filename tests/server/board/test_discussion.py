"""Comments, assignments and raised points, through the API."""

import io
from concurrent.futures import ThreadPoolExecutor
from zipfile import ZipFile

import docx

from tests.support.amended_room import REPLACING, paper
from tests.support.amendments import agreement, amendment
from tests.support.boards import PAIR, Lawyer, reviewed
from tests.support.desk import MSA
from tests.support.serving import serving
from veridict.service.backups import back_up, restore
from veridict.service.discussion import kept, remarking
from veridict.service.discussion.reading import Signs, signs_on
from veridict.service.discussion.records import Spot
from veridict.service.matters import change_matter
from veridict.service.results.deliverables import archive
from veridict.service.results.editions import Edition
from veridict.service.settings import ServiceSettings
from veridict.store.firm.members import Role

SECRET = "Ask whether Quillfeather would waive it."
ASSIGNMENT = "anti_assignment"


def subject(lawyer, path="pellwick.txt", provision=ASSIGNMENT):
    return lawyer.cell(path, provision)["subject"]


def say(lawyer, about, status=200, **said):
    return lawyer.call("POST", "discussion", status, json={"subject": about, **said})


def read(lawyer, about, status=200):
    return lawyer.get("discussion", status, **{k: v for k, v in about.items() if v})


def comments(lawyer, about):
    return [each["text"] for each in read(lawyer, about)["remarks"] if each["text"]]


def remove(lawyer, path):
    (file,) = (file for file in lawyer.items("files") if file["path"] == path)
    lawyer.call("DELETE", f"files/{file['id']}")
    lawyer.finish()


def words_of(lawyer, **params):
    url = f"/api/v1/matters/{lawyer.permit.matter.id}/raised/negotiation-points.docx"
    return words_in(lawyer.person.client.get(url, params=params).raise_for_status().content)


def words_in(paper):
    document = docx.Document(io.BytesIO(paper))
    margins = (document.sections[0].header, document.sections[0].footer)
    parts = (document.element, *(each.part.element for each in margins))
    return " ".join(words for part in parts for words in part.xpath("//w:t/text()"))


def test_each_change_is_attributed_and_seen_on_another_server(ana, elsewhere):
    ben, about = ana.colleague("Ben Doe", served=elsewhere), subject(ana)
    assert read(ben, about) == {"assignee": None, "raised": False, "remarks": []}

    say(ana, about, comment=" First line.\r\nSecond. ", assignee_id=ben.person.id)
    say(ben, about, raised=True)
    say(ben, about, raised=True, assignee_id=ben.person.id)
    assert read(ana, about)["assignee"] == {"id": ben.person.id, "name": "Ben Doe"}
    say(ana, about, assignee_id=None)

    found = read(ben, about)
    assert (found["assignee"], found["raised"]) == (None, True)
    assert [(r["kind"], r["by"]["name"], r["text"]) for r in found["remarks"]] == [
        ("assigned", "Ana Roe", None),
        ("comment", "Ana Roe", "First line.\nSecond."),
        ("raised", "Ben Doe", None),
        ("unassigned", "Ana Roe", None),
    ]
    spot = about["family_id"], Spot("in_force", ASSIGNMENT)
    assert signs_on(ben.permit, [row["id"] for row in ana.items("families")]) == {
        spot: Signs(comments=1, raised=True)
    }


def test_two_servers_writing_at_once_lose_nothing(ana, elsewhere):
    writers = [ana, ana.colleague("Ben Doe", served=elsewhere)]
    points = [subject(ana), subject(ana, "tarnwick.txt")]

    def write(n):
        say(writers[n % 2], points[n // 2 % 2], comment=str(n))

    with ThreadPoolExecutor(8) as threads:
        list(threads.map(write, range(16)))

    assert sorted(int(text) for each in points for text in comments(ana, each)) == list(range(16))
    signs = signs_on(ana.permit, [each["family_id"] for each in points])
    assert [each.comments for each in signs.values()] == [8, 8]


def test_a_crash_between_two_writes_leaves_no_server_behind(ana, monkeypatch):
    about, memos = subject(ana), type(ana.permit.matter.memos)
    say(ana, about, comment="Before.")
    put = memos.put

    def crashing(self, memo, record):
        if memo.name == "discussion/index":
            raise OSError
        put(self, memo, record)

    with monkeypatch.context() as patch:
        patch.setattr(memos, "put", crashing)
        say(ana, about, 500, raised=True)
    assert read(ana, about)["raised"] is False

    assert say(ana, about, raised=True)["raised"] is True


def test_words_are_sealed_and_stay_out_of_events(ana):
    about = subject(ana)
    say(ana, about, comment=SECRET)

    blobs = ana.served.service.store.blobs
    stored = [
        blobs.get(each.key) for each in blobs.under(f"{ana.permit.matter.id}/memos/discussion")
    ]
    assert len(stored) == 3
    assert not any(b"Quillfeather" in value or b"Ana Roe" in value for value in stored)
    event = ana.items("events")[-1]
    usual = {name: event[name] for name in ("sequence", "timestamp", "matter_id", "job_id")}
    assert event == usual | {
        "type": "discussion_changed",
        "topic": "in_force",
        "family_id": about["family_id"],
        "provision": ASSIGNMENT,
    }


def test_what_is_refused_says_why(ana, monkeypatch):
    about, viewer = subject(ana), ana.colleague("Vi Major", Role.VIEWER)
    monkeypatch.setattr(remarking, "MOST_COMMENTS", 1)
    say(ana, about, comment="One.")

    for status, point, said, why in [
        (422, about, {}, "Give a comment"),
        (422, about, {"comment": " \n"}, "1 to 5,000"),
        (422, about, {"comment": "x" * 5001}, "1 to 5,000"),
        (422, about, {"assignee_id": viewer.person.id}, "only to a reviewer"),
        (422, about | {"key": None}, {"raised": True}, "Name the subject"),
        (404, about | {"key": "no_such"}, {"raised": True}, "no such point"),
        (404, about | {"family_id": "0" * 12}, {"raised": True}, "no longer in the review"),
        (409, about, {"comment": "Two."}, "1 comments at most"),
    ]:
        assert why in say(ana, point, status, **said)["error"]["message"]
    say(viewer, about, 403, raised=True)
    assert [each["text"] for each in read(viewer, about)["remarks"]] == ["One."]
    ana.get("raised/negotiation-points.docx", 404)


def test_a_comment_is_deleted_by_its_author_or_an_owner_and_not_under_a_hold(ana):
    ben, cy, about = ana.colleague("Ben Doe"), ana.colleague("Cy Miles"), subject(ana)
    say(ben, about, comment="One.")
    one, two = (
        f"discussion/comments/{r['id']}" for r in say(ben, about, comment="Two.")["remarks"]
    )

    cy.call("DELETE", one, 403)
    ben.call("DELETE", one, 204)
    ben.call("DELETE", one, 404)
    matter = f"/api/v1/matters/{ana.permit.matter.id}"
    ana.person.client.patch(matter, json={"legal_hold": True}).raise_for_status()
    ana.call("DELETE", two, 409)
    assert comments(ana, about) == ["Two."]
    ana.person.client.patch(matter, json={"legal_hold": False}).raise_for_status()
    ana.call("DELETE", two, 204)
    assert signs_on(ana.permit, [about["family_id"]]) == {}


def test_a_discussion_follows_a_new_version_and_goes_with_its_document(ana):
    before = subject(ana)
    say(ana, before, comment=SECRET, raised=True)
    say(ana, subject(ana, "tarnwick.txt"), comment="Stays.")

    ana.upload({"pellwick.txt": MSA.replace("Miscellaneous", "General")})
    assert subject(ana)["family_id"] != before["family_id"]
    assert comments(ana, subject(ana)) == [SECRET]

    remove(ana, "pellwick.txt")
    assert ana.items("raised") == []
    (left,) = kept.stored_threads(ana.permit.matter).all
    assert kept.ids_with_remarks(ana.permit.matter) == {left.id}
    assert comments(ana, subject(ana, "tarnwick.txt")) == ["Stays."]


def test_discussions_join_when_their_documents_become_one_family(served):
    ana = reviewed(served, {"alder 1.txt": paper(amendment(REPLACING), "Alder")})
    say(ana, subject(ana, "alder 1.txt"), comment="Where is the agreement?", raised=True)

    ana.upload({"alder.txt": paper(agreement(), "Alder")})
    about = subject(ana, "alder.txt")
    say(ana, about, comment="Here.")

    assert comments(ana, about) == ["Where is the agreement?", "Here."]
    assert [len(point["comments"]) for point in ana.items("raised")] == [2]
    assert say(ana, about, raised=False)["raised"] is False
    assert ana.items("raised") == []


def test_raised_points_download_with_their_quotes_and_comments(ana):
    cell, family = ana.cell("pellwick.txt", ASSIGNMENT), ana.family("tarnwick.txt")
    say(ana, family["action"]["subject"], raised=True)
    say(ana, cell["subject"], raised=True, comment="Write to <b>mary.major@example.com</b> & ask.")
    say(ana, subject(ana, provision="non_compete"), raised=True)
    say(ana, subject(ana, provision="governing_law"), comment="Not raised.")

    points = ana.items("raised")
    assert [(p["counterparty"][:8], p["title"], bool(p["evidence"])) for p in points[:2]] == [
        ("Pellwick", cell["name"], True),
        ("Pellwick", "Non-compete", False),
    ]
    assert [p["title"] for p in points[2:]] == ["Result for this deal"]
    words, quote = words_of(ana), cell["evidence"][0]
    assert " ".join(quote["quote"].split()) in words
    assert f"pellwick.txt, {quote['citation']}" in words
    assert "Write to <b>mary.major@example.com</b> & ask." in words
    assert "Not raised." not in words
    change_matter(ana.permit, name="Sale by mary.major@example.com")
    assert "Sale by mary.major" in words_of(ana)
    assert "mary.major" not in words_of(ana, masked=True)

    everything = b"".join(archive(Edition.fresh(ana.permit, masked=True), "everything.zip"))
    zipped = ZipFile(io.BytesIO(everything)).read("negotiation-points.docx")
    assert words_in(zipped) == words_of(ana, masked=True)


def test_a_backup_holds_the_discussion(tmp_path):
    key = {"master_key": "ab" * 32}
    with serving(tmp_path / "data", **key) as served:
        ana = reviewed(served, PAIR)
        about = subject(ana)
        said = say(ana, about, comment=SECRET, raised=True)
        back_up(served.service, tmp_path / "backup")

    restore(ServiceSettings(data=tmp_path / "restored", **key), tmp_path / "backup")
    with serving(tmp_path / "restored", **key) as served:
        ana.person.client = served.client(ana.person.key)
        assert read(Lawyer(served, ana.person, ana.permit), about) == said
