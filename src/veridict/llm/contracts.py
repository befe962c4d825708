"""Prompt contracts: a role, rules and a typed output, in several wordings, kept as TOML."""

import hashlib
import json
import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from string import Template
from typing import Any, Generic

from veridict.llm.asking import Prompt, R
from veridict.llm.schema import schema_text

_CONTROL_TOKEN = re.compile(
    r"<(?=[|｜]|/?s>|(?:start|end)_of_turn>|[be]os>)|\[(?=/?(?:INST|SYSTEM_PROMPT)\])"
)
"""A local server reads these as the end of a turn, wherever they stand."""


@dataclass(frozen=True)
class PromptContract(Generic[R]):
    name: str
    reply: type[R]
    version: int
    max_tokens: int
    role: str
    rules: tuple[str, ...]
    wordings: tuple[str, ...]
    """The task, put in different ways, so that votes do not all share one wording's errors."""

    def render(self, wording: int, data: Mapping[str, str], /, **terms: str) -> Prompt[R]:
        """`wording` wraps around. Each item of `data` that has text becomes a delimited block.

        `terms` fill each `$name` in the role, rules and wordings. They are read as instructions,
        so nothing from a document belongs there, not even the name of a party.
        """
        wording %= len(self.wordings)
        frame = _read(__name__.rpartition(".")[0], "frame")
        own_rules = [Template(rule).substitute(terms) for rule in self.rules]
        rules = enumerate([*own_rules, *frame["rules"]], start=1)
        system = Template(frame["system"]).substitute(
            role=Template(self.role).substitute(terms).strip(),
            rules="\n".join(f"{number}. {rule.strip()}" for number, rule in rules),
            schema=schema_text(self.reply),
        )
        task = Template(self.wordings[wording]).substitute(terms).strip()
        empty = Prompt(
            self.name, self.version, wording, system, "", self.reply, self.max_tokens, task=task
        )
        return with_data(empty, data)


def with_data(prompt: Prompt[R], data: Mapping[str, str]) -> Prompt[R]:
    """The same task about other data. Nothing of the old is left, not even its hash."""
    mark, blocks = _delimit(data)
    frame = Template(_read(__name__.rpartition(".")[0], "frame")["user"])
    user = frame.substitute(mark=mark, blocks=blocks, task=prompt.task)
    return replace(prompt, user=user, data=tuple(data.items()))


def load_contract(package: str, name: str, reply: type[R]) -> PromptContract[R]:
    """From the file `name`.toml in `package`."""
    fields = _read(package, name)
    lists: dict[str, Any] = {key: tuple(fields[key]) for key in ("rules", "wordings")}
    return PromptContract(name, reply, **(fields | lists))


@cache
def _read(package: str, name: str) -> dict[str, Any]:
    return tomllib.loads(files(package).joinpath(f"{name}.toml").read_text("utf-8"))


def _delimit(data: Mapping[str, str]) -> tuple[str, str]:
    """The tags carry a hash of all the data. To forge one, a text must hold its own hash."""
    mark = hashlib.sha256(json.dumps(list(data.items())).encode()).hexdigest()[:20]
    return mark, "\n\n".join(
        f"<{name}-{mark}>\n{_inert(text)}\n</{name}-{mark}>" for name, text in data.items() if text
    )


def _inert(text: str) -> str:
    """A space breaks a control token, and does not keep a quote from being found."""
    return _CONTROL_TOKEN.sub(r"\g<0> ", text).encode(errors="replace").decode()
