"""A deal profile as the text of a form, and the words that explain its choices."""

from dataclasses import dataclass
from datetime import date

from veridict.deal.profile import DealTerms
from veridict.reports import wording
from veridict.results.positions import Structure
from veridict.service.board.deal import DealFile

STRUCTURES = {
    Structure.STOCK_PURCHASE: "The buyer takes the shares. The contracts stay with the target.",
    Structure.ASSET_PURCHASE: "The buyer takes the business. Each contract has to be assigned.",
    Structure.FORWARD_MERGER: "The target merges into the buyer or its subsidiary, and ends.",
    Structure.REVERSE_TRIANGULAR_MERGER: (
        "The buyer’s subsidiary merges into the target, which survives."
    ),
}


@dataclass(frozen=True, slots=True)
class FileKind:
    kind: DealFile
    name: str
    purpose: str


FILES = (
    FileKind(
        DealFile.REVENUE,
        "Revenue table",
        "Revenue by customer, in Excel or CSV. It ranks the contracts and gives the revenue at "
        "risk. Without one, a table in the data room is used if there is one.",
    ),
    FileKind(
        DealFile.SELLER_LIST,
        "Seller’s list",
        "The seller’s schedule of material contracts, to be checked against the data room.",
    ),
    FileKind(
        DealFile.TEMPLATE,
        "Word template",
        "Your firm’s styles and letterhead, for the red-flag report.",
    ),
    FileKind(
        DealFile.PLAYBOOK,
        "Playbook",
        "What your firm counts as an issue, and how grave, if not the standard. It is a text file.",
    ),
)


@dataclass(frozen=True, slots=True)
class DealForm:
    """A list has a name on each line."""

    name: str
    target: str = ""
    other_names: str = ""
    structure: Structure | None = None
    side: str = "buyer"
    buyer: str = ""
    signing: str = ""
    closing: str = ""
    purchase_price: str = ""
    subsidiaries: str = ""
    buyer_business: str = ""
    buyer_competes_with: str = ""
    competes_with_none: bool = False
    as_of: str = ""
    materiality: str = ""
    rwi: bool = False
    top_customers: str = ""
    top_suppliers: str = ""
    revenue_column: str = ""


def form_of(terms: DealTerms | None, matter_name: str) -> DealForm:
    if terms is None:
        return DealForm(matter_name)
    return DealForm(
        name=terms.name or "",
        target=terms.target[0],
        other_names="\n".join(terms.target[1:]),
        structure=terms.structure,
        side=terms.side,
        buyer=terms.buyer or "",
        signing=_day(terms.signing),
        closing=_day(terms.closing),
        purchase_price=_sum(terms.purchase_price),
        subsidiaries="\n".join(terms.subsidiaries),
        buyer_business=terms.buyer_business or "",
        buyer_competes_with="\n".join(terms.buyer_competes_with or ()),
        competes_with_none=terms.buyer_competes_with == (),
        as_of=_day(terms.as_of),
        materiality=_sum(terms.materiality),
        rwi=terms.rwi,
        top_customers="\n".join(terms.top_customers),
        top_suppliers="\n".join(terms.top_suppliers),
        revenue_column=terms.revenue_column or "",
    )


def _day(day: date | None) -> str:
    return wording.day(day) if day else ""


def _sum(amount: float | None) -> str:
    return "" if amount is None else f"{amount:,.2f}".removesuffix(".00")
