"""The text of a Word paragraph, and the runs that hold it."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass

from docx.oxml.parser import OxmlElement

from veridict.documents.docx.inline import live
from veridict.documents.docx.package import Element, W, local_name
from veridict.documents.paragraphs import visible

_CHARACTERS = {"tab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-", "softHyphen": "\xad"}
_UNSEEN = frozenset({"rPr", "lastRenderedPageBreak", "commentReference"})
_FIELD_DEPTH = {"begin": 1, "end": -1}


@dataclass(frozen=True, slots=True)
class Piece:
    """One child of a run."""

    element: Element
    start: int
    text: str
    locked: bool
    """Part of a field, or a note, a picture or the like, which an edit of words would break."""

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def pieces(paragraph: Element) -> Iterator[Piece]:
    at = depth = 0
    for run in live(paragraph, "r"):
        in_field = next(run.iterancestors(W + "fldSimple"), None) is not None
        for element in run:
            if (name := local_name(element)) in _UNSEEN:
                continue
            depth += _FIELD_DEPTH.get(element.get(W + "fldCharType", ""), 0)
            text = (element.text or "") if name == "t" else _CHARACTERS.get(name, "")
            plain = name == "t" or name in _CHARACTERS
            yield Piece(element, at, text, in_field or depth > 0 or not plain)
            at += len(text)


def text_of(paragraph: Element) -> str:
    return "".join(piece.text for piece in pieces(paragraph))


def squeezed(text: str) -> str:
    """Without spaces and unprinted characters, in which a file and its reading differ."""
    return "".join(visible(text).split())


def runs_between(paragraph: Element, start: int, end: int) -> list[Element]:
    """Splits runs, so that these hold the stretch and nothing else."""
    for offset in (start, end):
        for piece in list(pieces(paragraph)):
            if piece.start < offset < piece.end:
                piece.element.addnext(text_element(piece.text[offset - piece.start :]))
                piece.element.addnext(text_element(piece.text[: offset - piece.start]))
                parent(piece.element).remove(piece.element)
    inside = [p.element for p in pieces(paragraph) if p.text and start <= p.start < end]
    for element in inside:
        for first in (element, element.getnext()):
            if first is not None and first is not _content(parent(first))[0]:
                _split_before(first)
    return [parent(element) for element in inside]


def text_element(text: str) -> Element:
    element: Element = OxmlElement("w:t")
    element.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")
    element.text = text
    return element


def run_like(run: Element) -> Element:
    """An empty run in the same look."""
    new: Element = OxmlElement("w:r")
    new.extend(map(deepcopy, run.findall(W + "rPr")))
    return new


def parent(element: Element) -> Element:
    return next(element.iterancestors())


def _content(run: Element) -> list[Element]:
    return [element for element in run if element.tag != W + "rPr"]


def _split_before(element: Element) -> None:
    run = parent(element)
    rest = run_like(run)
    rest.extend([element, *element.itersiblings()])
    run.addnext(rest)
