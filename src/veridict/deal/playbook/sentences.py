"""The playbook's sentences: `{name}` is a fact, and `[...]` is left out if a fact in it is."""

import re
from collections.abc import Mapping

FACTS = ("counterparty", "target", "deal", "time", "date", "status", "lacking", "cap", "standard")

_FACT = re.compile(r"\{(\w+)\}")
_PIECE = re.compile(r"\[([^\[\]]*)\]|\{\w+\}")


def facts_in(sentence: str) -> list[str]:
    return _FACT.findall(sentence)


def well_formed(sentence: str) -> str:
    if re.search(r"[\[\]]", _PIECE.sub("", sentence)) or re.search("[{}]", _FACT.sub("", sentence)):
        raise ValueError("has a bracket that is not closed, or one inside another")
    return sentence


def fill(sentence: str, facts: Mapping[str, str]) -> str:
    """In one pass, so that brackets in a party's name stay text."""

    def piece(match: re.Match[str]) -> str:
        words = match[0] if match[1] is None else match[1]
        if match[1] is not None and not all(name in facts for name in facts_in(words)):
            return ""
        return _FACT.sub(lambda fact: facts.get(fact[1], "(not stated)"), words)

    return _PIECE.sub(piece, sentence)
