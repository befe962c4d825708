from veridict.analysis.agents.case import Case
from veridict.analysis.particulars.edits.records import Edits


def read_edits(case: Case) -> Edits:
    return Edits()
