"""What a workspace keeps so that a question need not load its whole review.

A catalogue lists the documents. Each document has a card and its piece of the index, and the
pieces are kept merged as well. All of it is made again wherever it is missing or out of date.
"""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from veridict.analysis.findings import Facts
from veridict.answers.collection import Entry, Source, Unread, gaps_in
from veridict.answers.search.index import Index, index_document
from veridict.documents.errors import ReadError
from veridict.documents.model import Flag
from veridict.documents.room import CLUTTER
from veridict.errors import VeridictError, WorkspaceBusy
from veridict.jobs import fingerprints
from veridict.jobs.asking.opening import open_stored
from veridict.results.cells import Cell
from veridict.results.documents import ReviewedFile, Status
from veridict.results.families import Family
from veridict.results.review import Review
from veridict.store.matter import Matter
from veridict.store.shape import Shape


@dataclass(frozen=True, slots=True)
class Item:
    entry: Entry
    job_id: str
    """Of the work that gave its text. A document that is read again has another."""
    card: str
    """The stamp of its card."""
    spreadsheet: bool
    """The review kept no text of it, so it is read when it is opened."""


@dataclass(frozen=True, slots=True)
class Catalogue:
    items: tuple[Item, ...]
    unread: tuple[Unread, ...]
    gaps: tuple[Unread, ...]
    """The parts of readable documents that gave no text."""


@dataclass(frozen=True, slots=True)
class Card:
    flags: tuple[Flag, ...]
    facts: Facts | None
    """None for a document that the review set aside."""
    provisions: dict[str, Cell]


_FORM = 1
"""Raised whenever the records above change, so that those kept are made again."""
_CATALOGUE = Shape(Catalogue)
_CARD = Shape(Card, compressed=True)
_NO_TEXT_OF_ITS_OWN = (Status.CONTAINER, Status.DUPLICATE)


class Cataloguer:
    def __init__(
        self, matter: Matter, review: Callable[[], Review], *, must_keep: bool = False
    ) -> None:
        """`review` is called only when something is missing. Unless it `must_keep` them, values
        that cannot be written are held in memory."""
        self.review = review
        self._matter = matter
        self._must_keep = must_keep
        self._held: dict[tuple[str | None, str, str], bytes] = {}
        self._indexer = fingerprints.indexer()

    def catalogue(self, review_digest: str) -> Catalogue:
        kept = self.get(None, "catalogue", f"{_FORM} {review_digest}")
        return _CATALOGUE.unpack(kept) if kept else self.renew(review_digest)

    def renew(self, review_digest: str) -> Catalogue:
        catalogue = self.make()
        self.put(None, "catalogue", f"{_FORM} {review_digest}", _CATALOGUE.pack(catalogue))
        return catalogue

    def make(self) -> Catalogue:
        files = [
            file
            for file in self.review().documents
            if file.status not in _NO_TEXT_OF_ITS_OWN and file.reason not in CLUTTER
        ]
        items, unread = [], [Unread(f.path, f.reason or "") for f in files if not _has_text(f)]
        for item in self._items(list(filter(_has_text, files))):
            if trouble := self._trouble_indexing(item):
                unread.append(Unread(item.entry.path, trouble))
            else:
                items.append(item)
        gaps = (gap for file in files for gap in gaps_in(file.path, file.flags))
        return Catalogue(tuple(items), tuple(unread), tuple(gaps))

    def source(self, item: Item) -> Source:
        entry = item.entry
        if self._job_of(entry.id) != item.job_id:
            raise _changing(entry.path)
        card = _CARD.unpack(self.get(entry.id, "card", item.card) or self._lost_card(item))
        read = open_stored(
            self._matter, entry.id, card.flags, card.facts, spreadsheet=item.spreadsheet
        )
        provisions = card.provisions if card.facts else {}
        return Source(entry, read.document, read.outline, read.facts, provisions)

    def index(self, items: Sequence[Item]) -> Index:
        if kept := self.get(None, "index", self._index_stamp(items)):
            return Index.from_bytes(kept)
        index = self.merged(items)
        self.put(None, "index", self._index_stamp(items), index.to_bytes())
        return index

    def merged(self, items: Iterable[Item]) -> Index:
        return Index.merged([(item.entry.id, self._piece(item)) for item in items])

    def update_index(self, items: Sequence[Item]) -> None:
        if not self._matter.shelf.has(None, "index", self._index_stamp(items)):
            self.index(items)

    def stamp(self, item: Item) -> str:
        """Of anything that searching derives from the document's text."""
        return f"{item.job_id} {self._indexer}"

    def get(self, document_id: str | None, name: str, stamp: str) -> bytes | None:
        held = self._held.get((document_id, name, stamp))
        return self._matter.shelf.get(document_id, name, stamp) if held is None else held

    def put(self, document_id: str | None, name: str, stamp: str, value: bytes) -> None:
        try:
            self._matter.shelf.put(document_id, name, stamp, value)
        except OSError:
            if self._must_keep:
                raise
            self._held[document_id, name, stamp] = value

    def _items(self, files: Sequence[ReviewedFile]) -> Iterator[Item]:
        review = self.review()
        ids = {file.path: file.document_id or "" for file in review.documents}
        families = {path: family for family in review.families for path in family.documents}
        for file in files:
            id, family = ids[file.path], families.get(file.path)
            if (job_id := self._job_of(id)) is None:
                raise _changing(file.path)
            members = tuple(ids[path] for path in family.documents) if family else ()
            parties = tuple(party.name for party in file.parties)
            entry = Entry(id, file.path, file.title, parties, members if members[1:] else ())
            yield Item(entry, job_id, self._write_card(id, file, family), not file.format)

    def _job_of(self, document_id: str) -> str | None:
        work = self._matter.find_work(document_id)
        return work.job_id if work and work.finished else None

    def _write_card(self, id: str, file: ReviewedFile, family: Family | None) -> str:
        facts = self._matter.outcome(id).facts
        packed = _CARD.pack(Card(file.flags, facts, (family or file).provisions))
        stamp = hashlib.sha256(packed).hexdigest()
        if not self._matter.shelf.has(id, "card", stamp):
            self.put(id, "card", stamp, packed)
        return stamp

    def _lost_card(self, item: Item) -> bytes:
        """The review may have moved on since the item was listed, and then gives another card."""
        files = [file for file in self.review().documents if file.path == item.entry.path]
        if item in self._items(files) and (packed := self.get(item.entry.id, "card", item.card)):
            return packed
        raise _changing(item.entry.path)

    def _trouble_indexing(self, item: Item) -> str | None:
        """One document that breaks the indexer must cost neither the review nor the others."""
        try:
            if not self._matter.shelf.has(item.entry.id, "piece", self.stamp(item)):
                self._piece(item)
        except ReadError as error:
            return str(error)
        except (OSError, VeridictError):
            raise
        except Exception as error:
            return f"Indexing the file met an internal error ({type(error).__name__})."
        return None

    def _piece(self, item: Item) -> bytes:
        piece = self.get(item.entry.id, "piece", self.stamp(item))
        if piece is None:
            source = self.source(item)
            piece = index_document(source.document, source.outline)
            self.put(item.entry.id, "piece", self.stamp(item), piece)
        return piece

    def _index_stamp(self, items: Sequence[Item]) -> str:
        return fingerprints.digest(map(self.stamp, items))


def _has_text(file: ReviewedFile) -> bool:
    """Of the files that are refused as no contract, only a spreadsheet is stored."""
    return bool(file.format or (file.status is Status.NOT_CONTRACT and file.document_id))


def _changing(path: str) -> WorkspaceBusy:
    return WorkspaceBusy(
        f"{path} is being changed by a review or a decision. Ask again when that has finished. "
        "If it was interrupted, run `veridict review`."
    )
