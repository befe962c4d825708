from veridict.analysis.agents.case import Case
from veridict.analysis.agents.records import Risk
from veridict.clauses.model import Clause


def read_risks(case: Case, clause: Clause) -> tuple[Risk, ...] | None:
    return None
