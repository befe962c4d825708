"""The last stage of an analysis or a refresh: the matter's review, stored under a new revision.

Reports and deliverables are made later, when they are asked for.
"""

from contextlib import suppress
from functools import partial

from veridict.jobs import rendering
from veridict.jobs.advising import advised
from veridict.jobs.appraisals import Appraiser
from veridict.jobs.baseline import keep_baseline, make_baseline
from veridict.jobs.choices import Choices
from veridict.jobs.decided_reports import with_decided_risks
from veridict.jobs.hands import Hands
from veridict.jobs.pool import Pool
from veridict.jobs.process import TaskFailed
from veridict.jobs.progress import Listener, Phase, Progress, ignore
from veridict.jobs.report_orders import ReportOrders, is_decided
from veridict.jobs.standards import baseline_under
from veridict.reports.catalogue import available
from veridict.reports.overview import listed
from veridict.results.review import Review
from veridict.service.board.setting_out import Grounds, set_out
from veridict.service.context import Service
from veridict.service.questions.preparing import prepare
from veridict.service.refusals import NotReady
from veridict.service.results.appraising import standards_for
from veridict.service.results.current import Conclusion
from veridict.service.results.glancing import keep_glance, mend_glance
from veridict.service.results.press import Press
from veridict.service.results.records import (
    CONTENTS,
    HEAD,
    RENDERED,
    REVIEW_ON_SHELF,
    Contents,
    Head,
    report_name,
)
from veridict.service.uploads.intake import forget_removed
from veridict.store import shapes
from veridict.store.matter import Matter


def conclude(service: Service, matter: Matter, pool: Pool, listener: Listener = ignore) -> None:
    """Safe to repeat, but not beside another of the matter's conclusions or intakes."""
    files, head = matter.room(), matter.memos.get(HEAD)
    if not (files or head):
        return
    in_room = {file.document_id for file in files}
    work = [item for id, item in matter.all_work().items() if id in in_room]
    if not all(item.finished for item in work):
        raise NotReady("Some of the matter's files have not been reviewed. Analyse it again.")
    listener(Progress(Phase.WRITING))
    standards, hands = standards_for(service, matter), Hands(pool)
    baseline_key = standards.baseline_key(matter, files, work)
    choices = Choices.of(matter, matter.memos.get(shapes.ENGAGEMENT))
    key = choices.key(baseline_key)
    if not (head and head.key == key and matter.shelf.has(*REVIEW_ON_SHELF)):
        if (baseline := baseline_under(baseline_key, matter)) is None:
            baseline = make_baseline(files, matter, Appraiser(matter, standards, hands), listener)
            keep_baseline(baseline, baseline_key, matter)
        rerate = partial(with_decided_risks, matter=matter, hands=hands, release=standards.digest)
        review, stock = advised(baseline, matter, choices, key, rerate, listener)
        listener(Progress(Phase.WRITING))
        revision = _store(review, key, choices, matter)
        prepare(matter, review, revision)
        grounds = Grounds(baseline, choices.engagement, choices.audit)
        set_out(service, matter, review, revision, grounds)
        _report_on_lone_contract(service, matter, review, revision, hands)
        keep_glance(service, matter, revision, review)
        matter.memos.put(shapes.DELIVERED, stock)
        matter.memos.put(HEAD, head := Head(revision, key, len(choices.decisions), choices.setting))
    mend_glance(service, matter, Conclusion(matter, head))
    matter.shelf.keep_only(RENDERED, head.revision)
    forget_removed(service, matter)


def _store(review: Review, key: str, choices: Choices, matter: Matter) -> str:
    """Returns the revision."""
    packed = shapes.REVIEW.pack(review)
    matter.shelf.put(*REVIEW_ON_SHELF, packed)
    matter.memos.put(CONTENTS, _contents(review, choices))
    return matter.sealer.tag(packed + key.encode())[:32]  # It is in the names of blobs.


def _report_on_lone_contract(
    service: Service, matter: Matter, review: Review, revision: str, hands: Hands
) -> None:
    """Its status is sure to be asked for, and holds its summary."""
    if len(review.documents) == 1 and (file := review.documents[0]).risk and file.document_id:
        order = ReportOrders(matter, review.max_error).order(file)
        with suppress(TaskFailed):
            report = hands.run(partial(rendering.contract_json, order, None))
            service.part(Press).keep(matter, revision, report_name(file.document_id), report)


def _contents(review: Review, choices: Choices) -> Contents:
    return Contents(
        files=tuple(map(listed, review.documents)),
        decided=tuple(filter(is_decided, review.documents)),
        deliverables=tuple(available(review)),
        max_error=review.max_error,
        as_of=choices.as_of,
    )
