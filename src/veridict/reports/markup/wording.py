"""The words of wording.toml."""

from functools import cache
from pathlib import Path

from veridict.toml_files import Table, read_toml

HIGHLIGHTS, REDLINE, RIDER = "highlighted (privileged).pdf", "redline.docx", "rider.docx"


class Wording(Table):
    replaced: str
    added: str
    overriding: str
    blanks: str
    override: str
    rider_lead: str
    rider_footer: str
    companions: dict[str, tuple[str, ...]]


@cache
def wording() -> Wording:
    return read_toml(Path(__file__).with_suffix(".toml"), Wording)
