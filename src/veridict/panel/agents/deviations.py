"""The comparison agent, as models answer for it."""

from veridict.analysis.agents import comparison
from veridict.analysis.agents.records import Agent, Deviation, DeviationType, Severity
from veridict.llm.asking import Rejected, Rejection
from veridict.panel.agents.brief import Brief, Closed, Entry, Reply, by_parties
from veridict.panel.agents.source import Source


class DeviationEntry(Entry):
    provision: str
    deviation_type: DeviationType
    description: str
    favours: list[str]
    severity: Severity

    def item(self, source: Source) -> Deviation:
        standard = _standards(source).get(self.provision)
        if standard is None:
            raise Rejected(Rejection.OFF_SCHEMA)
        return Deviation(
            span=source.quote(self.quote),
            provision=self.provision,
            feature="",
            deviation_type=self.deviation_type,
            description=self.description,
            standard_language=comparison.standard_wording(source.case, standard),
            fallback_language=comparison.fallback_wording(source.case, standard),
            favours=source.parties(self.favours),
            severity=self.severity,
        )


def _standards(source: Source) -> dict[str, comparison.Entry]:
    entries = comparison.entries_for(source.case, source.clause, source.library)
    return {entry.provision: entry for entry in entries}


def _library_wording(source: Source) -> dict[str, str]:
    wordings = (
        f"{provision}: {comparison.standard_wording(source.case, entry)}"
        for provision, entry in _standards(source).items()
    )
    return {"standards": "\n\n".join(wordings)}


def _claims_absence(deviation: Deviation, source: Source) -> bool:
    entry = source.library.entries[deviation.provision]
    return deviation.deviation_type is DeviationType.MISSING_SAFEGUARD or any(
        position.mutual or position.lacks
        for name, position in entry.positions.items()
        if entry.feature(name) == deviation.feature
    )


DEVIATIONS = Brief[Deviation](
    agent=Agent.COMPARISON,
    stored_as="deviations",
    reply=Reply[DeviationEntry],
    closed=(
        Closed("provision", carries=("feature", "standard_language", "fallback_language")),
        Closed("deviation_type"),
        Closed("favours", by_parties),
        Closed("severity", is_grade=True),
    ),
    described_by="description",
    prose=("description",),
    more_data=_library_wording,
    claims_absence=_claims_absence,
)
