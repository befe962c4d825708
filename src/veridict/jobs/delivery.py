"""The last stage of a review: the deliverables, written only if what they show has changed.

It has two halves. The baseline is what the documents say, whatever the deal, and is kept. Advice is
drawn from it afresh, so a new profile, playbook or decision costs only that half.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from veridict.deal.engagement import Engagement
from veridict.errors import WorkspaceError
from veridict.jobs import fingerprints
from veridict.jobs.analysing import AnalysedRoom
from veridict.jobs.choices import Choices
from veridict.jobs.hands import Hands
from veridict.jobs.libraries import Libraries
from veridict.jobs.pool import Pool, usable_cores
from veridict.jobs.progress import Listener, Phase, Progress, ignore
from veridict.jobs.publishing import REVIEW_JSON
from veridict.jobs.standards import PUBLISHED, Published, Standards, baseline_under
from veridict.jobs.workspace import Workspace
from veridict.results.assemble import review_json
from veridict.results.documents import Status
from veridict.results.review import Review
from veridict.store import shapes


@dataclass(frozen=True, slots=True)
class Delivery:
    review: Review
    kept_edits: list[str]
    """The names under which any deliverables that the user had edited are kept."""
    rewritten: bool = True


def deliver(
    room: AnalysedRoom,
    workspace: Workspace,
    libraries: Libraries,
    max_error: float,
    engagement: Engagement | None,
    listener: Listener,
) -> Delivery:
    listener(Progress(Phase.WRITING))
    matter, standards = workspace.matter, Standards(max_error, libraries)
    key = standards.baseline_key(matter, room.files, room.work)
    published = Published(key, max_error, libraries.digest)

    def baseline(folder: Path) -> Review:
        from veridict.jobs.appraisals import Appraiser
        from veridict.jobs.baseline import keep_baseline, make_baseline
        from veridict.jobs.contracts import write_reports

        kept = baseline_under(key, matter) if matter.memos.get(PUBLISHED) == published else None
        if kept and _has_reports(kept, folder):
            return kept
        hands = Hands.for_a_run(room.pool, len(matter.contracts()))
        appraiser = Appraiser(matter, standards, hands, rate=False)
        made = make_baseline(room.files, matter, appraiser, ignore)
        made = write_reports(made, matter, hands, folder, listener)
        keep_baseline(made, key, matter)
        return made

    delivery = _publish(workspace, key, baseline, engagement, listener)
    if delivery.rewritten:
        matter.memos.put(PUBLISHED, published)
    return delivery


def redeliver(workspace: Workspace, listener: Listener = ignore) -> Delivery:
    """Write the deliverables again from the store, under the last review's deal and options."""
    matter, kept = workspace.matter, kept_baseline(workspace)
    key, published = matter.memos.get(shapes.BASELINE_KEY) or "", matter.memos.get(PUBLISHED)
    # A server may have made the baseline since, and it writes no contract's report.
    behind = published if published and published.baseline_key != key else None

    def baseline(folder: Path) -> Review:
        if not behind:
            return kept
        from veridict.jobs.contracts import write_reports

        with Pool(usable_cores(), gradual=True) as pool:
            hands = Hands.for_a_run(pool, len(matter.contracts()))
            return write_reports(kept, matter, hands, folder, listener)

    delivery = _publish(workspace, key, baseline, matter.memos.get(shapes.ENGAGEMENT), listener)
    if behind:
        matter.memos.put(PUBLISHED, Published(key, behind.max_error, behind.library))
    return delivery


def kept_baseline(workspace: Workspace) -> Review:
    """The jury's own answers in the last review, before any deal or decision."""
    memos = workspace.matter.memos
    kept = memos.get(shapes.BASELINE) if memos.get(shapes.BASELINE_KEY) else None
    if not (kept and _is_whole(workspace, kept)):
        raise WorkspaceError(
            f"The last review of {workspace.folder} did not finish, or was made by another "
            "release. Run `veridict review` again."
        )
    return kept


def _publish(
    workspace: Workspace,
    baseline_key: str,
    baseline: Callable[[Path], Review],
    engagement: Engagement | None,
    listener: Listener,
) -> Delivery:
    matter, publisher = workspace.matter, workspace.publisher
    choices = Choices.of(matter, engagement)
    key = choices.key(baseline_key)
    if matter.memos.get(shapes.ENGAGEMENT) != engagement:
        matter.memos.put(shapes.ENGAGEMENT, engagement)
    if publisher.is_current(key):
        review = Review.model_validate_json((workspace.folder / REVIEW_JSON).read_bytes())
        return Delivery(review, [], rewritten=False)

    from veridict.jobs.advising import advised
    from veridict.jobs.asking.stored import prepare_for_questions
    from veridict.jobs.decided_reports import with_decided_reports
    from veridict.reports.deliver import write_deliverables

    whole, stock = True, None

    def write(folder: Path) -> None:
        nonlocal review, whole, stock
        neutral = baseline(folder)
        whole = _has_reports(neutral, folder)
        rerate = partial(
            with_decided_reports, matter=matter, folder=folder, baseline_key=baseline_key
        )
        review, stock = advised(neutral, matter, choices, key, rerate, listener)
        (folder / REVIEW_JSON).write_bytes(review_json(review))
        write_deliverables(review, matter, folder, engagement)
        prepare_for_questions(matter, review, folder)

    kept_edits = publisher.publish(key, _makers(), write)
    if stock:
        matter.memos.put(shapes.DELIVERED, stock)
    if not whole:
        publisher.mark_stale()
    return Delivery(review, kept_edits)


def _makers() -> str:
    return fingerprints.digest([fingerprints.presenter(), fingerprints.reader()])


def _has_reports(review: Review, folder: Path) -> bool:
    reviewed = (file for file in review.documents if file.status is Status.REVIEWED)
    return all(
        file.risk and (folder / file.risk.report).with_suffix(suffix).exists()
        for file in reviewed
        for suffix in (".html", ".json")
    )


def _is_whole(workspace: Workspace, baseline: Review) -> bool:
    """Whether the store and the delivered files are still those that the baseline describes."""
    matter = workspace.matter
    return (
        workspace.publisher.was_made_by(_makers())
        and all(work.finished for work in matter.all_work().values())
        and [(file.path, file.document_id) for file in matter.room()]
        == [(file.path, file.document_id) for file in baseline.documents]
    )
