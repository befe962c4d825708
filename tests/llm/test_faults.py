import time
from email.utils import formatdate

import pytest

from veridict.llm.services.faults import fault_of, fault_of_look_up, retry_after


@pytest.mark.parametrize(
    ("status", "body", "failure", "retry"),
    [
        (400, '{"code": "context_length_exceeded"}', "prompt_too_long", False),
        (400, '{"type": "exceed_context_size_error"}', "prompt_too_long", False),
        (
            400,
            "This model's maximum context length is 9; lower max_tokens",
            "prompt_too_long",
            False,
        ),
        (413, "", "prompt_too_long", False),
        (429, "Request too large for this account's tokens per minute", "prompt_too_long", False),
        (400, '{"type": "invalid_model"}', "unknown_model", False),
        (403, '{"code": "model_not_found"}', "unknown_model", False),
        (403, "", "bad_key", False),
        (408, "", "server_error", True),
        (503, "Loading model", "server_error", True),
        (422, "Extra inputs are not permitted", "bad_request", False),
    ],
)
def test_an_error_is_known_by_its_status_and_its_words(status, body, failure, retry):
    fault = fault_of(status, {}, body, optional={"max_tokens"})
    assert (fault.failure, fault.retry) == (failure, retry)


@pytest.mark.parametrize(
    ("status", "body"),
    [(404, "404 page not found"), (401, "Missing scopes: api.model.read"), (403, ""), (500, "")],
)
def test_a_look_up_that_proves_nothing_stops_nothing(status, body):
    assert fault_of_look_up(status, body) is None


@pytest.mark.parametrize(
    ("headers", "seconds"),
    [
        ({"retry-after-ms": "250", "retry-after": "1"}, 0.25),
        ({"retry-after-ms": "soon", "retry-after": "1.5"}, 1.5),
        ({"retry-after": "Wed, 21 Oct 2015 07:28:00 GMT"}, 0),
        *(({"retry-after": text}, None) for text in ("", "-1", "nan", "inf", "soon")),
        ({}, None),
    ],
)
def test_retry_after_is_read_in_each_of_its_forms(headers, seconds):
    assert retry_after(headers) == seconds


def test_a_date_to_retry_after_is_counted_from_now():
    in_an_hour = formatdate(time.time() + 3600, usegmt=True)
    assert retry_after({"retry-after": in_an_hour}) == pytest.approx(3600, abs=60)
