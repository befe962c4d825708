"""What the documents are held to, and the key of the baseline that follows from it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from veridict.jobs import fingerprints
from veridict.jobs.libraries import Libraries
from veridict.results.assemble import RoomFile
from veridict.results.review import Review
from veridict.store import shapes
from veridict.store.matter import Matter
from veridict.store.memos import Memo
from veridict.store.records import Work
from veridict.store.shape import Shape


@dataclass(frozen=True)
class Standards:
    max_error: float
    libraries: Libraries

    @cached_property
    def digest(self) -> str:
        """Of these and of the code that applies them."""
        return fingerprints.digest(
            [fingerprints.presenter(), self.max_error, self.libraries.digest]
        )

    def baseline_key(self, matter: Matter, files: Iterable[RoomFile], work: Iterable[Work]) -> str:
        return fingerprints.digest(
            [
                *(self.digest, *files, *sorted(item.job_id for item in work)),
                *matter.hearings.stamps().items(),
                *((call.id, call.outcome) for call in matter.ledger.calls()),
            ]
        )


@dataclass(frozen=True, slots=True)
class Published:
    """What the files in a workspace's folder were made from. Only a workspace has this."""

    baseline_key: str
    max_error: float
    library: str | None
    """The digest of the user's own."""


PUBLISHED = Memo("published", Shape(Published))


def baseline_under(key: str, matter: Matter) -> Review | None:
    memos = matter.memos
    return memos.get(shapes.BASELINE) if memos.get(shapes.BASELINE_KEY) == key else None
