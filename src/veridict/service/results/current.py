"""A matter's latest conclusion, and whether it holds all that lawyers have said."""

import time
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from veridict.jobs.choices import Choices
from veridict.jobs.contract_tasks import ReportOrder
from veridict.jobs.report_orders import ReportOrders
from veridict.masking.redaction import Redactor
from veridict.reports.overview import Listed
from veridict.results.assemble import RoomFile, assemble
from veridict.results.documents import Status
from veridict.results.review import Review
from veridict.service.access.permits import Permit
from veridict.service.context import Service
from veridict.service.masking import redactor_of
from veridict.service.memory import remembered
from veridict.service.refusals import NotFound, NotReady
from veridict.service.results.records import (
    CONTENTS,
    HEAD,
    REVIEW_ON_SHELF,
    Contents,
    Head,
)
from veridict.service.work.requests import request_job
from veridict.store import shapes
from veridict.store.errors import Damaged
from veridict.store.firm.jobs import Jobs, Kind
from veridict.store.matter import Matter
from veridict.store.records import Stage

PATIENCE_SECONDS = 10.0
_POLL_SECONDS = 0.1
RETRY_SECONDS = 5
_MATTERS_KEPT = 4


class Conclusion:
    """Each part is read when it is first needed. That may find it newer, but never older."""

    def __init__(self, matter: Matter, head: Head) -> None:
        self.head, self.revision, self.decisions = head, head.revision, head.decisions
        self._matter = matter

    @cached_property
    def review(self) -> Review:
        """Large, for a large room."""
        return shapes.REVIEW.unpack(self.packed_review())

    def packed_review(self) -> bytes:
        if (packed := self._matter.shelf.get(*REVIEW_ON_SHELF)) is None:
            raise Damaged("the review is missing")
        return packed

    @cached_property
    def contents(self) -> Contents:
        if (contents := self._matter.memos.get(CONTENTS)) is None:
            raise Damaged("the review's list of files is missing")
        return contents

    @cached_property
    def contracts(self) -> dict[str, Listed]:
        reviewed = (file for file in self.contents.files if file.status is Status.REVIEWED)
        return {file.document_id: file for file in reviewed if file.document_id}

    @cached_property
    def orders(self) -> ReportOrders:
        return ReportOrders(self._matter, self.contents.max_error)

    @cached_property
    def redactor(self) -> Redactor:
        return redactor_of(self._matter, self.contents.files)

    def report_order(self, document_id: str) -> ReportOrder:
        matter, path = self._matter, self.contract(document_id).path
        work = matter.find_work(document_id)
        if work is None or work.stage is not Stage.ANALYSED:
            raise NotReady("The contract is being analysed again.", retry_after=RETRY_SECONDS)
        file = next((file for file in self.contents.decided if file.path == path), None)
        if file is None:
            (file,) = assemble(
                [RoomFile(path, document_id)], matter, self.contents.max_error
            ).documents
        return self.orders.order(file)

    def contract(self, document_id: str) -> Listed:
        if document_id not in self.contracts:
            raise NotFound("The review has no such contract.")
        return self.contracts[document_id]


@dataclass(slots=True)
class _Kept:
    latest: Conclusion | None = None


def conclusion_of(service: Service, matter: Matter) -> Conclusion | None:
    if (head := matter.memos.get(HEAD)) is None:
        return None
    kept = remembered(service, matter.id, _Kept, _MATTERS_KEPT)
    if (latest := kept.latest) is None or latest.head != head:
        kept.latest = latest = Conclusion(matter, head)
    return latest


def fresh_conclusion(permit: Permit) -> Conclusion:
    """One that holds every decision, deal, audit and column recorded before this call."""
    service, matter = permit.service, permit.matter
    if (conclusion := conclusion_of(service, matter)) is None:
        raise NotReady("No analysis of this matter has finished.", retry_after=RETRY_SECONDS)
    wanted = _choices(matter)
    if _holds(conclusion, wanted):
        return conclusion
    if not Jobs(service.engine).is_busy(matter.id):
        request_job(service, matter.id, Kind.REFRESH, permit.user.id, renew=False)
    deadline, seen = time.monotonic() + PATIENCE_SECONDS, conclusion.revision
    while time.monotonic() < deadline:
        time.sleep(_POLL_SECONDS)
        if (newer := conclusion_of(service, matter)) and newer.revision != seen:
            # The deal that was wanted may itself have been replaced since.
            if _holds(newer, wanted) or is_fresh(newer, matter):
                return newer
            seen = newer.revision
    raise NotReady(
        "The review is being brought up to date with the latest changes. Try again shortly.",
        retry_after=RETRY_SECONDS,
    )


def is_fresh(conclusion: Conclusion, matter: Matter) -> bool:
    """Reads only the decisions that came after it, since pages ask this often."""
    memos, later = matter.memos, matter.decisions.entries(after=conclusion.decisions)
    engagement, audit = memos.get(shapes.ENGAGEMENT), memos.get(shapes.AUDIT)
    choices = Choices(engagement, audit, later, matter.columns.definitions(), date.today())
    return not later and conclusion.head.setting == choices.setting


def _choices(matter: Matter) -> Choices:
    return Choices.of(matter, matter.memos.get(shapes.ENGAGEMENT))


def _holds(conclusion: Conclusion, choices: Choices) -> bool:
    head = conclusion.head
    return head.decisions >= len(choices.decisions) and head.setting == choices.setting
