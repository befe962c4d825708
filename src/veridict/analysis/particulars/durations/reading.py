from veridict.analysis.agents.case import Case
from veridict.analysis.particulars.durations.records import Duration


def read_duration(case: Case) -> Duration:
    return Duration()
