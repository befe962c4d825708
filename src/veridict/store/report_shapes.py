"""What is kept so that one contract's report can be written again without the others.

These are apart from `shapes` because their records take a while to import.
"""

from dataclasses import dataclass

from veridict.analysis.agents.comparison import Library, Profile
from veridict.results.assemble import Tabulated
from veridict.results.documents import Form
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


@dataclass(frozen=True, slots=True)
class Appraisal:
    """All that a review needs of one contract and that the rest of the room does not bear on."""

    row: Tabulated
    profile: Profile
    risk: RiskSummary | None


APPRAISAL = Shape(Appraisal, compressed=True)
RISKS = Shape(dict[str, RiskSummary])
"""Of contracts with a lawyer's decisions, by a digest of all that each was made from."""
FORMS = Shape(dict[str, dict[str, Form]], compressed=True)
"""By a digest of each form's members, every member's place in it."""

LIBRARY = Memo("library", Shape(Library, compressed=True))
PROFILES = Memo("profiles", Shape(tuple[Profile, ...], compressed=True))
REWRITTEN = Memo("rewritten", Shape(dict[str, Rewritten]))
