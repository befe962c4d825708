"""The embedding model of a server, which no request ever waits to download."""

from threading import Thread

from veridict.answers.search.embedder import OFF, Embedder, held_folder, open_embedder
from veridict.jobs.embeddings import embeddings_named
from veridict.service.context import Service


def embeddings_for(service: Service) -> str:
    """A folder on this machine, or "off". Only "hub" starts a download, once and on the side."""
    if choice := service.settings.embeddings:
        if named := embeddings_named(choice):
            return named
        service.part(_download)
    return str(held_folder() or OFF)


def embedder_of(service: Service) -> Embedder | None:
    """Shared by all matters: it keeps nothing of a text."""
    return None if embeddings_for(service) == OFF else service.part(_embedder)


def _embedder(service: Service) -> Embedder | None:
    return open_embedder(embeddings_for(service))


def _download(service: Service) -> Thread:
    thread = Thread(target=open_embedder, args=(None,), name="embeddings", daemon=True)
    thread.start()
    return thread
