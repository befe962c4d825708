"""A gate looks at what an artifact says, not only at whether it is there."""

import pytest

from tests.support.matters import commission, made
from veridict.drafting.orchestrating.phases import advance
from veridict.drafting.records.progress import Phase


def changed(record, **changes):
    return record.model_copy(update=changes)


def misquoted(case):
    fact, *others = case.facts
    evidence = (changed(fact.evidence[0], quote="Words that no source holds."),)
    return changed(case, facts=(changed(fact, evidence=evidence), *others))


def without_a_row(analysis):
    first, *others = analysis.issues
    return changed(analysis, issues=(changed(first, rows=first.rows[1:]), *others))


@pytest.fixture(scope="module")
def job():
    return commission("unpaid_invoices")


@pytest.fixture(scope="module")
def sound(job):
    return made(job, until=Phase.DRAFT_REVIEW)


@pytest.mark.parametrize(
    ("field", "spoil", "phase", "missing"),
    [
        ("case", lambda case: changed(case, facts=()), Phase.ISSUE_FRAMING, "No fact"),
        ("case", misquoted, Phase.ISSUE_FRAMING, "no quote that stands in a source"),
        (
            "framing",
            lambda f: changed(f, issues=()),
            Phase.RESEARCH_RETRIEVAL,
            "Add one to the claims",
        ),
        ("research", lambda r: changed(r, searches=()), Phase.APPLICATION_ANALYSIS, "No search"),
        ("analysis", without_a_row, Phase.DRAFT_REVIEW, "Not every element"),
        (
            "strategy",
            lambda strategy: changed(strategy, client_safe_summary=" "),
            Phase.DOCUMENT_ASSEMBLY,
            "no summary for the client",
        ),
    ],
)
def test_a_phase_does_not_start_on_unsound_work(job, sound, field, spoil, phase, missing):
    spoilt = changed(sound, **{field: spoil(getattr(sound, field))})

    after = advance(phase, job, spoilt)

    assert missing in " ".join(after.missing)
    assert changed(after, reports=spoilt.reports) == spoilt


def test_a_phase_changes_no_artifact_but_its_own(job, sound):
    after = advance(Phase.DOCUMENT_ASSEMBLY, job, sound)

    assert after.assembly is not None
    assert changed(after, assembly=None, reports=sound.reports) == sound
