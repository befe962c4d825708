"""Proposals as tracked changes in a contract's own Word file."""

from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO
from zipfile import BadZipFile

import docx
from lxml import etree

from veridict.documents.docx.package import W
from veridict.documents.errors import Unreadable
from veridict.documents.model import Document
from veridict.documents.reading import read_document
from veridict.reports.markup.drafting import Proposal
from veridict.reports.markup.runs import squeezed, text_of
from veridict.reports.markup.tracking import Reviser, Tracker
from veridict.reports.word.saving import saved

_UNWRITABLE = (AttributeError, BadZipFile, KeyError, ValueError, etree.LxmlError, Unreadable)
"""python-docx opens fewer files than our reader does, such as no strict or macro-enabled one."""


@dataclass(frozen=True, slots=True)
class Redline:
    data: bytes | None
    """None if no change could be made."""
    left: Sequence[Proposal]
    """Those that must go in a rider."""


def redline(
    original: bytes, document: Document, proposals: Sequence[Proposal], reviser: Reviser
) -> Redline:
    """The result is read back, and is given up unless it says just what was meant."""
    try:
        data, made = _tracked(original, document, proposals, reviser)
        if made and squeezed(read_document(data, "redline.docx").text) == _meant(document, made):
            return Redline(data, [proposal for proposal in proposals if proposal not in made])
    except _UNWRITABLE:
        pass
    return Redline(None, proposals)


def _tracked(
    original: bytes, document: Document, proposals: Sequence[Proposal], reviser: Reviser
) -> tuple[bytes, list[Proposal]]:
    word = docx.Document(BytesIO(original))
    paragraphs = [(p, squeezed(text_of(p))) for p in word.element.body.iter(W + "p")]
    tracker, made = Tracker(word, reviser), []
    for proposal in proposals:
        wanted = squeezed(proposal.old)
        holders = [paragraph for paragraph, text in paragraphs if wanted in text]
        if len(holders) == 1 and tracker.track(holders[0], proposal):
            made.append(proposal)
    tracker.finish()
    return saved(word), made


def _meant(document: Document, made: Sequence[Proposal]) -> str:
    parts, done = [], 0
    for proposal in made:
        parts += [document.text[done : proposal.span.start], proposal.new]
        done = proposal.span.end
    return squeezed("".join(parts) + document.text[done:])
