"""The names in a part's Content-Disposition, as clients really write them.

The mail libraries take a backslash for an escape. In a form it is far more often Windows's slash.
"""

import re
from dataclasses import dataclass
from urllib.parse import unquote_to_bytes

from veridict.documents.encoding import decode

_PARAMETER = re.compile(
    r"""
    ; \s*+ ([\w*-]++) \s*+ = \s*+
    (?: " ( (?: \\" (?! \s*+\Z | ;\s*+[\w*-]++= ) | [^"] )*+ ) "  # \" is a quote unless it ends it
      | ([^;]*+) )
    """,
    re.VERBOSE,
)
_ESCAPES = {"%22": '"', "%0D": "\r", "%0A": "\n", '\\"': '"'}
"""Browsers write the first three, and leave any other percent sign as it is."""
_ESCAPE = re.compile("|".join(map(re.escape, _ESCAPES)))


@dataclass(frozen=True, slots=True)
class Disposition:
    field: str
    file_name: str | None


def read_disposition(header: bytes) -> Disposition:
    parameters = {
        name.lower(): _ESCAPE.sub(lambda escape: _ESCAPES[escape[0]], quoted or bare.strip())
        for name, quoted, bare in _PARAMETER.findall(decode(header.replace(b"\0", b"")))
    }
    file_name = parameters.get("filename")
    if "filename*" in parameters:  # As .NET sends it: a charset, a language and the name.
        file_name = decode(unquote_to_bytes(parameters["filename*"].split("'", 2)[-1]))
    return Disposition(parameters.get("name", "").removesuffix("[]"), file_name)
