"""Contracts on one form, and where each departs from it.

The form is not any one contract. It is the wording, sentence by sentence, that most of them have.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from veridict.analysis.agents.case import Case
from veridict.analysis.agents.comparison.blanks import Paper
from veridict.analysis.agents.comparison.edits import Edit, Side, edits
from veridict.analysis.agents.comparison.form_terms import TermDifference, TermTally
from veridict.analysis.agents.comparison.likeness import alike_groups
from veridict.analysis.agents.comparison.profiles import Profile
from veridict.documents.model import Span

_MOST_MODELS = 3


class Change(StrEnum):
    CHANGED = "changed"
    ADDED = "added"
    REMOVED = "removed"


@dataclass(frozen=True, slots=True)
class WordChange:
    span: Span
    other_span: Span
    text: str
    other_text: str


@dataclass(frozen=True, slots=True)
class Difference:
    """Whole sentences. A side that has none has an empty span, where they would stand."""

    kind: Change
    span: Span
    other: str
    other_span: Span
    other_text: str
    other_section: str | None
    words: tuple[WordChange, ...]
    shared_by: int
    """Members that have the other wording."""
    from_form: bool
    """Most of them do. If not, nothing shows which wording is the form's."""


@dataclass(frozen=True, slots=True)
class Member:
    document: str
    differences: tuple[Difference, ...]
    terms: tuple[TermDifference, ...]


@dataclass(frozen=True, slots=True)
class Form:
    members: tuple[Member, ...]


@dataclass(frozen=True, slots=True)
class _Group:
    size: int
    holders: Counter[int]
    """By the key of a sentence, the members that have it."""

    def is_most(self, members: int) -> bool:
        return 2 * members > self.size

    def support(self, edit: Edit) -> tuple[int, int]:
        """How many members word it as each side does."""
        own, other = (
            self._holding(side, exactly=bool(edit.sums)) for side in (edit.own, edit.other)
        )
        return own or self.size - other, other or self.size - own

    def without_prices(self, edit: Edit) -> Edit:
        """A sum that is different in each of three or more contracts is filled in."""
        if self.size > 2 and self._holding(edit.other, exactly=True) == 1:
            return replace(edit, words=tuple(w for w in edit.words if w not in edit.sums), sums=())
        return edit

    def _holding(self, side: Side, exactly: bool) -> int:
        return min((self.holders[x.key if exactly else x.shape] for x in side.lines), default=0)


def find_forms(profiles: Mapping[str, Profile], open_case: Callable[[str], Case]) -> Iterator[Form]:
    return (form_of(names, open_case) for names in on_one_form(profiles))


def on_one_form(profiles: Mapping[str, Profile]) -> list[list[str]]:
    """The members of each form, found without opening any."""
    sketches = {name: profile.sketch for name, profile in profiles.items() if profile.sketch}
    return [sorted(names) for names in alike_groups(sketches)]


def form_of(names: Sequence[str], open_case: Callable[[str], Case]) -> Form:
    keys: dict[str, frozenset[int]] = {}
    terms = TermTally(len(names))
    for name in names:
        case = open_case(name)
        keys[name] = frozenset(key for x in Paper(case).lines for key in (x.key, x.shape))
        terms.add(name, case)
    group = _Group(len(names), Counter(key for held in keys.values() for key in held))
    models = {name: Paper(open_case(name)) for name in _models(keys, group)}
    members = []
    for name in names:
        paper = models.get(name) or Paper(open_case(name))
        others = {other: model for other, model in models.items() if other != name}
        members.append(Member(name, _differences(paper, others, group), terms.differences(name)))
    return Form(tuple(members))


def _models(keys: Mapping[str, frozenset[int]], group: _Group) -> list[str]:
    """Two or three members that between them show the form where any one of them departs."""
    form = {key for key, count in group.holders.items() if group.is_most(count)}
    departures = {name: held ^ form for name, held in keys.items()}
    chosen = [min(keys, key=lambda name: len(departures[name]))]
    unshown = departures[chosen[0]]
    while len(chosen) < 2 or (unshown and len(chosen) < min(_MOST_MODELS, len(keys))):
        rest = (name for name in keys if name not in chosen)
        chosen.append(min(rest, key=lambda n: (len(departures[n] & unshown), len(departures[n]))))
        unshown &= departures[chosen[-1]]
    return chosen


def _differences(
    paper: Paper, models: Mapping[str, Paper], group: _Group
) -> tuple[Difference, ...]:
    found: dict[object, Difference] = {}
    for place, (name, model) in enumerate(models.items()):
        for edit in map(group.without_prices, edits(paper, model)):
            own, other = group.support(edit)
            if group.is_most(own) or not edit.words:
                continue
            where = edit.own.span if edit.own.lines else edit.other.lines[0].key
            if group.is_most(other) and not (where in found and found[where].from_form):
                found[where] = _difference(edit, name, other, from_form=True)
            elif place == 0:
                found[where] = _difference(edit, name, other, from_form=False)
    return tuple(sorted(found.values(), key=lambda difference: difference.span))


def _difference(edit: Edit, other: str, shared_by: int, from_form: bool) -> Difference:
    mine, theirs = edit.own.paper.case, edit.other.paper.case
    one_sided = Change.ADDED if edit.own.lines else Change.REMOVED
    return Difference(
        kind=Change.CHANGED if edit.own.lines and edit.other.lines else one_sided,
        span=edit.own.span,
        other=other,
        other_span=edit.other.span,
        other_text=theirs.cut(edit.other.span),
        other_section=theirs.outline.section_at(edit.other.span.start),
        words=tuple(WordChange(a, b, mine.cut(a), theirs.cut(b)) for a, b in edit.words),
        shared_by=shared_by,
        from_form=from_form,
    )
