"""`veridict serve` and `veridict worker` as real processes, on free loopback ports."""

import json
import os
import re
import signal
import subprocess
from contextlib import contextmanager
from uuid import uuid4

import httpx

from tests.support.processes import COMMAND, eventually

ADMIN_KEY = "vk_the-administrator-of-the-tests-0123456789"


class Daemon:
    """Its output goes to files in `folder`, so that no pipe can fill and block it."""

    def __init__(self, command, folder, arguments, env):
        folder.mkdir(parents=True, exist_ok=True)
        name = f"{command}-{uuid4().hex[:6]}"
        self._out, self._log = folder / f"{name}.out", folder / f"{name}.log"
        given = {"VERIDICT_ADMIN_KEY": ADMIN_KEY, "VERIDICT_DATA": folder / "data", **(env or {})}
        with self._out.open("wb") as out, self._log.open("wb") as log:
            self.process = subprocess.Popen(
                [*COMMAND, command, *map(str, arguments)],
                env=os.environ | {key: str(value) for key, value in given.items()},
                stdout=out,
                stderr=log,
            )

    @property
    def output(self):
        return self._out.read_text("utf-8")

    @property
    def log(self):
        return self._log.read_text("utf-8")

    def entries(self, event=None):
        found = [json.loads(line) for line in self.log.splitlines()]
        return [entry for entry in found if event in (None, entry["event"])]

    @property
    def url(self):
        return re.search(r" at (https?://\S+)", self.output)[1]

    @property
    def key(self):
        printed = re.search(r"not shown again: (\S+)", self.output)
        return printed[1] if printed else ADMIN_KEY

    @property
    def link(self):
        printed = re.search(r"\S+/sign-in#\S+", self.output)
        return printed and printed[0]

    def client(self, key=None, **options):
        headers = {"Authorization": f"Bearer {key or self.key}"}
        return httpx.Client(
            base_url=self.url, headers=headers, timeout=120, trust_env=False, **options
        )

    def wait_until_started(self):
        eventually(lambda: "Ctrl-C" in self.output or self.process.poll() is not None)
        assert self.process.poll() is None, self.log

    def stop(self, how=signal.SIGTERM):
        """Its exit status."""
        self.process.send_signal(how)
        return self.process.wait(120)

    def kill(self):
        self.process.kill()
        self.process.wait()


@contextmanager
def _running(command, folder, arguments, env, wait):
    daemon = Daemon(command, folder, arguments, env)
    try:
        if wait:
            daemon.wait_until_started()
        yield daemon
        daemon.stop()
    finally:
        daemon.kill()


def server(folder, *arguments, env=None, wait=True):
    """A laptop's, in `folder`/data, unless `env` says otherwise. "" unsets a setting."""
    return _running("serve", folder, ("--port", "0", *arguments), env, wait)


def worker(folder, *arguments, env=None, wait=True):
    """With "--port", "0" it has a `url` too. With `wait=False`, several start at once."""
    return _running("worker", folder, arguments, env, wait)
