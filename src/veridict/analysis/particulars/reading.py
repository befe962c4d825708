"""Reads the particulars of one contract."""

from veridict.analysis.agents.case import Case
from veridict.analysis.particulars.durations.reading import read_duration
from veridict.analysis.particulars.edits.reading import read_edits
from veridict.analysis.particulars.instruments.reading import read_instrument
from veridict.analysis.particulars.ownership.reading import read_ownership
from veridict.analysis.particulars.records import Particulars
from veridict.analysis.particulars.signals.reading import read_signals


def read_particulars(case: Case) -> Particulars:
    return Particulars(
        read_instrument(case),
        read_edits(case),
        read_duration(case),
        read_signals(case),
        read_ownership(case),
    )
