"""Picks the section numbers out of everything that looks like one.

A year, an amount, a wrapped cross-reference and a numbered list all look like section numbers.
What sets the real ones apart is that they count upwards together, so the sections are the
best-scoring rising chain of candidates, found in one pass.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from veridict.clauses.labels import Label, Path, Scheme, follows
from veridict.clauses.openings import Opening
from veridict.documents.model import BlockKind

_LONGEST_SKIP = 4
_SKIP_COST = 0.45
_REPEAT_COST = 0.9
_NO_PARENT_COST = 0.1
_JUMP_COST = 2.4
_CHANGE_OF_FORM_COST = 1.2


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


def best_chain(text: str, candidates: list[Section], least: float) -> list[Section]:
    """Empty if no chain scores `least`. A clear section in its place scores 1 to 1.5."""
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
    score = 0.0 if max(path) <= 1 else -_NO_PARENT_COST if path[1:] else -2 * _SKIP_COST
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
        stands_alone = not first and opening.block.kind is not BlockKind.TABLE_ROW
        weight = 1.0 if stands_alone or first.isupper() or first in tuple('"“([') else 0.6
    if label.scheme is Scheme.ARTICLE:
        weight += 0.8
    if opening.run_in:
        weight -= 0.3
    if opening.wrapped:
        weight -= 0.7
    if opening.block.kind is BlockKind.TABLE_ROW and opening.block.span.end - label.end < 80:
        weight -= 0.2
    return weight
