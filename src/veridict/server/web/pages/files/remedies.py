"""Why a file was not read and what to do about it, for a lawyer who has no terminal."""

import re
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Remedy:
    cause: str
    advice: str
    may_pass: bool = False
    """Whether the same file might be read on another try."""


_AGAIN = "Try again. If that fails too, save it afresh as a PDF and add that, or read it yourself."
_REWORDED = {
    r"LibreOffice(, which is not installed| would not start)": Remedy(
        "Files of this kind need LibreOffice, which this server does not have in working order.",
        "Save it as a Word (.docx) or PDF file and add that, or ask your IT team to install it.",
        may_pass=True,
    ),
    r"\AThe analysis ended before": Remedy(
        "The review was stopped before it reached this file.", "Resume the review.", may_pass=True
    ),
    r"took more than \d": Remedy("Reading it took too long.", _AGAIN, may_pass=True),
    r"\A(Reading|Analysing) .* (crashed|met an internal error)": Remedy(
        "Veridict failed while it was reading this file.", _AGAIN, may_pass=True
    ),
}
_ERROR_NAME = re.compile(r" \([A-Za-z]*(Error|Exception|[a-z][A-Z])\w*\)")
_SENTENCE_END = re.compile(r"(?<=\.) (?=[A-Z])")


def remedy_for(reason: str | None) -> Remedy:
    """A reader's reason gives the cause first, and in its last sentence what to do."""
    for pattern, remedy in _REWORDED.items():
        if re.search(pattern, reason or ""):
            return remedy
    *causes, last = _SENTENCE_END.split(_ERROR_NAME.sub("", reason or "It could not be opened."))
    if not causes:
        return Remedy(last, "Ask for another copy, or read it yourself.")
    return Remedy(" ".join(causes), last)
