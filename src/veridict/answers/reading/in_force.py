"""What holds today: an amendment over the words that it changes, and a lawyer's corrections."""

import re
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from veridict.analysis.findings import State, TermValue
from veridict.analysis.terms.quantities.money import DOLLAR
from veridict.answers.collection import Source
from veridict.answers.draft import Value
from veridict.answers.evidence import Excerpt
from veridict.answers.question import Part, Wanted
from veridict.answers.reading import showing
from veridict.answers.reading.cues import cues_of, keys_of
from veridict.answers.reading.reading import Reading
from veridict.answers.reading.values import Found, values_in
from veridict.answers.reading.wording import TermRule, keys_in, lists
from veridict.results.cells import Cell, Ruling

_AMENDS = re.compile(r"(?i)\b(?:amendment|addendum|variation)\b")
_CHANGES = re.compile(
    r"(?i)\b(?:amended|deleted|replaced|restated|reduced|increased|extended|changed|substituted)\b"
)
_REPLACES = re.compile(r"(?i)\b(?:deleted|replaced|restated|to read)\b")
_A_PART = re.compile(r"(?i)\b(?:sentences?|the words?|the figure|the reference)\b")
_MOST_WORDS = 0.6
_ASKS_FOR_THE_PAST = re.compile(r"(?i)\boriginal(?:ly)?\b|\b(?:before|prior to) (?:\w+ ){0,2}amend")


def superseded(question: str, excerpts: Sequence[Excerpt]) -> dict[Excerpt, Excerpt]:
    """Each excerpt that a later document changes, with the latest words that change it."""
    if _ASKS_FOR_THE_PAST.search(question):
        return {}
    found = {}
    for old in excerpts:
        later = [
            new
            for new in excerpts
            if _follows(new.source, old.source) and _changes(question, new, old)
        ]
        if later:
            found[old] = max(later, key=lambda new: (_place(new.source), new.relevance))
    return found


def is_amendment(source: Source) -> bool:
    return source.entry.id in source.entry.family[1:]


def _place(source: Source) -> int:
    entry = source.entry
    if entry.id in entry.family:
        return entry.family.index(entry.id)
    dated = source.facts.agreement_date or source.facts.effective_date
    return dated.value.toordinal() if dated else 0


def _follows(new: Source, old: Source) -> bool:
    if new.entry.family or new.provisions:
        return old.entry.id in new.entry.family and _place(new) > _place(old)
    same_parties = len(set(new.entry.parties) & set(old.entry.parties)) > 1
    return (
        same_parties and bool(_AMENDS.search(new.entry.title or "")) and _place(new) > _place(old)
    )


def _changes(question: str, new: Excerpt, old: Excerpt) -> bool:
    """Whether the new words change the thing asked, by its name or by the section of the old."""
    clause = _clause_of(new)
    if not _CHANGES.search(clause):
        return False
    cues = cues_of(question, old.source)
    share, needed = cues.share_in(keys_of(new)), cues.share_in(keys_in(old.quote))
    has_a_value = not _kinds(new).isdisjoint(_kinds(old))
    if has_a_value and cues.words and share >= max(_MOST_WORDS, needed):
        return True
    outline = old.source.outline
    numbers = {c.number for c in outline.lineage(outline.clause_at(old.span.start)) if c.number}
    if _AMENDS.search(old.source.entry.title or ""):
        numbers = _cited(_clause_of(old))
    is_replaced = _REPLACES.search(clause) or (has_a_value and share >= needed / 2)
    is_asked = share >= needed or (is_replaced and not _A_PART.search(clause))
    return bool(is_asked) and not numbers.isdisjoint(_cited(clause))


def _kinds(excerpt: Excerpt) -> set[Wanted]:
    return {value.kind for _, value in values_in(excerpt.quote)}


def _clause_of(excerpt: Excerpt) -> str:
    outline, document = excerpt.source.outline, excerpt.source.document
    clauses = list(outline.lineage(outline.clause_at(excerpt.span.start)))[:2]
    return " ".join(document.cut(clause.span) for clause in clauses)


def _cited(text: str) -> set[str]:
    number = r"\d+(?:\.\d+)*(?:\(\w{1,4}\))*"
    return set(re.findall(rf"(?i)\b(?:section|clause|paragraph|article)s? ({number})", text))


def read_term(part: Part, excerpt: Excerpt) -> Reading | None:
    """The typed term that the part asks for, if the excerpt is of its provision."""
    for rule in lists().terms:
        cell = excerpt.source.provisions.get(rule.provision)
        asked = part.wanted in rule.wanted and re.search(rule.asks, part.text, re.IGNORECASE)
        if not asked or cell is None or not _rests_on(cell, excerpt):
            continue
        corrected = cell.mark and not cell.mark.stale and cell.mark.ruling is Ruling.CORRECTED
        if rule.term not in cell.open_terms and (value := _value(rule, cell)):
            return Reading(excerpt, value, corrected=bool(corrected))
    return None


def later_words(question: str, old: Excerpt, others: Sequence[Excerpt]) -> list[Excerpt]:
    """Of later documents, those that the review has in one cell with the old. The latest first."""
    cells = [cell for cell in old.source.provisions.values() if _rests_on(cell, old)]
    later = (
        new
        for new in others
        if _follows(new.source, old.source) and any(_rests_on(cell, new) for cell in cells)
    )
    is_of_the_past = _ASKS_FOR_THE_PAST.search(question)
    return [] if is_of_the_past else sorted(later, key=lambda new: -_place(new.source))


def read_amended(part: Part, old: Reading, later: Sequence[Excerpt]) -> Reading | None:
    """The review's term where later words state it, unless they may be about the other side."""
    stated = [(new, at, value.exact) for new in later for at, value in _values_of(new)]
    is_struck = old.value and any(exact == old.value.exact for *_, exact in stated)
    if cues_of(part.text, old.excerpt.source).sides and not is_struck:
        return None
    for new, at, exact in stated:
        term = read_term(part, new)
        if term and term.value and term.value.exact == exact:
            return replace(term, focus=at, also=(old.excerpt,))
    return None


def _values_of(excerpt: Excerpt) -> list[Found]:
    return values_in(excerpt.source.document.text, excerpt.span)


def _rests_on(cell: Cell, excerpt: Excerpt) -> bool:
    return cell.state is State.FOUND and any(map(excerpt.overlaps, cell.evidence))


def _value(rule: TermRule, cell: Cell) -> Value | None:
    term: TermValue = cell.terms.get(rule.term)
    kind = rule.wanted[0]
    if isinstance(term, bool):
        return showing.yes_or_no(term)
    if isinstance(term, int | float):
        number, unit = Decimal(str(term)), rule.unit or cell.terms.get(rule.unit_term or "")
        if kind is Wanted.AMOUNT:
            return showing.amount(number, str(unit or DOLLAR))
        if kind is Wanted.PERCENT:
            return showing.percent(number)
        return showing.period(number, str(unit)) if unit else None
    return (
        showing.words(kind, term if isinstance(term, str) else " and ".join(term)) if term else None
    )
