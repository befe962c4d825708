"""Makes a proposal in a Word paragraph as tracked changes, with its comment."""

from dataclasses import dataclass
from datetime import datetime
from itertools import count

from docx.document import Document
from docx.oxml.parser import OxmlElement

from veridict.documents.docx.package import Element, W, integer
from veridict.reports.markup import runs
from veridict.reports.markup.drafting import Proposal
from veridict.reports.markup.edits import Edit, edits_between
from veridict.reports.markup.runs import parent, squeezed
from veridict.reports.wording import legible

_INSERTIONS = (W + "ins", W + "moveTo")


@dataclass(frozen=True, slots=True)
class Reviser:
    name: str
    at: datetime


class Tracker:
    def __init__(self, document: Document, reviser: Reviser) -> None:
        self._document, self._reviser = document, reviser
        used = (integer(id) or 0 for id in document.element.xpath("//@w:id"))
        self._ids = count(max(used, default=0) + 1000)  # Clear of the comments' own.

    def track(self, paragraph: Element, proposal: Proposal) -> bool:
        """False, with nothing changed, if the words cannot be edited with certainty."""
        edits = _placed(paragraph, proposal)
        if not edits or any(_is_locked(paragraph, edit) for edit in edits):
            return False
        made = [mark for edit in reversed(edits) for mark in reversed(self._make(paragraph, edit))]
        self._comment(paragraph, made[-1], made[0], proposal.comment)
        return True

    def finish(self) -> None:
        """A run that was split has copied the id of any tracked change to its look."""
        seen = set()
        for change in self._document.element.iter(W + "rPrChange"):
            if change.get(W + "id") in seen:
                change.set(W + "id", str(next(self._ids)))
            seen.add(change.get(W + "id"))

    def _make(self, paragraph: Element, edit: Edit) -> list[Element]:
        struck = runs.runs_between(paragraph, edit.start, edit.end)
        marks = self._strike(struck)
        if edit.text:
            at = max(edit.start - 1, 0)
            beside = struck or runs.runs_between(paragraph, at, at + 1)
            run = runs.run_like(max(beside, key=lambda run: len("".join(map(str, run.itertext())))))
            for change in run.findall(f"{W}rPr/{W}rPrChange"):
                parent(change).remove(change)
            run.append(runs.text_element(legible(edit.text)))
            insertion = self._mark("w:ins")
            insertion.append(run)
            self._insert(insertion, marks[-1] if marks else beside[0], after=edit.end > 0)
            marks.append(insertion)
        return marks

    def _strike(self, struck: list[Element]) -> list[Element]:
        marks: list[Element] = []
        for run in struck:
            if not marks or run.getprevious() is not marks[-1]:
                marks.append(self._mark("w:del"))
                run.addprevious(marks[-1])
            marks[-1].append(run)
            for text in run.findall(W + "t"):
                text.tag = W + "delText"
        return marks

    def _insert(self, insertion: Element, beside: Element, after: bool) -> None:
        """One insertion cannot hold another, so an earlier one is parted around ours."""
        outer = parent(beside)
        if outer.tag in _INSERTIONS:
            if after and beside.getnext() is not None:
                rest = outer.makeelement(outer.tag, {str(k): str(v) for k, v in outer.items()})
                rest.set(W + "id", str(next(self._ids)))
                rest.extend(list(beside.itersiblings()))
                outer.addnext(rest)
            beside = outer
        (beside.addnext if after else beside.addprevious)(insertion)

    def _mark(self, tag: str) -> Element:
        mark: Element = OxmlElement(tag)
        mark.set(W + "id", str(next(self._ids)))
        mark.set(W + "author", legible(self._reviser.name))
        mark.set(W + "date", f"{self._reviser.at:%Y-%m-%dT%H:%M:%SZ}")
        return mark

    def _comment(self, paragraph: Element, first: Element, last: Element, text: str) -> None:
        comment = self._document.comments.add_comment(text, legible(self._reviser.name), None)
        comment._comment_elm.date = self._reviser.at
        start, end, reference = (
            OxmlElement(f"w:comment{name}", {W + "id": str(comment.comment_id)})
            for name in ("RangeStart", "RangeEnd", "Reference")
        )
        run = OxmlElement("w:r")
        run.append(reference)
        _outermost(first, paragraph).addprevious(start)
        _outermost(last, paragraph).addnext(end)
        end.addnext(run)


def _placed(paragraph: Element, proposal: Proposal) -> list[Edit]:
    """The edits, at offsets into the paragraph's text."""
    text, wanted = runs.text_of(paragraph), squeezed(proposal.old)
    places = [at for at, letter in enumerate(text) for _ in squeezed(letter)]
    whole = "".join(map(squeezed, text))
    if whole.count(wanted) != 1:
        return []
    first = whole.index(wanted)

    def place(offset: int) -> int:
        before = len(squeezed(proposal.old[:offset]))
        return places[first + before - 1] + 1 if before else places[first]

    edits = edits_between(proposal.old, proposal.new)
    return [Edit(place(edit.start), place(edit.end), edit.text) for edit in edits]


def _is_locked(paragraph: Element, edit: Edit) -> bool:
    start = edit.start if edit.start < edit.end else edit.start - 1
    return any(p.locked and start < p.end and p.start < edit.end for p in runs.pieces(paragraph))


def _outermost(element: Element, paragraph: Element) -> Element:
    return next(e for e in (element, *element.iterancestors()) if e.getparent() is paragraph)
