"""What a question is put to: a matter's documents, as its latest review left them."""

from collections import OrderedDict
from collections.abc import Sequence
from threading import Lock

from veridict.answers.collection import Collection
from veridict.errors import InputError
from veridict.jobs.asking.catalogue import Cataloguer
from veridict.jobs.asking.selection import Selection
from veridict.jobs.asking.stored import StoredCollection
from veridict.service.access.permits import Permit
from veridict.service.context import Service
from veridict.service.refusals import NotReady
from veridict.service.results.current import Conclusion

_MOST_MATTERS = 4


class _Open:
    """The latest collection of each of the matters that were last asked."""

    def __init__(self, service: Service) -> None:
        self._held: OrderedDict[str, tuple[str, StoredCollection]] = OrderedDict()
        self._lock = Lock()

    def of(self, permit: Permit, conclusion: Conclusion) -> StoredCollection:
        with self._lock:
            held = self._held.get(permit.matter.id)
        if held is None or held[0] != conclusion.revision:
            cataloguer = Cataloguer(permit.matter, lambda: conclusion.review)
            catalogue = cataloguer.catalogue(conclusion.revision)
            held = conclusion.revision, StoredCollection(cataloguer, catalogue)
        with self._lock:
            self._held[permit.matter.id] = held
            self._held.move_to_end(permit.matter.id)
            if len(self._held) > _MOST_MATTERS:
                self._held.popitem(last=False)
        return held[1]


def collection_for(permit: Permit, conclusion: Conclusion, documents: Sequence[str]) -> Collection:
    """With no `documents`, all of them."""
    whole = permit.service.part(_Open).of(permit, conclusion)
    readable = {entry.id for entry in whole.entries}
    for number, id in enumerate(documents, start=1):
        if id not in readable:
            raise InputError(
                f"documents[{number}] is not the id of a document of this matter that was read."
            )
    if not readable:
        raise NotReady("No document of this matter could be read. Upload one that can.")
    return Selection(whole, documents) if documents else whole
