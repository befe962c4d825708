"""Real PostgreSQL, Redis and S3 servers on loopback, each started once a test process."""

import atexit
import base64
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from uuid import uuid4

import httpx
import psycopg
import pytest
import redis

from tests.support.processes import eventually

HOST = "127.0.0.1"
PASSWORD = "dummy-password"


def free_port():
    with socket.create_server((HOST, 0)) as listener:
        return listener.getsockname()[1]


def new_master_key():
    return base64.b64encode(os.urandom(32)).decode()


def needed(found, name):
    if not found:
        give_up = pytest.fail if os.environ.get("VERIDICT_REQUIRE_SERVERS") == "1" else pytest.skip
        give_up(f"{name} is not installed")
    return found


class _Server:
    """A child process with a folder and a port of its own. Both go when this process ends."""

    user = None
    stop_signal = signal.SIGTERM

    def __init__(self, name):
        self.folder = Path(tempfile.mkdtemp(prefix=f"veridict-test-{name}-"))
        self.log = self.folder / "server.log"
        self.port = free_port()
        self._process = None
        atexit.register(self._remove)

    def start(self):
        with self.log.open("ab") as log:
            self._process = subprocess.Popen(
                self._command(), stdout=log, stderr=log, cwd=self.folder, user=self.user
            )
        eventually(self._has_started)

    def stop(self, how=None):
        if self._process and self._process.poll() is None:
            self._process.send_signal(how or self.stop_signal)
            self._process.wait(60)

    def _has_started(self):
        assert self._process.poll() is None, self.log.read_text()
        with suppress(OSError, psycopg.OperationalError):
            self._connect().close()
            return True
        return False

    def _connect(self):
        return socket.create_connection((HOST, self.port))

    def _remove(self):
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)


class Postgres(_Server):
    stop_signal = signal.SIGQUIT
    """As in a crash: connections are cut, and the next start recovers from the log."""

    def __init__(self):
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
        initdb = needed(debian[-1] if debian else shutil.which("initdb"), "PostgreSQL")
        super().__init__("postgres")
        self.programs = Path(initdb).resolve().parent
        self.data = self.folder / "data"
        (self.folder / "password").write_text(PASSWORD)
        if os.geteuid() == 0:  # PostgreSQL will not run as root.
            self.user = "postgres"
            for path in (self.folder, self.folder / "password"):
                shutil.chown(path, self.user)
        options = "--username=veridict --pwfile=password --auth=password --no-sync --no-locale"
        command = [initdb, *options.split(), "--encoding=UTF8", "--wal-segsize=1", self.data]
        subprocess.run(command, check=True, capture_output=True, cwd=self.folder, user=self.user)

    def url(self, database):
        return f"postgresql://veridict:{PASSWORD}@{HOST}:{self.port}/{database}"

    def new_database(self):
        name = f"test_{uuid4().hex}"
        self.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def execute(self, sql):
        with self._connect() as connection:
            connection.execute(sql)

    def restart(self):
        self.stop()
        self.start()

    def dump(self, url):
        command = [self.programs / "pg_dump", url]
        return subprocess.run(command, check=True, capture_output=True).stdout

    def _command(self):
        settings = {
            "listen_addresses": HOST,
            "port": self.port,
            "unix_socket_directories": "",
            "fsync": "off",
            "max_connections": 300,
            "shared_buffers": "32MB",
            "timezone": "America/New_York",  # So that code which assumes UTC is found out.
        }
        options = (f"--{name}={value}" for name, value in settings.items())
        return [self.programs / "postgres", "-D", self.data, *options]

    def _connect(self):
        return psycopg.connect(self.url("postgres"), autocommit=True)


class Redis(_Server):
    DATABASES = 256

    def __init__(self):
        self._program = needed(shutil.which("redis-server"), "Redis")
        super().__init__("redis")
        self._used = 0

    def new_database(self):
        self._used += 1
        url = f"redis://:{PASSWORD}@{HOST}:{self.port}/{self._used % self.DATABASES}"
        with redis.Redis.from_url(url) as client:
            client.flushdb()
        return url

    def _command(self):
        options = f"--bind {HOST} --port {self.port} --databases {self.DATABASES}"
        return [self._program, *options.split(), "--requirepass", PASSWORD, "--save", ""]


class S3(_Server):
    stop_signal = signal.SIGKILL

    def __init__(self):
        needed(find_spec("moto"), "moto")
        super().__init__("s3")
        self.endpoint = f"http://{HOST}:{self.port}"

    def new_bucket(self):
        name = f"test-{uuid4().hex}"
        httpx.put(
            f"{self.endpoint}/{name}", trust_env=False, verify=False, timeout=60
        ).raise_for_status()
        return name

    def _command(self):
        # Moto's own command would choose among all its services at each request, which is slow.
        script = (
            "from moto.moto_server.werkzeug_app import create_backend_app as app; "
            "from werkzeug.serving import run_simple; "
            f"run_simple({HOST!r}, {self.port}, app('s3'), threaded=True)"
        )
        return [sys.executable, "-c", script]


@cache
def _running(kind):
    server = kind()
    server.start()
    return server


def postgres():
    return _running(Postgres)


def redis_server():
    return _running(Redis)


def s3():
    return _running(S3)


@dataclass(frozen=True)
class Cluster:
    settings: dict[str, str]
    """For `ServiceSettings(**settings)` or `serving(folder, **settings)`."""

    @property
    def env(self):
        """To add to the environment of a command."""
        return {f"VERIDICT_{name.upper()}": value for name, value in self.settings.items()}


def cluster():
    """An empty database, bucket and Redis database, and a new master key."""
    return Cluster(
        {
            "database_url": postgres().new_database(),
            "redis_url": redis_server().new_database(),
            "s3_endpoint": s3().endpoint,
            "s3_bucket": s3().new_bucket(),
            "s3_access_key_id": "dummy-key-id",
            "s3_secret_access_key": "dummy-secret-key",
            "master_key": new_master_key(),
        }
    )


def settings_for(kind):
    """For a test that is run as "laptop" and as "cluster"."""
    return cluster().settings if kind == "cluster" else {}
