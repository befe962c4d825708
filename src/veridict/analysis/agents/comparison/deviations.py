"""Adds a contract's departures from the library to the analyses of its clauses."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from veridict.analysis.agents.case import Case
from veridict.analysis.agents.comparison.library import SUBJECT, Entry, Library, Position
from veridict.analysis.agents.comparison.roles import fallback_wording, others, standard_wording
from veridict.analysis.agents.comparison.scope import regions_of
from veridict.analysis.agents.comparison.values import as_tuple, settled_terms
from veridict.analysis.agents.comparison.verdicts import Departure, judge
from veridict.analysis.agents.records import ClauseAnalysis, Deviation
from veridict.clauses.sentences import trim
from veridict.documents.model import Span

_LONGEST_QUOTE = 600
_BREAK = re.compile(r"[;:,]\s|\n")
_ACTOR = re.compile(r"(?:[^@]{0,80}, )?(@\d+) (?:shall|will|may|must|agrees|hereby|reserves)\b")


def with_deviations(
    case: Case, analyses: Iterable[ClauseAnalysis], library: Library
) -> tuple[ClauseAnalysis, ...]:
    found: defaultdict[int, list[Deviation]] = defaultdict(list)
    compared: set[int] = set()
    for entry in library.entries.values():
        for region in regions_of(case, entry):
            first, last = map(case.outline.clause_at, (region.start, region.end - 1))
            compared.update(range(first.index, last.index + 1))
        for index, deviation in _deviations(case, entry):
            found[index].append(deviation)
    return tuple(
        replace(each, deviations=tuple(found[each.clause]) if each.clause in compared else None)
        for each in analyses
    )


def _deviations(case: Case, entry: Entry) -> Iterator[tuple[int, Deviation]]:
    """Each with the index of its clause."""
    for name, position in entry.positions.items():
        verdict = judge(case, entry, position)
        if verdict and (departure := verdict.departure):
            deviation = Deviation(
                span=_quote(case, departure),
                provision=entry.provision,
                feature=entry.feature(name),
                deviation_type=position.type,
                description=position.description,
                standard_language=standard_wording(case, entry),
                fallback_language=fallback_wording(case, entry),
                favours=_favoured(case, entry, position, departure),
                severity=position.severity,
            )
            yield case.outline.clause_at(departure.words.start).index, deviation


def _quote(case: Case, departure: Departure) -> Span:
    """The sentence or, of a long one, the limbs around the words."""
    sentence, words = departure.sentence, departure.words
    if sentence.end - sentence.start <= _LONGEST_QUOTE:
        return sentence
    reach = _LONGEST_QUOTE // 2
    breaks = [found.end() for found in _BREAK.finditer(case.text, sentence.start, sentence.end)]
    edges = [sentence.start, *breaks, sentence.end]
    start = min((e for e in edges if words.start - reach <= e <= words.start), default=words.start)
    end = max((e for e in edges if words.end <= e <= words.end + reach), default=words.end)
    return trim(case.text, Span(start, end))


def _favoured(
    case: Case, entry: Entry, position: Position, departure: Departure
) -> tuple[str, ...]:
    """Nobody, where the wording works both ways or does not plainly say."""
    source = position.favours or position.burdens or ""
    if source == SUBJECT:
        actor = _ACTOR.match(case.parties.mask(case.cut(departure.sentence)))
        named = case.parties.named([actor[1]]) if actor and case.parties.is_sure(actor[1]) else ()
    else:
        terms = settled_terms(case.findings.get(entry.provision))
        named = tuple(map(str, as_tuple(terms.get(source))))
    if len(named) != 1:
        return ()
    return named if position.favours else others(case, named)
