"""Searching what a server leaves behind, through the disguises that are not encryption."""

import base64
import re
import struct
import zlib
from contextlib import contextmanager, suppress
from pathlib import Path

import redis

from tests.support import backends

_HEX = re.compile(rb"[0-9a-fA-F]{16,}")
_BASE64 = re.compile(rb"[A-Za-z0-9+/_-]{12,}")
_STREAM = re.compile(rb"\x78[\x01\x5e\x9c\xda]|\x1f\x8b\x08")
_ZIP_MEMBER = re.compile(rb"PK\x03\x04.{22}(.{4})", re.DOTALL)
_ZLIB_OR_GZIP, _RAW = 47, -15


def found_in(data, secrets, depth=3):
    """Which of the secrets the bytes hold: in any case, as UTF-16, compressed, in hex or base64."""
    flat = data.replace(b"\0", b"").lower()
    found = {secret for secret in secrets if secret.replace(b"\0", b"").lower() in flat}
    for inner in filter(None, _unwrapped(data) if depth else ()):
        found |= found_in(inner, secrets, depth - 1)
    return found


def _unwrapped(data):
    runs = set(_HEX.findall(data))
    yield b"\n".join(
        bytes.fromhex(_whole(run[start:], 2).decode()) for run in runs for start in (0, 1)
    )
    runs = set(_BASE64.findall(data))
    yield b"\n".join(
        base64.urlsafe_b64decode(_whole(run[start:] + b"AAA", 4))
        for run in runs
        for start in range(4)
    )
    starts = [(match.start(), _ZLIB_OR_GZIP) for match in _STREAM.finditer(data)]
    for match in _ZIP_MEMBER.finditer(data):
        starts.append((match.end() + sum(struct.unpack("<HH", match[1])), _RAW))
    for start, kind in starts:
        with suppress(zlib.error):
            yield zlib.decompressobj(kind).decompress(memoryview(data)[start:])


def _whole(text, unit):
    return text[: len(text) - len(text) % unit]


def files_under(folder):
    """Each file's name and bytes."""
    for path in filter(Path.is_file, folder.rglob("*")):
        with suppress(FileNotFoundError):
            yield str(path), path.read_bytes()


def keeper_env(folder):
    """For processes whose temporary files, and all files that they remove, stay in `folder`."""
    for name in ("tmp", "removed"):
        (folder / name).mkdir()
    home = Path(__file__).with_name("keeper")
    paths = {"PYTHONPATH": home, "KEEPER_FOLDER": folder / "removed", "TMPDIR": folder / "tmp"}
    return {name: str(path) for name, path in paths.items()}


def postgres_remains(url, since):
    """The dump, the server's log, and the files of tables and write-ahead log written `since`."""
    server = backends.postgres()
    server.execute("CHECKPOINT")
    yield "dump", server.dump(url)
    yield "postgres log", server.log.read_bytes()
    for path in filter(Path.is_file, server.data.rglob("*")):
        with suppress(FileNotFoundError):
            if path.stat().st_mtime >= since:
                yield str(path), path.read_bytes()


@contextmanager
def overhearing_redis(url):
    """Gives a function that returns every command which Redis was sent since its last call."""
    with redis.Redis.from_url(url) as client, client.monitor() as monitor:

        def heard():
            client.echo("over")
            commands = iter(lambda: monitor.next_command()["command"], "ECHO over")
            return "\n".join(commands).encode()

        yield heard
