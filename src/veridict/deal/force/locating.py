"""Finds the words in a conformed copy that an edit is aimed at."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from veridict.analysis.findings import State
from veridict.analysis.particulars.edits.records import Target
from veridict.analysis.particulars.edits.wording import fold, subjects_of
from veridict.clauses.model import Clause, Part
from veridict.clauses.sentences import sentences
from veridict.deal.force.conformed import Conformed, Origin
from veridict.deal.room import Paper
from veridict.documents.model import Span
from veridict.results.cells import Cell, Evidence

_ROMAN = "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx"
_ARABIC = {numeral: str(value) for value, numeral in enumerate(_ROMAN.split(), start=1)}
_ITEM = re.compile(r"(?<![\w)])\((?:[a-z]|[ivx]+|\d)\)")
_DEFINES = re.compile(r"\bmeans?\b")
_SMALL_WORDS = frozenset({"the", "of", "and", "on", "for", "in", "to", "no", "right"})


@dataclass(frozen=True, slots=True)
class Spot:
    spans: tuple[Span, ...] = ()
    whole: bool = False
    """Each span is a clause with its sub-clauses."""
    sure: bool = True
    subjects: tuple[str, ...] = ()
    """Set when the words were found as the evidence for these provisions."""


def origin_of(evidence: Evidence) -> Origin:
    return Origin(evidence.path, Span(evidence.start, evidence.end))


def locate(target: Target, copy: Conformed, cells: Mapping[str, Cell], home: Paper | None) -> Spot:
    """`home` is the member whose numbering the target uses, if that is not the agreement."""
    if home and target.numbers:
        return _in_member(target, copy, home)
    if target.definition:
        return _defined(target.definition, copy)
    spot = _named(target, copy)
    if target.sentence is not None and spot.spans:
        return _sentence(spot, target.sentence, copy)
    if spot.spans and not (target.part or target.right):
        return spot
    if not spot.spans and (target.numbers or target.exhibit):
        return Spot(sure=False)
    about = _by_subject(target.subjects, spot, copy, cells)
    return about if about.spans else replace(spot, sure=False)


def number_key(number: str | None) -> str:
    """What spellings of one number share: "Article IX" and "9", or "5.01" and "5.1"."""
    plain = re.sub(r"^(?:section|article|clause) | |\.$", "", fold(number or ""))
    head, bracket, rest = plain.partition("(")
    parts = [_ARABIC.get(part, part).lstrip("0") for part in head.split(".")]
    return ".".join(filter(None, parts)) + bracket + rest


def numbered(clauses: Sequence[Clause], number: str, exhibit: str | None) -> list[Clause]:
    key = number_key(number)
    found = [c for c in clauses if number_key(c.number) == key and c.part is not Part.CONTENTS]
    if exhibit is None:
        return [clause for clause in found if clause.part is not Part.EXHIBIT] or found
    holders = [c.extent for c in clauses if number_key(c.number) == number_key(exhibit)]
    return [clause for clause in found if any(span.contains(clause.span) for span in holders)]


def _named(target: Target, copy: Conformed) -> Spot:
    titled = [
        c for c in copy.clauses if target.heading and _is_titled(c, target.heading, copy.text)
    ]
    if not target.numbers:
        found = titled or (numbered(copy.clauses, target.exhibit, None) if target.exhibit else [])
        others = [clause for clause in found if not found[0].extent.contains(clause.span)]
        partly = bool(target.heading and not titled)
        return Spot(tuple(c.extent for c in found[:1]), whole=True, sure=not (others or partly))
    spots = [_by_number(number, target.exhibit, copy) for number in target.numbers]
    spans = tuple(span for spot in spots for span in spot.spans)
    if titled and not any(c.extent.overlaps(span) for c in titled for span in spans):
        # The clauses have been renumbered, or the drafter slipped.
        return Spot((titled[0].extent,), whole=True, sure=False)
    return Spot(spans, all(s.whole for s in spots if s.spans), all(s.sure for s in spots))


def _by_number(number: str, exhibit: str | None, copy: Conformed) -> Spot:
    if found := numbered(copy.clauses, number, exhibit):
        return Spot((found[0].extent,), whole=True, sure=len(found) == 1)
    parent, bracket, letter = number.rpartition("(")
    outer = _by_number(parent, exhibit, copy) if parent else Spot()
    for span in outer.spans:
        if item := _item(copy.text, span, bracket + letter):
            return Spot((item,), sure=outer.sure)
    return Spot(sure=False)


def _item(text: str, clause: Span, label: str) -> Span | None:
    """An item of a list that runs on within a sentence."""
    labels = list(_ITEM.finditer(text, clause.start, clause.end))
    start = next((match.start() for match in labels if match[0] == label), None)
    if start is None:
        return None
    successors = {f"({chr(ord(label[1]) + 1)})"}
    successors |= {f"({b})" for a, b in pairwise(_ARABIC) if a == label[1:-1]}
    following = (m.start() for m in labels if m.start() > start and m[0] in successors)
    return Span(start, next(following, sentences(text, Span(start, clause.end))[0].end - 1))


def _is_titled(clause: Clause, heading: str, text: str) -> bool:
    if not clause.title or clause.part in (Part.FRONT, Part.CONTENTS):
        return False
    if _DEFINES.search(text, clause.span.start, clause.span.start + len(clause.title) + 30):
        return False
    return bool(stems := _stems(heading)) and stems == _stems(clause.title)


def _stems(title: str) -> set[str]:
    return {
        word[:6].rstrip("s")
        for word in re.findall("[a-z]+", fold(title))
        if word not in _SMALL_WORDS
    }


def _defined(term: str, copy: Conformed) -> Spot:
    found = [d.span for d in copy.contract.outline.definitions if fold(d.term) == fold(term)]
    means = [span for span in found if " mean" in copy.text[span.start : span.end]]
    return Spot(tuple(means[:1]), sure=len(set(means)) == 1)


def _sentence(spot: Spot, position: int, copy: Conformed) -> Spot:
    span = spot.spans[0]
    first, last = copy.index_at(span.start), copy.index_at(span.end)
    bodies = (
        Span(max(span.start, c.body_start), min(span.end, c.span.end))
        for c in copy.clauses[first : last + 1]
    )
    found = [sentence for body in bodies for sentence in sentences(copy.text, body)]
    if not -len(found) <= position < len(found):
        return replace(spot, sure=False)
    return Spot((found[position],), sure=spot.sure and first == last)


def _in_member(target: Target, copy: Conformed, home: Paper) -> Spot:
    clauses = home.contract().outline.clauses
    found = [c for number in target.numbers for c in numbered(clauses, number, None)[:1]]
    spans = (span for clause in found for span in copy.find(Origin(home.path, clause.extent)))
    return Spot(tuple(sorted(spans)), sure=bool(found))


def _by_subject(
    subjects: Sequence[str], within: Spot, copy: Conformed, cells: Mapping[str, Cell]
) -> Spot:
    found: dict[str, list[Span]] = {}
    for key in subjects:
        quoted = (copy.around(origin_of(e)) for e in cells[key].evidence)
        spans = [
            s for s in quoted if s and (not within.spans or any(map(s.overlaps, within.spans)))
        ]
        if cells[key].state is State.FOUND and spans:
            alike = [s for s in spans[1:] if key in subjects_of(fold(copy.text[s.start : s.end]))]
            found[key] = [
                part for span in (spans[0], *alike) for part in _narrowed(key, span, copy)
            ]
    spans = [span for each in found.values() for span in each]
    apart = [span for i, span in enumerate(spans) if not any(map(span.overlaps, spans[:i]))]
    return Spot(tuple(apart), subjects=tuple(found))


def _narrowed(key: str, span: Span, copy: Conformed) -> list[Span]:
    """Of a quoted list, only the items that name the provision."""
    items = copy.clauses[copy.index_at(span.start) + 1 : copy.index_at(span.end) + 1]
    texts = ((item.span, fold(copy.text[item.span.start : item.span.end])) for item in items)
    return [item for item, text in texts if key in subjects_of(text)] or [span]
