"""Tests a contract against one position."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

from veridict.analysis.agents.case import Case
from veridict.analysis.agents.comparison import phrases
from veridict.analysis.agents.comparison.library import Entry, Position
from veridict.analysis.agents.comparison.scope import LONGEST_HEADING, regions_of
from veridict.analysis.agents.comparison.values import as_tuple, days_in, settled_terms
from veridict.analysis.agents.records import DeviationType
from veridict.analysis.findings import TermValue
from veridict.analysis.terms.regions import Regions
from veridict.clauses.sentences import trim
from veridict.documents.model import FlagKind, Span

_RESTS_ON_ANOTHER = re.compile(
    r"amend(?!ed (?:and|&) restated)|addend|supplement|side letter|statement of work|\border\b"
    r"|^(?:schedule|appendix|annex)|renewal|extension|joinder|rider",
    re.IGNORECASE,
)
_ACTING = re.compile(
    r"(@\d+|@each)(?: (?:shall|will|may|agrees|hereby|be liable|has the right)"
    r"|'s (?:\w+ ){0,3}liab)"
    r"|(?:terminated|assigned) by (@\d+|@each)"
)
_SUBJECT_REACH = 120
_FIGURE_REACH = 40
_MOST_PLACES = 50


@dataclass(frozen=True, slots=True)
class Departure:
    sentence: Span
    words: Span

    @property
    def with_figure(self) -> Span:
        """A phrase may start at "days", after the number."""
        return Span(max(self.sentence.start, self.words.start - _FIGURE_REACH), self.words.end)


@dataclass(frozen=True, slots=True)
class Verdict:
    """Given only where the contract lets the position be read."""

    departure: Departure | None = None


def judge(case: Case, entry: Entry, position: Position) -> Verdict | None:
    terms = settled_terms(case.findings.get(entry.provision))
    by_silence = position.lacks or position.type is DeviationType.MISSING_SAFEGUARD
    if not regions_of(case, entry) or (by_silence and not _is_whole(case)):
        return None
    if not _applies(position, terms):
        return None
    if position.term:
        kept = _keeps(case, position, terms.get(position.term))
        if kept is not False:
            return Verdict() if kept else None
    found = list(_candidates(case, entry, position))
    if position.limits and not position.term:
        return _judge_periods(case, position, found)
    if not found or phrases.occurs(position.lacks, case.once(_folded)):
        return Verdict()
    mirrored = position.mutual and _is_mirrored(case, position, terms[position.term or ""])
    return None if mirrored else Verdict(found[0])


def said(case: Case, entry: Entry, position: Position) -> str | None:
    """The first words that the position's phrases pick out."""
    return next((case.cut(x.with_figure) for x in _candidates(case, entry, position)), None)


def _folded(case: Case) -> str:
    return phrases.folded(case.text)


def _wording(case: Case) -> str:
    """The folded text with its headings blanked out, since a heading promises nothing."""
    text, pieces, done = case.once(_folded), [], 0
    for clause in case.outline.clauses:
        if clause.title and len(clause.title) <= LONGEST_HEADING:
            start, end = clause.span.start, clause.body_start
            pieces += [text[done:start], " " * (end - start)]
            done = end
    return "".join(pieces) + text[done:]


def _is_whole(case: Case) -> bool:
    """What an amendment or a part-read file lacks may stand in the rest."""
    unread = (FlagKind.UNREAD_PAGES, FlagKind.WEAK_SCAN, FlagKind.OTHER_LANGUAGE)
    title = case.contract.facts.title or ""
    return not (case.contract.document.has_flag(*unread) or _RESTS_ON_ANOTHER.search(title))


def _applies(position: Position, terms: Mapping[str, TermValue]) -> bool:
    return all(_any_of(terms.get(term), values) for term, values in position.when.items())


def _any_of(value: TermValue, wanted: tuple[bool | float | str, ...]) -> bool:
    return not set(map(_key, as_tuple(value))).isdisjoint(map(_key, wanted))


def _key(value: bool | float | str) -> object:
    return value.casefold() if isinstance(value, str) else value


def _keeps(case: Case, position: Position, value: TermValue) -> bool | None:
    """None if the term does not tell."""
    if value is None or (position.mutual and not (value and case.parties.complete)):
        return None
    if position.limits and (within := _within(position, value)) is not True:
        return within
    return not (
        (position.mutual and len(as_tuple(value)) < 2)
        or (position.expected and not _any_of(value, position.expected))
        or _any_of(value, position.unexpected)
    )


def _within(position: Position, value: TermValue) -> bool | None:
    size, least, most = (_size(x) for x in (value, position.at_least, position.at_most))
    if size is None:
        return None
    return (least is None or size >= least) and (most is None or size <= most)


def _size(value: TermValue) -> float | None:
    return days_in(value) if isinstance(value, str) else None if isinstance(value, tuple) else value


def _judge_periods(case: Case, position: Position, found: list[Departure]) -> Verdict | None:
    read = [(_within(position, case.cut(each.with_figure)), each) for each in found]
    if all(within is None for within, _ in read):
        return None
    outside = next((each for within, each in read if within is False), None)
    excused = outside and phrases.occurs(position.lacks, case.once(_folded))
    return Verdict(None if excused else outside)


def _candidates(case: Case, entry: Entry, position: Position) -> Iterator[Departure]:
    """The words that would depart, the best first."""
    text = case.once(_folded)
    for words in _places(case, entry, position):
        sentence = _sentence_around(case, words)
        if not phrases.occurs(position.unless, text, sentence):
            yield Departure(sentence, words)


def _places(case: Case, entry: Entry, position: Position) -> list[Span]:
    finding = case.findings.get(entry.provision)
    quotes = finding.evidence if finding else ()
    regions = regions_of(case, entry)
    if not position.says:
        return [trim(case.text, [*quotes, *regions][0])]
    # A term was read from the clauses quoted, so it is only there that it can depart.
    regions = [r for r in regions if not position.term or any(map(r.overlaps, quotes))]
    found = (s for r in regions for s in phrases.find(position.says, case.once(_wording), r))
    return sorted(islice(found, _MOST_PLACES), key=lambda s: not any(map(s.overlaps, quotes)))


def _is_mirrored(case: Case, position: Position, parties: TermValue) -> bool:
    """Whether like words are said of another party, as in the second half of a mutual clause."""
    found = phrases.find(position.says, case.once(_wording), Span(0, len(case.text)))
    for words in islice(found, _MOST_PLACES):
        around = case.text[max(0, words.start - _SUBJECT_REACH) : words.end]
        actors = ["".join(groups) for groups in _ACTING.findall(case.parties.mask(around))]
        if set(case.parties.named(actors[-1:])) - set(as_tuple(parties)):
            return True
    return False


def _sentence_around(case: Case, words: Span) -> Span:
    regions = Regions(case.contract)
    spans = [words, *(s for s, _ in regions.sentences(regions.clause_around(words), words))]
    return Span(min(span.start for span in spans), max(span.end for span in spans))
