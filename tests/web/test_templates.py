"""What must hold of every template, whichever page shows it."""

import re
from importlib.resources import files
from pathlib import Path

TEMPLATES = Path(str(files("veridict.server.web") / "templates"))
VIEWS = {"admin/log.html", "admin/people.html", "drafts/paper.html", "files/list.html"}
"""Each has one form that only chooses what the page shows, which is then its address."""


def test_a_form_that_is_sent_before_its_script_has_loaded_goes_nowhere():
    """With the method `dialog` a browser sends nothing itself, and what was typed stays."""
    methods = [
        (path.relative_to(TEMPLATES).as_posix(), re.findall(r'\bmethod="(\w+)"', tag))
        for path in TEMPLATES.rglob("*.html")
        for tag in re.findall(r"<form\b[^>]*>", path.read_text("utf-8"))
    ]
    others = sorted((name, method) for name, method in methods if method != ["dialog"])
    assert others == [(name, ["get"]) for name in sorted(VIEWS)]
