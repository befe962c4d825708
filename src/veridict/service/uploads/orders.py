"""What an analysis was asked to do, and which of the room's files it is about."""

from dataclasses import dataclass
from datetime import date

from veridict.jobs.settings import Settings
from veridict.results.assemble import RoomFile
from veridict.service.context import Service
from veridict.service.uploads.layout import Layout
from veridict.service.uploads.standings import UNREAD, FileStatus, lines_about, standings
from veridict.store.firm.uploads import State, Uploads
from veridict.store.inserts import Inserts
from veridict.store.matter import Matter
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
    upload_id: str | None = None
    document_id: str | None = None
    """These two name the one file that is to be analysed. They are None for a whole room."""
    own_matter: bool = False
    """Whether the matter was opened for this contract."""

    @property
    def contract_id(self) -> str | None:
        """As in the stream of clauses, it is the document's."""
        return self.document_id

    def applied_to(self, settings: Settings) -> Settings:
        """Where only one of the two was given, the operator's other gives way to it."""
        max_votes = self.max_votes or max(settings.max_votes, self.k or 0)
        k = self.k or min(settings.k, max_votes)
        return settings.model_copy(update={"k": k, "max_votes": max_votes})


WHOLE_ROOM = Order()
_SHAPE = Shape(Order)


def save_order(inserts: Inserts, matter: Matter, job_id: str, order: Order) -> None:
    if order != WHOLE_ROOM:
        matter.orders.add(inserts, job_id, _SHAPE.pack(order))


def order_of(matter: Matter, job_id: str) -> Order:
    packed = matter.orders.get(job_id)
    return WHOLE_ROOM if packed is None else _SHAPE.unpack(packed)


def files_ordered(service: Service, matter: Matter, order: Order) -> list[RoomFile]:
    """None of a contract's until it is taken in, nor once it is removed or replaced."""
    if order.upload_id is None:
        return matter.room()
    upload = Uploads(service.engine, matter).get(order.upload_id)
    if upload is None or upload.state is State.WAITING:
        return []
    files = Layout(matter.room()).at(upload.path)
    return files if files and files[0].document_id in (None, order.document_id) else []


def why_nothing_was_read(service: Service, matter: Matter, job_id: str) -> str | None:
    """None if any file gave text, or if there is none. It names files, so it is never logged."""
    files = files_ordered(service, matter, order_of(matter, job_id))
    unread = []
    for file in standings(matter, files):
        if file.document_id and file.status not in UNREAD:
            return None
        if file.status is not FileStatus.CONTAINER:
            unread.append(file)
    return " ".join(lines_about(unread)) or None
