"""The web app on a loopback port, and a person at it in a real browser."""

from contextlib import contextmanager
from threading import Thread

import uvicorn
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.processes import eventually
from veridict.server.listening import listen

LAPTOP = {"width": 1440, "height": 820}
PATIENCE_MS = 60_000

# A test is quicker than a person, and would click before a new page's scripts had loaded.
_UNCLICKABLE_UNTIL_LOADED = """{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("body { pointer-events: none; }");
  document.adoptedStyleSheets = [sheet];
  addEventListener("DOMContentLoaded", () => (document.adoptedStyleSheets = []));
}"""
# Sifted in the page: sending the whole report costs more than making it.
_GRAVE_VIOLATIONS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
  .filter(({ impact }) => ["serious", "critical"].includes(impact))
  .map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)}`)"""

expect.set_options(timeout=PATIENCE_MS)


@contextmanager
def listening(app):
    """Gives its URL."""
    config = uvicorn.Config(app, log_config=None, ws="websockets-sansio", lifespan="off")
    server = uvicorn.Server(config)
    with listen("127.0.0.1", 0, "the port") as listener:
        thread = Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        eventually(lambda: server.started)
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = server.force_exit = True
            thread.join()


class Visitor:
    """One browser profile. Whatever a careful reader of the console would mind is a trouble."""

    def __init__(self, browser, url):
        self.url, self.troubles, self._expected = url, [], set()
        self.context = browser.new_context(base_url=url, viewport=LAPTOP, timezone_id="UTC")
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.add_init_script(_UNCLICKABLE_UNTIL_LOADED)
        self.context.on("weberror", lambda error: self.troubles.append(str(error.error)))
        self.context.on("console", self._on_console)
        self.context.on("dialog", self._on_dialog)
        self.context.on("request", self._on_request)
        self.page = self.context.new_page()

    def sign_in(self, key):
        headers = {"X-Requested-With": "veridict", "Origin": self.url}
        answer = self.context.request.post("/api/v1/session", data={"key": key}, headers=headers)
        assert answer.status == 204, answer.text()

    def go(self, path):
        self.page.goto(path)
        return self.page

    def expect_refusal(self, status):
        """Chromium logs every refused request as an error, also one that the page handles."""
        self._expected.add(f"the server responded with a status of {status}")

    def assert_accessible(self):
        self.page.wait_for_selector("[aria-busy=true]", state="detached")
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(Axe().axe_script)
        assert self.page.evaluate(_GRAVE_VIOLATIONS) == []

    def _on_console(self, message):
        if message.type == "error" and not any(each in message.text for each in self._expected):
            self.troubles.append(message.text)

    def _on_dialog(self, dialog):
        if dialog.type == "alert":
            self.troubles.append(f"alert({dialog.message})")
        dialog.accept()

    def _on_request(self, request):
        if not request.url.startswith(("http://127.0.0.1:", "http://localhost:", "blob:")):
            self.troubles.append(request.url)
