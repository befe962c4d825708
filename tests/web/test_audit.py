"""The audit: drawing the sample, giving verdicts, and the bound that they move."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.support.boards import PAIR, new_matter, reviewed
from veridict.results.certificate import rounded_up
from veridict.service.board.sampling import give_verdict
from veridict.service.board.worksheet import sample_sizes, worksheet_of
from veridict.store.firm.members import Role


@pytest.fixture
def ana(served):
    return reviewed(served, PAIR)


def page_of(lawyer, path="audit"):
    return lawyer.read(lawyer.url(path))


def on(page, check):
    page.wait_for_selector(f'li[data-key="{check["id"]}"] > [data-seen]')


def test_each_step_of_the_picture_is_the_certificate_of_its_time(ana):
    (foretold,) = sample_sizes(ana.permit, [0.3]).values()
    bounds = [ana.call("POST", "sample", json={"bound": 0.3})["certificate"]["error_bound"]]
    first, *rest = ana.items("sample/checks")
    assert foretold == 1 + len(rest)
    bounds.append(give_verdict(ana.permit, first["id"], False).certificate.error_bound)
    at_best = worksheet_of(ana.permit).at_best
    bounds += [give_verdict(ana.permit, c["id"], True).certificate.error_bound for c in rest[::-1]]

    assert [step.bound for step in worksheet_of(ana.permit).course] == bounds
    assert all(a >= b for a, b in pairwise(bounds)) and bounds[0] > bounds[-1] == at_best
    text = page_of(ana)
    assert "The sample is checked." in text and 'id="draw-more"' in text
    assert f"grid?open={first['family_id']}/{first['provision']}" in text
    panels = (f"panel/families/{c['family_id']}/cells/{c['provision']}" for c in (first, rest[0]))
    said = ["Ana Roe judged this answer wrong" in page_of(ana, path) for path in panels]
    assert said == [True, False]


def test_a_viewer_is_offered_no_draw_and_no_verdict(served, ana):
    viewer = ana.colleague("Vi Major", Role.VIEWER)
    assert "There are no files yet" in page_of(new_matter(served))
    assert "Draw the sample" not in page_of(viewer)
    ana.call("POST", "sample")
    path = f"audit/checks/{ana.items('sample/checks')[0]['id']}"
    assert "data-right" in page_of(ana, path) and "data-right" not in page_of(viewer, path)
    assert viewer.person.client.get(ana.url("audit/checks/C0")).status_code == 404


def test_verdicts_are_given_and_changed_from_the_keyboard(ana, visitor):
    ben, user = ana.colleague("Ben <script>alert(1)</script>"), visitor(ana.person.key)
    page = user.go(ana.url("audit"))
    user.assert_accessible()
    page.get_by_role("button", name="Draw the sample").click()
    page.wait_for_selector("[data-seen]")
    checks = ana.items("sample/checks")
    expect(page.locator("#dock-source .source")).to_be_visible()
    user.assert_accessible()

    give_verdict(ben.permit, checks[1]["id"], True)
    page.keyboard.down("w")
    on(page, checks[2])
    page.keyboard.down("w")  # Still held.
    page.keyboard.up("w")
    page.keyboard.press("u")
    on(page, checks[0])
    expect(page.locator(".check-verdict")).to_contain_text("Wrong Ana Roe")
    page.keyboard.press("r")
    page.keyboard.press("u")  # Before the verdict is recorded.
    expect(page.locator(".check-verdict")).to_contain_text("Right Ana Roe")
    on(page, checks[0])
    page.keyboard.press("r")
    on(page, checks[2])
    bound = rounded_up(ana.get("sample")["certificate"]["error_bound"])
    expect(page.locator(".bound-figure")).to_have_text(f"At most {bound}")
    expect(page.locator(".worklist-figures")).to_contain_text("2 checked, 0 wrong")

    user.expect_refusal(409)
    give_verdict(ben.permit, checks[2]["id"], False)
    expect(page.locator(".check-verdict")).to_contain_text("Wrong Ben <script>")
    page.keyboard.press("r")
    expect(page.locator(".toast.error")).to_contain_text("opposite verdict")
    on(page, checks[2])
    page.keyboard.press("r")
    on(page, checks[3])
    verdicts = [check["verdict"] for check in ana.items("sample/checks")[:4]]
    assert [v and (v["right"], v["by"][:3]) for v in verdicts] == [
        *((True, "Ana"), (True, "Ben"), (True, "Ana"), None)
    ]
