"""Takes Markdown's marks out of paragraphs.

A general Markdown parser does harm here: it renumbers clauses, reads "[***]" redactions as
emphasis and "<Customer Name>" as a tag. So only marks that can be nothing else are removed.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from veridict.documents.model import BlockKind
from veridict.documents.paragraphs import Paragraph, Run, from_row, from_runs

_SIGNS = re.compile(r"^#{1,6} \w|^(?:[\d.]+ )?\*\*\w[^*\n]{1,200}\*\*", re.MULTILINE)
_HEADING = re.compile(r"(#{1,6}) (.*)")
_TABLE_RULE = re.compile(r"[|:\s-]+")
_CELL_WALL = re.compile(r"(?<!\\)\|")
_LINK = re.compile(r"!?\[([^\[\]]{0,300})\]\((?:https?:|mailto:|[#./])[^()\s]{0,2000}\)")
_ESCAPE = re.compile(r"\\([\\`*_{}\[\]()#+.!|<>$~-])")
_EMPHASIS = re.compile(
    r"""(?<![\w*\\]) (\*{1,3}|_{1,3}) (?=[\w"“(]) (?!_)
        ([^*_]{1,2000}) (?<![\s\[\\]) \1 (?![\w*])""",
    re.VERBOSE,
)
STRUCK = re.compile(r"~~(?=[^\s~])[^~]{1,5000}~~")


def looks_like_markdown(text: str) -> bool:
    return len(_SIGNS.findall(text)) >= 2


def without_marks(paragraphs: Sequence[Paragraph]) -> Iterator[Paragraph]:
    for paragraph in paragraphs:
        text, style = paragraph.text, paragraph.style
        if heading := _HEADING.match(text):
            runs = _runs(heading[2].rstrip("# "))
            yield from from_runs(runs, BlockKind.HEADING, replace(style, level=len(heading[1])))
        elif text.startswith("|") and text.endswith("|"):
            if not _TABLE_RULE.fullmatch(text):
                yield from from_row(from_runs(_runs(cell)) for cell in _CELL_WALL.split(text))
        else:
            yield from from_row(from_runs(_runs(cell), style=style) for cell in text.split("\t"))


def _runs(text: str) -> list[Run]:
    parts = _EMPHASIS.split(_LINK.sub(r"\1", STRUCK.sub("", text)))
    # The split gives plain text, a mark and emphatic text, over and over.
    return [
        Run(_ESCAPE.sub(r"\1", part), emphatic=index % 3 == 2)
        for index, part in enumerate(parts)
        if index % 3 != 1
    ]
