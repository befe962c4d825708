import pytest

from tests.support.amended_room import amended_desk, deliver_desk
from tests.support.chromium import chromium
from tests.support.reviews import with_families
from tests.support.small_room import small_room
from veridict.reports.deliver import write_deliverables


@pytest.fixture
def room():
    return small_room()


@pytest.fixture
def deliver(tmp_path):
    def write(room):
        write_deliverables(with_families(room.review()), room, tmp_path / "out")
        return tmp_path / "out"

    return write


@pytest.fixture(scope="session")
def delivered(tmp_path_factory):
    """The small room's deliverables, in another place than they were written to."""
    room, first = small_room(), tmp_path_factory.mktemp("written") / "out"
    write_deliverables(with_families(room.review()), room, first)
    return first.rename(tmp_path_factory.mktemp("moved") / "Project #1 (50% done)")


@pytest.fixture(scope="session")
def desk():
    return amended_desk()


@pytest.fixture(scope="session")
def amended(desk, tmp_path_factory):
    return deliver_desk(desk, tmp_path_factory.mktemp("amended"))


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser):
    """Opens a file. The test fails on a script error, a blocked resource or a network request."""
    context = browser.new_context(viewport={"width": 1280, "height": 720}, offline=True)
    context.set_default_timeout(30_000)
    troubles = []
    context.on("weberror", lambda error: troubles.append(error.error))
    context.on("console", lambda message: message.type == "error" and troubles.append(message.text))
    context.on("dialog", lambda dialog: (troubles.append(dialog.message), dialog.dismiss()))
    context.on("request", lambda sent: sent.url.startswith("http") and troubles.append(sent.url))

    def open_file(path):
        page = context.new_page()
        page.goto(path.as_uri())
        return page

    yield open_file
    context.close()
    assert troubles == []
