from contextlib import ExitStack

import pytest

from tests.support.asking import GOOD
from tests.support.model_server import ModelServer
from veridict.llm.caller import LiveCaller
from veridict.llm.ledger import MemoryLedger


@pytest.fixture(autouse=True)
def no_settings_of_the_user(monkeypatch):
    for provider in ("OPENAI", "ANTHROPIC", "MISTRAL"):
        monkeypatch.delenv(f"{provider}_API_KEY", raising=False)
        monkeypatch.delenv(f"{provider}_BASE_URL", raising=False)


@pytest.fixture
def server():
    with ModelServer(GOOD) as server:
        yield server


@pytest.fixture(params=["openai", "anthropic"])
def provider(request):
    return request.param


@pytest.fixture
def ledger():
    return MemoryLedger()


@pytest.fixture
def run(ledger):
    """Starts a run: a new caller on the same ledger."""
    with ExitStack() as stack:
        yield lambda *models, **settings: stack.enter_context(
            LiveCaller(models, ledger, **{"backoff": 0.001, **settings})
        )
