"""A draft's phases as steps, each of which saves its work through the matter's seal."""

from collections.abc import Callable
from dataclasses import dataclass

from veridict.drafting.orchestrating.commission import Commission
from veridict.drafting.orchestrating.phases import advance
from veridict.drafting.records.progress import Artifacts, Phase
from veridict.store.matter import Matter
from veridict.store.shape import Shape

_NAME = "draft"
_ARTIFACTS = Shape(Artifacts, compressed=True)


def is_due(phase: Phase, made: Artifacts) -> bool:
    """Not if it is done, nor after a gate has failed."""
    return not made.missing and all(report.phase is not phase for report in made.reports)


@dataclass(frozen=True, slots=True)
class Checkpoints:
    matter: Matter
    plan_id: str
    """A digest of all that the draft depends on. Work that was saved under another is not used."""
    job: Commission
    on_start: Callable[[Phase], None]

    def run(self, name: str) -> None:
        phase, made = Phase(name), self.made()
        if is_due(phase, made):
            self.on_start(phase)
            packed = _ARTIFACTS.pack(advance(phase, self.job, made))
            self.matter.shelf.put(None, _NAME, self.plan_id, packed)

    def made(self) -> Artifacts:
        packed = self.matter.shelf.get(None, _NAME, self.plan_id)
        return _ARTIFACTS.unpack(packed) if packed else Artifacts()

    def clear(self) -> None:
        """A finished run is not resumed: the next may reach a service that this one could not."""
        self.matter.shelf.put(None, _NAME, "finished", b"")
