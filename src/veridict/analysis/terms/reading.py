"""From a provision's evidence to its terms."""

from collections.abc import Callable, Sequence

from veridict.analysis.findings import Contract, Terms
from veridict.analysis.terms.parties import Cast
from veridict.analysis.terms.passage import Passage
from veridict.analysis.terms.readers.assignment import read_assignment
from veridict.analysis.terms.readers.cap import read_cap
from veridict.analysis.terms.readers.control import read_control
from veridict.analysis.terms.readers.convenience import read_convenience
from veridict.analysis.terms.readers.favoured import read_favoured_nation
from veridict.analysis.terms.readers.indemnity import read_indemnity
from veridict.analysis.terms.readers.law import read_law
from veridict.analysis.terms.readers.renewal import read_renewal
from veridict.analysis.terms.readers.restraints import read_exclusivity, read_non_compete
from veridict.analysis.terms.record import Record
from veridict.documents.model import Span

READERS: dict[str, Callable[[Passage], Record]] = {
    "anti_assignment": read_assignment,
    "change_of_control": read_control,
    "cap_on_liability": read_cap,
    "termination_for_convenience": read_convenience,
    "renewal_term": read_renewal,
    "exclusivity": read_exclusivity,
    "non_compete": read_non_compete,
    "most_favored_nation": read_favoured_nation,
    "governing_law": read_law,
    "indemnity": read_indemnity,
}
_latest: list[tuple[Contract, Cast] | None] = [None]
"""A contract's provisions are read one after another, and all of them need its parties."""


def read(provision: str, contract: Contract, evidence: Sequence[Span]) -> Terms:
    if provision not in READERS or not evidence or not contract.outline.clauses:
        return Terms()
    passage = Passage(contract, _cast_of(contract), evidence)
    return READERS[provision](passage).as_terms(passage.sources)


def _cast_of(contract: Contract) -> Cast:
    latest = _latest[0]
    if latest is None or latest[0] is not contract:
        latest = _latest[0] = (contract, Cast(contract))
    return latest[1]
