"""Requests to one model, each with a deadline.

An SDK's timeout bounds each read, so a reply that dribbles never meets it. Only a coroutine can be
cancelled in mid-read, so the requests run on an event loop that this module keeps to itself.
"""

import asyncio
import threading
from collections.abc import Awaitable, Callable, Set
from concurrent.futures import CancelledError
from typing import Any

from veridict.llm.asking import Prompt, T
from veridict.llm.ledger import Failure
from veridict.llm.models import Model
from veridict.llm.services.wire import Fault, Reply, Service

_INTERRUPTED = Fault(Failure.INTERRUPTED, "the run ended")
_LONGEST_LOOK_UP = 10.0
_importing = threading.Lock()


class Connection:
    """Safe to share between threads."""

    def __init__(self, model: Model, key: str | None) -> None:
        self._timeout = model.timeout
        self._service = _service(model, key)
        self._lock = threading.Lock()
        self._closed = False
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name=model.id, daemon=True)
        self._thread.start()

    def send(
        self, prompt: Prompt[Any], temperature: float | None, refused: Set[str]
    ) -> Reply | Fault:
        return self._run(lambda: self._service.send(prompt, temperature, refused), self._timeout)

    def look_up(self) -> Fault | None:
        return self._run(self._service.look_up, min(self._timeout, _LONGEST_LOOK_UP))

    def close(self) -> None:
        """Abandon the requests under way."""
        with self._lock:
            if self._closed:
                return
            self._closed = True
        asyncio.run_coroutine_threadsafe(self._wind_up(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _run(self, request: Callable[[], Awaitable[T]], seconds: float) -> T | Fault:
        with self._lock:
            if self._closed:
                return _INTERRUPTED
            future = asyncio.run_coroutine_threadsafe(_in_time(request, seconds), self._loop)
        try:
            return future.result()
        except CancelledError:
            return _INTERRUPTED

    async def _wind_up(self) -> None:
        # A task that is cancelled while it connects may take no notice the first time.
        while under_way := asyncio.all_tasks() - {asyncio.current_task()}:
            for task in under_way:
                task.cancel()
            await asyncio.wait(under_way, timeout=0.1)
        await self._service.close()
        await self._loop.shutdown_asyncgens()


async def _in_time(request: Callable[[], Awaitable[T]], seconds: float) -> T | Fault:
    try:
        async with asyncio.timeout(seconds):
            return await request()
    except TimeoutError:
        return Fault(Failure.TIMEOUT, f"no whole reply came in {seconds:g} s")


def _service(model: Model, key: str | None) -> Service:
    with _importing:
        if model.provider == "anthropic":
            from veridict.llm.services.anthropic_messages import AnthropicMessages

            return AnthropicMessages(model, key)
        from veridict.llm.services.openai_chat import OpenAIChat

        return OpenAIChat(model, key)
