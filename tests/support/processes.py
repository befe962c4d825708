"""Running the real command, and watching its workers from outside."""

import os
import subprocess
import sys
import time
from io import BytesIO
from pathlib import Path

import psutil
from reportlab.pdfgen.canvas import Canvas

COMMAND = (sys.executable, "-m", "veridict")


def veridict(*arguments, **options):
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300, **options)


def start_veridict(*arguments, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    return subprocess.Popen([*COMMAND, *map(str, arguments)], **pipes | options)


def eventually(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


class Probe:
    """Puts probe/sitecustomize.py into each process started from now on, and reads its logs.

    A file asks for a fault by holding a mark such as "[[crash]]" or "[[hang on page 2]]".
    """

    def __init__(self, folder, monkeypatch):
        self._folder = folder
        folder.mkdir()
        home = str(Path(__file__).with_name("probe"))
        monkeypatch.setenv("PROBE_FOLDER", str(folder))
        monkeypatch.setenv("PYTHONPATH", home, prepend=os.pathsep)
        monkeypatch.syspath_prepend(home)

    def mend(self):
        """From now on no fault is acted out."""
        (self._folder / "mended").touch()

    def take_reads(self):
        """The size of each file read since the last call."""
        sizes = [int(line) for line in self._lines("reads")]
        (self._folder / "reads").unlink(missing_ok=True)
        return sizes

    def sockets(self):
        return self._lines("sockets")

    def waiting_worker(self):
        """Once a worker is at a "[[wait]]": its pid, its helper's pid and its scratch folder."""
        worker, helper, scratch = eventually(lambda: self._lines("waiting"))[0].split(" ", 2)
        return int(worker), int(helper), Path(scratch)

    def _lines(self, name):
        path = self._folder / name
        return path.read_text("utf-8").splitlines() if path.exists() else []


def contract(customer="Pellwick Foods Inc.", extra=""):
    return (
        "SERVICES AGREEMENT\n\n"
        f'This Services Agreement is made on March 3, 2025 between {customer} ("Customer") and '
        'Quarrendon Systems LLC ("Supplier").\n\n'
        "1. Services. Supplier shall perform the services with reasonable skill and care.\n\n"
        "2. Assignment. Neither party may assign this Agreement without the prior written "
        "consent of the other party.\n\n"
        "3. Governing Law. This Agreement shall be governed by and construed in accordance with "
        f"the laws of the State of Delaware.\n\n{extra}"
    )


def paged_contract(marks=""):
    """A PDF of six pages, with a numbered clause on each."""
    headings = ("Services", "Fees", "Records", "Insurance", "Notices", "Counterparts")
    output = BytesIO()
    canvas = Canvas(output, invariant=True)
    for number, heading in enumerate(headings, 1):
        lines = [
            f"{number}. {heading}. The parties agree that Supplier shall comply with all the terms",
            f"on {heading.lower()} that this Agreement sets out, for as long as it is in force.",
        ]
        for row, line in enumerate(lines):
            canvas.drawString(72, 600 - 14 * row - 30 * number, line)
        canvas.showPage()
    canvas.save()
    return output.getvalue() + f"%{marks}\n".encode()


def make_room(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def snapshot(folder):
    """Each file's bytes and time of last change, leaving out a workspace's private folder."""
    return {
        path.relative_to(folder).as_posix(): (path.read_bytes(), path.stat().st_mtime_ns)
        for path in folder.rglob("*")
        if path.is_file() and ".veridict" not in path.parts
    }
