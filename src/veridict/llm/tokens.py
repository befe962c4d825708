"""Counts of tokens, and bounds on them for when no tokenizer is at hand."""

import math
import re
from dataclasses import dataclass

from veridict.llm.asking import Prompt, R
from veridict.llm.models import Model
from veridict.llm.schema import schema_text

_PIECE = re.compile(r"[^\w\s]?[^\W\d_]+|\d{1,3}|[^\w\s]+")
_WIDEST_AVERAGE = 8
_FRAMING = 500
"""Room for what a service adds: its chat template, and its own account of the schema."""


@dataclass(frozen=True, slots=True)
class Tokens:
    input: int
    output: int
    """Reasoning included."""
    cached: int = 0
    """The part of the input that was billed at the lower price of a cache."""


def fewest_tokens(text: str) -> int:
    """Tokenizers cut at least between words, and between words and punctuation."""
    return max(len(_PIECE.findall(text)), math.ceil(len(text) / _WIDEST_AVERAGE))


def least_use(prompt: Prompt[R]) -> Tokens:
    """The shortest reply still names each field."""
    fields = " ".join(f'"{name}": 0' for name in prompt.reply.model_fields)
    return Tokens(fewest_tokens(f"{prompt.system}\n{prompt.user}"), fewest_tokens(fields))


def most_use(model: Model, prompt: Prompt[R]) -> Tokens:
    """No token is shorter than a byte."""
    sent = (prompt.system + prompt.user + schema_text(prompt.reply)).encode()
    return Tokens(len(sent) + _FRAMING, prompt.max_tokens + model.allowance)
