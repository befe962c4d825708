"""Every kind of record that is stored."""

from veridict.analysis.agents.records import ClauseAnalysis
from veridict.analysis.findings import Finding
from veridict.analysis.particulars.records import Particulars
from veridict.clauses.model import Outline
from veridict.deal.engagement import Engagement
from veridict.documents.model import Document
from veridict.results.assemble import Outcome, RoomFile
from veridict.results.review import Review
from veridict.store.memos import Memo
from veridict.store.records import Heard
from veridict.store.shape import Shape

FILE = Shape(RoomFile)
OUTCOME = Shape(Outcome)
FINDING = Shape(Finding)
DOCUMENT = Shape(Document, compressed=True)
OUTLINE = Shape(Outline, compressed=True)
HEARD = Shape(Heard, compressed=True)
CLAUSES = Shape(tuple[ClauseAnalysis, ...], compressed=True)
PARTICULARS = Shape(Particulars)

BASELINE = Memo("baseline", Shape(Review, compressed=True))
BASELINE_KEY = Memo("baseline-key", Shape(str))
ENGAGEMENT: Memo[Engagement | None] = Memo("engagement", Shape(Engagement | None))  # type: ignore[arg-type]
