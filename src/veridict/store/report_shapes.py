"""What is kept so that one contract's report can be written again without the others.

These are apart from `shapes` because their records take a while to import.
"""

from dataclasses import dataclass

from veridict.analysis.agents.comparison import Library, Profile
from veridict.results.risk import RiskSummary
from veridict.store.memos import Memo
from veridict.store.shape import Shape


@dataclass(frozen=True, slots=True)
class Rewritten:
    """A contract's own report, as it was last written with a lawyer's decisions."""

    key: str
    """A digest of all that it was made from."""
    digest: str
    risk: RiskSummary


LIBRARY = Memo("library", Shape(Library, compressed=True))
PROFILES = Memo("profiles", Shape(tuple[Profile, ...], compressed=True))
REWRITTEN = Memo("rewritten", Shape(dict[str, Rewritten]))
