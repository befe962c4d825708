"""Whether a cell is settled, by the built-in jury alone or with language models."""

from dataclasses import dataclass, replace
from functools import lru_cache

from veridict.analysis.findings import Doubt, Finding, State, Verdict
from veridict.analysis.jury.settling import Calibration, Step, calibration
from veridict.analysis.provisions import provisions
from veridict.voting.jury import decided
from veridict.voting.tally import Ballot, Tally


@dataclass(frozen=True, slots=True)
class Settlement:
    settled: bool
    lead: float
    needed: float | None
    """None if no lead could settle the cell."""
    ballots: tuple[Ballot[str], ...]
    """Of the built-in jurors, then of the language models."""
    doubts: tuple[Doubt, ...]


def settle(finding: Finding, max_error: float) -> Settlement:
    verdict = finding.verdict
    state = verdict.built_in if verdict else finding.state
    needed = calibration().lead_needed(finding.provision, state, finding.doubts, max_error)
    lead = finding.tally.lead
    ballots = finding.tally.ballots + (verdict.tally.ballots if verdict else ())
    alone = Settlement(needed is not None and lead >= needed, lead, needed, ballots, finding.doubts)
    if verdict is None or not verdict.tally.ballots:
        return alone
    if verdict.leads is not None:
        return _weighed(finding, verdict, alone, max_error)
    return _counted(finding, verdict, alone)


def measured_lead(
    finding: Finding, state: State, leads: tuple[tuple[float, float], ...], max_error: float
) -> float | None:
    """The measured k, with the margins that the built-in jury asks of such a cell."""
    return _table(leads).lead_needed(finding.provision, state, finding.doubts, max_error)


@lru_cache
def _table(leads: tuple[tuple[float, float], ...]) -> Calibration:
    steps = tuple(Step(max_error=error, k=k) for error, k in leads)
    return calibration().model_copy(update={"steps": steps})


def _weighed(finding: Finding, verdict: Verdict, alone: Settlement, max_error: float) -> Settlement:
    tally = Tally(alone.ballots)
    needed = measured_lead(finding, finding.state, verdict.leads or (), max_error)
    leading = tally.standings()[0][0] == finding.state
    settled = leading and needed is not None and decided(tally, needed)
    # Accepting more error can settle a cell that was open when the models were asked.
    if alone.settled and not settled and leading and finding.state is verdict.built_in:
        return alone
    return replace(alone, settled=settled, lead=tally.lead, needed=needed if leading else None)


def _counted(finding: Finding, verdict: Verdict, alone: Settlement) -> Settlement:
    agreed = decided(verdict.tally, verdict.k)
    answer = State(verdict.tally.standings()[0][0])
    if alone.settled and not (agreed and answer is not verdict.built_in):
        return alone
    # Two juries that are each sure and disagree make a case for the lawyer.
    may_settle = not alone.settled and (answer is State.FOUND or _may_clear(finding, verdict))
    settled = agreed and may_settle
    return Settlement(
        settled,
        verdict.tally.lead,
        verdict.k if may_settle else None,
        alone.ballots,
        (*finding.doubts, Doubt.UNMEASURED_MODELS) if settled else finding.doubts,
    )


def _may_clear(finding: Finding, verdict: Verdict) -> bool:
    """Whether the word of unmeasured models is enough for "not found".

    Unless they read it all, they rule out only the passages that they were shown. The rest is on
    the built-in search, so that must be measured, and the provision not one that moves deals.
    """
    if verdict.built_in is State.FOUND or Doubt.UNREAD_TEXT in finding.doubts:
        return False
    if verdict.read_whole:
        return Doubt.WEAK_SCAN not in finding.doubts
    return not finding.doubts and not provisions()[finding.provision].critical
