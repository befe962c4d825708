"""A document's paragraphs, and where the new wording that follows an instruction ends."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from veridict.analysis.particulars.edits.quotations import closing_mark, is_quoted, read_aloud
from veridict.analysis.particulars.edits.targets import read_target
from veridict.analysis.particulars.edits.wording import says, verbs_in
from veridict.clauses.sentences import trim
from veridict.documents.model import BlockKind, Document, Span

LONGEST = 2000
"""The most characters that are read as one instruction."""
_LABEL = re.compile(r"(?:(\d{1,2}(?:\.\d{1,2})*)[.)]?|\(?([a-zA-Z]|[ivx]{1,4})[.)]|[-•*])\s+")
_CUT_OFF = re.compile(r"\b(?:[Ss]ections?|[Cc]lauses?|[Pp]aragraphs?|the|of|new)$")
_CLOSING = re.compile(
    r"(?i)\W*(?:in witness|yours|sincerely|(?:kind|best) regards|signed|executed as|agreed and|by:)"
)


@dataclass(frozen=True, slots=True)
class Line:
    span: Span
    label: str | None
    """Its number or letter, without punctuation."""
    body: int


def lines_of(document: Document) -> list[Line]:
    """A sentence that a hard line break has cut is put together again."""
    text, spans = document.text, list[Span]()
    for block in document.blocks:
        span = block.span
        if spans and block.kind is not BlockKind.TABLE_ROW and _runs_on(text, spans[-1], span):
            span = Span(spans.pop().start, span.end)
        spans.append(span)
    return [_line(text, span) for span in spans]


def _runs_on(text: str, before: Span, after: Span) -> bool:
    ending = text[max(before.start, before.end - 20) : before.end]
    lower = text[after.start].islower() and not _LABEL.match(text, after.start)
    return _CUT_OFF.search(ending) is not None or (lower and ending[-1] not in ".:;")


def _line(text: str, span: Span) -> Line:
    label = _LABEL.match(text, span.start, span.end)
    return Line(span, label and (label[1] or label[2]), label.end() if label else span.start)


def closes_letter(text: str, line: Line) -> bool:
    return _CLOSING.match(text, line.body) is not None


def wording_after(
    text: str, start: int, lines: Sequence[Line], index: int, labels: Sequence[str]
) -> Span:
    """From `start`, in the line at `index`, which stands under the paragraphs with `labels`."""
    last = index
    while last + 1 < len(lines) and not _resumes(text, lines[last + 1]):
        last += 1
    span = trim(text, Span(start, lines[last].span.end))
    if is_quoted(text, span) and (close := closing_mark(text, span.start, span.end)):
        # Each paragraph may be quoted apart.
        while text.startswith(("\n“", '\n"'), close + 1) and (
            further := closing_mark(text, close + 2, span.end)
        ):
            close = further
        return trim(text, Span(span.start + 1, close))
    end, own = lines[index].span.end, set[str]()
    for line in lines[index + 1 : last + 1]:
        if end > span.start and _is_next(text, line, end, labels, own):
            break
        own.add(line.label or "")
        end = line.span.end
    return trim(text, Span(span.start + is_quoted(text, span), max(span.start, end)))


def gives_instruction(text: str, line: Line) -> bool:
    span = Span(line.body, min(line.span.end, line.body + LONGEST))
    masked = read_aloud(text, span).masked.partition(":")[0]
    if masked.startswith("in the definition of"):
        return True
    if not verbs_in(masked):
        return False
    if re.search(r"\bthis (?:agreement|section|clause)\b", masked):
        return False
    item = re.match(
        r"(?:by |in the |the (?:words?|phrase) )|(?:delet|add|insert|replac)(?:ing|e)? ", masked
    )
    return bool(item) or read_target(masked, masked).is_named or says("the_agreement", masked)


def _resumes(text: str, line: Line) -> bool:
    """Whether the line is surely the document's own again."""
    masked = read_aloud(text, Span(line.body, min(line.span.end, line.body + LONGEST))).masked
    saves = says("savings", masked) and "this agreement" not in masked
    own = says("this_paper", masked) or saves or closes_letter(text, line)
    return own or gives_instruction(text, line)


def _is_next(text: str, line: Line, end: int, labels: Sequence[str], own: set[str]) -> bool:
    """Whether a line carries on the document's numbering, and not that of the new wording."""
    if line.label is None:
        finished = text[end - 1] in '.”"' and text[line.body] not in '“"'
        return not labels and finished
    continues = any(_follows(line.label, label) for label in own if label)
    return any(_follows(line.label, label) for label in labels) and (
        not continues or line.label.isdigit()
    )


def _follows(label: str, previous: str) -> bool:
    if not (label[0].isdigit() and previous[0].isdigit()):
        return len(label) == len(previous) == 1 and ord(label) == ord(previous) + 1
    now, before = ([int(part) for part in number.split(".")] for number in (label, previous))
    depth = len(now) - 1
    return depth < len(before) and now == [*before[:depth], before[depth] + 1]
