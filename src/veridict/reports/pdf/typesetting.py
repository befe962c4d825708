"""Sets a Typst template with data.

The data travels as JSON, so no text of a contract is ever read as Typst. A template gets it with
`#import "/pdf/house.typ": *`, and imports no package: Typst would download it.
"""

import json
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic_core import to_json

from veridict.reports.wording import legible

if TYPE_CHECKING:
    import typst

_ROOT = Path(__file__).parents[1]
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f\s]")
_ESCAPE = re.compile(r"\\(?:u00[01][0-9a-f]|[bfr]|(.))")
_PROBE = (
    b"#set document(date: datetime(year: 2000, month: 1, day: 1))\n#json(bytes(sys.inputs.data))"
)


@dataclass(frozen=True, slots=True)
class Pdf:
    data: bytes
    lacks_fonts: bool
    """True if no font on this machine has some character, which then shows as a box."""


def typeset(template: Path, data: object) -> Pdf:
    """`template` lies under reports/. The same data gives the same bytes."""
    import typst

    text = legible(_ESCAPE.sub(_unless_control, to_json(data).decode()))
    rare = " ".join(sorted(set(_BEYOND_ASCII.findall(text))))
    # Looking through the machine's fonts is slow, and Typst's own cover most alphabets.
    own_suffice = _can_show(rare, system=False)
    lacks_fonts = not own_suffice and not _can_show(rare, system=True)
    inputs = {"data": text, "lacks_fonts": json.dumps(lacks_fonts)}
    compiler = typst.Compiler(template, _ROOT, _fonts(not own_suffice), sys_inputs=inputs)
    pdf = compiler.compile(format="pdf", pdf_tags=False)
    assert isinstance(pdf, bytes)
    return Pdf(pdf, lacks_fonts)


def _unless_control(escape: re.Match[str]) -> str:
    return escape[0] if escape[1] else "\ufffd"


def _can_show(characters: str, system: bool) -> bool:
    """Typst draws a missing glyph as a box in silence, except in PDF/A, where it is an error."""
    import typst

    inputs = {"data": json.dumps(characters)}
    try:
        probe = typst.Compiler(_PROBE, font_paths=_fonts(system), sys_inputs=inputs)
        probe.compile(format="pdf", pdf_standards="a-2b")
    except typst.TypstError:
        return False
    return True


@cache
def _fonts(system: bool) -> "typst.Fonts":
    import typst

    return typst.Fonts(include_system_fonts=system)
