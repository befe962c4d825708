"""A loopback server that answers as OpenAI's chat completions and Anthropic's messages do.

    with ModelServer(lambda request: {"answer": "assign" in request.data["clause"]}) as server:
        server.script(error(429, retry_after="0"), refusal())   # these come first, in order
        model = server.model("anthropic")                       # or server.spec() for --model

An answer is a dictionary (sent as JSON), a string (sent as it is) or an `Answer`.
"""

import json
import re
import threading
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

from veridict.llm.models import Model

_ANTHROPIC_STOPS = {"stop": "end_turn", "length": "max_tokens"}


@dataclass(frozen=True)
class Request:
    path: str
    headers: dict
    body: dict

    @property
    def is_anthropic(self):
        return "anthropic-version" in self.headers

    @property
    def model(self):
        return self.body["model"]

    @property
    def system(self):
        return self.body["system"] if self.is_anthropic else self.body["messages"][0]["content"]

    @property
    def user(self):
        return self.body["messages"][-1]["content"]

    @property
    def schema(self):
        if self.is_anthropic:
            return self.body["output_config"]["format"]["schema"]
        wanted = self.body["response_format"]
        return wanted.get("json_schema", wanted)["schema"]

    @property
    def data(self):
        """The prompt's data blocks, by name."""
        mark = re.search(r"-([0-9a-f]{20})\b", self.user)[1]
        return dict(re.findall(rf"<(\w+)-{mark}>\n(.*?)\n</\1-{mark}>", self.user, re.DOTALL))

    @property
    def task(self):
        return self.user.rpartition("<task>")[2].removesuffix("</task>").strip()


@dataclass(frozen=True)
class Answer:
    text: str = ""
    stop: str = "stop"
    status: int = 200
    error: dict = field(default_factory=dict)
    headers: dict = field(default_factory=dict)
    tokens: tuple | None = None
    """Input and output. By default, one for every four characters."""
    body: bytes | None = None
    """In place of the whole body."""
    delivery: str = "whole"


def refusal(text="I can't help with that."):
    return Answer(text, stop="refusal")


def cut_off(text='{"ans'):
    return Answer(text, stop="length")


def error(status, message="Something went wrong.", code=None, param=None, **headers):
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    details = {"type": code or "api_error", "message": message, "code": code, "param": param}
    return Answer(status=status, error=details, headers=headers)


def hang():
    """Until the server is closed."""
    return Answer(delivery="hang")


def dribble():
    """A byte at a time and without end, so that no single read ever times out."""
    return Answer(delivery="dribble")


def hang_up():
    return Answer(delivery="hang up")


class ModelServer:
    def __init__(self, answer=None, key=None, names=None):
        """`answer` is an answer, or a function from a `Request` to one. It runs in many threads.

        With `key` or `names`, any other key or model is refused.
        """
        self.answer = answer
        self.key = key
        self.names = names
        self.requests = []
        self.closing = threading.Event()
        self._script = deque()
        self._arrival = threading.Condition()
        self._http = _Server(("127.0.0.1", 0), _Handler)
        self._http.owner = self
        self.url = f"http://127.0.0.1:{self._http.server_port}"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.005,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self._http.shutdown()
        self._http.server_close()

    def script(self, *answers):
        self._script.extend(answers)

    def base_url(self, provider="openai"):
        return self.url if provider == "anthropic" else f"{self.url}/v1"

    def spec(self, provider="openai", name="juror"):
        return f"{provider}:{name}@{self.base_url(provider)}"

    def model(self, provider="openai", name="juror", **settings):
        return Model.parse(self.spec(provider, name), **settings)

    def wait_for(self, requests, timeout=60):
        with self._arrival:
            assert self._arrival.wait_for(lambda: len(self.requests) >= requests, timeout)

    def denial(self, request):
        given = request.headers.get("x-api-key") or request.headers.get("authorization", "")
        if self.key and given.removeprefix("Bearer ") != self.key:
            return error(401, f"Incorrect API key provided: {given}", "invalid_api_key")
        if self.names is None or request.model in self.names:
            return None
        if request.is_anthropic:
            return error(404, f"model: {request.model}", "not_found_error")
        return error(404, f"The model `{request.model}` does not exist.", "model_not_found")

    def respond(self, request):
        with self._arrival:
            self.requests.append(request)
            self._arrival.notify_all()
            answer = self._script.popleft() if self._script else self.answer
        if denial := self.denial(request):
            return denial
        if callable(answer):
            answer = answer(request)
        if isinstance(answer, Answer):
            return answer
        return Answer(answer if isinstance(answer, str) else json.dumps(answer))


class _Server(ThreadingHTTPServer):
    request_queue_size = 128


class _Handler(BaseHTTPRequestHandler):
    disable_nagle_algorithm = True

    def do_GET(self):
        """A look-up of a model. Past the key and the name, it is a route that the server lacks."""
        request = self._request({"model": unquote(self.path.partition("/models/")[2])})
        self._send(request, self.server.owner.denial(request) or error(404, "File Not Found"))

    def do_POST(self):
        owner = self.server.owner
        request = self._request(json.loads(self.rfile.read(int(self.headers["content-length"]))))
        answer = owner.respond(request)
        with suppress(ConnectionError):
            if answer.delivery == "whole":
                self._send(request, answer)
            elif answer.delivery == "dribble":
                self._start(answer, 10**6)
                while not owner.closing.wait(0.01):
                    self.wfile.write(b" ")
            elif answer.delivery == "hang":
                owner.closing.wait()

    def _request(self, body):
        return Request(self.path, {k.lower(): v for k, v in self.headers.items()}, body)

    def _send(self, request, answer):
        content = answer.body or json.dumps(_body(request, answer)).encode()
        self._start(answer, len(content))
        self.wfile.write(content)

    def _start(self, answer, length):
        self.send_response(answer.status)
        headers = {"content-type": "application/json", "content-length": length, **answer.headers}
        for name, value in headers.items():
            self.send_header(name, str(value))
        self.end_headers()

    def log_message(self, *_):
        pass


def _body(request, answer):
    if answer.status != 200 and request.is_anthropic:
        return {"type": "error", "error": {k: answer.error[k] for k in ("type", "message")}}
    if answer.status != 200:
        return {"error": answer.error}
    tokens = answer.tokens or (len(request.system + request.user) // 4, len(answer.text) // 4 + 1)
    shape = _message if request.is_anthropic else _completion
    return {"id": "reply-1", "model": request.model, **shape(answer, *tokens)}


def _message(answer, read, written):
    return {
        "type": "message",
        "role": "assistant",
        "content": [{"type": "text", "text": answer.text}],
        "stop_reason": _ANTHROPIC_STOPS.get(answer.stop, answer.stop),
        "stop_sequence": None,
        "usage": {"input_tokens": read, "output_tokens": written},
    }


def _completion(answer, read, written):
    refused = answer.stop == "refusal"
    message = {"role": "assistant", "content": None, "refusal": None}
    message["refusal" if refused else "content"] = answer.text
    stop = "stop" if refused else answer.stop
    return {
        "object": "chat.completion",
        "created": 0,
        "choices": [{"index": 0, "message": message, "finish_reason": stop}],
        "usage": {
            "prompt_tokens": read,
            "completion_tokens": written,
            "total_tokens": read + written,
        },
    }
