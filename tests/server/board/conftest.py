import pytest

from tests.support.boards import PAIR, reviewed
from tests.support.serving import serving


@pytest.fixture(scope="package")
def served(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("firm")) as served:
        yield served


@pytest.fixture(scope="package")
def elsewhere(served):
    """A second server on the same store, with caches and locks of its own."""
    with serving(served.service.settings.data) as other:
        yield other


@pytest.fixture(scope="package")
def untouched(served):
    """For tests that change nothing."""
    return reviewed(served)


@pytest.fixture
def ana(served):
    return reviewed(served, PAIR)
