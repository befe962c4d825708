"""The Flags sheet: each issue of the playbook in each family, the slight and the dismissed too."""

from collections.abc import Sequence

from veridict.analysis.agents.records import Severity
from veridict.reports import wording
from veridict.reports.answers import quotes_of
from veridict.reports.chart import entries
from veridict.reports.chart.looks import Look
from veridict.reports.chart.sheet import Column, Entry, Sheet
from veridict.reports.digest import Digest
from veridict.reports.families import FamilyRow
from veridict.reports.redflag.brief import Brief
from veridict.results.deal import RedFlag

_COLUMNS = (
    Column("No.", 5),
    Column("Counterparty", 20),
    Column("Contract", 18),
    Column("In the report", 8),
    Column("Severity", 10),
    Column("Issue", 20),
    Column("Finding", 44),
    Column("What to do", 32),
    Column("Standing", 24),
    Column("Quote", 60),
    Column("Reference", 24),
    Column("Source", 12),
)
_LOOKS = {Severity.CRITICAL: Look.ALERT, Severity.HIGH: Look.ALERT, Severity.LOW: Look.QUIET}


def finding_numbers(digest: Digest) -> dict[str, str]:
    """By each flag's id, its number in the red-flag report."""
    findings = Brief(digest, digest.review.deal).findings if digest.review.deal else ()
    return {flag.id: finding.id for finding in findings for flag in finding.matter.flags}


def severity(level: Severity) -> Entry:
    return Entry(level.capitalize(), _LOOKS.get(level, Look.PLAIN))


def write_flags(sheet: Sheet, digest: Digest, rows: Sequence[FamilyRow]) -> None:
    sheet.start(_COLUMNS, 2)
    review, numbers = digest.review, finding_numbers(digest)
    families = {row.family.id: row for row in rows}
    for flag in (*(review.deal.flags if review.deal else ()), *review.dismissed_flags):
        row = families[flag.family]
        dismissed = flag in review.dismissed_flags
        sheet.add(
            (
                Entry(row.number),
                *entries.identity(row),
                entries.text(numbers.get(flag.id)),
                Entry("Dismissed", Look.QUIET) if dismissed else severity(flag.severity),
                Entry(flag.title),
                Entry(flag.finding),
                Entry(flag.action),
                _standing(flag),
                *entries.quoted(digest, row, quotes_of(flag.evidence)),
            )
        )


def _standing(flag: RedFlag) -> Entry:
    decision = wording.decision(flag.mark)
    if flag.mark and flag.mark.stale:
        return Entry(decision, Look.ALERT)
    if flag.settled or decision:
        return Entry(decision or "Settled")
    return Entry(f"Unsettled. {flag.doubt or ''}".strip(), Look.UNSETTLED)
