import pytest

from tests.support.browsing import Visitor, listening
from tests.support.chromium import chromium
from tests.support.serving import serving


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("server")) as served:
        yield served


@pytest.fixture(scope="module")
def site(served):
    with listening(served.app) as url:
        yield url


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def visitor(site, browser):
    """Gives a new browser profile, signed in with `key`. The test fails on any trouble in it."""
    visitors = []

    def arrive(key=None):
        visitors.append(Visitor(browser, site))
        if key:
            visitors[-1].sign_in(key)
        return visitors[-1]

    yield arrive
    troubles = [trouble for each in visitors for trouble in each.troubles]
    for each in visitors:
        each.context.close()
    assert troubles == []
