"""Each contract's row, profile and rating: made once, by any worker, and kept on the shelf."""

from dataclasses import dataclass
from functools import partial

from veridict.jobs import contract_tasks, fingerprints
from veridict.jobs.hands import Hands
from veridict.jobs.process import TaskFailed
from veridict.jobs.progress import Listener, Phase, counter
from veridict.jobs.report_orders import papers_of
from veridict.jobs.standards import Standards
from veridict.results.compacting import compact
from veridict.store.matter import Matter
from veridict.store.records import Stamp, Work
from veridict.store.report_shapes import APPRAISAL, Appraisal

_ON_SHELF = "appraisal"


@dataclass(frozen=True, slots=True)
class Appraiser:
    matter: Matter
    standards: Standards
    hands: Hands
    rate: bool = True
    """False if every contract's report is about to be written, which gives its rating."""

    def stamps(self) -> dict[str, str]:
        """For each contract of the room, a digest of all that its appraisal is made from."""
        work, heard = self.matter.all_work(), self.matter.hearings.stamps()
        return {id: self._stamp(work[id], heard.get(id)) for id in self.matter.contracts()}

    def one(self, id: str) -> Appraisal | None:
        """None if the contract broke the worker."""
        return self._under(id, self._stamp(self.matter.work(id), self.matter.hearings.stamp(id)))

    def all(self, stamps: dict[str, str], listener: Listener) -> dict[str, Appraisal]:
        show = counter(listener, Phase.WRITING, len(stamps))
        made = self.hands.each(lambda id: self._under(id, stamps[id]), stamps, show)
        return {id: one for id, one in zip(stamps, made, strict=True) if one}

    def _under(self, id: str, stamp: str) -> Appraisal | None:
        matter, standards = self.matter, self.standards
        if packed := matter.shelf.get(id, _ON_SHELF, stamp):
            kept = _opened(packed)
            if kept.risk or not self.rate:
                return kept
        papers = papers_of(matter, id, standards.libraries.loaded, standards.max_error)
        task = partial(contract_tasks.appraise, id, matter.outcome(id), papers, self.rate)
        try:
            packed = self.hands.run(task)
        except TaskFailed:
            return None
        matter.shelf.put(id, _ON_SHELF, stamp, packed)
        return _opened(packed)

    def _stamp(self, work: Work, heard: Stamp | None) -> str:
        return fingerprints.digest([self.standards.digest, work.job_id, heard])


def _opened(packed: bytes) -> Appraisal:
    appraisal = APPRAISAL.unpack(packed)
    compact(appraisal.row.file.provisions)
    return appraisal
