"""The service under load, on PostgreSQL, Redis and SeaweedFS, all on loopback.

python -m benchmarks.load CORPUS uploads      100 at once beside a running room, then an urgent one
python -m benchmarks.load CORPUS throughput   one one-core worker, then two
python -m benchmarks.load CORPUS memory       a room, then one ten times the size
"""

import argparse
import math
import os
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path
from typing import Any
from uuid import uuid4

import httpx
import psutil

from benchmarks.burst import burst
from benchmarks.cluster import new_cluster, seaweed
from benchmarks.rooms import dev_pdfs
from tests.support import daemons

CALLERS = 100
_ENDED = ("complete", "failed", "cancelled")


@dataclass(frozen=True)
class Rig:
    server: daemons.Daemon
    workers: Sequence[daemons.Daemon]
    client: httpx.Client

    def call(self, method: str, path: str, **options: Any) -> Any:
        return self.client.request(method, f"/api/v1{path}", **options).raise_for_status().json()

    def upload(self, pdf: bytes, priority: str = "normal") -> str:
        file, fields = {"file": ("contract.pdf", pdf)}, {"priority": priority}
        return self.call("POST", "/contracts/analyze", files=file, data=fields)["analysis_id"]

    def start_room(self, pdfs: Sequence[bytes]) -> str:
        matter = f"/matters/{self.call('POST', '/matters', json={'name': 'Load'})['id']}"
        for number, pdf in enumerate(pdfs):
            file = {"files": (f"{number}.pdf", pdf)}
            self.call("POST", f"{matter}/uploads", files=file, data={"start": "false"})
        return self.call("POST", f"{matter}/analyses")["analysis_id"]

    def status(self, analysis: str) -> Any:
        return self.call("GET", f"/analysis/{analysis}/status")

    def wait(self, analysis: str, each_time: Callable[[], None] = lambda: None) -> Any:
        while (status := self.status(analysis))["status"] not in _ENDED:
            each_time()
            time.sleep(0.25)
        return status


@contextmanager
def running(s3: str, workers: int, pdfs: Sequence[bytes]) -> Iterator[Rig]:
    """With every worker's models loaded, as on a server that has been up for a while."""
    env = new_cluster(s3) | {"VERIDICT_WORKERS": "1"}
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        server = stack.enter_context(daemons.server(folder, "--no-worker", env=env))
        started = [stack.enter_context(daemons.worker(folder, env=env)) for _ in range(workers)]
        rig = Rig(server, started, stack.enter_context(server.client()))
        for analysis in [rig.upload(pdf) for pdf in copies(sorted(pdfs, key=len)[:2], 4)]:
            rig.wait(analysis)
        yield rig


def copies(pdfs: Sequence[bytes], count: int) -> list[bytes]:
    """Each ends in a comment of its own, so that none is skipped as a duplicate."""
    return [pdf + f"\n%{uuid4().hex}\n".encode() for pdf in islice(cycle(pdfs), count)]


def uploads(s3: str, pdfs: Sequence[bytes]) -> None:
    with running(s3, 2, pdfs) as rig:
        room = rig.start_room(pdfs)
        while not rig.status(room)["progress"]["documents_done"]:
            time.sleep(0.25)
        batch = copies(pdfs, CALLERS)
        seconds, analyses = zip(*sorted(burst(rig.client, batch)), strict=True)
        shown = (f"p{p} {seconds[math.ceil(CALLERS * p / 100) - 1]:.2f} s" for p in (50, 95, 99))
        print(f"{CALLERS} uploads at once, {sum(map(len, batch)) / 1e6:.0f} MB:", ", ".join(shown))

        started = time.monotonic()
        urgent = rig.wait(rig.upload(copies(pdfs, 1)[0], "high"))["status"]
        waited, done = time.monotonic() - started, rig.status(room)["progress"]["documents_done"]
        print(f"High priority: {urgent} in {waited:.1f} s, the room at {done} of {len(pdfs)}")
        ends = Counter(rig.wait(analysis)["status"] for analysis in set(analyses))
        print(f"The uploads ended: {dict(ends)}. The room: {rig.wait(room)['status']}")


def throughput(s3: str, pdfs: Sequence[bytes]) -> None:
    rates = []
    for workers in (1, 2):
        with running(s3, workers, pdfs) as rig:
            for core, worker in enumerate(rig.workers):
                pin(worker, core)
            room, started = rig.start_room(pdfs), time.monotonic()
            clauses = rig.wait(room)["progress"]["clauses_analyzed"]
            seconds = time.monotonic() - started
        rates.append(clauses / seconds * 86_400)
        print(f"{workers} worker(s): {clauses} clauses in {seconds:.0f} s, {rates[-1]:,.0f} a day")
    print(f"Two give {rates[1] / rates[0]:.2f} times one's throughput")


def memory(s3: str, pdfs: Sequence[bytes]) -> None:
    for times in (1, 10):
        with running(s3, 2, pdfs) as rig:
            samples = []

            def sample(rig: Rig = rig, samples: list[tuple[int, int]] = samples) -> None:
                samples.append((resident(rig.server), max(map(resident, rig.workers))))

            ended = rig.wait(rig.start_room(copies(pdfs, times * len(pdfs))), sample)["status"]
        server, worker = (max(column) / 1e6 for column in zip(*samples, strict=True))
        print(f"{times * len(pdfs)} files, {ended}: server {server:.0f} MB, worker {worker:.0f} MB")


def with_children(daemon: daemons.Daemon) -> list[psutil.Process]:
    process = psutil.Process(daemon.process.pid)
    return [process, *process.children(recursive=True)]


def pin(daemon: daemons.Daemon, core: int) -> None:
    """Or a lone worker's threads would use the idle core too."""
    for member in with_children(daemon):
        for thread in member.threads():
            with suppress(ProcessLookupError):
                os.sched_setaffinity(thread.id, {core})


def resident(daemon: daemons.Daemon) -> int:
    total = 0
    for member in with_children(daemon):
        with suppress(psutil.NoSuchProcess):
            total += member.memory_info().rss
    return total


def main() -> None:
    jobs = {job.__name__: job for job in (uploads, throughput, memory)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("job", choices=jobs)
    parser.add_argument("--contracts", type=int, default=75, help="How many of the dev PDFs.")
    arguments = parser.parse_args()
    pdfs = [path.read_bytes() for path in dev_pdfs(arguments.corpus)[: arguments.contracts]]
    with seaweed() as s3:
        jobs[arguments.job](s3, pdfs)


if __name__ == "__main__":
    main()
