"""Reviews a room of short texts in this process, through the real readers and jury."""

from datetime import date
from functools import cache
from hashlib import sha256

from veridict.deal.advice import advise
from veridict.deal.engagement import Engagement
from veridict.deal.profile import DealProfile
from veridict.deal.room import Room
from veridict.documents.reading import read_document
from veridict.jobs.tasks import analyse_text
from veridict.results.assemble import RoomFile, assemble
from veridict.store import shapes
from veridict.store.packed import PackedContract

AS_OF = date(2027, 1, 15)


@cache
def _analysed(data, name):
    packed = shapes.DOCUMENT.pack(read_document(data, name))
    return packed, analyse_text(packed, lambda heartbeat: None)


class Texts:
    """Holds what a workspace would store. `files` maps paths to text or bytes."""

    def __init__(self, files):
        self._data, self._results, room = {}, {}, []
        for path, content in files.items():
            data = content.encode() if isinstance(content, str) else content
            id = sha256(data).hexdigest()
            self._data[id] = data
            self._results[id] = _analysed(data, f"file.{path.rpartition('.')[2]}")
            room.append(RoomFile(path, id))
        self.review = assemble(room, self, 0.01)

    def room(self):
        return Room(self.review.documents, self)

    def advised(self, as_of=AS_OF, **profile):
        """The whole review; with keys of deal.toml, under that deal."""
        engagement = Engagement(DealProfile(**profile)) if profile else None
        return advise(self.review, self, engagement, as_of)

    def original(self, id):
        return self._data[id]

    def outcome(self, id):
        return self._results[id][1].outcome

    def findings(self, id):
        return self._results[id][1].findings

    def particulars(self, id):
        return shapes.PARTICULARS.unpack(self._results[id][1].packed_particulars)

    def contract(self, id):
        packed, result = self._results[id]
        facts, flags = result.outcome.facts, result.outcome.flags
        return PackedContract(packed, result.packed_outline, facts, flags).unpack()

    def document(self, id):
        return self.contract(id).document

    def outline(self, id):
        return self.contract(id).outline
