import json
import logging
from collections import Counter

import pytest
import sqlalchemy as sa
import structlog
from fastapi.testclient import TestClient

from veridict.server.app import create_app
from veridict.server.logs import json_formatter
from veridict.service.context import Service
from veridict.service.settings import ServiceSettings
from veridict.store.errors import Unreachable
from veridict.store.firm.api_keys import ApiKeys

MATTERS = "/api/v1/matters"
WORDS = "Pellwick shall pay"


def fault(response):
    (error,) = response.json().values()
    assert set(error) == {"code", "message", "request_id"}
    assert error["request_id"] == response.headers["x-request-id"]
    assert response.headers["cache-control"] == "no-store"
    return response.status_code, error["code"]


def test_wrong_routes_methods_and_queries(laptop):
    client = laptop.person().client
    assert fault(client.get("/nowhere")) == (404, "not_found")
    assert fault(client.put(MATTERS)) == (405, "method_not_allowed")
    assert fault(client.get(MATTERS, params={"limit": 0})) == (422, "invalid")
    assert fault(client.get(MATTERS, params={"q": "a\x00"})) == (422, "invalid")
    assert fault(client.get(f"{MATTERS}/a%00")) == (404, "not_found")
    assert fault(laptop.client().get(MATTERS)) == (401, "unauthenticated")


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b'{"name": ', "not JSON"),
        (b'{"name": "\xe9"}', "not JSON"),
        (b"[" * 100_000, "not JSON"),
        (b'{"retention_days": ' + b"9" * 5000 + b"}", "not JSON"),
        (b"", "send a JSON object"),
        (b'{"name": "a\\u0000"}', "body.name: text may not hold a NUL"),
        (b'{"name": "a\\ud800"}', "surrogate"),
        (b'{"\\udfff": 1}', "surrogate"),
        (b'{"name": "a", "retention_days": NaN}', "finite"),
        (b"[" * 200 + b"]" * 200, "nested"),
    ],
    ids=range(10),
)
def test_a_bad_body_is_explained(laptop, body, cause):
    headers = {"content-type": "application/json"}
    response = laptop.person().client.post(MATTERS, content=body, headers=headers)
    assert fault(response) == (422, "invalid")
    assert cause in response.json()["error"]["message"]


def test_json_sent_as_a_form_is_told_which_header_it_lacks(laptop):
    headers = {"content-type": "application/x-www-form-urlencoded"}
    response = laptop.person().client.post(MATTERS, content='{"name": "a"}', headers=headers)
    assert "Content-Type: application/json" in response.json()["error"]["message"]


@pytest.mark.parametrize(
    ("error", "expected"),
    [
        (KeyError(WORDS), (500, "internal")),
        (ValueError(WORDS), (500, "internal")),
        (Unreachable(WORDS), (503, "unavailable")),
        (sa.exc.OperationalError(WORDS, None, OSError(WORDS)), (503, "unavailable")),
    ],
)
@pytest.mark.parametrize("body", [None, {"name": "Heron"}])
def test_a_failure_shows_nothing_of_itself(laptop, monkeypatch, error, expected, body):
    def fail(*_):
        raise error

    client = laptop.person().client
    monkeypatch.setattr(ApiKeys, "find", fail)
    response = client.request("POST" if body else "GET", MATTERS, json=body)
    assert fault(response) == expected
    assert "Pellwick" not in response.text
    assert ("retry-after" in response.headers) == (response.status_code == 503)


def test_answers_carry_the_security_headers(laptop):
    headers = laptop.client().get("/healthz").headers
    assert headers["content-security-policy"] == "default-src 'none'; frame-ancestors 'none'"
    assert headers["x-content-type-options"] == "nosniff"
    assert "strict-transport-security" not in headers
    assert "strict-transport-security" in laptop.client().get("https://localhost/healthz").headers


def test_on_loopback_only_its_own_names_are_answered_to(laptop):
    settings = ServiceSettings(public_url="https://veridict.firm.invalid/")
    client = TestClient(create_app(Service(settings, laptop.service.store), loopback=True))
    for host in ("localhost:8000", "127.0.0.1", "[::1]:80", "[::1]", "Veridict.firm.invalid"):
        assert client.get("/healthz", headers={"host": host}).is_success
    for host in ("other.invalid:8000", "localhost.other.invalid", "127.0.0.1.other.invalid", ""):
        assert fault(client.get("/healthz", headers={"host": host})) == (421, "wrong_host")


def test_openapi_names_tags_and_secures_each_operation(laptop):
    schema = laptop.client().get("/openapi.json").json()
    assert schema["components"]["securitySchemes"]["bearer"]["scheme"] == "bearer"
    operations = [(path, each) for path, item in schema["paths"].items() for each in item.values()]
    names = Counter(each["operationId"] for _, each in operations)
    assert [name for name, count in names.items() if count > 1] == []
    assert [path for path, each in operations if "security" not in each] == ["/healthz", "/readyz"]
    assert [path for path, each in operations if len(each["tags"]) != 1] == []
    assert [path for path, each in operations if not each.get("description")] == []
    assert "HTTPValidationError" not in schema["components"]["schemas"]


@pytest.fixture
def logged(caplog):
    caplog.handler.setFormatter(json_formatter())
    return lambda: [json.loads(line) for line in caplog.text.splitlines()]


def test_a_librarys_log_keeps_its_place_and_loses_its_words(logged):
    try:
        try:
            raise KeyError(WORDS)
        except KeyError as error:
            raise ValueError(WORDS) from error
    except ValueError:
        with structlog.contextvars.bound_contextvars(request_id="7"):
            logging.getLogger("parser").exception(f"Bad {WORDS}", extra={"text": WORDS})
        logging.getLogger("uvicorn.error").warning("Cannot parse %s", WORDS, stack_info=True)
    library, server = logged()
    assert "Pellwick" not in str(logged())
    assert (library["logger"], library["level"], library["request_id"]) == ("parser", "error", "7")
    assert [each["type"] for each in library["exceptions"]] == ["ValueError", "KeyError"]
    assert "signals/test_errors.py:" in library["exceptions"][0]["places"][-1]
    assert server["event"] == "Cannot parse %s"
