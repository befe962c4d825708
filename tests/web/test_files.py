import re

import pytest
from playwright.sync_api import expect

from tests.support.boards import PAIR, new_matter, reviewed
from tests.support.serving import serving
from tests.support.zips import zipped
from veridict.documents.room import walk
from veridict.server.web.pages.files.remedies import remedy_for
from veridict.service.uploads.receiving import add_upload
from veridict.store.firm.members import Role

SCRIPT = "<img src=x onerror=alert(1)>.pdf"
BROKEN = "%PDF-1.7 and nothing more"
UPLOADS = "**/api/v1/matters/*/uploads"


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("server"), max_upload_mb=1) as served:
        yield served


@pytest.fixture(scope="module")
def room(served):
    copy = {"Copies/pellwick.txt": PAIR["pellwick.txt"]}
    rest = {f"z/{SCRIPT}": BROKEN, ".DS_Store": "\0\0\0\1Bud1"}
    return reviewed(served, PAIR | copy | rest, deal=None)


def names(lawyer, **params):
    page = lawyer.person.client.get(lawyer.url("files"), params=params).text
    return re.findall(r'aria-label="Download ([^"]+)"', page)


def paths(lawyer):
    return [file["path"] for file in lawyer.items("files")]


def unread(lawyer):
    return [file["path"] for file in lawyer.items("files") if file["status"] == "unreadable"]


def written(folder, files):
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(text.encode() if isinstance(text, str) else text)
    return folder


def drop(page, *dropped):
    """As from the desktop, so that the page gets the browser's own entries."""
    data = {"items": [], "files": list(map(str, dropped)), "dragOperationsMask": 1}
    session = page.context.new_cdp_session(page)
    for type in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": type, "x": 40, "y": 400, "data": data})


def started(page):
    return page.expect_response("**/analyses")


def test_unread_files_come_first_with_what_to_do(room):
    assert names(room)[0].startswith("&lt;img")
    assert names(room, limit=1, offset=1) == ["pellwick.txt"]
    page = room.read(room.url("files"))
    assert "It leaves out 1 file that could not be read." in page
    assert re.search(r"damaged[^<]*<strong>Ask for", page)


def test_files_are_found_by_kind_and_by_name_or_party(room):
    assert names(room, show="reviewed") == ["pellwick.txt", "tarnwick.txt"]
    assert names(room, show="other") == names(room, q="COPIES pell") == ["pellwick.txt"]
    assert names(room, q="tarnwick mills") == ["tarnwick.txt"]
    assert names(room, show="reviewed", offset=50) == ["pellwick.txt", "tarnwick.txt"]
    assert (
        "No file matches" in room.person.client.get(room.url("files"), params={"q": "zebra"}).text
    )


def test_system_files_are_not_counted_among_documents_set_aside(room):
    assert names(room)[-1:] == names(room, show="clutter") == [".DS_Store"]
    overview = room.person.client.get(room.url("files").removesuffix("/files")).text
    assert "1 was a system file" in overview
    assert "set aside" not in overview


def test_a_viewer_may_only_read_and_download(room):
    page = room.colleague("Vic Miles", Role.VIEWER).person.client.get(room.url("files")).text
    assert "Download" in page
    assert not re.search(r'data-api="\w+ /matters|type="file"|Describe the deal', page)


@pytest.mark.parametrize(
    ("reason", "cause", "advice"),
    [
        ("The file is empty. Ask for a new copy.", "The file is empty.", "Ask for a new copy."),
        ("The file could not be opened (KeyError). Ask again.", "be opened.", "Ask again."),
        ("A pipe, a socket or a device, not a file.", "not a file.", "read it yourself."),
        ("Reading page 3 met an internal error (KeyError).", "this file.", "read it yourself."),
        ("LibreOffice would not start. Repair it and run again.", "order.", "to install it."),
    ],
)
def test_a_reason_is_told_as_a_cause_and_a_remedy(reason, cause, advice):
    remedy = remedy_for(reason)
    assert remedy.cause.endswith(cause)
    assert remedy.advice.endswith(advice)


def test_a_dropped_folder_gets_the_paths_of_the_command_line_once(served, visitor, tmp_path):
    ana = new_matter(served)
    files = {f"Customers/2019/{n}.txt": f"Note {n}" for n in range(105)}
    folder = written(tmp_path / "Room", files | {' "Cafe\u0301" 50%.txt ': "Café", "empty.pdf": ""})
    expected = [entry.path for entry in walk([folder])]
    browsing = visitor(ana.person.key)
    page = browsing.go(ana.url("files"))
    with started(page):
        drop(page, folder)
    assert paths(ana) == expected

    page.set_input_files("#folder-input", folder)
    expect(page.get_by_role("dialog")).to_contain_text("already has 107 files")
    with started(page):
        page.get_by_role("button", name="Replace").click()
    assert paths(ana) == expected

    expect(page.locator("#stage [data-stops*=' ']")).to_be_visible()
    page.get_by_role("button", name="Stop the review").click()
    expect(page.get_by_role("button", name="Start the review")).to_be_visible()
    assert [each["status"] for each in ana.items("analyses")] == ["cancelled"] * 2


def test_a_later_folder_or_zip_replaces_nothing_unasked(served, visitor, tmp_path):
    ana = new_matter(served)
    add_upload(ana.permit, "msa.txt", b"A customer")
    (archive := tmp_path / "More.zip").write_bytes(zipped({"msa.txt": b"A partner"}))
    browsing = visitor(ana.person.key)
    page = browsing.go(ana.url("files"))
    with started(page):
        drop(page, written(tmp_path / "Leases", {"lease.txt": "A lease"}))
    vendors = written(tmp_path / "Vendors", {"msa.txt": "A vendor"})
    for again in (vendors, vendors / "msa.txt", archive):
        drop(page, again)
        with started(page):
            page.get_by_role("button", name="Keep both").click()
    assert set(paths(ana)) == {
        *("msa.txt", "msa (2).txt", "More.zip", "Leases/lease.txt", "Vendors/msa.txt")
    }
    drop(page, vendors / "msa.txt")
    expect(page.get_by_role("dialog")).to_be_visible()
    browsing.assert_accessible()
    page.keyboard.press("Escape")
    expect(page.locator("#sending")).to_be_hidden()
    assert len(ana.items("analyses")) == 4
    ana.person.client.delete(f"/api/v1/matters/{ana.permit.matter.id}")


def test_what_cannot_be_sent_is_named_and_the_rest_go_on(served, visitor, tmp_path):
    ana = new_matter(served)
    files = {"a.txt": PAIR["tarnwick.txt"], "big.pdf": bytes(2**20), "gone.txt": "G"}
    folder = written(tmp_path / "Room", files)
    browsing = visitor(ana.person.key)
    browsing.expect_refusal(503)
    browsing.expect_refusal(403)
    page, answers = browsing.go(ana.url("files")), [503, 403]

    def refuse(route):
        (folder / "gone.txt").unlink(missing_ok=True)
        route.fulfill(status=answers.pop(0), json={"error": {"message": "Not now."}})

    page.route(UPLOADS, refuse, times=2)
    page.set_input_files("#folder-input", folder)
    expect(page.locator("#sending")).to_contain_text("Not now. 3 files not sent.")
    browsing.assert_accessible()
    assert page.evaluate("!dispatchEvent(new Event('beforeunload', {cancelable: true}))")
    with started(page):
        page.get_by_role("button", name="Send the rest").click()
    ana.finish()
    assert unread(ana) == ["big.pdf", "gone.txt"]
    assert ana.read(ana.url("files")).count("It was never uploaded") == 2
    left_out = page.locator("#left-out li")
    expect(left_out).to_have_text([re.compile("big.pdf: .* 1 MB"), re.compile("gone.txt: .* open")])
    drop(page, written(folder, {"gone.txt": PAIR["tarnwick.txt"]}) / "gone.txt")
    expect(left_out).to_have_text([re.compile("big.pdf")])
    expect(page.locator("#sending")).to_be_hidden()
    drop(page, written(folder, {"a.txt": bytes(2**20)}) / "a.txt")
    with started(page):
        page.get_by_role("button", name="Replace").click()
    ana.finish()
    assert unread(ana) == ["a (2).txt", "big.pdf"]
    assert paths(ana) == ["a (2).txt", "a.txt", "big.pdf", "gone.txt"]
    ana.person.client.delete(f"/api/v1/matters/{ana.permit.matter.id}")


def test_a_zip_is_reviewed_live_and_a_file_opened_saved_and_removed(served, visitor, tmp_path):
    ana = new_matter(served)
    files = {name: text.encode() for name, text in (PAIR | {SCRIPT: BROKEN}).items()}
    (archive := tmp_path / "Room.zip").write_bytes(zipped(files))
    browsing = visitor(ana.person.key)
    page = browsing.go(ana.url("files"))
    with page.expect_file_chooser() as choosing:
        page.get_by_role("button", name="Choose files or a zip").press("Enter")
    choosing.value.set_files(archive)
    expect(page.locator("#stage")).to_contain_text("Waiting for its turn")
    ana.finish()
    expect(page.get_by_role("link", name="Describe the deal", exact=True)).to_be_visible()
    expect(page.locator(".unread")).to_contain_text(SCRIPT)
    browsing.assert_accessible()
    assert sorted(paths(ana)) == sorted(files)

    page.get_by_role("link", name="tarnwick.txt", exact=True).click()
    expect(page.locator("#dock-source")).to_contain_text("Tarnwick")
    with page.expect_download() as saving:
        page.get_by_role("link", name="Download tarnwick.txt").click()
    assert saving.value.path().read_bytes() == files["tarnwick.txt"]
    page.get_by_role("button", name=f"Remove {SCRIPT}").click()
    expect(page.locator(".unread")).to_be_hidden()
    assert paths(ana) == list(PAIR)


def test_a_stopped_review_can_be_resumed(room):
    analysis = room.call("POST", "analyses")["analysis_id"]
    room.person.client.post(f"/api/v1/analysis/{analysis}/cancel")
    assert "Resume the review" in room.read(room.url("files"))
    room.call("POST", "analyses")
    room.finish()
    assert "The review is ready" in room.read(room.url("files"))
