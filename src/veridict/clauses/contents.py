"""Finds tables of contents, which repeat the body's numbers and must not be cited for them."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from veridict.clauses.exhibits import EXHIBIT_LABEL
from veridict.clauses.labels import Path
from veridict.clauses.openings import Opening, is_prose
from veridict.documents.model import Span

_FEWEST_ENTRIES = 3
_FEWEST_WITHOUT_HEADING = 5

_HEADING = re.compile(r"(?:table\s+of\s+)?contents\b|index\s*$", re.IGNORECASE)
_PAGE_NUMBER = re.compile(r"(?:[^\W\d]|[.\])_])[ \t.]*[ \t.](?:[A-Z]-)?\d{1,3}\s*$")
_RUN_TOGETHER = re.compile(
    r"[a-zA-Z.] ?\d{1,3} (?=(?:Section |SECTION |ARTICLE |Article )?[\dIVX]+\b)"
)


def find_contents(text: str, openings: Sequence[Opening]) -> list[Span]:
    last_seen = {o.label.path: o.start for o in openings if o.label and o.label.path}
    return [span for run in _runs(text, openings) if (span := _table(text, run, last_seen))]


def _runs(text: str, openings: Sequence[Opening]) -> Iterator[list[Opening]]:
    """The stretches that hold no sentence."""
    for is_listing, run in groupby(openings, lambda o: _is_listing(text, o)):
        if is_listing:
            yield list(run)


def _is_listing(text: str, opening: Opening) -> bool:
    if opening.end - opening.start < 200 and _ends_in_page_number(text, opening):
        return True
    return not is_prose(text, opening)


def _table(text: str, run: list[Opening], last_seen: dict[Path, int]) -> Span | None:
    run = _before_the_body(run)
    paths = [o.label.path for o in run if o.label and o.label.path]
    entries = [o for o in run if _is_entry(text, o)]
    if not entries:
        return None
    heading = next((o for o in run if _HEADING.match(text, o.start, o.end)), None)
    paged = sum(_ends_in_page_number(text, o) for o in entries)
    paged += len(_RUN_TOGETHER.findall(text, run[0].start, run[-1].end))
    repeated = sum(last_seen[path] > run[-1].start for path in paths)
    if heading and heading.start <= entries[-1].start:
        is_table = max(paged, repeated) >= _FEWEST_ENTRIES
    else:
        is_early = run[0].start < len(text) / 5
        is_table = is_early and repeated >= max(_FEWEST_WITHOUT_HEADING, 0.8 * len(paths))
        is_table = is_table and (paged >= repeated / 2 or len(set(paths)) >= len(last_seen) / 5)
        heading = None
    first = heading or next((o for o in entries if o.label), entries[0])
    return Span(first.start, entries[-1].end) if is_table else None


def _before_the_body(run: list[Opening]) -> list[Opening]:
    """The body's first heading may follow the table at once: the numbers then start again."""
    numbered = [(n, o.label.path) for n, o in enumerate(run) if o.label and o.label.path]
    numbered = [(n, path) for n, path in numbered if run[n].title or path[1:] or path == (1,)]
    for rank, (n, path) in list(enumerate(numbered))[1:][-3:]:
        if max(path) == 1 and (rank >= _FEWEST_ENTRIES or path == numbered[0][1]):
            return run[:n]
    return run


def _is_entry(text: str, opening: Opening) -> bool:
    if opening.label and (opening.label.path or opening.title):
        return True
    is_exhibit = EXHIBIT_LABEL.match(text, opening.start, opening.end) is not None
    return is_exhibit or _ends_in_page_number(text, opening)


def _ends_in_page_number(text: str, opening: Opening) -> bool:
    start = max(opening.after_label, opening.end - 16)
    return _PAGE_NUMBER.search(text, start, opening.end) is not None
