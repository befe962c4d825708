import pytest

from veridict.errors import InputError
from veridict.llm.models import Model, by_id
from veridict.llm.prices import cost_of
from veridict.llm.tokens import Tokens

HERE = "http://127.0.0.1:9000/v1"


@pytest.mark.parametrize(
    ("spec", "id", "host", "key_source"),
    [
        (" OpenAI:gpt-5-mini\r\n", "openai:gpt-5-mini", "api.openai.com", "OPENAI_API_KEY"),
        (
            "anthropic:claude@2025",
            "anthropic:claude@2025",
            "api.anthropic.com",
            "ANTHROPIC_API_KEY",
        ),
        ("mistral:small", "mistral:small", "api.mistral.ai", "MISTRAL_API_KEY"),
        ("ollama:llama3.1:8b", "ollama:llama3.1:8b", "127.0.0.1:11434", None),
        (f"openai:org/name@{HERE}/", "openai:org/name", "127.0.0.1:9000", None),
    ],
)
def test_a_name_says_where_text_goes_and_with_which_key(spec, id, host, key_source):
    model = Model.parse(spec)
    assert (model.id, model.host, model.key_source) == (id, host, key_source)


@pytest.mark.parametrize(
    ("spec", "settings", "cause"),
    [
        ("gpt-5", {}, "provider:name"),
        ("openai:", {}, "provider:name"),
        ("opnai:a", {}, "must be one of openai, anthropic"),
        ("compatible:a", {}, "needs an address"),
        ("vllm:a@ftp://127.0.0.1", {}, "needs an address"),
        ("vllm:a@127.0.0.1:9000", {}, "needs an address"),
        ("openai:a@localhost:9000/v1", {}, "needs an address"),
        ("vllm:a@http://127.0.0.1:port", {}, "Port"),
        ("vllm:a@http://me:sesame@127.0.0.1", {}, "password"),
        ("vllm:a", {"key_variable": "sk-sesame"}, "key_variable"),
        ("vllm:a", {"api_key": "sesame"}, "api_key"),
        ("vllm:a", {"input_price": 1}, "both"),
        ("vllm:a", {"timeout": 0}, "timeout"),
        ("vllm:a", {"timeout": True}, "timeout"),
        ("mistral:a", {"key_variable": "OPENAI_API_KEY"}, "sent only to"),
        (f"openai:a@{HERE}", {"key_variable": "OPENAI_API_KEY"}, "sent only to"),
    ],
)
def test_a_wrong_setting_is_named_and_no_secret_is_repeated(spec, settings, cause):
    with pytest.raises(InputError, match=cause) as raised:
        Model.parse(spec, **settings)
    assert "sesame" not in str(raised.value)


def test_a_key_that_no_header_could_carry_is_refused(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "“sesame”")
    with pytest.raises(InputError, match="OPENAI_API_KEY holds"):
        Model.parse("openai:a").key()


def test_an_address_in_the_environment_is_neither_obeyed_nor_passed_over(monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", HERE)
    with pytest.raises(InputError, match="OPENAI_BASE_URL is set"):
        by_id([Model.parse("openai:a")])
    assert list(by_id([Model.parse(f"openai:a@{HERE}")])) == ["openai:a"]


@pytest.mark.parametrize("spec", ["openai:juror", "ollama:gpt-4.1", f"openai:gpt-4.1@{HERE}"])
def test_a_price_that_is_not_known_is_not_zero(spec):
    assert cost_of(Model.parse(spec), Tokens(1000, 100)) is None


def test_cached_input_is_cheaper_and_the_users_prices_come_before_the_list():
    listed = Model.parse("openai:gpt-4.1")
    assert 0 < cost_of(listed, Tokens(1000, 100, cached=900)) < cost_of(listed, Tokens(1000, 100))
    own = Model.parse("openai:gpt-4.1", input_price=1000, output_price=10_000)
    assert cost_of(own, Tokens(1000, 100)) == 2
