"""Every kind of record that is stored."""

from veridict.analysis.agents.records import ClauseAnalysis
from veridict.analysis.findings import Finding
from veridict.analysis.particulars.records import Particulars
from veridict.answers.columns.records import Definition, Shortlist
from veridict.clauses.model import Outline
from veridict.deal.audit.sample import Audit
from veridict.deal.changes.standpoint import Standpoint
from veridict.deal.decisions.records import Entry
from veridict.deal.engagement import Engagement
from veridict.deal.lists.register import Register
from veridict.documents.model import Document
from veridict.results.assemble import Outcome, RoomFile
from veridict.store.memos import Memo
from veridict.store.records import Heard
from veridict.store.review_shape import ReviewShape
from veridict.store.shape import Shape

FILE = Shape(RoomFile)
OUTCOME = Shape(Outcome)
FINDING = Shape(Finding)
DOCUMENT = Shape(Document, compressed=True)
OUTLINE = Shape(Outline, compressed=True)
HEARD = Shape(Heard, compressed=True)
CLAUSES = Shape(tuple[ClauseAnalysis, ...], compressed=True)
PARTICULARS = Shape(Particulars)
REVIEW = ReviewShape()
DECISION = Shape(Entry)
COLUMN = Shape(Definition)
SHORTLIST = Shape(Shortlist, compressed=True)

AUDIT = Memo("audit", Shape(Audit))
REQUESTS = Memo("requests", Shape(Register))
BASELINE = Memo("baseline", REVIEW)
DELIVERED = Memo("delivered", Shape(Standpoint, compressed=True))
BASELINE_KEY = Memo("baseline-key", Shape(str))
ENGAGEMENT: Memo[Engagement | None] = Memo("engagement", Shape(Engagement | None))  # type: ignore[arg-type]
