"""What a page of another origin can make a signed-in Chromium do.

It is on another port of the same host, which to a cookie is the same site, or on another host.
"""

import pytest
from fastapi import FastAPI
from fastapi.responses import HTMLResponse
from playwright.sync_api import expect

from tests.support.browsing import Visitor, listening
from tests.support.processes import eventually
from tests.support.serving import serving
from veridict.store.firm.audit import AuditFilter, AuditLog
from veridict.store.firm.moments import now

POST_FORM = """([action, name, value]) => {
  const form = Object.assign(document.createElement("form"), { action, method: "post" });
  form.enctype = "text/plain";
  form.append(Object.assign(document.createElement("input"), { name, value }));
  document.body.appendChild(form).submit();
}"""
FETCH = """([url, options]) => fetch(url, { credentials: "include", ...options })
  .then((response) => response.type, () => "blocked")"""
OPEN_SOCKET = """(url) => new Promise((resolve) => {
  const socket = new WebSocket(url.replace("http", "ws"), "veridict");
  socket.onopen = socket.onerror = ({ type }) => resolve(type);
})"""


@pytest.fixture(scope="module")
def neighbour():
    app = FastAPI()
    app.get("/")(lambda: HTMLResponse("<!doctype html><title>Another site</title><body>"))
    with listening(app) as url:
        yield url


class Scene:
    def __init__(self, served, site, guest, other, status):
        self.served, self.api, self.status = served, f"{site}/api/v1", status
        self.jane, self.guest = served.person(), guest
        matter = self.jane.client.post("/api/v1/matters", json={"name": "Heron"}).json()
        self.matter = f"{self.api}/matters/{matter['id']}"
        guest.sign_in(self.jane.key)
        self.page, self._since = guest.go(other), now()

    def answers(self, count):
        """As the server recorded them, since the page cannot see them."""
        log, wanted = AuditLog(self.served.service.engine), AuditFilter(since=self._since)
        eventually(lambda: log.read(wanted, 0, 9)[1] >= count)
        return [entry.status for entry in log.read(wanted, 0, 9)[0]]

    def signed_in_as(self):
        return self.guest.context.request.get("/api/v1/me").json()["id"]


@pytest.fixture(params=[("127.0.0.1", 403), ("localhost", 401)], ids=["port", "host"])
def scene(request, served, site, browser, neighbour):
    """403 shows that the cookie came and was refused, and 401 that the browser withheld it."""
    (host, status), guest = request.param, Visitor(browser, site)
    yield Scene(served, site, guest, neighbour.replace("127.0.0.1", host), status)
    guest.context.close()


def test_its_fetches_sockets_and_forms_are_refused(scene):
    page, review = scene.page, f"{scene.matter}/analyses"
    assert page.evaluate(OPEN_SOCKET, f"{scene.matter}/events") == "error"
    page.evaluate(FETCH, [scene.matter, {"mode": "no-cors"}])
    page.evaluate(FETCH, [review, {"method": "POST", "mode": "no-cors"}])
    with page.expect_navigation():
        page.evaluate(POST_FORM, [review, "a", "b"])
    assert scene.answers(4) == [scene.status] * 4

    scene.guest.go("/account")  # From our own origin, the same socket opens.
    assert page.evaluate(OPEN_SOCKET, f"{scene.matter}/events") == "open"


def test_it_gets_no_leave_to_send_our_header_nor_can_it_sign_anyone_in_or_out(scene):
    ours = {"method": "DELETE", "headers": {"X-Requested-With": "veridict"}}
    for url in (scene.matter, f"{scene.api}/session"):
        assert scene.page.evaluate(FETCH, [url, ours]) == "blocked"
    key = scene.served.person("John Roe").key
    with scene.page.expect_navigation() as arrival:
        scene.page.evaluate(POST_FORM, [f"{scene.api}/session", f'{{"key": "{key}', '"}'])
    assert arrival.value.status == 403
    assert scene.signed_in_as() == scene.jane.id
    assert scene.jane.client.get("/api/v1/matters").json()["total"] == 1


def test_it_may_link_to_a_page(scene, site):
    scene.page.evaluate("(url) => location.assign(url)", f"{site}/account")
    expect(scene.page.get_by_role("heading", name="Your account")).to_be_visible()


def test_two_servers_on_one_machine_do_not_sign_each_other_out(served, visitor, tmp_path):
    guest = visitor(served.person().key)
    with serving(tmp_path) as second, listening(second.app) as url:
        page = guest.go(f"{url}/account")
        page.get_by_label("Your key").fill(second.person("John Roe").key)
        page.keyboard.press("Enter")
        expect(page.get_by_label("Your name")).to_have_value("John Roe")
        expect(guest.go("/account").get_by_label("Your name")).to_have_value("Jane Doe")
