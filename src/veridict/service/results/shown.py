"""The two kinds of report that an analysis can have."""

from veridict.reports.contract.record.report import ContractReport
from veridict.reports.contract.record.supplied import Supplied
from veridict.reports.overview import RoomReport

__all__ = ["AnalysisReport", "RoomReport"]


class AnalysisReport(ContractReport):
    """On a contract that was uploaded alone."""

    metadata_supplied: Supplied | None
