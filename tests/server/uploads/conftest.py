import pytest

from tests.support.serving import serving
from tests.support.uploading import Room


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("data"), max_upload_mb=8, max_upload_files=20) as served:
        yield served


@pytest.fixture
def client(served):
    return served.person().client


@pytest.fixture
def room(served, client):
    return Room(served, client)
