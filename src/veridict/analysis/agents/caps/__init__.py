from veridict.analysis.agents.case import Case
from veridict.analysis.agents.records import Cap
from veridict.clauses.model import Clause


def read_caps(case: Case, clause: Clause) -> tuple[Cap, ...] | None:
    return None
