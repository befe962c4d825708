"""Tasks for tests of the pool. A worker imports them by name."""

import os
import re
import sys
import time

from veridict.jobs.messages import Heartbeat


def describe(beat):
    print("a library that chatters on standard output")
    return {"pid": os.getpid(), "path": sys.path, "threads": os.environ["OMP_NUM_THREADS"]}


def die(beat):
    beat(Heartbeat(60, page=7))
    os._exit(1)


def backtrack_for_ever(beat):
    beat(Heartbeat(0.3, page=2))
    re.fullmatch(r"(a+)+b", "a" * 100)


def work_slowly(beat):
    for page in range(1, 16):
        beat(Heartbeat(1, page))
        time.sleep(0.1)
    return "finished"


def quote_the_document(beat):
    raise ValueError("the purchase price is $4,000,000")


def wait_at(path, beat):
    path.touch()
    time.sleep(120)
