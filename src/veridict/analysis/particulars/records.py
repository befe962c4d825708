"""These records are stored, so a new field needs a default."""

from dataclasses import dataclass, field

from veridict.analysis.particulars.durations.records import Duration
from veridict.analysis.particulars.edits.records import Edits
from veridict.analysis.particulars.instruments.records import Instrument
from veridict.analysis.particulars.ownership.records import Ownership
from veridict.analysis.particulars.signals.records import Signals


@dataclass(frozen=True, slots=True)
class Particulars:
    instrument: Instrument
    edits: Edits
    duration: Duration
    signals: Signals
    ownership: Ownership = field(default_factory=Ownership)
