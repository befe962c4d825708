"""The definitions agent, as models answer for it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from veridict.analysis.agents.records import Agent, ClauseAnalysis, Gap, GapKind, Severity
from veridict.analysis.terms.patterns import plain
from veridict.llm.asking import Rejected, Rejection
from veridict.llm.grounding import locate
from veridict.panel.agents.brief import Brief, Closed, Entry, Reply
from veridict.panel.agents.outcome import is_built_in, is_doubted
from veridict.panel.agents.source import Source

_LABEL = re.compile(r"^(?:the |(?:section|clause|article|paragraph)s? |§ ?)+")


class GapEntry(Entry):
    kind: GapKind
    term: str
    severity: Literal["critical", "high", "medium"]
    likelihood_defined_elsewhere: bool

    def item(self, source: Source) -> Gap:
        span = source.quote(self.quote)
        term = plain(source.case.cut(locate(self.term, source.case.text, span, fragment=True)))
        if _name(term) in map(_name, (*_defined(source), *_resolved(source))):
            raise Rejected(Rejection.OFF_SCHEMA)
        return Gap(
            span=span,
            kind=self.kind,
            term=term,
            severity=Severity(self.severity),
            likelihood_defined_elsewhere=self.likelihood_defined_elsewhere,
        )


def _name(term: str) -> str:
    """The same for "the Service Levels" and "Service Level", and for "clause 9" and "Section 9"."""
    return re.sub(r"(?:ies|y|s)$", "", _LABEL.sub("", plain(term).lower()))


def _defined(source: Source) -> list[str]:
    wording = plain(source.text).lower()
    terms = [definition.term for definition in source.case.outline.definitions]
    for party in source.case.contract.facts.parties:
        terms += filter(None, (party.name, party.role, *party.aliases))
    return sorted({term for term in terms if _name(term) in wording})


def _resolved(source: Source) -> list[str]:
    references = source.case.outline.references
    return sorted(
        {r.number for r in references if r.target is not None and r.span.overlaps(source.span)}
    )


def _known(source: Source) -> dict[str, str]:
    """No model can tell from one clause what the rest of the contract defines."""
    return {
        "defined_terms": "\n".join(_defined(source)),
        "existing_sections": "\n".join(_resolved(source)),
    }


def once_each(analyses: Sequence[ClauseAnalysis]) -> tuple[ClauseAnalysis, ...]:
    """Models raise a gap in every clause that uses the term. One mention, the surest, is kept."""
    gaps = [gap for analysis in analyses for gap in analysis.gaps or ()]
    surest: dict[str, Gap] = {}
    for gap in sorted(gaps, key=lambda gap: (not is_built_in(gap), is_doubted(gap))):
        surest.setdefault(_name(gap.term), gap)

    def kept(gap: Gap) -> bool:
        return is_built_in(gap) or gap is surest[_name(gap.term)]

    return tuple(replace(a, gaps=a.gaps and tuple(filter(kept, a.gaps))) for a in analyses)


GAPS = Brief[Gap](
    agent=Agent.DEFINITIONS,
    stored_as="gaps",
    reply=Reply[GapEntry],
    closed=(Closed("kind"), Closed("severity", is_grade=True)),
    described_by="term",
    more_data=_known,
    name=lambda gap: _name(gap.term),
)
