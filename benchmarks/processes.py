"""Runs a command and measures it together with every process that it starts."""

import resource
import subprocess
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import psutil


@dataclass(frozen=True)
class Cost:
    cpu: float
    wall: float
    memory: int
    """The highest sum of resident bytes over the processes, sampled four times a second."""


def measure(command: Sequence[object]) -> Cost:
    cpu, started, memory = _children_cpu(), time.monotonic(), 0
    process = psutil.Popen(
        list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    while True:
        with suppress(psutil.NoSuchProcess):
            family = [process, *process.children(recursive=True)]
            memory = max(memory, sum(member.memory_info().rss for member in family))
        with suppress(psutil.TimeoutExpired):
            if status := process.wait(0.25):
                raise SystemExit(f"{command[:4]} exited with {status}")
            return Cost(_children_cpu() - cpu, time.monotonic() - started, memory)


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
