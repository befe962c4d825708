"""Reads .doc, .rtf and .odt by having LibreOffice turn them into DOCX.

Each conversion has a scratch folder and a profile of its own. So several can run at once, none
touches a LibreOffice that the user has open, and no copy of the contract is left behind.
"""

import contextlib
import io
import os
import re
import shutil
import signal
import struct
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from veridict.documents.archives import DAMAGED, Allowance, open_zip, read_member
from veridict.documents.docx import read_docx
from veridict.documents.errors import Unreadable, Unsupported
from veridict.documents.limits import ReadOptions
from veridict.documents.model import Document
from veridict.documents.recognition import LOCKED

_PROGRAMS = (
    "soffice",
    "libreoffice",
    "/Applications/LibreOffice.app/Contents/MacOS/soffice",
    r"C:\Program Files\LibreOffice\program\soffice.exe",
)
# Naming the filter stops LibreOffice from "reading" a damaged file as plain text.
_FILTERS = {"doc": "MS Word 97", "rtf": "Rich Text Format", "odt": "writer8"}
# No macro is run, and nothing that the file links to is loaded.
_SETTINGS = (
    ("Office.Common/Security/Scripting", "DisableMacrosExecution", "true"),
    ("Office.Common/Security/Scripting", "DisableActiveContent", "true"),
    ("Office.Common/Security/Scripting", "BlockUntrustedRefererLinks", "true"),
    ("Office.Writer/Content/Update", "Link", "0"),
)
_WORD_97_FLAGS = struct.Struct("<2xH6xH")
_WORD_97_VERSION = 0xC0
_WORD_ENCRYPTED = 0x0100
_RTF_ESCAPE = re.compile(rb"\\[\\{}]")
# Under the supervisor's own limit, so that it is this module that stops the program.
_SHARE_OF_PAGE_TIME = 0.8
_SECONDS_TO_STOP = 2
_PID_FILE = "soffice.pid"


class _Interrupted(Unreadable):
    """LibreOffice hung or died, perhaps only because the machine was busy."""

    transient = True


def find_libreoffice() -> str | None:
    return next(filter(None, map(shutil.which, _PROGRAMS)), None)


def read_doc(data: bytes, options: ReadOptions) -> Document:
    import olefile

    try:
        with olefile.OleFileIO(io.BytesIO(data), raise_defects=olefile.DEFECT_INCORRECT) as storage:
            header = storage.openstream("WordDocument").read(_WORD_97_FLAGS.size)
        version, flags = _WORD_97_FLAGS.unpack(header)
    except Exception:  # olefile reports damage with whatever error it happens to meet.
        raise Unreadable(DAMAGED) from None
    if flags & _WORD_ENCRYPTED:
        raise Unreadable(LOCKED)
    return _read(data, "doc", options, _FILTERS["doc"] if version >= _WORD_97_VERSION else None)


def read_rtf(data: bytes, options: ReadOptions) -> Document:
    groups = _RTF_ESCAPE.sub(b"", data)
    if groups.count(b"{") > groups.count(b"}") and b"\\bin" not in groups:
        raise Unreadable(DAMAGED)
    return _read(data[data.find(b"{") :], "rtf", options, _FILTERS["rtf"])


def read_odt(data: bytes, options: ReadOptions) -> Document:
    allowance = Allowance.for_archive(len(data), options.limits)
    with open_zip(io.BytesIO(data)) as archive:
        for member in archive.infolist():
            if member.filename != "META-INF/manifest.xml":
                allowance.take_bytes(member)
            elif b"encryption-data" in read_member(archive, member, allowance):
                raise Unreadable(LOCKED)
    return _read(data, "odt", options, _FILTERS["odt"])


def read_word_xml(data: bytes, options: ReadOptions) -> Document:
    return _read(data, "xml", options, None)


def _read(data: bytes, kind: str, options: ReadOptions, import_filter: str | None) -> Document:
    program = find_libreoffice()
    if program is None:
        raise Unsupported(
            f"Reading .{kind} files needs LibreOffice, which is not installed. "
            "Install it and run again, or save the file as .docx or PDF."
        )
    with TemporaryDirectory(prefix="veridict-", ignore_cleanup_errors=True) as folder:
        scratch = Path(folder)
        source = scratch / f"document.{kind}"
        source.write_bytes(data)
        command = [program, f"-env:UserInstallation={_profile(scratch).as_uri()}", "--headless"]
        command += ["--norestore", *([f"--infilter={import_filter}"] if import_filter else [])]
        command += [f"--pidfile={scratch / _PID_FILE}"]
        command += ["--convert-to", "docx:MS Word 2007 XML", "--outdir", folder, str(source)]
        _run(command, scratch, options.limits.page_seconds * _SHARE_OF_PAGE_TIME)
        try:
            converted = source.with_suffix(".docx").read_bytes()
        except OSError:
            raise Unreadable(
                "LibreOffice could not open the file, which may be damaged or locked. "
                "Save it as .docx or PDF, or ask for a new copy."
            ) from None
    return replace(read_docx(converted, options), format=kind)


def _profile(scratch: Path) -> Path:
    items = "".join(
        f'<item oor:path="/org.openoffice.{path}"><prop oor:name="{name}" oor:op="fuse">'
        f"<value>{setting}</value></prop></item>"
        for path, name, setting in _SETTINGS
    )
    settings = scratch / "profile" / "user" / "registrymodifications.xcu"
    settings.parent.mkdir(parents=True)
    settings.write_text(
        f'<oor:items xmlns:oor="http://openoffice.org/2001/registry">{items}</oor:items>', "utf-8"
    )
    return scratch / "profile"


def _run(command: list[str], scratch: Path, seconds: float) -> None:
    try:
        process = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env=os.environ | dict.fromkeys(("TMPDIR", "TMP", "TEMP"), str(scratch)),
        )
    except OSError:
        raise Unsupported("LibreOffice would not start. Repair it and run again.") from None
    try:
        if process.wait(seconds) not in (0, 1):
            raise _Interrupted("LibreOffice crashed on the file. Save it as .docx or PDF.")
    except subprocess.TimeoutExpired:
        raise _Interrupted(
            f"LibreOffice did not finish within {seconds:.0f} seconds. "
            "Save the file as .docx or PDF."
        ) from None
    finally:
        if process.poll() is None:
            _stop(process, scratch / _PID_FILE)


def _stop(launcher: subprocess.Popen[bytes], pid_file: Path) -> None:
    """The program that we start only launches the real one, which has to go too."""
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(launcher.pid)], capture_output=True)
    else:
        launcher.terminate()
        with contextlib.suppress(OSError, ValueError):
            os.kill(int(pid_file.read_text()), signal.SIGKILL)
    with contextlib.suppress(subprocess.TimeoutExpired):
        launcher.wait(_SECONDS_TO_STOP)
    launcher.kill()
    launcher.wait()
