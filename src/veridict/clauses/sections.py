"""Finds the numbered sections of the agreement proper, or of one exhibit."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from veridict.clauses.cues import TESTIMONIUM
from veridict.clauses.labels import Path, Scheme, follows, readings
from veridict.clauses.openings import Opening, is_prose
from veridict.clauses.sequence import Section, best_chain
from veridict.documents.model import BlockKind

_LEAST_SCORE = 0.85
_LEAST_RESTART_SCORE = 3.5
_AMENDING_REACH = 240
_TITLE_REACH = 4

_AMENDING = re.compile(
    r"""\b(?:amended|restated|replaced?|deleted|added|adding|insert\w*|substitut\w+|to\ read)\b
    [^:\n]{0,200}(?::|as\ follows\.?|following\.?)\s*$""",
    re.IGNORECASE | re.VERBOSE,
)
_TITLE_OF_TERMS = re.compile(
    r"\b(?:terms|conditions|provisions|agreement|addendum|amendment)\b", re.IGNORECASE
)


def find_sections(text: str, openings: Sequence[Opening]) -> list[Section]:
    found: list[Section] = []
    for instrument in _instruments(text, openings):
        candidates = _under_articles(_not_quoted(text, list(_candidates(instrument))))
        chain = best_chain(text, candidates, _LEAST_SCORE)
        if not chain or _is_address(text, chain, instrument):
            continue
        if found and not follows(found[-1].label.path, chain[0].label.path):
            chain = chain if _is_more_than_a_list(text, chain) else []
        found += _with_strays(text, chain, candidates) if chain else []
    return found


def _instruments(text: str, openings: Sequence[Opening]) -> Iterator[Sequence[Opening]]:
    """Numbering starts afresh after signatures, or under a title such as "Standard Terms"."""
    start, title = 0, None
    for position, opening in enumerate(openings):
        label = opening.label
        if label is None and opening.is_heading_only:
            title = position if _TITLE_OF_TERMS.search(text, opening.start, opening.end) else title
        is_titled = title is not None and position - title <= _TITLE_REACH
        restarts = is_titled and label and opening.title and label.path in ((1,), (1, 1))
        title = None if label and label.path else title
        if restarts or TESTIMONIUM.match(text, opening.start, opening.end):
            yield openings[start:position]
            start = position
    yield openings[start:]


def _with_strays(text: str, chain: list[Section], candidates: list[Section]) -> list[Section]:
    """Adds runs before and after the chain, and sections that the drafter misnumbered."""
    first, last = chain[0].opening.start, chain[-1].opening.start
    chosen = {section.opening.start: section for section in chain}
    before = [c for c in candidates if c.opening.start < first]
    after = [c for c in candidates if c.opening.start > last]
    for outside in (before, after):
        run = best_chain(text, outside, _LEAST_RESTART_SCORE)
        if sum(bool(s.opening.title or s.label.path[1:]) for s in run) >= 3:
            chosen |= {section.opening.start: section for section in run}
    sections: list[Section] = []
    for candidate in candidates:
        if section := chosen.get(candidate.opening.start):
            sections.append(section)
        elif sections and _is_misnumbered(text, candidate, sections[-1]):
            sections.append(replace(candidate, in_sequence=False))
    return sections


def _is_misnumbered(text: str, candidate: Section, last: Section) -> bool:
    """A paragraph in the form of its neighbours, with a number near theirs: 6.4, 6.5, 6.1."""
    opening, label = candidate.opening, candidate.label
    return (
        len(label.path) > 1
        and label.scheme is last.label.scheme
        and abs(label.path[0] - last.label.path[0]) <= 1
        and not opening.run_in
        and opening.block.kind is not BlockKind.TABLE_ROW
        and (text[opening.start - 2] in ".;]" or last.opening.is_heading_only)
        and not text[label.end : label.end + 1].islower()
        and is_prose(text, opening)
    )


def _is_address(text: str, chain: list[Section], openings: Sequence[Opening]) -> bool:
    """A letterhead's "1 Mill Lane" would otherwise make the whole letter section 1."""
    if len(chain) > 2 or any(s.label.closer or not s.label.text.isdigit() for s in chain):
        return False
    if any(section.label.scheme is not Scheme.DECIMAL for section in chain):
        return False
    places = [openings.index(section.opening) for section in chain]
    return not any(is_prose(text, near) for place in places for near in openings[place : place + 2])


def _is_more_than_a_list(text: str, chain: list[Section]) -> bool:
    """Below the signatures, numbered lines are often only witnesses or addresses."""
    return len(chain) > 2 or any(is_prose(text, section.opening) for section in chain)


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
