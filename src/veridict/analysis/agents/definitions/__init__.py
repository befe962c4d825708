from veridict.analysis.agents.case import Case
from veridict.analysis.agents.records import Gap
from veridict.clauses.model import Clause


def read_gaps(case: Case, clause: Clause) -> tuple[Gap, ...] | None:
    return None
