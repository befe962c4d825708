"""What a question is put to: a matter's documents, as its latest review left them."""

from collections.abc import Sequence
from dataclasses import dataclass

from veridict.answers.collection import Collection
from veridict.errors import InputError
from veridict.jobs.asking.catalogue import Cataloguer
from veridict.jobs.asking.selection import Selection
from veridict.jobs.asking.stored import StoredCollection
from veridict.service.access.permits import Permit
from veridict.service.memory import remembered
from veridict.service.refusals import NotReady
from veridict.service.results.current import Conclusion

_MATTERS_KEPT = 4


@dataclass(slots=True)
class _Kept:
    latest: tuple[str, StoredCollection] | None = None
    """After the revision that it was made from."""


def collection_for(permit: Permit, conclusion: Conclusion, documents: Sequence[str]) -> Collection:
    """With no `documents`, all of them."""
    whole = _whole(permit, conclusion)
    readable = {entry.id for entry in whole.entries}
    for number, id in enumerate(documents, start=1):
        if id not in readable:
            raise InputError(
                f"documents[{number}] is not the id of a document of this matter that was read."
            )
    if not readable:
        raise NotReady("No document of this matter could be read. Upload one that can.")
    return Selection(whole, documents) if documents else whole


def _whole(permit: Permit, conclusion: Conclusion) -> StoredCollection:
    kept = remembered(permit.service, permit.matter.id, _Kept, _MATTERS_KEPT)
    if (latest := kept.latest) is None or latest[0] != conclusion.revision:
        cataloguer = Cataloguer(permit.matter, lambda: conclusion.review)
        collection = StoredCollection(cataloguer, cataloguer.catalogue(conclusion.revision))
        kept.latest = latest = conclusion.revision, collection
    return latest[1]
