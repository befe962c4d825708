from veridict.analysis.agents.case import Case
from veridict.analysis.particulars.instruments.records import Instrument


def read_instrument(case: Case) -> Instrument:
    return Instrument()
