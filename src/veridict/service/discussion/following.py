"""A discussion follows its document to a new name or a new version, and goes when it does."""

from dataclasses import replace

from veridict.service.context import Service
from veridict.service.discussion import kept
from veridict.service.discussion.records import Thread
from veridict.store.firm.turns import taking_turn
from veridict.store.matter import Matter


def follow_the_room(service: Service, matter: Matter) -> None:
    """Safe to repeat after a crash. It erases, so not for a matter under a legal hold."""
    if not kept.ids_with_remarks(matter):
        return
    ids = {file.path: file.document_id for file in matter.room() if file.document_id}
    paths = {id: path for path, id in ids.items()}

    def followed(thread: Thread) -> Thread | None:
        if ids.get(thread.path) == thread.document_id:
            return thread
        if path := paths.get(thread.document_id):
            return replace(thread, path=path)
        return replace(thread, document_id=ids[thread.path]) if thread.path in ids else None

    with taking_turn(service.engine, matter.id):
        before = kept.stored_threads(matter)
        after = tuple(filter(None, map(followed, before.all)))
        if after != before.all:
            kept.keep_threads(matter, before, after)
        for thread_id in kept.ids_with_remarks(matter) - {thread.id for thread in after}:
            kept.erase_remarks(matter, thread_id)
