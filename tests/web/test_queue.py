"""The review queue, the discussion in its panel, and the review log."""

import html
import json
import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.support.boards import PAIR, ROOM, new_matter, reviewed
from tests.support.pages import words
from veridict.server.web.pages.queue import places
from veridict.store.firm.members import Role

SCRIPT = "<script>alert(1)</script>"
CURRENT, SEEN = ".worklist-item[aria-current]", ".worklist-item[data-seen]"
DEMOTE = """async () => {
  const { replaceListing } = await import("/static/js/queue/listing.js");
  const fresh = document.getElementById("worklist").cloneNode(true);
  const currentIn = (root) => root.querySelector("li:has(> [aria-current])");
  fresh.querySelector("ol").append(currentIn(fresh));
  replaceListing(fresh, currentIn(document));
}"""


@pytest.fixture
def ana(served):
    return reviewed(served, PAIR)


def page_of(lawyer, path="queue", **params):
    return lawyer.read(lawyer.url(path), **params)


def keys_in(text):
    return [html.unescape(key) for key in re.findall(r'data-key="([^"]+)"', text)]


def key_of(item):
    subject = item["subject"]
    parts = subject["topic"], subject["family_id"], subject["document_id"], None, subject["key"]
    return ":".join(part or "" for part in parts)


def say(lawyer, item, **said):
    lawyer.call("POST", "discussion", json={"subject": item["subject"], **said})


def on(page, item):
    """Waits until that item is open, and may be decided."""
    page.wait_for_selector(f'li[data-key="{key_of(item)}"] > {SEEN}')


@contextmanager
def held_back(page, pattern):
    """Meanwhile, no panel but the one that is open can be fetched."""
    waiting, open_now = [], page.locator(".panel").get_attribute("data-url")

    def hold(route):
        route.continue_() if route.request.url.endswith(open_now) else waiting.append(route)

    page.route(pattern, hold)
    yield
    for route in waiting:
        route.continue_()
    page.unroute(pattern)


def test_the_queue_is_the_reviews_own_in_plain_words(served):
    ana = reviewed(served, ROOM)
    items, text = ana.items("queue"), page_of(ana)

    assert keys_in(text) == list(map(key_of, items[: places.PAGE]))
    pressing = sum(item["pressing"] for item in items)
    assert f"{len(items)} open, of which {pressing} could change the advice" in words(text)
    assert re.findall(r"[a-z]+_[a-z]+", words(text)) == []
    assert keys_in(page_of(ana, at="flag:cut sho", offset=10**6))[-1] == key_of(items[-1])


def test_points_are_shared_out_and_an_assignment_ends_with_a_decision(ana):
    ben, (first, second, *rest) = ana.colleague("Ben Doe"), ana.items("queue")
    settled = next(
        cell
        for provision, brief in ana.row("pellwick.txt")["cells"].items()
        if not brief["open"] and (cell := ana.cell("pellwick.txt", provision))
    )
    for item in (settled, second):
        say(ana, item, assignee_id=ben.person.id)
    say(ana, first, raised=True)

    mine = keys_in(page_of(ben, show="mine"))
    assert [mine[0], mine[1].split(":")[-1]] == [key_of(second), settled["subject"]["key"]]
    assert "Nothing is waiting for you" in page_of(ana, show="mine")
    assert keys_in(page_of(ana, show="unassigned")) == list(map(key_of, [first, *rest]))
    assert keys_in(page_of(ana, show="raised")) == [key_of(first)]

    ben.decide("confirm", settled)
    assert keys_in(page_of(ben, show="mine")) == [key_of(second)]
    ana.call("DELETE", f"members/{ben.person.id}", 204)
    assert key_of(second) in keys_in(page_of(ana, show="unassigned"))


def test_a_viewer_reads_and_is_offered_no_control(ana):
    viewer, item = ana.colleague("Vi Major", Role.VIEWER), ana.items("queue")[0]
    say(ana, item, comment=SCRIPT)
    ana.decide("dismiss", item, note=SCRIPT)
    about = {name: value for name, value in item["subject"].items() if value}

    for path, params in (("discussion", about), ("queue/log", {})):
        theirs, hers = page_of(viewer, path, **params), page_of(ana, path, **params)
        assert SCRIPT in words(theirs) and SCRIPT not in theirs
        assert re.search("Withdraw decision|<form", hers)
        assert not re.search("Withdraw decision|<form|data-comment", theirs)


def test_a_decision_whose_contract_has_gone_heads_the_queue_and_can_be_withdrawn(ana):
    ana.decide("confirm", ana.cell("pellwick.txt", "anti_assignment"))
    (file,) = (file for file in ana.items("files") if file["path"] == "pellwick.txt")
    ana.call("DELETE", f"files/{file['id']}")
    ana.finish()

    stale = keys_in(page_of(ana))[0]
    text = page_of(ana, at=stale)
    assert f'data-at="{stale}"' in text and "pellwick.txt has left the room" in words(text)
    (body,) = re.findall("data-body='([^']+)'", page_of(ana, "queue/log"))
    ana.call("POST", "decisions", 201, json=json.loads(body))
    assert stale not in keys_in(page_of(ana))


def test_before_any_review_the_pages_say_what_to_do(served):
    ana = new_matter(served)
    assert "There are no files yet" in page_of(ana)
    assert "No decision has been made" in page_of(ana, "queue/log")
    ana.call("POST", "uploads", files={"files": ("a.txt", PAIR["pellwick.txt"])})
    assert "The room is being reviewed" in page_of(ana)
    ana.finish()


def test_keys_decide_and_move_on_across_pages_but_never_unseen(ana, visitor, monkeypatch):
    monkeypatch.setattr(places, "PAGE", 2)
    items, user = ana.items("queue"), visitor(ana.person.key)
    page = user.go(ana.url("queue"))
    on(page, items[0])
    expect(page.locator("#dock-source .source")).to_be_visible()
    expect(page.locator(".discussion")).to_be_attached()
    user.assert_accessible()

    for key, item in (("j", 1), ("ArrowDown", 2), ("k", 1)):
        page.keyboard.press(key)
        on(page, items[item])
    with held_back(page, "**/panel?*"):
        page.keyboard.press("c")
        expect(page.locator(f'li[data-key="{key_of(items[2])}"] > {CURRENT}')).to_be_visible()
        page.keyboard.down("c")  # A second press, which is then held.
    on(page, items[2])
    page.keyboard.down("c")
    page.keyboard.up("c")
    page.keyboard.press("u")
    on(page, items[1])

    log = [(entry["ruling"], entry["subject"]) for entry in ana.items("decisions")]
    assert log == [(None, items[1]["subject"]), ("confirmed", items[1]["subject"])]
    page.reload()
    on(page, items[1])
    page.keyboard.press("?")
    expect(page.get_by_role("dialog")).to_contain_text("Undo your last decision")


def test_no_point_is_passed_over_when_a_decided_one_has_a_twin_far_down(
    served, visitor, monkeypatch
):
    monkeypatch.setattr(places, "PAGE", 8)
    ana = reviewed(served, {name: ROOM[name] for name in ("birch.txt", "birch 2.txt")})
    items = ana.items("queue")
    n, twin = (n for n, item in enumerate(items) if item["subject"]["key"] == "anti_assignment")
    assert n < places.PAGE < twin
    page = visitor(ana.person.key).go(f"{ana.url()}/queue?at={key_of(items[n])}")
    on(page, items[n])
    page.keyboard.press("c")
    on(page, items[n + 1])

    page.evaluate(DEMOTE)
    page.keyboard.press("j")
    on(page, items[n + 2])


def test_a_colleagues_work_arrives_without_moving_the_user_or_their_words(ana, visitor):
    ben, items = ana.colleague(f"Ben {SCRIPT}"), ana.items("queue")
    page = visitor(ana.person.key).go(f"{ana.url()}/queue?at={key_of(items[1])}")
    on(page, items[1])
    page.keyboard.press("m")
    field = page.get_by_label("Comment", exact=True)
    expect(field).to_be_focused()
    page.keyboard.type("cd half")

    say(ben, items[1], comment=SCRIPT)
    ben.decide("dismiss", items[1])
    expect(page.locator(".discussion-comment")).to_contain_text([SCRIPT])
    expect(page.locator(f".has-left > {CURRENT}")).to_contain_text(items[1]["title"])
    expect(page.locator(".worklist-figures")).to_contain_text("1 decided")
    expect(field).to_be_focused()
    page.keyboard.press("Control+Enter")
    expect(page.locator(".discussion-comment p")).to_have_text([SCRIPT, "cd half"])
    expect(field).not_to_be_focused()

    page.keyboard.press("j")
    on(page, items[2])
    page.keyboard.press("r")
    expect(page.locator(CURRENT)).to_contain_text("To raise")
    page.keyboard.press("a")
    expect(page.locator("[data-assignee]").first).to_be_focused()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator(CURRENT)).to_contain_text(f"Ben {SCRIPT}")
    expect(page.locator(".has-left")).to_have_count(0)
    assert len(ana.items("decisions")) == 1


def test_the_last_decision_clears_the_queue_and_the_log_takes_it_back(served, visitor):
    ana = reviewed(served, {"tarnwick.txt": PAIR["tarnwick.txt"], "broken.pdf": "%PDF-1.7"})
    while len(items := ana.items("queue")) > 1:
        ana.decide("confirm", items[0])
    user = visitor(ana.person.key)
    page = user.go(ana.url("queue"))
    on(page, items[0])

    page.keyboard.press("d")
    expect(page.locator(".empty")).to_contain_text("1 file could not be read")
    expect(page.locator("#dock")).to_be_hidden()
    user.assert_accessible()

    page.get_by_role("link", name="Review log").click()
    page.get_by_role("button", name="Withdraw decision").first.click()
    expect(page.locator(".log tbody tr").nth(1)).to_contain_text("Withdrawn")
    user.assert_accessible()
    assert list(map(key_of, ana.items("queue"))) == [key_of(items[0])]
