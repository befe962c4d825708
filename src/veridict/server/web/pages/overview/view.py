"""What the overview shows: the last conclusion at a glance, and the board as it is now."""

from dataclasses import dataclass

from veridict.deal.flags.figures import percentage
from veridict.deal.profile import DealTerms
from veridict.reports.glance.records import Advice, Calendar, Coverage, Exposure
from veridict.reports.measured import measured
from veridict.reports.outcomes import TRIGGERED, Tally
from veridict.reports.redflag.consents import tally_in_words
from veridict.results.positions import Structure
from veridict.server.web.pages.overview.timeline import Timeline, timeline_of
from veridict.service.access.permits import Permit
from veridict.service.board.current import board_of
from veridict.service.board.deal import deal_of
from veridict.service.board.listing import Listed, count_pressing
from veridict.service.board.snapshot import Board
from veridict.service.board.structures import Comparison, compare_structures
from veridict.service.discussion.raised import RaisedPoint, list_raised
from veridict.service.results.current import Conclusion
from veridict.service.results.glancing import glance_of

_CONTRACTS_A_PAGE = 25
_RAISED = 6


@dataclass(frozen=True, slots=True)
class Consents:
    comparison: Comparison
    own: Tally
    in_words: str
    affected: int
    offset: int
    limit: int = _CONTRACTS_A_PAGE


@dataclass(frozen=True, slots=True)
class Slice:
    """A part of the bar of revenue, in percent of its width."""

    kind: str
    label: str
    share: str
    x: float
    width: float


@dataclass(frozen=True, slots=True)
class View:
    profile: DealTerms | None
    """As it is now, which the advice may not yet follow."""
    suggested_target: tuple[str, ...]
    advice: Advice | None
    consents: Consents | None
    revenue: tuple[Slice, ...]
    calendar: Calendar
    timeline: Timeline
    coverage: Coverage
    open_points: int
    pressing_points: int
    measured: str | None
    raised: Listed[RaisedPoint]


def view_of(permit: Permit, conclusion: Conclusion, offset: int) -> View | None:
    if (glance := glance_of(permit, conclusion)) is None:
        return None
    deal, board = deal_of(permit), board_of(permit)
    profile = deal.profile
    advice = glance.advice if profile and board.setting.deal else None
    return View(
        profile=profile,
        suggested_target=deal.suggested_target,
        advice=advice,
        consents=_consents(board, profile.structure, offset) if profile and advice else None,
        revenue=_slices(advice.exposure) if advice and advice.exposure else (),
        calendar=glance.calendar,
        timeline=timeline_of(glance.calendar, advice.profile if advice else None),
        coverage=glance.coverage,
        open_points=len(board.queue),
        pressing_points=count_pressing(board.queue),
        measured=_measured(board.setting.max_error),
        raised=list_raised(permit, 0, _RAISED),
    )


def _consents(board: Board, chosen: Structure, offset: int) -> Consents:
    comparison = compare_structures(board, chosen, offset, _CONTRACTS_A_PAGE)
    own = next(tally for tally in comparison.tallies if tally.chosen)
    affected = sum(own.counts[action] for action in TRIGGERED)
    return Consents(comparison, own, tally_in_words(own), affected, offset)


def _measured(max_error: float) -> str | None:
    if (settled := measured().at(max_error)) is None:
        return None
    return (
        f"On {measured().contracts} contracts that lawyers had labelled, {settled.wrong:,} of "
        f"{settled.cells:,} answers settled in this way were wrong "
        f"({settled.wrong / settled.cells:.1%})."
    )


def _slices(exposure: Exposure) -> tuple[Slice, ...]:
    shares = (
        ("lost", "at risk", exposure.at_risk),
        ("open", "unsettled", exposure.in_doubt),
        ("unmatched", "with no contract found", exposure.unseen),
    )
    slices, x = [], 0.0
    for kind, label, share in shares:
        width = round(min(max(0.0, 100 * share), 100 - x), 2)
        slices.append(Slice(kind, label, percentage(share) if share else "0%", x, width))
        x = round(x + width, 2)
    return tuple(slices)
