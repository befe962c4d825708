"""Loaded at start-up by each process of the marker test: a removed file is kept as a hard link."""

import os
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

FOLDER = Path(os.environ["KEEPER_FOLDER"])


def keep_removed(event, arguments):
    if event == "os.remove":
        path, folder = arguments
        kept = FOLDER / f"{uuid4().hex}-{Path(os.fsdecode(path)).name}"
        with suppress(FileNotFoundError):
            os.link(path, kept, src_dir_fd=None if folder == -1 else folder)


tempfile._O_TMPFILE_WORKS = False  # Or a temporary file would never have a name to remove.
sys.addaudithook(keep_removed)
