"""Finding the master key, and changing it."""

import base64
import os
import re
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile

from veridict.errors import InputError
from veridict.service.access.auditing import record
from veridict.service.context import Service
from veridict.service.settings.storage import StorageSettings
from veridict.store.blobs import sync_folder
from veridict.store.database import empty_log
from veridict.store.firm.installation import Installation
from veridict.store.keys import MasterKeys
from veridict.store.seal import KEY_BYTES

KEY_FILE = "master.key"
_HOW_TO_MAKE_ONE = "`openssl rand -base64 32` makes one."


def master_keys(settings: StorageSettings, *, make: bool) -> MasterKeys:
    """With `make`, a laptop that has no key gets one."""
    if settings.master_key and settings.master_key_file:
        raise InputError("Set VERIDICT_MASTER_KEY or VERIDICT_MASTER_KEY_FILE, not both.")
    if settings.master_key:
        keys = _keys_in(settings.master_key.get_secret_value(), "VERIDICT_MASTER_KEY")
    elif settings.master_key_file:
        keys = _keys_at(settings.master_key_file)
    elif settings.clustered:
        raise InputError(
            "Set VERIDICT_MASTER_KEY or VERIDICT_MASTER_KEY_FILE, to the same key for every "
            f"process. {_HOW_TO_MAKE_ONE}"
        )
    else:
        keys = _keys_at(_laptop_key(settings.data / KEY_FILE, make))
    if previous := settings.previous_master_keys:
        keys += _keys_in(previous.get_secret_value(), "VERIDICT_PREVIOUS_MASTER_KEYS")
    return MasterKeys(keys[0], keys[1:])


def rotate(service: Service) -> int:
    """Put every matter's key under the current master key, and say how many were not."""
    assert service.store.masters
    count = Installation(service.engine, service.store.masters).rewrap()
    empty_log(service.engine)
    record(service, "rotate_master_key", matters=str(count))
    return count


def _laptop_key(path: Path, make: bool) -> Path:
    if path.exists():
        return path
    if not make:
        raise InputError(
            f"The master key is missing, and nothing can be read without it. Put it at {path}, "
            "or set VERIDICT_MASTER_KEY_FILE."
        )
    # Only its owner can read a temporary file. A link appears whole, and replaces nothing.
    with NamedTemporaryFile(dir=path.parent, prefix=".", buffering=0) as file:
        file.write(base64.b64encode(os.urandom(KEY_BYTES)) + b"\n")
        os.fsync(file.fileno())
        with suppress(FileExistsError):
            os.link(file.name, path)
    sync_folder(path.parent)
    return path


def _keys_at(path: Path) -> list[bytes]:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read the master key at {path}: {error.strerror}.") from None
    encoding = "utf-16" if data.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig"
    return _keys_in(data.decode(encoding, "replace"), str(path))


def _keys_in(text: str, source: str) -> list[bytes]:
    keys = [_decoded(word) for word in re.findall(r"[^\s,\"']+", text)]
    if not keys or any(len(key) != KEY_BYTES for key in keys):
        raise InputError(
            f"{source} does not hold a master key, which is {KEY_BYTES} random bytes in base64 "
            f"or hex. {_HOW_TO_MAKE_ONE}"
        )
    return keys


def _decoded(word: str) -> bytes:
    try:
        if len(word) == 2 * KEY_BYTES:
            return bytes.fromhex(word)
        return base64.b64decode(word.rstrip("=") + "=", altchars=b"-_", validate=True)
    except ValueError:
        return b""
