"""How often an answer of this kind was wrong, or why that is not known."""

from dataclasses import dataclass

from veridict.analysis.findings import State
from veridict.reports import wording
from veridict.reports.measured import measured
from veridict.results.cells import Cell


@dataclass(frozen=True, slots=True)
class Rate:
    wrong: int
    among: int
    what: str

    @property
    def share(self) -> str:
        return f"{self.wrong / self.among:.{1 if self.among >= 1000 else 0}%}"


@dataclass(frozen=True, slots=True)
class TrackRecord:
    rates: tuple[Rate, ...] = ()
    basis: str = ""
    unmeasured: str = ""
    """Why there are no rates."""


def record_of(key: str, cell: Cell, max_error: float, amended: bool) -> TrackRecord:
    figures = measured()
    scored, reasons = figures.provisions.get(key), [wording.DOUBTS[d] for d in cell.unmeasured]
    if amended:
        reasons.append("it rests on applying a later document, and single contracts were measured")
    if scored is None:
        return TrackRecord(unmeasured="the measured contracts have no labels for this provision")
    if reasons:
        return TrackRecord(unmeasured="; ".join(reasons))
    if cell.state is State.FOUND:
        what = "findings of this provision, settled or not, were wrong or quoted the wrong words"
        rates = [Rate(scored.found - scored.right, scored.found, what)]
    else:
        what = "clauses of this kind that lawyers had labelled were missed, settled or not"
        rates = [Rate(scored.labelled - scored.right, scored.labelled, what)]
    if cell.settled and (settled := figures.at(max_error)):
        level = wording.percent(max_error)
        what = f"settled answers, of all provisions, were wrong at an accepted error of {level}"
        rates.insert(0, Rate(settled.wrong, settled.cells, what))
    basis = (
        f"Measured on {figures.contracts} US commercial contracts filed with the SEC and labelled "
        f"by lawyers, with no language model. {wording.ERROR_COVERS}"
    )
    return TrackRecord(tuple(rates), basis)
