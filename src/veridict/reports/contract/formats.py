"""The three forms of a report."""

from pathlib import Path

from veridict.reports.contract.record.report import ContractReport
from veridict.reports.contract.record.supplied import Supplied
from veridict.reports.contract.view.page import view_of
from veridict.reports.html.pages import asset, render
from veridict.reports.pdf.typesetting import Pdf, typeset
from veridict.reports.wording import legible

_ASSETS = Path(__file__).parent / "assets"


def as_json(report: ContractReport) -> bytes:
    return report.model_dump_json(indent=1).encode() + b"\n"


def as_html(report: ContractReport, supplied: Supplied | None = None, alone: bool = False) -> bytes:
    """A page that stands `alone` links to nothing outside itself."""
    view = view_of(report, supplied, alone)
    style = asset("base.css") + asset("contract.css")
    return legible(render("contract.html", style, view=view, alone=alone).decode()).encode()


def as_pdf(report: ContractReport, supplied: Supplied | None = None) -> Pdf:
    return typeset(_ASSETS / "contract.typ", view_of(report, supplied))
