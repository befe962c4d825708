"""Loaded at start-up by every Python process that a test starts under a `Probe`.

It logs sockets, and in a worker it logs each read and acts out the faults that a file asks for.
"""

import dataclasses
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

FOLDER = Path(os.environ["PROBE_FOLDER"])
FAULT = re.compile(rb"\[\[(crash|kill|hang|raise|wait|unsupported|timeout)(?: on page (\d+))?\]\]")


def log(name, line):
    with (FOLDER / name).open("a", encoding="utf-8") as file:
        file.write(f"{line}\n")


def note_sockets(event, arguments):
    if event in {"socket.connect", "socket.bind", "socket.getaddrinfo", "socket.sendto"}:
        log("sockets", f"{event} {arguments}")


def act(fault, data):
    from veridict.documents.errors import Unreadable, Unsupported

    if (FOLDER / "mended").exists():
        return
    if fault == b"crash":
        os._exit(139)  # As a segfault would, but without leaving a core file.
    if fault == b"kill":
        os.kill(os.getppid(), signal.SIGKILL)  # As a system that has run out of memory might.
    if fault == b"raise":
        raise KeyError(data.decode("latin-1"))
    if fault == b"unsupported":
        raise Unsupported("It needs a program that is not installed.")
    if fault == b"timeout":
        error = Unreadable("The converter took too long.")
        error.transient = True
        raise error
    if fault == b"wait":
        helper = subprocess.Popen([sys.executable, "-I", "-c", "import time; time.sleep(120)"])
        log("waiting", f"{os.getpid()} {helper.pid} {os.environ['TMPDIR']}")
    while not (FOLDER / "mended").exists():
        time.sleep(0.05)


def watch_reading():
    from veridict.documents import reading

    read_document = reading.read_document

    def probed(data, name, options):
        faults = {int(page or 0): fault for fault, page in FAULT.findall(data)}

        def on_page(page):
            options.on_page(page)
            if page in faults:
                act(faults[page], data)

        log("reads", len(data))
        if 0 in faults:
            act(faults[0], data)
        return read_document(data, name, dataclasses.replace(options, on_page=on_page))

    reading.read_document = probed


sys.addaudithook(note_sockets)
if "veridict.jobs.worker" in sys.orig_argv:
    watch_reading()
