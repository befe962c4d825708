"""What an analysis was asked to do, and which of the room's files it is about."""

from dataclasses import dataclass
from datetime import date

from veridict.jobs.settings import Settings
from veridict.results.assemble import RoomFile
from veridict.service.context import Service
from veridict.service.uploads.layout import Layout
from veridict.store.firm.uploads import State, Uploads
from veridict.store.matter import Matter
from veridict.store.memos import Memo
from veridict.store.shape import Shape


@dataclass(frozen=True, slots=True)
class Stated:
    """What the uploader said of a contract. It is shown beside what the contract says."""

    contract_type: str | None = None
    parties: tuple[str, ...] = ()
    jurisdiction: str | None = None
    execution_date: date | None = None


@dataclass(frozen=True, slots=True)
class Order:
    stated: Stated = Stated()
    k: int | None = None
    max_votes: int | None = None
    """Either is None where the operator's setting holds."""
    contract_id: str | None = None
    """The id of the one upload that is to be analysed. None for a whole room."""
    document_id: str | None = None

    def applied_to(self, settings: Settings) -> Settings:
        """Where only one of the two was given, the operator's other gives way to it."""
        max_votes = self.max_votes or max(settings.max_votes, self.k or 0)
        k = self.k or min(settings.k, max_votes)
        return settings.model_copy(update={"k": k, "max_votes": max_votes})


WHOLE_ROOM = Order()
_SHAPE = Shape(Order)


def save_order(matter: Matter, job_id: str, order: Order) -> None:
    if order != WHOLE_ROOM:
        matter.memos.put(_memo(job_id), order)


def order_of(matter: Matter, job_id: str) -> Order:
    return matter.memos.get(_memo(job_id)) or WHOLE_ROOM


def delete_order(matter: Matter, job_id: str) -> None:
    matter.memos.delete(f"orders/{job_id}")


def files_ordered(service: Service, matter: Matter, order: Order) -> list[RoomFile]:
    """None of a contract's until it is taken in, nor once it is removed or replaced."""
    if order.contract_id is None:
        return matter.room()
    upload = Uploads(service.engine, matter).get(order.contract_id)
    if upload is None or upload.state is State.WAITING:
        return []
    files = Layout(matter.room()).at(upload.path)
    return files if files and files[0].document_id in (None, order.document_id) else []


def _memo(job_id: str) -> Memo[Order]:
    return Memo(f"orders/{job_id}/order", _SHAPE)
