"""Typed terms: who is bound, by how much, for how long and with what exceptions."""

from collections.abc import Sequence

from veridict.analysis.findings import Contract, Terms
from veridict.analysis.terms.description import describe
from veridict.documents.model import Span

__all__ = ["describe", "read_terms"]


def read_terms(provision: str, contract: Contract, evidence: Sequence[Span]) -> Terms:
    """A provision's terms, from its evidence (best first) and the text around it.

    Empty for a provision that has no typed terms.
    """
    # The readers compile many patterns, which a process that only writes reports does not need.
    from veridict.analysis.terms.reading import read

    return read(provision, contract, evidence)
