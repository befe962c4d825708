"""Hides personal data for good, in all that an export is made from.

Letters and digits become X, so every text keeps its length and every offset still holds.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable
from functools import cache
from typing import TypeVar

from veridict.documents.model import Span
from veridict.masking.finding import find_personal
from veridict.masking.items import Item, Kind, item_at
from veridict.masking.known import Known
from veridict.masking.rewriting import Fields, rewritten

T = TypeVar("T")

_SIGN = re.compile(r"[^\W_]")
_KEY = re.compile(r"[a-z_]*|[0-9a-f]{32,64}")
"""An id or a key, which code may look up. It changes only if it spells out a full name."""


class Redactor:
    """Teach it every document first: a name that one marks is then hidden in all."""

    def __init__(self) -> None:
        self._known = Known()
        self._spans: dict[str, list[Span]] = {}
        self._paths: dict[str, str] | None = None

    def learn(self, path: str, text: str) -> None:
        self.note(path, find_personal(text))

    def note(self, path: str, items: Iterable[Item]) -> None:
        """For a document whose items were found before."""
        items = list(items)
        self._known.learn(items)
        self._spans[path] = [item.span for item in items]
        self._paths = None

    def know(self, kind: Kind, words: str) -> None:
        """For what a form says is personal, though no text need mark it."""
        self._known.learn([item_at(kind, words, 0, len(words))])
        self._paths = None

    def text(self, text: str) -> str:
        if _KEY.fullmatch(text):
            return _hidden(text, (item.span for item in self._known.find(text)))
        items = [*find_personal(text, self._known), *self._known.cut_at_edges(text)]
        return _hidden(text, (item.span for item in items))

    def path(self, path: str) -> str:
        """Two files never get the same name."""
        if self._paths is None:
            self._paths = self._distinct_paths()
        return self._paths.get(path) or self.text(path)

    def record(self, record: T) -> T:
        """A copy of any record, or of a collection of them."""

        @cache
        def change(text: str) -> str:
            return self.path(text) if text in self._spans else self.text(text)

        def by_offsets(fields: Fields) -> Fields:
            path, quote, start = fields.get("path"), fields.get("quote"), fields.get("start")
            if not (isinstance(path, str) and isinstance(quote, str) and isinstance(start, int)):
                return {}
            spans = self._spans.get(path, [])
            first = bisect_right(spans, start, key=lambda span: span.end)
            last = bisect_right(spans, start + len(quote), key=lambda span: span.start)
            within = (Span(max(s.start - start, 0), s.end - start) for s in spans[first:last])
            return {"quote": _hidden(change(quote), within)}

        return rewritten(record, change, by_offsets)

    def _distinct_paths(self) -> dict[str, str]:
        masked = {path: self._file_name(path) for path in self._spans}
        taken = {path for path, name in masked.items() if name == path}
        counts: dict[str, int] = {}
        for path, plain in masked.items():
            stem, dot, suffix = plain.rpartition(".") if "." in plain else (plain, "", "")
            while masked[path] != path and masked[path] in taken:
                counts[plain] = counts.get(plain, 1) + 1
                masked[path] = f"{stem} ({counts[plain]}){dot}{suffix}"
            taken.add(masked[path])
        return masked

    def _file_name(self, path: str) -> str:
        """File names are often typed in small letters, and with no spaces."""
        capitals = path.replace("_", " ").upper()
        items = self._known.find(capitals) if len(capitals) == len(path) else ()
        return _hidden(self.text(path), (item.span for item in items))


def _hidden(text: str, spans: Iterable[Span]) -> str:
    pieces, at = [], 0
    for span in sorted(spans):
        start, end = max(at, span.start), max(at, span.end)
        pieces += [text[at:start], _SIGN.sub("X", text[start:end])]
        at = end
    return "".join([*pieces, text[at:]])
