"""From settings to an open store."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from veridict.service.context import Service
from veridict.service.settings import ServiceSettings
from veridict.store.seal import KEY_BYTES
from veridict.store.store import Store


@contextmanager
def open_service(settings: ServiceSettings) -> Iterator[Service]:
    settings.data.mkdir(mode=0o700, parents=True, exist_ok=True)
    key_file = settings.data / "master.key"
    if not key_file.exists():
        key_file.write_bytes(os.urandom(KEY_BYTES))
    with Store.in_folder(settings.data / "store", key_file.read_bytes()) as store:
        yield Service(settings, store)
