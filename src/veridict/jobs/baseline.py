"""What the documents say, whatever the deal: their cells, and each contract's own report."""

from pathlib import Path

from veridict.analysis.agents.comparison import Library
from veridict.jobs.analysing import AnalysedRoom
from veridict.jobs.contracts import ContractReports
from veridict.jobs.progress import Listener
from veridict.llm.ledger import Call
from veridict.reports import sent
from veridict.results.assemble import assemble, originals
from veridict.results.review import Review
from veridict.store.matter import Matter


def make_baseline(
    room: AnalysedRoom,
    matter: Matter,
    library: Library,
    calls: list[Call],
    max_error: float,
    folder: Path,
    listener: Listener,
) -> Review:
    review = _with_models(assemble(room.files, matter, max_error), room, matter, calls)
    return ContractReports(matter, room.pool, library, calls).write(review, folder, listener)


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
