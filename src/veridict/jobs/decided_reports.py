"""A contract's own report, written again once a lawyer has decided any of its cells."""

import hashlib
from functools import partial
from pathlib import Path

from veridict.jobs import contract_tasks, fingerprints
from veridict.jobs.hands import Hands
from veridict.jobs.process import TaskFailed
from veridict.jobs.report_orders import ReportOrders, is_decided
from veridict.results.documents import ReviewedFile
from veridict.results.review import Review
from veridict.results.risk import RiskSummary, stored_at
from veridict.store.matter import Matter
from veridict.store.report_shapes import REWRITTEN, RISKS, Rewritten

_ON_SHELF = "decided-risks"


def with_decided_reports(review: Review, matter: Matter, folder: Path, baseline_key: str) -> Review:
    """A withdrawn decision counts too, since `folder` starts with the last delivery's reports."""
    earlier, now = matter.memos.get(REWRITTEN) or {}, {}
    orders, files = ReportOrders(matter, review.max_error), []
    for file in review.documents:
        id = file.document_id or ""
        if file.risk and (is_decided(file) or id in earlier):
            key = fingerprints.digest([baseline_key, file.model_dump_json()])
            last = earlier.get(id)
            if not last or (last.key, last.digest) != (key, _digest(folder, id)):
                risk = contract_tasks.write_report(orders.order(file), folder, lambda beat: None)
                if isinstance(risk, OSError):
                    raise risk
                last = Rewritten(key, _digest(folder, id), risk)
            now[id], file = last, file.model_copy(update={"risk": last.risk})
        files.append(file)
    if now != earlier:
        matter.memos.put(REWRITTEN, now)
    return review.model_copy(update={"documents": tuple(files)})


def with_decided_risks(review: Review, matter: Matter, hands: Hands, release: str) -> Review:
    """The same ratings, with no report written. `release` is the digest of the standards."""
    packed = matter.shelf.get(None, _ON_SHELF, release)
    earlier = RISKS.unpack(packed) if packed else {}
    now: dict[str, RiskSummary] = {}
    orders = ReportOrders(matter, review.max_error)

    def rated(file: ReviewedFile) -> ReviewedFile:
        id = file.document_id or ""
        analysis = (matter.work(id).job_id, matter.hearings.stamp(id))
        key = fingerprints.digest([*analysis, file.model_dump_json(exclude={"form"})])
        try:
            order = None if key in earlier else orders.order(file, in_room=False)
            now[key] = hands.run(partial(contract_tasks.rate, order)) if order else earlier[key]
        except TaskFailed:
            return file.model_copy(update={"risk": None})
        return file.model_copy(update={"risk": now[key]})

    decided = [file for file in review.documents if file.risk and is_decided(file)]
    again = {file.path: file for file in hands.each(rated, decided)}
    if packed is None or now != earlier:
        matter.shelf.put(None, _ON_SHELF, release, RISKS.pack(now))
    documents = tuple(again.get(file.path, file) for file in review.documents)
    return review.model_copy(update={"documents": documents})


def _digest(folder: Path, id: str) -> str:
    return hashlib.sha256((folder / stored_at(id, "json")).read_bytes()).hexdigest()
