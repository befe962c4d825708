"""A reviewed workspace as a collection, with the terms in force and the lawyer's corrections."""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property, lru_cache, partial
from pathlib import Path

from veridict.answers.collection import Entry, Source, Unread
from veridict.answers.search.index import Index
from veridict.errors import WorkspaceError
from veridict.jobs.asking.catalogue import Catalogue, Cataloguer
from veridict.jobs.delivered import delivered_review
from veridict.jobs.publishing import REVIEW_JSON, Publisher, file_digest
from veridict.results.review import Review
from veridict.store.matter import Matter

_KEPT_OPEN = 64


class StoredCollection:
    """Opens a document only when it is asked for."""

    def __init__(self, cataloguer: Cataloguer, catalogue: Catalogue) -> None:
        self.entries: Sequence[Entry] = tuple(item.entry for item in catalogue.items)
        self.unread: Sequence[Unread] = catalogue.unread
        self.gaps = catalogue.gaps
        self._cataloguer = cataloguer
        self._items = {item.entry.id: item for item in catalogue.items}
        self._open = lru_cache(_KEPT_OPEN)(cataloguer.source)

    @cached_property
    def index(self) -> Index:
        return self._cataloguer.index(list(self._items.values()))

    def index_over(self, entry_ids: Iterable[str]) -> Index:
        """Made anew, so that the kept index stays that of the whole."""
        return self._cataloguer.merged(self._items[id] for id in entry_ids)

    def source(self, entry_id: str) -> Source:
        return self._open(self._items[entry_id])

    def review(self) -> Review:
        return self._cataloguer.review()

    def cached(self, entry_id: str, name: str) -> bytes | None:
        return self._cataloguer.get(entry_id, f"cache-{name}", self._stamp(entry_id))

    def cache(self, entry_id: str, name: str, value: bytes) -> None:
        self._cataloguer.put(entry_id, f"cache-{name}", self._stamp(entry_id), value)

    def _stamp(self, entry_id: str) -> str:
        return self._cataloguer.stamp(self._items[entry_id])


def reviewed_collection(folder: Path, matter: Matter) -> StoredCollection:
    """As the last review or decision left it. It needs no lock, and no right to write."""
    digest = Publisher(folder).digest_of(REVIEW_JSON)
    if digest is None:
        raise WorkspaceError(
            f"The review in {folder} has not finished. Wait for it, or run `veridict review` again."
        )
    cataloguer = Cataloguer(matter, cache(partial(delivered_review, folder)))
    return StoredCollection(cataloguer, cataloguer.catalogue(digest))


def prepare_for_questions(matter: Matter, review: Review, staging: Path) -> None:
    """Indexes the documents that are new, and drops from the index those that have left."""
    cataloguer = Cataloguer(matter, lambda: review, must_keep=True)
    cataloguer.update_index(cataloguer.renew(file_digest(staging / REVIEW_JSON) or "").items)
