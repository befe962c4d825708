"""The sections, exhibits and tables that a passage refers to, and whether they are at hand."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from veridict.answers.collection import Source
from veridict.answers.holodata import CrossReference
from veridict.answers.reading.in_force import is_amendment
from veridict.answers.verifying.dossier import place
from veridict.answers.verifying.figures import places_in
from veridict.documents.model import Span

_CUE = re.compile(
    r"""\b(?:(?P<limits>subject\ to|notwithstanding|except\ as(?:\ \w+){1,3}\ (?:in|by|under))
           | pursuant\ to | in\ accordance\ with | see | refer\ to | under
           | (?:set\ (?:forth|out)|described|detailed|shown|discussed|defined|specified|listed
               |provided|stated)\ (?:in|on) )
        (?:\ the\ (?:terms|provisions)\ of)?\ $""",
    re.IGNORECASE | re.VERBOSE,
)
_CUE_LENGTH = 60
_DISPLAY = re.compile(r"\b(?:Table|Figure|Chapter|Note) \d{1,3}(?:[.-]\d{1,3})?\b")
_OF_ANOTHER = re.compile(r",? of (?:the )?(?:(?:[A-Z][\w.&-]{0,30}|\d{4}) ?){1,6}")


@dataclass(frozen=True, slots=True)
class Pointer:
    record: CrossReference
    target: Span | None
    """Where the document has it."""
    is_missing: bool = False
    """True when it should be in this document and is not. A statute is not missing."""
    limits: bool = False
    """True after "subject to", "notwithstanding" and "except as provided in"."""


def pointers(source: Source, span: Span) -> Iterator[Pointer]:
    """But for those to the passage's own section."""
    outline, text = source.outline, source.document.text
    own = [reference for reference in outline.references if span.contains(reference.span)]
    for reference in own:
        target = None if reference.target is None else outline.clauses[reference.target].extent
        if target is None or not target.contains(span):
            name = place(reference.number, None)
            # A section that an amendment lacks is one of the agreement that it amends.
            is_amended = is_amendment(source) and reference.number[:1].isdigit()
            yield _pointer(source, reference.span, name, target, is_own=not is_amended)
    quote = text[span.start : span.end]
    body_start = outline.clause_at(span.start).body_start
    for named in places_in(quote):
        at = Span(span.start + named.span.start, span.start + named.span.end)
        other = _OF_ANOTHER.match(text, at.end, span.end)
        if other and at.start >= body_start and not any(r.span.overlaps(at) for r in own):
            whole = Span(at.start, at.end + len(other[0].rstrip(" .")))
            yield _pointer(source, whole, source.document.cut(whole), None, is_own=False)
    for match in _DISPLAY.finditer(text, span.start, span.end):
        if match.start() and text[match.start() - 1] != "\n":
            caption = re.search(rf"(?mi)^{re.escape(match[0])}\b.*", text)
            target = Span(*caption.span()) if caption else None
            yield _pointer(source, Span(*match.span()), match[0], target, is_own=True)


def _pointer(source: Source, at: Span, name: str, target: Span | None, *, is_own: bool) -> Pointer:
    text = source.document.text
    cue = _CUE.search(text[max(0, at.start - _CUE_LENGTH) : at.start])
    limits = bool(cue and cue["limits"])
    if target:
        title = source.outline.clause_at(target.start).title
        page = source.document.page_at(target.start)
        where = "".join([name, f" ({title})" if title else "", f", p. {page}" if page else ""])
        impact = f"Found at {where}." + " It bears on how far the quote applies." * limits
    elif is_own:
        impact = f"{name} is not in this document, so what it says is not known."
    else:
        impact = "It is in another document or a statute, and was not followed."
    record = CrossReference(
        mention=(cue[0] if cue else "") + source.document.cut(at),
        target=name,
        path=source.entry.path,
        source_page=source.document.page_at(at.start),
        in_slice=target is not None,
        impact=impact,
    )
    return Pointer(record, target, is_missing=is_own and target is None, limits=limits)
