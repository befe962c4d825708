from veridict.analysis.agents.case import Case
from veridict.analysis.particulars.signals.records import Signals


def read_signals(case: Case) -> Signals:
    return Signals()
