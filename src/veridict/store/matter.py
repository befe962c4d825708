"""One matter's rows and blobs. Nothing else reads or writes them, so nothing bypasses the seal."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa

from veridict.analysis.agents.records import ClauseAnalysis
from veridict.analysis.findings import Contract, Finding
from veridict.analysis.particulars.records import Particulars
from veridict.clauses.model import Outline
from veridict.documents.model import Document
from veridict.results.assemble import Outcome, RoomFile
from veridict.results.documents import Status
from veridict.store import memos, shapes
from veridict.store.blobs import Blobs
from veridict.store.columns import Columns
from veridict.store.decisions import DecisionLog
from veridict.store.errors import Damaged
from veridict.store.firm.orders import Orders
from veridict.store.hearings import Hearings
from veridict.store.ledger import StoredLedger
from veridict.store.packed import PackedContract
from veridict.store.records import Recipe, Retry, Stage, Work
from veridict.store.removals import mark_removal
from veridict.store.runs import Runs
from veridict.store.seal import Seal
from veridict.store.shelf import Shelf
from veridict.store.tables import cells, documents, files


class Matter:
    """Safe to share between threads. A blob is always written before the row that needs it."""

    def __init__(self, matter_id: str, engine: sa.Engine, blobs: Blobs, seal: Seal) -> None:
        self.id = matter_id
        self.runs = Runs(matter_id, engine)
        self.ledger = StoredLedger(matter_id, engine, seal)
        self.hearings = Hearings(matter_id, engine, seal)
        self.decisions = DecisionLog(matter_id, engine, seal)
        self.columns = Columns(matter_id, engine, seal)
        self.orders = Orders(matter_id, engine, seal)
        self.memos = memos.Memos(matter_id, blobs, seal)
        self.shelf = Shelf(matter_id, blobs, seal)
        self._engine = engine
        self._blobs = blobs
        self.sealer = seal

    # The room

    def add_original(self, document_id: str, data: bytes) -> None:
        if not self._blobs.has(self._place(document_id, "original")):
            self._put(document_id, "original", data)

    def set_room(self, room: Sequence[RoomFile], work: Iterable[Work]) -> None:
        """Replace the list of files, and start the given work over, in one transaction."""
        rows = [
            {
                "matter_id": self.id,
                "position": position,
                "document_id": file.document_id,
                "status": file.status,
                "sealed": self._seal(shapes.FILE.pack(file), "files", str(position)),
            }
            for position, file in enumerate(room)
        ]
        with self._engine.begin() as connection:
            connection.execute(files.delete().where(files.c.matter_id == self.id))
            if rows:
                connection.execute(files.insert(), rows)
            for item in work:
                connection.execute(documents.delete().where(self._is(item.document_id)))
                connection.execute(documents.insert(), self._work_row(item))

    def room(self) -> list[RoomFile]:
        query = files.select().where(files.c.matter_id == self.id).order_by(files.c.position)
        return [
            shapes.FILE.unpack(self._open(row.sealed, "files", str(row.position)))
            for row in self._rows(query)
        ]

    def tally(self) -> Counter[Status | None]:
        """Files by status, None until there is one. A duplicate has that of its original."""
        status = sa.func.coalesce(files.c.status, documents.c.status)
        same = (documents.c.matter_id == self.id) & (documents.c.id == files.c.document_id)
        query = sa.select(status, sa.func.count()).select_from(files.outerjoin(documents, same))
        rows = self._rows(query.where(files.c.matter_id == self.id).group_by(status))
        return Counter({Status(name) if name else None: count for name, count in rows})

    def forget_removed(self) -> None:
        """Delete all that came from documents which are no longer in the room."""
        in_room = sa.select(files.c.document_id).where(
            files.c.matter_id == self.id, files.c.document_id.is_not(None)
        )
        with self._engine.begin() as connection:
            connection.execute(
                documents.delete().where(
                    documents.c.matter_id == self.id, documents.c.id.not_in(in_room)
                )
            )
            self.ledger.forget_all_but(connection, in_room)
            kept = set(connection.scalars(in_room))
        for document_id in self._blobs.children(self.id) - kept - {memos.FOLDER}:
            mark_removal(self._blobs, self.id)
            self._blobs.delete(self._place(document_id))

    # Work on a document

    def all_work(self) -> dict[str, Work]:
        rows = self._rows(documents.select().where(documents.c.matter_id == self.id))
        return {row.id: self._work(row) for row in rows}

    def work(self, document_id: str) -> Work:
        return self._work(self._document_row(document_id))

    def find_work(self, document_id: str) -> Work | None:
        rows = self._rows(documents.select().where(self._is(document_id)))
        return self._work(rows[0]) if rows else None

    def save_text(self, document_id: str, packed: bytes, retry: Retry) -> None:
        """`packed` is in the shape `DOCUMENT`. Workers pack it, to spare this process the work."""
        self._put(document_id, "document", packed)
        with self._engine.begin() as connection:
            connection.execute(self._advance(document_id, Stage.READ, retry))

    def save_refusal(self, document_id: str, outcome: Outcome, retry: Retry) -> None:
        with self._engine.begin() as connection:
            connection.execute(self._finish(document_id, Stage.REFUSED, outcome, retry))

    def save_analysis(
        self,
        document_id: str,
        outcome: Outcome,
        retry: Retry,
        findings: Sequence[Finding] = (),
        packed_outline: bytes | None = None,
        packed_clauses: bytes | None = None,
        packed_particulars: bytes | None = None,
    ) -> None:
        if packed_outline:
            self._put(document_id, "outline", packed_outline)
        if packed_clauses:
            self._put(document_id, "clauses", packed_clauses)
        if packed_particulars:
            self._put(document_id, "particulars", packed_particulars)
        rows = [self._cell_row(document_id, *numbered) for numbered in enumerate(findings)]
        with self._engine.begin() as connection:
            connection.execute(self._finish(document_id, Stage.ANALYSED, outcome, retry))
            connection.execute(cells.delete().where(self._cells_of(document_id)))
            if rows:
                connection.execute(cells.insert(), rows)

    def contracts(self) -> list[str]:
        """The documents of the room that were reviewed, in the order of its files."""
        query = (
            sa.select(documents.c.id)
            .join(files, files.c.document_id == documents.c.id)
            .where(documents.c.matter_id == self.id, files.c.matter_id == self.id)
            .where(documents.c.status == Status.REVIEWED)
            .order_by(files.c.position)
        )
        return list(dict.fromkeys(row.id for row in self._rows(query)))

    # Results

    def original(self, document_id: str) -> bytes:
        data = self._get(document_id, "original")
        # A text file that was cut short would otherwise be reviewed as if it were whole.
        if hashlib.sha256(data).hexdigest() != document_id:
            raise Damaged("a stored copy of a file was altered")
        return data

    def packed_document(self, document_id: str) -> bytes:
        return self._get(document_id, "document")

    def document(self, document_id: str) -> Document:
        return shapes.DOCUMENT.unpack(self.packed_document(document_id))

    def outline(self, document_id: str) -> Outline:
        return shapes.OUTLINE.unpack(self._get(document_id, "outline"))

    def clause_analyses(self, document_id: str) -> tuple[ClauseAnalysis, ...]:
        return shapes.CLAUSES.unpack(self.packed_clauses(document_id))

    def packed_clauses(self, document_id: str) -> bytes:
        """As language models left them, if any have heard the document. So are `findings`."""
        return self.hearings.packed_clauses(document_id) or self._get(document_id, "clauses")

    def packed_contract(self, document_id: str) -> PackedContract:
        outcome = self.outcome(document_id)
        if outcome.facts is None:
            raise Damaged("a contract has no facts")
        text, outline = self.packed_document(document_id), self._get(document_id, "outline")
        return PackedContract(text, outline, outcome.facts, outcome.flags)

    def contract(self, document_id: str) -> Contract:
        return self.packed_contract(document_id).unpack()

    def particulars(self, document_id: str) -> Particulars:
        return shapes.PARTICULARS.unpack(self._get(document_id, "particulars"))

    def analysed_at(self, document_id: str) -> datetime:
        stored: datetime = self._document_row(document_id).updated_at
        return stored if stored.tzinfo else stored.replace(tzinfo=UTC)  # SQLite keeps no zone.

    def outcome(self, document_id: str) -> Outcome:
        sealed = self._document_row(document_id).sealed_outcome
        if sealed is None:
            raise Damaged("a document has no outcome")
        return shapes.OUTCOME.unpack(self._open(sealed, document_id, "outcome"))

    def outcomes(self) -> dict[str, Outcome]:
        """Of every document that is finished, in one query."""
        finished = documents.c.stage.in_((Stage.ANALYSED, Stage.REFUSED))
        query = sa.select(documents.c.id, documents.c.sealed_outcome)
        return {
            id: shapes.OUTCOME.unpack(self._open(sealed, id, "outcome"))
            for id, sealed in self._rows(query.where(documents.c.matter_id == self.id, finished))
        }

    def findings(self, document_id: str) -> list[Finding]:
        heard = self.hearings.heard(document_id)
        return list(heard.findings) if heard else self.built_in_findings(document_id)

    def built_in_findings(self, document_id: str) -> list[Finding]:
        query = cells.select().where(self._cells_of(document_id)).order_by(cells.c.position)
        return [
            shapes.FINDING.unpack(self._open(row.sealed, document_id, "cells", row.provision))
            for row in self._rows(query)
        ]

    # Rows

    def _rows(self, query: sa.Executable) -> Sequence[Any]:
        with self._engine.connect() as connection:
            return connection.execute(query).all()

    def _is(self, document_id: str) -> sa.ColumnElement[bool]:
        return (documents.c.matter_id == self.id) & (documents.c.id == document_id)

    def _cells_of(self, document_id: str) -> sa.ColumnElement[bool]:
        return (cells.c.matter_id == self.id) & (cells.c.document_id == document_id)

    def _document_row(self, document_id: str) -> Any:
        for row in self._rows(documents.select().where(self._is(document_id))):
            return row
        raise Damaged("a document is missing")

    def _advance(self, document_id: str, stage: Stage, retry: Retry) -> sa.Update:
        update = documents.update().where(self._is(document_id))
        return update.values(stage=stage, retry=retry, updated_at=datetime.now(UTC))

    def _finish(self, document_id: str, stage: Stage, outcome: Outcome, retry: Retry) -> sa.Update:
        sealed = self._seal(shapes.OUTCOME.pack(outcome), document_id, "outcome")
        update = self._advance(document_id, stage, retry)
        return update.values(status=outcome.status, sealed_outcome=sealed)

    def _work(self, row: Any) -> Work:
        suffix = self._open(row.sealed_suffix, row.id, "suffix").decode()
        recipe = Recipe(row.reader, row.analyser, row.machine)
        return Work(
            row.id, row.size, suffix, row.job_id, recipe, Stage(row.stage), Retry(row.retry)
        )

    def _work_row(self, work: Work) -> dict[str, object]:
        return {
            "matter_id": self.id,
            "id": work.document_id,
            "size": work.size,
            "stage": work.stage,
            "job_id": work.job_id,
            "retry": work.retry,
            **asdict(work.recipe),
            "sealed_suffix": self._seal(work.suffix.encode(), work.document_id, "suffix"),
            "updated_at": datetime.now(UTC),
        }

    def _cell_row(self, document_id: str, position: int, finding: Finding) -> dict[str, object]:
        packed = shapes.FINDING.pack(finding)
        return {
            "matter_id": self.id,
            "document_id": document_id,
            "provision": finding.provision,
            "position": position,
            "state": finding.state,
            "probability": finding.probability,
            "sealed": self._seal(packed, document_id, "cells", finding.provision),
        }

    # The seal

    def _place(self, *parts: str) -> str:
        return "/".join((self.id, *parts))

    def _seal(self, value: bytes, *place: str) -> bytes:
        return self.sealer.seal(value, self._place(*place))

    def _open(self, sealed: bytes, *place: str) -> bytes:
        return self.sealer.open(sealed, self._place(*place))

    def _put(self, document_id: str, kind: str, value: bytes) -> None:
        self._blobs.put(self._place(document_id, kind), self._seal(value, document_id, kind))

    def _get(self, document_id: str, kind: str) -> bytes:
        try:
            sealed = self._blobs.get(self._place(document_id, kind))
        except FileNotFoundError:
            raise Damaged(f"a stored {kind} is missing") from None
        return self._open(sealed, document_id, kind)
