"""Regular expressions that can be laid out over several lines and still read like prose."""

import re

_LAYOUT = re.compile(r"\s*\n\s*")
_PLAIN = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "–": "-", "‑": "-", "\xad": "-"})
_UNDERLINING = re.compile("-{3,}")


def joined(source: str) -> str:
    """The source without its line breaks and indentation. Spaces within a line count."""
    return _LAYOUT.sub("", source)


def pattern(source: str) -> re.Pattern[str]:
    return re.compile(joined(source))


def phrase(source: str) -> re.Pattern[str]:
    """A pattern whose matches start at the start of a word or of a party's token."""
    return re.compile(rf"(?<![\w@])(?:{joined(source)})")


def gap(most: int) -> str:
    """Up to so many characters within one limb of a sentence."""
    return rf"[^;]{{0,{most}}}?"


def named_in(text: str, table: dict[str, re.Pattern[str]]) -> tuple[str, ...]:
    """The keys of the patterns that occur in the text, in the table's order."""
    return tuple(name for name, words in table.items() if words.search(text))


def plain(text: str) -> str:
    """The text with straight quotes, plain hyphens and single spaces, and without underlining."""
    return " ".join(_UNDERLINING.sub(" ", text.translate(_PLAIN)).split())
