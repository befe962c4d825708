"""What the documents say, whatever the deal: their cells, ratings and forms."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from veridict.jobs.appraisals import Appraiser
from veridict.jobs.forms import forms_in
from veridict.jobs.progress import Listener
from veridict.reports import sent
from veridict.results.assemble import RoomFile, assemble, originals
from veridict.results.documents import ReviewedFile, Status
from veridict.results.review import Review
from veridict.store import shapes
from veridict.store.matter import Matter
from veridict.store.report_shapes import LIBRARY, PROFILES


def make_baseline(
    files: Sequence[RoomFile], matter: Matter, appraiser: Appraiser, listener: Listener
) -> Review:
    """Also stores what the contracts' reports need of the room. `keep_baseline` must follow."""
    standards, paths, stamps = appraiser.standards, originals(files), appraiser.stamps()
    appraisals = appraiser.all(stamps, listener)
    profiles = {id: appraisal.profile for id, appraisal in appraisals.items()}
    forms = forms_in(matter, profiles, paths, stamps, standards.digest)
    matter.memos.put(shapes.BASELINE_KEY, "")
    matter.memos.put(PROFILES, tuple(replace(each, sketch=()) for each in profiles.values()))
    matter.memos.put(LIBRARY, standards.libraries.loaded)

    def placed(file: ReviewedFile) -> ReviewedFile:
        id = file.document_id or ""
        if file.status is not Status.REVIEWED or id not in appraisals:
            return file
        return file.model_copy(update={"form": forms.get(id), "risk": appraisals[id].risk})

    rows = {id: appraisal.row for id, appraisal in appraisals.items()}
    review = assemble(files, matter, standards.max_error, rows)
    review = review.model_copy(update={"documents": tuple(map(placed, review.documents))})
    return _with_models(review, paths, matter)


def keep_baseline(baseline: Review, key: str, matter: Matter) -> None:
    matter.memos.put(shapes.BASELINE, baseline)
    matter.memos.put(shapes.BASELINE_KEY, key)


def _with_models(review: Review, paths: Mapping[str, str], matter: Matter) -> Review:
    calls = matter.ledger.calls()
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
