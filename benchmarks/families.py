"""Times the linking of ever larger rooms, in which one company is party to every document.

python benchmarks/families.py [DOCUMENTS...]
"""

import random
import sys
import time
from datetime import date, timedelta
from types import SimpleNamespace
from typing import cast

from veridict.analysis.particulars.instruments.records import Instrument, Mention
from veridict.analysis.particulars.instruments.titles import read_name
from veridict.analysis.particulars.passages import Passage
from veridict.analysis.particulars.records import Particulars
from veridict.deal.families import link_families
from veridict.deal.room import Room, Stored
from veridict.documents.model import Span
from veridict.results.documents import Party, ReviewedFile, Status

TARGET = Party(name="Tarn Optics, Inc.", role="Supplier")
MASTER = read_name("Supply Agreement")
RECITAL = Passage(Span(0, 1), "", None, None)


class Papers:
    """Half are an agreement and an amendment for each customer. The rest are one's orders."""

    def __init__(self, count: int) -> None:
        self.files: list[ReviewedFile] = []
        self._instruments: dict[str, Instrument] = {}
        chance = random.Random(0)
        for _ in range(count // 4):
            name = "".join(chance.choices("abcdeghjkopstuvw", k=9)).title()
            customer = Party(name=f"{name} Foods Limited", role="Customer")
            day = date(2015, 1, 1) + timedelta(chance.randrange(3000))
            self._add(customer, Instrument(MASTER, (day,)))
            self._add(customer, _under("Amendment No. 1", day, 90))
        for number in range(count // 2):
            self._add(customer, _under(f"Order Form No. {1000 + number}", day, number))

    def particulars(self, document_id: str) -> Particulars:
        return cast(Particulars, SimpleNamespace(instrument=self._instruments[document_id]))

    def contract(self, document_id: str) -> None:
        raise AssertionError("Linking opens no text.")

    def _add(self, customer: Party, instrument: Instrument) -> None:
        id = f"{len(self.files):012}"
        self._instruments[id] = instrument
        parties = (TARGET, customer)
        self.files.append(
            ReviewedFile(path=id, status=Status.REVIEWED, document_id=id, parties=parties)
        )


def _under(title: str, day: date, later: int) -> Instrument:
    subject = Mention(MASTER, RECITAL, day, day.year)
    return Instrument(read_name(title), (day + timedelta(later),), subject=subject)


def main() -> None:
    for count in map(int, sys.argv[1:] or (500, 5000, 20000)):
        papers = Papers(count)
        room = Room(papers.files, cast(Stored, papers))
        start = time.process_time()
        families = link_families(room)
        seconds = time.process_time() - start
        print(f"{count} documents, {len(families)} families of {count // 4}: {seconds:.2f} CPU s")


if __name__ == "__main__":
    main()
