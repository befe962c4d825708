"""The machine's own Chromium, which is told to fetch nothing for itself."""

import os
import shutil
from contextlib import contextmanager

import pytest

# The shell has the same engine with no windows around it, and takes less than half the time.
_PROGRAMS = ("chromium-headless-shell", "chromium", "google-chrome")
_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@contextmanager
def chromium():
    path = next(filter(None, map(shutil.which, _PROGRAMS)), None)
    if path is None:
        missing = pytest.fail if os.environ.get("VERIDICT_REQUIRE_SERVERS") else pytest.skip
        missing("Chromium is not installed")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=_FLAGS)
