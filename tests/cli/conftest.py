import pytest

from tests.support.processes import Probe


@pytest.fixture
def probe(tmp_path, monkeypatch):
    return Probe(tmp_path / "probe", monkeypatch)
