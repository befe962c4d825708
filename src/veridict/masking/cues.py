"""The word lists of `cues.toml`."""

import re
from functools import cache
from pathlib import Path

from veridict.toml_files import parse_toml, read_typed

_FILE = Path(__file__).with_name("cues.toml")


@cache
def listed(*names: str) -> frozenset[str]:
    lists = _lists()
    return frozenset(" ".join(entry.split()) for name in names for entry in lists[name].split(","))


def any_of(*names: str) -> str:
    """A pattern for any entry of the lists, as whole words."""
    entries = sorted(listed(*names), key=lambda entry: (-len(entry), entry))
    choices = "|".join(r"\s{1,3}".join(map(re.escape, entry.split())) for entry in entries)
    return r"(?<![^\W_])(?:{})(?![^\W\d_])".format(choices.replace("'", "['’]"))


@cache
def _lists() -> dict[str, str]:
    return parse_toml(_FILE.name, read_typed(_FILE))
