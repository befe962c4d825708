"""OpenAI's chat completions, and the servers that imitate them."""

from collections.abc import Set
from typing import Any

import openai
from pydantic import BaseModel, Field, NonNegativeInt, ValidationError

from veridict.llm.asking import Prompt, Rejection
from veridict.llm.ledger import Failure
from veridict.llm.models import Model
from veridict.llm.schema import strict_schema
from veridict.llm.services.faults import fault_of, fault_of_look_up
from veridict.llm.services.wire import GARBLED, NO_KEY, UNREACHABLE, Fault, Reply, http_options
from veridict.llm.tokens import Tokens, least_use

_STOPS = {"stop": None, "content_filter": Rejection.REFUSED}
_MAY_TRUNCATE = ("ollama", "compatible")
_TOLERANCE = 0.9
_FULL_CONTEXTS = {2**power + off for power in range(11, 19) for off in (-1, 0)}
"""A slight cut shows only in a count that happens to fill a context of a usual size."""


class _Chunk(BaseModel):
    type: str
    text: str = ""


class _Message(BaseModel):
    content: str | list[_Chunk] | None = None
    refusal: str | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _Details(BaseModel):
    cached_tokens: NonNegativeInt | None = None


class _Usage(BaseModel):
    prompt_tokens: NonNegativeInt = 0
    completion_tokens: NonNegativeInt = 0
    prompt_tokens_details: _Details | None = None


class _Completion(BaseModel):
    """The SDK does not check a reply's shape, and its imitators differ."""

    choices: list[_Choice] = Field(min_length=1)
    usage: _Usage | None = None


class OpenAIChat:
    def __init__(self, model: Model, key: str | None) -> None:
        credentials = {"authorization": f"Bearer {key}"} if key else {}
        self._model = model
        self._client = openai.AsyncOpenAI(
            api_key=key or NO_KEY,
            base_url=model.url,
            max_retries=0,
            timeout=None,
            http_client=openai.DefaultAsyncHttpxClient(**http_options(model, credentials)),
        )
        self._create = self._client.chat.completions.with_raw_response.create

    async def send(
        self, prompt: Prompt[Any], temperature: float | None, refused: Set[str]
    ) -> Reply | Fault:
        usual, other = "max_tokens", "max_completion_tokens"
        if self._model.provider == "openai":
            usual, other = other, usual
        options: dict[str, Any] = {
            other if usual in refused else usual: prompt.max_tokens + self._model.allowance,
            "response_format": self._format(prompt),
        }
        if temperature is not None:
            options["temperature"] = temperature
        try:
            raw = await self._create(
                model=self._model.name,
                messages=[
                    {"role": "system", "content": prompt.system},
                    {"role": "user", "content": prompt.user},
                ],
                **options,
            )
            reply = _reply(_Completion.model_validate_json(raw.http_response.content))
        except openai.APIStatusError as error:
            optional = options.keys() & {"temperature", usual}
            response = error.response
            return fault_of(error.status_code, response.headers, response.text, optional)
        except openai.APIConnectionError:
            return UNREACHABLE
        except ValidationError:
            return GARBLED
        return self._truncation(prompt, reply.tokens) or reply

    async def look_up(self) -> Fault | None:
        try:
            await self._client.models.with_raw_response.retrieve(self._model.name)
        except openai.APIStatusError as error:
            return fault_of_look_up(error.status_code, error.response.text)
        except openai.APIConnectionError:
            pass
        return None

    async def close(self) -> None:
        await self._client.close()

    def _format(self, prompt: Prompt[Any]) -> dict[str, Any]:
        schema = strict_schema(prompt.reply)
        if self._model.provider == "llamacpp":
            # The one form that both llama.cpp and llama-cpp-python obey.
            return {"type": "json_object", "schema": schema}
        named = {"name": "reply", "strict": True, "schema": schema}
        return {"type": "json_schema", "json_schema": named}

    def _truncation(self, prompt: Prompt[Any], tokens: Tokens | None) -> Fault | None:
        """Ollama cuts a prompt to fit its context, and answers as if it had read it all."""
        if self._model.provider not in _MAY_TRUNCATE or tokens is None:
            return None
        full = self._model.provider == "ollama" and tokens.input in _FULL_CONTEXTS
        if not full and tokens.input >= _TOLERANCE * least_use(prompt).input:
            return None
        cause = f"it read only {tokens.input:,} tokens"
        return Fault(Failure.PROMPT_TOO_LONG, cause, tokens=tokens)


def _reply(completion: _Completion) -> Reply:
    choice, usage = completion.choices[0], completion.usage
    tokens = None
    if usage and usage.prompt_tokens:
        cached = usage.prompt_tokens_details and usage.prompt_tokens_details.cached_tokens
        tokens = Tokens(usage.prompt_tokens, usage.completion_tokens, cached or 0)
    if choice.message.refusal:
        return Reply(choice.message.refusal, tokens, Rejection.REFUSED)
    text = choice.message.content or ""
    if not isinstance(text, str):
        text = "".join(chunk.text for chunk in text if chunk.type == "text")
    return Reply(text, tokens, _STOPS.get(choice.finish_reason or "", Rejection.CUT_SHORT))
