"""Picks the section numbers out of everything that looks like one.

A year, an amount, a wrapped cross-reference and a numbered list all look like section numbers.
What sets the real ones apart is that they count upwards together, so the sections are the
best-scoring rising chain of candidates, found in one pass.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from veridict.clauses.labels import Label, Path, Scheme, follows, readings
from veridict.clauses.openings import Opening
from veridict.documents.model import BlockKind

_LONGEST_SKIP = 4
_SKIP_COST = 0.45
_REPEAT_COST = 0.9
_NO_PARENT_COST = 0.1
_JUMP_COST = 2.4
_CHANGE_OF_FORM_COST = 1.2
_LEAST_SCORE = 0.9
_LEAST_RESTART_SCORE = 3.5

_AMENDING = re.compile(
    r"\b(?:amended|restated|replaced|deleted|added|adding|inserted|inserting|substitut\w+|to read)\b"
    r"[^:]{0,200}(?::|as follows\.?|following\.?)\s*$",
    re.IGNORECASE,
)
_AMENDING_REACH = 240


@dataclass(frozen=True, slots=True)
class Section:
    opening: Opening
    label: Label
    in_sequence: bool = True


@dataclass(frozen=True, slots=True)
class _Link:
    score: float
    section: Section
    previous: "_Link | None"
    form: Scheme | None
    """How the chain writes its top-level numbers."""


def find_sections(text: str, openings: Sequence[Opening]) -> list[Section]:
    """The numbered sections of one body or exhibit, in order."""
    candidates = _under_articles(_not_quoted(text, list(_candidates(openings))))
    chain = _best_chain(text, candidates, _LEAST_SCORE)
    if not chain:
        return []
    # Numbering may start afresh with no exhibit heading: a cover sheet, then standard terms.
    before = [c for c in candidates if c.opening.start < chain[0].opening.start]
    after = [c for c in candidates if c.opening.start > chain[-1].opening.start]
    return [*_fresh_start(text, before), *chain, *_fresh_start(text, after)]


def _fresh_start(text: str, candidates: list[Section]) -> list[Section]:
    chain = _best_chain(text, candidates, _LEAST_RESTART_SCORE)
    is_more_than_a_list = sum(bool(s.opening.title or s.label.path[1:]) for s in chain) >= 3
    return chain if is_more_than_a_list else []


def _candidates(openings: Sequence[Opening]) -> Iterator[Section]:
    numerals = {o.label.text for o in openings if o.label and o.label.closer == "." and o.title}
    for opening in openings:
        label = opening.label
        if label is None:
            continue
        if label.path:
            yield Section(opening, label)
        elif "II" in numerals and (value := readings(label).get("I.")):
            yield Section(opening, replace(label, scheme=Scheme.ARTICLE, path=(value,)))


def _not_quoted(text: str, candidates: list[Section]) -> list[Section]:
    """Leaves out the sections that an amendment sets out for insertion in another agreement."""
    kept: list[Section] = []
    quoted: Path | None = None
    for candidate in candidates:
        path, start = candidate.label.path, candidate.opening.start
        last = kept[-1].label.path if kept else ()
        if (quoted and follows(quoted, path) and (path[1:] or not follows(last, path))) or (
            not follows(last, path) and _is_introduced_as_amendment(text, start) and path != (1,)
        ):
            quoted = path
        else:
            quoted = None
            kept.append(candidate)
    return kept


def _is_introduced_as_amendment(text: str, start: int) -> bool:
    return _AMENDING.search(text, max(0, start - _AMENDING_REACH), start) is not None


def _under_articles(candidates: list[Section]) -> list[Section]:
    """Where articles hold plain "Section 1", "Section 2", puts those one level down."""

    def is_plain(section: Section) -> bool:
        return section.label.scheme is not Scheme.ARTICLE and len(section.label.path) == 1

    firsts = [b for a, b in pairwise(candidates) if a.label.scheme is Scheme.ARTICLE]
    plain_firsts = Counter(first.label.path for first in firsts if is_plain(first))
    if plain_firsts.total() < max(2, len(firsts) / 3):
        return candidates
    restarts = plain_firsts[(1,)] > 1
    placed, article, offset = [], None, None
    for candidate in candidates:
        label = candidate.label
        if label.scheme is Scheme.ARTICLE:
            article, offset = label, 0 if restarts else None
        elif article and is_plain(candidate):
            offset = label.path[0] - 1 if offset is None else offset
            cited = f"{article.text}.{label.text}" if restarts else label.text
            label = replace(label, text=cited, path=(*article.path, label.path[0] - offset))
        elif article and not restarts and offset is not None:
            label = replace(label, path=(*article.path, label.path[0] - offset, *label.path[1:]))
        placed.append(Section(candidate.opening, label))
    return placed


def _best_chain(text: str, candidates: list[Section], least: float) -> list[Section]:
    ending_at: dict[Path, _Link] = {}
    ending_under: dict[Path, _Link] = {}
    for candidate in candidates:
        path = candidate.label.path
        link = _extend(candidate, _weight(text, candidate), ending_at, ending_under)
        _keep_best(ending_at, path, link)
        for depth in range(len(path) + 1):
            _keep_best(ending_under, path[:depth], link)
    best = ending_under.get(())
    if best is None or best.score < least:
        return []
    chain = []
    while best:
        before = best.previous.section.label.path if best.previous else ()
        chain.append(replace(best.section, in_sequence=follows(before, best.section.label.path)))
        best = best.previous
    return chain[::-1]


def _keep_best(links: dict[Path, _Link], path: Path, link: _Link) -> None:
    if path not in links or link.score > links[path].score:
        links[path] = link


def _extend(
    candidate: Section, weight: float, at: dict[Path, _Link], under: dict[Path, _Link]
) -> _Link:
    path = candidate.label.path
    form = candidate.label.scheme if len(path) == 1 else None
    # An excerpt may open at 14.2, but a bare 14 is more likely something else.
    score = 0.0 if max(path) <= 1 else -_SKIP_COST if path[1:] else -2 * _SKIP_COST
    previous = None
    for link, cost in _predecessors(path, at, under):
        if link is None:
            continue
        if form and link.form and form is not link.form:
            cost += _CHANGE_OF_FORM_COST
        if link.score - cost > score:
            score, previous = link.score - cost, link
    return _Link(score + weight, candidate, previous, form or (previous.form if previous else None))


def _predecessors(
    path: Path, at: dict[Path, _Link], under: dict[Path, _Link]
) -> Iterator[tuple[_Link | None, float]]:
    """The chains that a number could continue, each with the cost of the numbers it skips."""
    yield at.get(path), _REPEAT_COST + (0 if path[1:] else _SKIP_COST)
    best = under.get(())
    if best and best.section.label.path < path and path[0] - best.section.label.path[0] < 20:
        yield best, _JUMP_COST
    cost = 0.0
    while path and cost < _JUMP_COST:
        parent, last = path[:-1], path[-1]
        for skipped in range(min(last, _LONGEST_SKIP)):
            yield under.get((*parent, last - 1 - skipped)), cost + skipped * _SKIP_COST
        cost += max(0, last - 1) * _SKIP_COST
        yield at.get(parent), cost
        path, cost = parent, cost + _NO_PARENT_COST


def _weight(text: str, candidate: Section) -> float:
    """How much a candidate looks like a section, whatever its number."""
    opening, label = candidate.opening, candidate.label
    first = text[label.end : min(label.end + 1, opening.block.span.end)]
    is_bare = label.scheme is Scheme.DECIMAL and label.text.isdigit() and not label.closer
    if opening.title:
        weight = 1.0 if is_bare else 1.5
    elif is_bare:
        weight = 0.4 if first.isupper() else -1.0
    elif first.isdigit() or first in ("$", "%"):
        weight = -0.2
    else:
        weight = 1.0 if first.isupper() or first in ('"', "“", "(", "[") else 0.6
    if label.scheme is Scheme.ARTICLE:
        weight += 0.8
    if opening.run_in:
        weight -= 0.3
    if opening.wrapped:
        weight -= 0.7
    if opening.block.kind is BlockKind.TABLE_ROW and opening.block.span.end - label.end < 80:
        weight -= 0.2
    return weight
