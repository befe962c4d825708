"""A cluster on loopback for the benchmarks, with SeaweedFS as its S3 server.

The tests' moto is written in Python, and would take a good part of a core from the workers.
"""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from uuid import uuid4

import httpx

from tests.support import backends
from tests.support.processes import eventually

_KEY_ID, _SECRET = "dummy-key-id", "dummy-secret-key"


@contextmanager
def seaweed() -> Iterator[str]:
    """Its endpoint. It makes a bucket when the first object is put there."""
    if (weed := shutil.which("weed")) is None:
        raise SystemExit("Put SeaweedFS's `weed` on the PATH. conda-forge has it.")
    parts = [
        f"{part}.port{kind}"
        for part in ("master", "volume", "filer", "s3")
        for kind in ("", ".grpc")
    ]
    ports = {part: backends.free_port() for part in parts}
    fixed = f"-s3 -ip={backends.HOST} -ip.bind={backends.HOST} -master.telemetry=false"
    room = "-s3.port.iceberg=0 -volume.max=200 -master.volumeSizeLimitMB=512"
    options = [*fixed.split(), *room.split(), *(f"-{name}={port}" for name, port in ports.items())]
    with tempfile.TemporaryDirectory() as folder:
        process = subprocess.Popen(
            [weed, "server", f"-dir={folder}", *options],
            env=os.environ | {"AWS_ACCESS_KEY_ID": _KEY_ID, "AWS_SECRET_ACCESS_KEY": _SECRET},
            stderr=subprocess.DEVNULL,
            cwd=folder,
        )
        endpoint = f"http://{backends.HOST}:{ports['s3.port']}"
        try:
            eventually(lambda: _answers(f"{endpoint}/healthz"))
            yield endpoint
        finally:
            process.kill()
            process.wait()


def new_cluster(s3_endpoint: str) -> dict[str, str]:
    """The environment of an empty one."""
    settings = {
        "database_url": backends.postgres().new_database(),
        "redis_url": backends.redis_server().new_database(),
        "s3_endpoint": s3_endpoint,
        "s3_bucket": f"benchmark-{uuid4().hex}",
        "s3_access_key_id": _KEY_ID,
        "s3_secret_access_key": _SECRET,
        "master_key": backends.new_master_key(),
        "embeddings": "off",
    }
    return backends.Cluster(settings).env


def _answers(url: str) -> bool:
    with suppress(httpx.TransportError):
        return httpx.get(url, trust_env=False).is_success
    return False
