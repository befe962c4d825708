"""One contract's highlighted PDF, redline and rider, made in memory."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, time

from veridict.analysis.agents.case import Case
from veridict.jobs.report_orders import MarkupOrder, as_decided
from veridict.reports.markup.drafting import propose
from veridict.reports.markup.highlights import highlighted
from veridict.reports.markup.notes import notes_on
from veridict.reports.markup.redline import Redline, redline
from veridict.reports.markup.rider import rider
from veridict.reports.markup.selection import select
from veridict.reports.markup.standing import Standing
from veridict.reports.markup.tracking import Reviser
from veridict.reports.markup.wording import HIGHLIGHTS, REDLINE, RIDER
from veridict.store import shapes


def highlights(order: MarkupOrder, standing: Standing) -> Iterator[tuple[str, bytes]]:
    if standing.file.format == "pdf":
        document = shapes.DOCUMENT.unpack(order.case.contract.document)
        if notes := notes_on(standing, document.text):
            yield HIGHLIGHTS, highlighted(order.original, document, notes)


def changes(
    order: MarkupOrder, standing: Standing, remarks: list[str]
) -> Iterator[tuple[str, bytes]]:
    """Adds to `remarks` each departure that is not redlined."""
    contract, cells = order.case.contract.unpack(), standing.file.provisions
    case = Case(contract, (as_decided(f, cells[f.provision]) for f in order.case.findings))
    selection = select(case, shapes.CLAUSES.unpack(order.clauses), standing, order.library)
    for name, why in selection.left.items():
        remarks.append(f"{name} departs but is not redlined, as {why}.")
    # With no time of day, a second run gives the same bytes.
    reviser = Reviser(order.author, datetime.combine(date.today(), time(), UTC))
    result = Redline(None, propose(case, selection.deviations, order.library))
    if result.left and standing.file.format == "docx":
        result = redline(order.original, contract.document, result.left, reviser)
    if result.data:
        yield REDLINE, result.data
    if result.left:
        yield RIDER, rider(standing, contract, result.left, reviser)
