"""Both SDKs, against a server that answers as the services do."""

import json
import logging
from dataclasses import replace

import pytest

from tests.support.asking import CLAUSE, CONTRACT, GOOD, SUBJECT, Subletting, ask, outcomes
from tests.support.model_server import (
    Answer,
    ModelServer,
    cut_off,
    dribble,
    error,
    hang,
    hang_up,
    refusal,
)
from veridict.errors import InputError, VeridictError
from veridict.llm.schema import strict_schema

WHOLE = json.dumps(GOOD)
REJECTED = {
    "a refusal": (refusal(), "refused"),
    "a refusal that follows the schema": (refusal(WHOLE), "refused"),
    "a cut-off reply": (cut_off(), "cut_short"),
    "a cut-off reply that parses": (cut_off(WHOLE), "cut_short"),
    "an unknown stop reason": (Answer(WHOLE, stop="pause_turn"), "cut_short"),
    "bad JSON": (WHOLE[:-1], "not_json"),
    "JSON in a fence": (f"```json\n{WHOLE}\n```", "not_json"),
    "nothing": ("", "not_json"),
    "an answer that was not offered": (GOOD | {"answer": "perhaps"}, "off_schema"),
    "an over-long reply": (GOOD | {"quote": CLAUSE * 9}, "too_long"),
    "an invented quote": (GOOD | {"quote": "may sublet at will"}, "quote_not_in_source"),
    "a dropped not": (GOOD | {"quote": "Tenant shall sublet"}, "quote_not_in_source"),
    "a quote from after the not": (GOOD | {"quote": "sublet the Boathouse"}, "quote_not_in_source"),
    "an invented number": (GOOD | {"days": 41}, "number_not_in_source"),
}
PASSING = {
    "429": (error(429, retry_after="0"), "rate_limited"),
    "529": (error(529, "Overloaded", "overloaded_error"), "server_error"),
    "500": (error(500), "server_error"),
    "a web page": (Answer(body=b"<html>Sign in</html>"), "server_error"),
    "no message": (Answer(body=b'{"choices": []}'), "server_error"),
    "a dropped connection": (hang_up(), "unreachable"),
}


def test_a_good_reply_is_a_vote_and_is_recorded(server, provider, run, ledger):
    server.script(Answer(WHOLE, tokens=(1000, 20)))
    model = server.model(provider, input_price=2, output_price=10)
    assert ask(run(model), model, vote=3, temperature=0.7) == "barred"

    (request,), (call,) = server.requests, ledger.calls()
    assert (request.data, request.task) == ({"clause": CLAUSE}, "Can they?")
    assert (request.schema, request.body["temperature"]) == (strict_schema(Subletting), 0.7)
    assert (call.contract, call.version, call.wording, call.vote_index) == ("subletting", 2, 1, 3)
    assert (call.model, call.host, call.subject) == (model.id, model.host, SUBJECT)
    assert (call.input_tokens, call.output_tokens, call.outcome) == (1000, 20, "accepted")
    assert call.cost == pytest.approx(0.0022)
    assert ledger.find(call.key, "lease").reply == WHOLE


@pytest.mark.parametrize(("answer", "outcome"), REJECTED.values(), ids=REJECTED)
def test_a_bad_reply_is_no_vote_and_is_not_bought_again(
    server, provider, run, ledger, answer, outcome
):
    server.script(answer)
    model = server.model(provider)
    assert [ask(run(model), model), ask(run(model), model)] == [None, None]
    assert outcomes(ledger) == [outcome]


@pytest.mark.parametrize(("answer", "outcome"), PASSING.values(), ids=PASSING)
def test_a_passing_fault_is_recorded_and_tried_again(
    server, provider, run, ledger, answer, outcome
):
    server.script(answer)
    model = server.model(provider)
    assert ask(run(model), model) == "barred"
    assert outcomes(ledger) == [outcome, "accepted"]


@pytest.mark.parametrize(("status", "attempts"), [(429, 8), (529, 5)])
def test_a_lasting_fault_is_no_vote_until_the_next_run(
    server, provider, run, ledger, status, attempts
):
    server.script(*[error(status)] * attempts)
    model = server.model(provider)
    assert ask(run(model), model) is None
    assert len(server.requests) == len(ledger.calls()) == attempts
    assert ask(run(model), model) == "barred"


@pytest.mark.parametrize("answer", [hang(), dribble()], ids=["hang", "dribble"])
def test_a_reply_that_never_ends_meets_the_deadline(server, provider, run, ledger, answer):
    server.answer = answer
    model = server.model(provider, timeout=0.2)
    assert ask(run(model), model) is None
    assert outcomes(ledger) == ["timeout"]


@pytest.mark.parametrize(
    ("provider", "refused"),
    [
        ("openai", error(400, "Unsupported value.", "unsupported_value", "temperature")),
        ("anthropic", error(400, "`temperature` is deprecated for this model.")),
    ],
)
def test_a_refused_temperature_is_dropped_for_the_run(server, provider, run, ledger, refused):
    server.answer = lambda request: refused if "temperature" in request.body else GOOD
    model = server.model(provider)
    caller = run(model)
    assert [ask(caller, model, vote, temperature=0.5) for vote in (0, 1)] == ["barred"] * 2
    assert outcomes(ledger) == ["renegotiated", "accepted", "accepted"]
    assert [call.temperature for call in ledger.calls()] == [0.5, None, None]


def test_a_server_that_blames_the_temperature_for_everything_is_not_asked_for_ever(server, run):
    server.answer = error(400, "Bad temperature.")
    model = server.model()
    assert ask(run(model), model, temperature=0.5) is None
    assert len(server.requests) == 2


def test_anthropic_is_sent_no_temperature_above_its_highest(server, run):
    model = server.model("anthropic")
    ask(run(model), model, temperature=1.4)
    assert server.requests[0].body["temperature"] == 1


@pytest.mark.parametrize(
    ("provider", "name", "limit", "form"),
    [
        ("openai", "gpt-4.1-mini", {"max_completion_tokens": 60}, "json_schema"),
        ("openai", "gpt-5-mini", {"max_completion_tokens": 4060}, "json_schema"),
        ("anthropic", "claude-haiku-4-5", {"max_tokens": 4060}, None),
        ("mistral", "mistral-small-latest", {"max_tokens": 60}, "json_schema"),
        ("llamacpp", "local", {"max_tokens": 60}, "json_object"),
    ],
)
def test_each_provider_is_asked_in_its_own_way(server, run, provider, name, limit, form):
    model = server.model(provider, name)
    assert ask(run(model), model) == "barred"
    body = server.requests[0].body
    assert {name: value for name, value in body.items() if name.startswith("max_")} == limit
    assert body.get("response_format", {}).get("type") == form
    assert not body.keys() & {"temperature", "top_p", "n"}


def test_a_server_that_wants_the_other_name_for_the_limit_gets_it(server, run):
    server.script(error(400, "'max_tokens' is not supported. Use 'max_completion_tokens'."))
    model = server.model("compatible")
    assert ask(run(model), model) == "barred"
    assert server.requests[1].body["max_completion_tokens"] == CONTRACT.max_tokens


@pytest.mark.parametrize("provider", ["anthropic", "mistral"])
def test_thinking_is_no_part_of_the_reply(server, run, provider):
    blocks = [{"type": "thinking", "thinking": "Hm."}, {"type": "text", "text": WHOLE}]
    body = {"content": blocks, "stop_reason": "end_turn"}
    body["choices"] = [{"message": {"content": blocks}, "finish_reason": "stop"}]
    server.script(Answer(body=json.dumps(body).encode()))
    model = server.model(provider)
    assert ask(run(model), model) == "barred"


@pytest.mark.parametrize(("sentences", "read"), [(400, 3000), (300, 4096)], ids=["much", "little"])
def test_an_answer_to_a_prompt_that_ollama_cut_is_no_vote_until_it_reads_all(
    server, run, ledger, sentences, read
):
    clause, model = f"{CLAUSE} " * sentences, server.model("ollama")
    server.script(Answer(WHOLE, tokens=(read, 20)))
    caller = run(model)
    assert ask(caller, model, clause=clause) is None
    assert f"too long for ollama:juror (it read only {read:,} tokens)" in caller.stops[0]
    assert ask(run(model), model, clause=clause) == "barred"
    assert outcomes(ledger) == ["prompt_too_long", "accepted"]


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (error(401, "Incorrect key: sesame"), r"refused the key in JUROR_KEY \(HTTP 401\)"),
        (error(404), "has no model named juror"),
        (error(429, "You exceeded your quota.", "insufficient_quota"), "no credit left"),
        (error(400, "Your credit balance is too low."), "no credit left"),
    ],
)
def test_a_wrong_key_or_name_or_an_empty_account_ends_the_run_at_once(
    server, provider, run, monkeypatch, answer, cause
):
    monkeypatch.setenv("JUROR_KEY", "sesame")
    server.script(answer)
    model, other = server.model(provider, key_variable="JUROR_KEY"), server.model("vllm")
    caller = run(model, other)
    for asked in (model, model, other):
        with pytest.raises(VeridictError, match=cause) as raised:
            ask(caller, asked)
    assert len(server.requests) == 1
    assert "sesame" not in str(raised.value)


def test_a_check_finds_a_wrong_key_or_name_before_any_text_is_sent(
    server, provider, run, monkeypatch
):
    monkeypatch.setenv("JUROR_KEY", "sesame")
    server.key, server.names = "sesame", ["juror"]
    run(server.model(provider, key_variable="JUROR_KEY")).check()
    with pytest.raises(InputError, match="wants a key"):
        run(server.model(provider)).check()
    with pytest.raises(InputError, match="no model named jurer"):
        run(server.model(provider, "jurer", key_variable="JUROR_KEY")).check()
    assert server.requests == []


@pytest.mark.parametrize("own_key", [None, "JUROR_KEY"])
def test_a_custom_server_gets_its_own_key_and_nothing_of_the_providers(
    server, provider, run, monkeypatch, own_key
):
    for name in ("API_KEY", "ADMIN_KEY", "AUTH_TOKEN", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"{provider.upper()}_{name}", "private")
    monkeypatch.setenv(
        f"{provider.upper()}_CUSTOM_HEADERS",
        "Authorization: private\nX-Api-Key: private\nX: private",
    )
    monkeypatch.setenv("JUROR_KEY", "sesame\n")
    model = server.model(provider, key_variable=own_key)
    assert ask(run(model), model) == "barred"
    sent = str(server.requests[0].headers)
    assert "private" not in sent
    assert ("sesame" in sent) == bool(own_key)


def test_text_for_this_machine_goes_through_no_redirect_or_proxy(
    server, provider, run, monkeypatch
):
    with ModelServer(GOOD) as elsewhere:
        monkeypatch.setenv("http_proxy", elsewhere.url)
        monkeypatch.setenv("no_proxy", "")
        server.script(error(307, location=f"{elsewhere.url}/v1/messages"))
        model = server.model(provider)
        caller = run(model)
        assert ask(caller, model) is None
        assert (len(server.requests), elsewhere.requests) == (1, [])
        assert "a redirect" in caller.stops[0]


def test_no_log_or_note_holds_the_text(server, provider, run, caplog):
    caplog.set_level(logging.DEBUG)
    server.script(error(400, f"Cannot read: {CLAUSE}"))
    model = server.model(provider)
    caller = run(model)
    ask(caller, model)
    ask(caller, model, subject=replace(SUBJECT, key="rent"))
    assert caplog.text and caller.stops
    assert "Boathouse" not in caplog.text + str(caller.stops)
