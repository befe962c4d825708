"""A provision's terms, read again from the conformed copy."""

from collections.abc import Sequence
from dataclasses import replace

from veridict.analysis.findings import Terms
from veridict.analysis.terms import read_terms
from veridict.deal.force.conformed import Conformed
from veridict.documents.model import Span
from veridict.results.cells import Cell

PARTY_TERMS = frozenset(
    {"bound", "subject", "holder", "holders", "protects", "notice_by", "beneficiary", "indemnitors"}
)
_MEASURE_OF_CAP = ("basis", "amount", "currency", "fee_months", "fee_percent", "price_percent")


def terms_at(provision: str, copy: Conformed, spans: Sequence[Span]) -> Terms:
    return read_terms(provision, copy.contract, spans)


def laid_over(new: Terms, old: Cell) -> Terms:
    """Overriding words change what they speak of. The rest is carried over, and left open."""
    capped = new.values.get("basis") not in (None, "exclusion_only")
    silent = [name for name, value in new.values.items() if value in (None, (), "exclusion_only")]
    silent += PARTY_TERMS.intersection(new.open)
    if not capped and "basis" in new.values:
        silent += _MEASURE_OF_CAP
    carried = {
        name: old.terms[name]
        for name in silent
        if old.terms.get(name) not in (None, ()) and not (capped and name in _MEASURE_OF_CAP)
    }
    values = new.values | carried
    sides = [n for n in PARTY_TERMS & set(values) if old.terms.get(n) not in (None, (), values[n])]
    doubtful = {*new.open, *carried, *sides}
    return replace(new, values=values, open=tuple(name for name in values if name in doubtful))


def differs(new: Terms, old: Cell) -> bool:
    return any(value and value != old.terms.get(name) for name, value in new.values.items())


def with_open_parties(cell: Cell) -> Cell:
    doubtful = {*cell.open_terms, *PARTY_TERMS}
    return cell.model_copy(update={"open_terms": tuple(n for n in cell.terms if n in doubtful)})
