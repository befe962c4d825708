"""report.html. The summaries are in the page; its script draws the queue and the grid from data,
a screenful at a time, so that a large room opens as quickly as a small one."""

from collections import Counter
from dataclasses import dataclass

from markupsafe import Markup
from pydantic import TypeAdapter

from veridict.analysis.findings import Doubt
from veridict.analysis.provisions import Provision, provisions
from veridict.reports import sent, wording
from veridict.reports.answers import STANDINGS, Answer, Standing
from veridict.reports.digest import Digest, Row
from veridict.reports.forms import form_groups
from veridict.reports.html.pages import asset, render
from veridict.reports.ranking import by_risk
from veridict.results.documents import Status
from veridict.results.risk import RATINGS

_SCRIPTS = ("core.js", "panel.js", "queue.js", "grid.js")


@dataclass(frozen=True, slots=True)
class PageData:
    """All that the script is given."""

    provisions: list[Provision]
    standings: dict[Standing, str]
    doubts: dict[Doubt, str]
    rows: list[Row]
    queue: list[tuple[int, str]]
    """A contract's number with the key of a provision or a fact."""


@dataclass(frozen=True, slots=True)
class DealMover:
    """One provision across the room."""

    provision: Provision
    hits: list[tuple[Row, Answer]]
    """Where it was found, the settled ones first."""
    found: int
    probable: int
    not_ruled_out: int
    not_found: int


def render_report(digest: Digest) -> bytes:
    catalogue = list(provisions().values())
    return render(
        "report.html",
        asset("base.css") + asset("report.css"),
        "".join(map(asset, _SCRIPTS)),
        digest=digest,
        text_views={file.path: row.text_view for row, file in digest.contracts()},
        Status=Status,
        standings=STANDINGS,
        provisions=catalogue,
        groups=list(dict.fromkeys(provision.group for provision in catalogue)),
        types=sorted({row.contract_type for row in digest.rows}),
        movers=[_across(digest, provision) for provision in catalogue if provision.critical],
        unmeasured=_unmeasured(digest),
        ranked=by_risk(digest.rows),
        ratings=RATINGS,
        forms=form_groups(digest),
        sent=sent,
        data=_data(digest),
    )


def _across(digest: Digest, provision: Provision) -> DealMover:
    cells = [(row, row.answers[provision.key]) for row in digest.rows]
    found = [cell for cell in cells if cell[1].standing in (Standing.FOUND, Standing.OPEN_TERMS)]
    perhaps = [cell for cell in cells if cell[1].standing is Standing.PERHAPS_FOUND]
    counts = Counter(answer.standing for _, answer in cells)
    return DealMover(
        provision,
        hits=found + perhaps,
        found=len(found),
        probable=len(perhaps),
        not_ruled_out=counts[Standing.PERHAPS_ABSENT],
        not_found=counts[Standing.NOT_FOUND],
    )


def _unmeasured(digest: Digest) -> dict[str, int]:
    """How many cells each reason puts outside the measured error."""
    counts = Counter(doubt for answer in digest.answers() for doubt in answer.unmeasured)
    return {wording.DOUBTS[doubt]: count for doubt, count in counts.most_common()}


def _data(digest: Digest) -> Markup:
    queue = [(question.row.number, question.key) for question in digest.queue]
    data = PageData(list(provisions().values()), STANDINGS, wording.DOUBTS, digest.rows, queue)
    text = TypeAdapter(PageData).dump_json(data, exclude_defaults=True).decode()
    # With no "<" in it, nothing in the data can close its element.
    return Markup(text.replace("<", "\\u003c"))
