from veridict.analysis.agents.case import Case
from veridict.analysis.agents.records import Point
from veridict.clauses.model import Clause


def read_points(case: Case, clause: Clause) -> tuple[Point, ...] | None:
    return None


def summarise(case: Case, analysis: object) -> str | None:
    return None
