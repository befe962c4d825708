"""The patterns of wording.toml, and text in the form that they expect."""

import re
import tomllib
from functools import cache
from importlib.resources import files

_PLACEHOLDER = re.compile(r"<([a-z_]+)>")
_PLAIN = str.maketrans("İ’‘“”\n\t\xa0‑–", "I''\"\"   --")


def fold(text: str) -> str:
    """In lower case with plain punctuation, and of the same length."""
    return text.translate(_PLAIN).lower()


@cache
def words(name: str) -> re.Pattern[str]:
    return re.compile(_source(_book()["phrases"][name]))


def says(name: str, folded: str) -> bool:
    return words(name).search(folded) is not None


def verbs_in(folded: str) -> set[str]:
    return {verb for verb in ("delete", "replace", "add", "amend") if says(verb, folded)}


def subjects_of(folded: str) -> tuple[str, ...]:
    named, passing = (
        tuple(key for key, pattern in _table(name).items() if pattern.search(folded))
        for name in ("subjects", "lesser_subjects")
    )
    return named or passing


def denies(provision: str, folded: str) -> bool:
    pattern = _table("denials").get(provision)
    return pattern is not None and pattern.search(folded) is not None


@cache
def _table(name: str) -> dict[str, re.Pattern[str]]:
    return {key: re.compile(_source(source)) for key, source in _book()[name].items()}


def _source(source: str) -> str:
    phrases = _book()["phrases"]
    return _PLACEHOLDER.sub(lambda m: f"(?:{_source(phrases[m[1]])})", source.replace("\n", ""))


@cache
def _book() -> dict[str, dict[str, str]]:
    book = files("veridict.analysis.particulars.edits") / "wording.toml"
    return tomllib.loads(book.read_text("utf-8"))
