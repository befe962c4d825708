"""What whoever uploaded a contract said of it. It never replaces what the contract says."""

from collections.abc import Iterator
from datetime import date
from typing import Self

from veridict.deal.names import company_key
from veridict.reports import wording
from veridict.reports.contract.record.parts import Record
from veridict.reports.contract.record.report import Metadata


class Supplied(Record):
    contract_type: str | None
    parties: tuple[str, ...]
    jurisdiction: str | None
    execution_date: date | None
    disagreements: tuple[str, ...] = ()
    """Where a party, the law or the date differs from what was read in the contract."""

    def against(self, read: Metadata) -> Self:
        return self.model_copy(update={"disagreements": tuple(self._disagreements(read))})

    def _disagreements(self, read: Metadata) -> Iterator[str]:
        known = [company_key(name) for name in read.parties]
        for party in self.parties if known else ():
            if not any(_overlap(company_key(party), key) for key in known):
                yield f"{party} is not among the parties that were read."
        given, law = self.jurisdiction, read.jurisdiction
        if given and law and not _overlap(given.casefold(), law.casefold()):
            yield f"The jurisdiction was given as {given}; the governing law reads {law}."
        day, dated = self.execution_date, read.execution_date
        if day and dated and day != dated:
            yield f"The date was given as {wording.day(day)}; it reads {wording.day(dated)}."


def _overlap(first: str, second: str) -> bool:
    return bool(first and second) and (first in second or second in first)
