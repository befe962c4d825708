"""Some of a stored collection's documents, as if the room held no others."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from veridict.answers.collection import Entry, Source, Unread
from veridict.answers.search.index import Index
from veridict.jobs.asking.stored import StoredCollection
from veridict.results.review import Review


class Selection:
    """Each brings its family: an agreement without its amendments would give terms not in force."""

    def __init__(self, whole: StoredCollection, entry_ids: Iterable[str]) -> None:
        named = set(entry_ids)
        ids = named.union(*(entry.family for entry in whole.entries if entry.id in named))
        self.entries: Sequence[Entry] = tuple(e for e in whole.entries if e.id in ids)
        self.unread: Sequence[Unread] = ()
        self._whole = whole

    @cached_property
    def index(self) -> Index:
        return self._whole.index_over(entry.id for entry in self.entries)

    def source(self, entry_id: str) -> Source:
        return self._whole.source(entry_id)

    def review(self) -> Review:
        review, paths = self._whole.review(), {entry.path for entry in self.entries}
        documents = tuple(file for file in review.documents if file.path in paths)
        families = tuple(f for f in review.families if paths.issuperset(f.documents))
        return review.model_copy(update={"documents": documents, "families": families})

    def cached(self, entry_id: str, name: str) -> bytes | None:
        return self._whole.cached(entry_id, name)

    def cache(self, entry_id: str, name: str, value: bytes) -> None:
        self._whole.cache(entry_id, name, value)
