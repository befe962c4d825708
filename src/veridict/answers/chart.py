"""Sets what a search of one reviewed contract found against the review's own cells."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date

from veridict.analysis.findings import State
from veridict.answers.collection import Collection, Source
from veridict.answers.evidence import Excerpt, Gathered, Route
from veridict.answers.question import Part
from veridict.answers.survey.cues import About, Force, cues_in, folded
from veridict.answers.survey.query import Setting
from veridict.answers.survey.vocabulary import topic_name, vocabulary, whole_words
from veridict.answers.verifying.dossier import place, wording_of
from veridict.documents.model import Span
from veridict.results.cells import Cell, Evidence

_ENDING = "termination_for_convenience"
_SURELY_HINTED = {"no_solicit_of_customers", "no_solicit_of_employees", "source_code_escrow"}
_ADDS_NOTHING = re.compile(
    r"periods?|length|amounts?|much|long|says?|about|rights?|requir\w+|needs?|needed|terms?|applies"
    r"|happens?|carry|maintain|gives?|given|provides?|contains?|includes?|allow\w*|permit\w*"
)
_OF_LIABILITY = re.compile(r"liab|damages|\blol\b")
_FALSE_FRIEND = re.compile(r"exclusive (?:jurisdiction|venue|forum|remed|of\b)")
_A_SALE = re.compile(
    r"\b(?:buy|bought|acquir\w+|purchas\w+|sell|sold|sale of|acquisition of)s? (?:the|our) "
    r"(?:company|target|business)\b"
    r"|\b(?:company|target|business|we) (?:is|are|gets?|were) (?:acquired|bought|sold|taken over)\b"
)
_CITED = 3

# Set by judgement, because the labelled questions are put to loose files.
_LIKELY = 0.5
_POSSIBLE = 0.05
_MOST_FOR_A_CELL = {True: 0.84, False: 0.59}
"""By whether it is settled: of medium certainty at best, or else of low."""
_AGAINST_A_SETTLED_CELL = 0.7


def with_the_chart(gathered: Gathered, collection: Collection) -> Gathered:
    """Unchanged for loose files, and for a question about several contracts."""
    family = _one_contract(gathered.part, collection)
    cells = family[0].provisions if family else {}
    if not cells or gathered.part.operand:
        return gathered
    named, hinted = _topics(gathered.part, family[0])
    control = cells.get("change_of_control")
    is_of_a_sale = _A_SALE.search(folded(gathered.part.text))
    if is_of_a_sale and hinted and not named and control and control.state is State.FOUND:
        named = {"change_of_control"}
    is_one = len(named) == 1 or (not named and hinted <= _SURELY_HINTED)
    if is_one and (asked := [key for key in cells if key in (named or hinted)]):
        gathered = _held_to(asked, gathered, family)
    elif not named and _ENDING in hinted:
        gathered = replace(gathered, notes=(*gathered.notes, *_other_ways_out(gathered, cells)))
    return _with_later_words(gathered, family)


def _one_contract(part: Part, collection: Collection) -> list[Source]:
    """With its amendments. A party's name also brings papers that have no parties."""
    within = set(part.within)
    scope = [entry for entry in collection.entries if entry.id in within or not within]
    scope = [entry for entry in scope if entry.parties or entry.family] or scope
    if len({entry.family or (entry.id,) for entry in scope}) != 1:
        return []
    known = {entry.id for entry in collection.entries}
    return [collection.source(id) for id in scope[0].family or (scope[0].id,) if id in known]


def _topics(part: Part, source: Source) -> tuple[set[str], set[str]]:
    """Those named and those hinted at. None if other words may make it about something else."""
    cues = cues_in(part.text, Setting(date.today(), names=source.entry.parties))
    cast = " ".join(f"{party.name} {party.role or ''}" for party in source.facts.parties)
    known = set(re.findall(r"\w+", folded(f"{cast} {source.entry.title or ''}")))
    known.update(word for sale in _A_SALE.findall(folded(part.text)) for word in sale.split())
    others = {cue.words.removesuffix("'s") for cue in cues if not cue.senses} - known
    if part.term or not all(map(_ADDS_NOTHING.fullmatch, others)):
        return set(), set()
    about = [sense for cue in cues for sense in cue.all(About)]
    named = {sense.topic for sense in about if sense.force is not Force.HINTS}
    if "cap_on_liability" in named and not _OF_LIABILITY.search(folded(part.text)):
        return set(), set()
    return named, {sense.topic for sense in about} - named


def _held_to(asked: Sequence[str], gathered: Gathered, family: Sequence[Source]) -> Gathered:
    cells = family[0].provisions
    found = [cells[key] for key in asked if cells[key].state is State.FOUND]
    is_sure = gathered.answered and gathered.chance >= _LIKELY
    if is_sure and any(_is_in(gathered.excerpts[0], cell) for cell in found):
        return gathered
    searched = [e for e in gathered.excerpts if e.source.entry in (s.entry for s in family)]
    kept = [e for e in searched if gathered.answered and _may_be(asked, e, cells)]
    # An amendment that deletes the clause has none of its words, and must still be heard.
    later = (e for e in searched if e not in kept and e.source.entry != family[0].entry)
    held = replace(gathered, excerpts=tuple(kept), context=(*gathered.context, *later))
    if kept and kept[0] is not gathered.excerpts[0]:
        held = replace(held, chance=min(gathered.chance, kept[0].relevance))
    if found:
        is_cited = any(_is_in(excerpt, cell) for excerpt in kept[:_CITED] for cell in found)
        return held if is_cited and held.chance >= _LIKELY else _led_by(found[0], held, family)
    is_settled = all(cells[key].settled for key in asked)
    names = " or ".join(f"“{topic_name(key)}”" for key in asked)
    doubt = "" if is_settled else ", but has not settled that"
    notes = (*gathered.notes, f"The review found no {names} clause in this contract{doubt}.")
    if not kept:
        return replace(gathered, excerpts=tuple(searched), answered=False, context=(), notes=notes)
    chance = held.chance * (_AGAINST_A_SETTLED_CELL if is_settled else 1)
    return replace(held, chance=chance, notes=notes)


def _may_be(asked: Sequence[str], excerpt: Excerpt, cells: Mapping[str, Cell]) -> bool:
    """The review can miss a clause, so any two of three signs keep a passage that it lacks."""
    holders = {key for key, cell in cells.items() if _is_in(excerpt, cell)}
    words, topics = folded(_with_headings(excerpt)), vocabulary().topics
    patterns = (p for key in asked for p in (topics[key].words, topics[key].acts) if p)
    words, misleading = _FALSE_FRIEND.subn("", words) if "exclusivity" in asked else (words, 0)
    has_its_words = any(whole_words(pattern).search(words) for pattern in patterns)
    signs = (has_its_words, excerpt.relevance >= _LIKELY, not (holders or misleading))
    return not holders.isdisjoint(asked) or (sum(signs) >= 2 and excerpt.relevance >= _POSSIBLE)


def _led_by(cell: Cell, held: Gathered, family: Sequence[Source]) -> Gathered:
    chance = min(cell.probability, _MOST_FOR_A_CELL[cell.settled])
    excerpts = (*_quoted(cell.evidence[:1], family, chance), *held.excerpts)
    return replace(held, excerpts=excerpts, answered=bool(excerpts), chance=chance)


def _with_later_words(gathered: Gathered, family: Sequence[Source]) -> Gathered:
    """A search misses "for 60 read 120", which the review has tied to the clause it changes."""
    cells, later = family[0].provisions.values(), []
    for old in gathered.excerpts[:_CITED] if gathered.answered else ():
        quotes = (quote for cell in cells if _is_in(old, cell) for quote in cell.evidence)
        later += _quoted(dict.fromkeys(quotes), family[1:], old.relevance)
    return replace(gathered, context=tuple(dict.fromkeys((*gathered.context, *later))))


def _quoted(quotes: Iterable[Evidence], among: Sequence[Source], chance: float) -> list[Excerpt]:
    sources = {source.entry.path: source for source in among}
    return [
        Excerpt(sources[quote.path], Span(quote.start, quote.end), chance, Route.PROVISION)
        for quote in quotes
        if quote.path in sources
    ]


def _other_ways_out(gathered: Gathered, cells: Mapping[str, Cell]) -> Iterator[str]:
    """One right to terminate is no answer to "When can they terminate?"."""
    quoted = gathered.excerpts[:1] if gathered.answered else ()
    for key in (_ENDING, "termination_for_cause", "change_of_control"):
        cell = cells.get(key)
        if not (cell and cell.evidence and cell.state is State.FOUND):
            continue
        ends = key != "change_of_control" or "termination_right" in str(cell.terms.get("effects"))
        if ends and not any(_is_in(excerpt, cell) for excerpt in quoted):
            where = _place_of(cell.evidence[0])
            yield f"The review found a right to terminate under “{topic_name(key)}” ({where})."


def _place_of(quote: Evidence) -> str:
    return ", ".join(filter(None, (quote.path, place(quote.section, quote.page))))


def _is_in(excerpt: Excerpt, cell: Cell) -> bool:
    quotes = (*cell.evidence, *cell.term_sources)
    return cell.state is State.FOUND and any(map(excerpt.overlaps, quotes))


def _with_headings(excerpt: Excerpt) -> str:
    outline = excerpt.source.outline
    titles = (
        clause.title or "" for clause in outline.lineage(outline.clause_at(excerpt.span.start))
    )
    return ". ".join((*titles, wording_of(excerpt)))
