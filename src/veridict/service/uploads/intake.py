"""A worker's side of an upload: the waiting changes are made to the room.

The room is the record, and uploads are only changes to it. So nothing is walked twice, and a room
that `veridict review` made is added to like any other. A matter has one such worker at a time.
"""

from dataclasses import dataclass, field, replace

from veridict.documents.errors import Unreadable
from veridict.documents.room import Entry, walk_file
from veridict.jobs.fingerprints import current_recipe
from veridict.jobs.intake import keep_entry, plan_work
from veridict.results.assemble import RoomFile
from veridict.service.context import Service
from veridict.service.discussion.following import follow_the_room
from veridict.service.questions.withdrawing import erase_withdrawn
from veridict.service.uploads.contents import delete_chunks, opened_content
from veridict.service.uploads.layout import Layout, with_their_members
from veridict.service.uploads.stand_ins import NOT_UPLOADED, is_stand_in
from veridict.store.firm.register import Register
from veridict.store.firm.uploads import Change, State, Upload, Uploads
from veridict.store.matter import Matter
from veridict.store.records import Recipe, Work


def take_in_uploads(service: Service, matter: Matter) -> list[Work]:
    """The work on each document of the room, finished or not. Safe to repeat after a crash."""
    uploads = Uploads(service.engine, matter)
    waiting, before = uploads.having(State.WAITING), matter.room()
    kept = {upload.path: upload for upload in uploads.having(State.KEPT)}
    intake = _Intake(
        service, matter, Layout(before), kept, Register(service.engine).is_held(matter.id)
    )
    for upload in waiting:
        intake.apply(upload)
    # A room that came as one zip keeps the zip's order, as it does on the command line.
    from_one_zip = not before and len(waiting) == 1
    keeps_order = from_one_zip or list(intake.layout) == before
    room = list(intake.layout) if keeps_order else intake.layout.in_order_of_folders()
    work = plan_work(room, intake.sizes, matter, service.part(_recipe))
    uploads.update(list(intake.changed.values()))
    _delete_spent(uploads, matter)
    return work


def forget_removed(service: Service, matter: Matter) -> None:
    """Erase all that came from files which have left the room, unless the matter is on hold."""
    if not Register(service.engine).is_held(matter.id):
        matter.forget_removed()
        erase_withdrawn(matter)
        follow_the_room(service, matter)


def _delete_spent(uploads: Uploads, matter: Matter) -> None:
    spent = uploads.having(State.SPENT)
    for upload in spent:
        delete_chunks(matter, upload)
    uploads.keep_only_paths([upload for upload in spent if upload.change is Change.ADD])
    uploads.forget([upload for upload in spent if upload.change is not Change.ADD])


def _recipe(service: Service) -> Recipe:
    return current_recipe()


@dataclass
class _Intake:
    service: Service
    matter: Matter
    layout: Layout
    kept: dict[str, Upload]
    """By path, the uploads whose bytes are the only copy."""
    held: bool
    """Under a legal hold, nothing leaves the room and nothing is replaced."""
    sizes: dict[str, int] = field(default_factory=dict)
    changed: dict[str, Upload] = field(default_factory=dict)

    def apply(self, upload: Upload) -> None:
        self._note(upload, State.SPENT)
        if upload.change is Change.REMOVE:
            if not self.held:
                self._let_go(upload.path)
                self.layout.remove(upload.path)
            return
        for group in with_their_members(self._walk(upload)):
            head = group[0]
            if self.held or upload.change is Change.ADD:
                path = self.layout.add(group)
            else:
                self._let_go(path := head.path)
                self.layout.put(group)
            if head.path == upload.path:
                self._arrive(replace(upload, path=path), head)

    def _walk(self, upload: Upload) -> list[RoomFile]:
        with opened_content(self.service, self.matter, upload) as source:
            if is_stand_in(upload, source):
                missing = Entry(upload.path, error=Unreadable(NOT_UPLOADED))
                return [keep_entry(missing, self.matter, self.sizes)]
            entries = walk_file(upload.path, source, is_room=upload.change is Change.UNPACK)
            return [keep_entry(entry, self.matter, self.sizes) for entry in entries]

    def _arrive(self, upload: Upload, file: RoomFile) -> None:
        is_only_copy = file.document_id is None and file.reason != NOT_UPLOADED
        if is_only_copy and upload.path not in self.kept:
            self.kept[upload.path] = self._note(upload, State.KEPT)
        else:
            self._note(upload, State.SPENT)

    def _let_go(self, path: str) -> None:
        """A zip or an email that still held a removed file would be a copy of it."""
        for holder in (path, *self.layout.containers_of(path)):
            if upload := self.kept.pop(holder, None):
                self._note(upload, State.SPENT)

    def _note(self, upload: Upload, state: State) -> Upload:
        self.changed[upload.id] = replace(upload, state=state)
        return self.changed[upload.id]
