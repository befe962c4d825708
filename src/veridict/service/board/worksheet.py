"""The audit as a lawyer works through it: what is left, and how each verdict moved the bound."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from veridict.analysis.findings import State
from veridict.deal.audit.bounds import most_wrong
from veridict.deal.audit.certifying import certify_among
from veridict.deal.audit.sample import Audit, Lots, Verdict, drawn_of, enlarged_among, risk_at
from veridict.results.certificate import Certificate
from veridict.service.access.permits import Permit
from veridict.service.board.current import board_of, on_board
from veridict.service.board.sampling import by_contract, tickets_of
from veridict.service.board.snapshot import Board
from veridict.store import shapes

_MOST_STEPS = 200

_most_wrong = lru_cache(4096)(most_wrong)
"""Each verdict adds one step to a course whose earlier steps are the same."""


@dataclass(frozen=True, slots=True)
class Drawn:
    check_id: str
    provision: str
    state: State
    family_id: str
    counterparty: str
    path: str
    verdict: Verdict | None


@dataclass(frozen=True, slots=True)
class Step:
    checked: int
    bound: float


@dataclass(frozen=True, slots=True)
class Worksheet:
    checks: Sequence[Drawn]
    certificate: Certificate
    course: Sequence[Step]
    """From no verdict to the latest, in the order in which they were given."""
    at_best: float
    """The bound if every unchecked answer is right."""


def worksheet_of(permit: Permit) -> Worksheet | None:
    """None until a sample is drawn."""
    if (audit := permit.matter.memos.get(shapes.AUDIT)) is None:
        board_of(permit)  # Refuses if there is no review to draw from.
        return None

    def read(board: Board) -> Worksheet:
        lots, concluded = tickets_of(permit, board, audit.seed), board.concluded
        states = {each.check: s for s in State for each in drawn_of(lots[s], audit, s)}
        verdicts = audit.standing_verdicts()
        checks = [
            Drawn(
                check_id=each.check,
                provision=each.provision,
                state=states[each.check],
                family_id=row.id,
                counterparty=row.counterparty,
                path=concluded.path_of(each.document_id) or "",
                verdict=verdicts.get(each.check),
            )
            for each in by_contract(permit, board, audit)
            for row in [board.rows[concluded.home_of_document(each.document_id)]]
        ]
        certificate = certify_among(lots, audit)
        wrong = {State.FOUND: certificate.found.wrong, State.NOT_FOUND: certificate.not_found.wrong}
        at_best = _bound(wrong, lots, audit)
        return Worksheet(checks, certificate, _course(checks, lots, audit), at_best)

    return on_board(permit, read)


def judged_wrong(permit: Permit, paths: Collection[str], provision: str) -> Verdict | None:
    """The audit's verdict against that provision in one of these documents, if there is one."""
    audit = permit.matter.memos.get(shapes.AUDIT)
    verdicts = audit.standing_verdicts() if audit else {}
    wrong = {check: verdict for check, verdict in verdicts.items() if not verdict.right}
    if not (audit and wrong):
        return None

    def read(board: Board) -> Verdict | None:
        own = (each for each in by_contract(permit, board, audit) if each.provision == provision)
        checks = (each.check for each in own if board.concluded.path_of(each.document_id) in paths)
        return next(filter(None, map(wrong.get, checks)), None)

    return on_board(permit, read)


def sample_sizes(permit: Permit, bounds: Sequence[float]) -> dict[float, int]:
    """How many answers a first draw would take, for each wanted bound."""
    lots = on_board(permit, lambda board: tickets_of(permit, board, Audit().seed))
    audits = {wanted: enlarged_among(Audit(wanted=wanted), lots) for wanted in bounds}
    return {wanted: sum(_drawn(lots, audit).values()) for wanted, audit in audits.items()}


def _course(checks: Sequence[Drawn], lots: Lots, audit: Audit) -> list[Step]:
    given = sorted((c.verdict.at, c.verdict.right, c.state) for c in checks if c.verdict)
    doubted, stride = _drawn(lots, audit), len(checks) // _MOST_STEPS + 1
    steps = [Step(0, _bound(doubted, lots, audit))]
    for checked, (_, right, state) in enumerate(given, start=1):
        doubted[state] -= right
        if checked % stride == 0 or checked == len(given):
            steps.append(Step(checked, _bound(doubted, lots, audit)))
    return steps


def _drawn(lots: Lots, audit: Audit) -> dict[State, int]:
    return {state: len(drawn_of(lots[state], audit, state)) for state in State}


def _bound(doubted: Mapping[State, int], lots: Lots, audit: Audit) -> float:
    """As the certificate would have it, with so many of the sample wrong or unchecked."""
    most = (
        _most_wrong(doubted[state], drawn, len(lots[state]), risk_at(audit.draws.get(state, 1)))
        for state, drawn in _drawn(lots, audit).items()
    )
    return sum(most) / max(1, sum(map(len, lots.values())))
