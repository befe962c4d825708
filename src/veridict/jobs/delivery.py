"""The last stage of a review: the deliverables, written only if what they show has changed."""

from datetime import date
from pathlib import Path

from veridict.deal.engagement import Engagement
from veridict.jobs import fingerprints
from veridict.jobs.analysing import AnalysedRoom
from veridict.jobs.libraries import Libraries
from veridict.jobs.progress import Listener, Phase, Progress
from veridict.jobs.publishing import REVIEW_JSON
from veridict.jobs.workspace import Workspace
from veridict.llm.ledger import Call
from veridict.reports import sent
from veridict.results.assemble import assemble, originals, review_json
from veridict.results.documents import Status
from veridict.results.review import Review
from veridict.store.matter import Matter


def deliver(
    room: AnalysedRoom,
    workspace: Workspace,
    libraries: Libraries,
    max_error: float,
    engagement: Engagement | None,
    listener: Listener,
) -> tuple[Review, list[str]]:
    """The review, and the names under which any deliverables that were edited are kept."""
    listener(Progress(Phase.WRITING))
    matter, publisher = workspace.matter, workspace.publisher
    calls = matter.ledger.calls()
    makers = fingerprints.digest([fingerprints.presenter(), room.recipe.reader])
    as_of = (engagement and engagement.profile.as_of) or date.today()
    key = fingerprints.digest(
        [
            *(fingerprints.adviser(), engagement, as_of),
            *(makers, max_error, libraries.digest, *room.files),
            *(item.job_id for item in room.work),
            *matter.hearings.stamps().items(),
            *((call.id, call.outcome) for call in calls),
        ]
    )
    if publisher.is_current(key):
        return Review.model_validate_json((workspace.folder / REVIEW_JSON).read_bytes()), []

    from veridict.deal.advice import advise
    from veridict.jobs.contracts import ContractReports
    from veridict.reports.deliver import write_deliverables

    review = _with_models(assemble(room.files, matter, max_error), room, matter, calls)
    reports = ContractReports(matter, room.pool, libraries.loaded, calls)

    def write(folder: Path) -> None:
        nonlocal review
        review = advise(reports.write(review, folder, listener), matter, engagement, as_of)
        (folder / REVIEW_JSON).write_bytes(review_json(review))
        write_deliverables(review, matter, folder)

    kept_edits = publisher.publish(key, makers, write)
    if any(file.status is Status.REVIEWED and not file.risk for file in review.documents):
        publisher.mark_stale()
    return review, kept_edits


def _with_models(review: Review, room: AnalysedRoom, matter: Matter, calls: list[Call]) -> Review:
    paths = originals(room.files)
    heard = [id for id in matter.hearings.stamps() if id in paths]
    hearings = filter(None, map(matter.hearings.heard, heard))
    decisions = [decision for hearing in hearings for decision in hearing.decisions]
    heard_paths = {paths[id] for id in heard}
    files = (f.model_copy(update={"heard": f.path in heard_paths}) for f in review.documents)
    return review.model_copy(
        update={
            "documents": tuple(files),
            "sent": sent.recipients(calls, paths),
            "metrics": sent.measures(calls, decisions),
        }
    )
