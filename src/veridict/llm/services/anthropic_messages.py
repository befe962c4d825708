"""Anthropic's messages."""

import logging
from collections.abc import Set
from typing import Any

import anthropic
from pydantic import BaseModel, NonNegativeInt, ValidationError

from veridict.llm.asking import Prompt, Rejection
from veridict.llm.models import Model
from veridict.llm.schema import strict_schema
from veridict.llm.services.faults import fault_of, fault_of_look_up
from veridict.llm.services.wire import GARBLED, NO_KEY, UNREACHABLE, Fault, Reply, http_options
from veridict.llm.tokens import Tokens

_STOPS = {"end_turn": None, "refusal": Rejection.REFUSED}
_HOTTEST = 1.0


class _Block(BaseModel):
    type: str
    text: str = ""


class _Usage(BaseModel):
    input_tokens: NonNegativeInt
    output_tokens: NonNegativeInt
    cache_read_input_tokens: NonNegativeInt | None = None
    cache_creation_input_tokens: NonNegativeInt | None = None


class _Message(BaseModel):
    content: list[_Block]
    stop_reason: str | None = None
    usage: _Usage | None = None


class AnthropicMessages:
    def __init__(self, model: Model, key: str | None) -> None:
        logging.getLogger("anthropic._base_client").addFilter(_holds_no_prompt)
        options = http_options(model, {"x-api-key": key} if key else {})
        self._model = model
        self._client = anthropic.AsyncAnthropic(
            api_key=key or NO_KEY,
            base_url=model.url,
            max_retries=0,
            timeout=None,
            open_telemetry=False,
            http_client=anthropic.DefaultAsyncHttpxClient(**options),
        )
        self._create = self._client.messages.with_raw_response.create

    async def send(
        self, prompt: Prompt[Any], temperature: float | None, refused: Set[str]
    ) -> Reply | Fault:
        # The SDK has no parameter for it, though many models take one.
        optional = {} if temperature is None else {"temperature": min(temperature, _HOTTEST)}
        schema = strict_schema(prompt.reply)
        try:
            raw = await self._create(
                model=self._model.name,
                max_tokens=prompt.max_tokens + self._model.allowance,
                system=prompt.system,
                messages=[{"role": "user", "content": prompt.user}],
                output_config={"format": {"type": "json_schema", "schema": schema}},
                extra_body=optional,
            )
            return _reply(_Message.model_validate_json(raw.http_response.content))
        except anthropic.APIStatusError as error:
            response = error.response
            return fault_of(error.status_code, response.headers, response.text, optional)
        except anthropic.APIConnectionError:
            return UNREACHABLE
        except ValidationError:
            return GARBLED

    async def look_up(self) -> Fault | None:
        try:
            await self._client.models.with_raw_response.retrieve(self._model.name)
        except anthropic.APIStatusError as error:
            return fault_of_look_up(error.status_code, error.response.text)
        except anthropic.APIConnectionError:
            pass
        return None

    async def close(self) -> None:
        await self._client.close()


def _reply(message: _Message) -> Reply:
    tokens = None
    if usage := message.usage:
        cached = usage.cache_read_input_tokens or 0
        read = usage.input_tokens + cached + (usage.cache_creation_input_tokens or 0)
        tokens = Tokens(read, usage.output_tokens, cached)
    text = "".join(block.text for block in message.content if block.type == "text")
    return Reply(text, tokens, _STOPS.get(message.stop_reason or "", Rejection.CUT_SHORT))


def _holds_no_prompt(record: logging.LogRecord) -> bool:
    """At the debug level the SDK logs each request whole."""
    return not str(record.msg).startswith("Request options")
