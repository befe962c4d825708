from veridict.analysis.agents.case import Case
from veridict.analysis.agents.records import Obligation
from veridict.clauses.model import Clause


def read_obligations(case: Case, clause: Clause) -> tuple[Obligation, ...] | None:
    return None
