"""A decision's quotes: found in the document when it is made, and again on every run."""

from collections.abc import Callable, Sequence
from difflib import SequenceMatcher

from veridict.analysis.findings import Contract
from veridict.deal.decisions.records import Source, Words
from veridict.deal.room import Stored
from veridict.documents.model import Span
from veridict.errors import InputError
from veridict.llm.asking import Rejected
from veridict.llm.grounding import locate
from veridict.results import assemble
from veridict.results.cells import Evidence

_TELLING = 8
"""So many words say the same wherever they stand. Fewer must stand in one place only."""
_DRIFT = 200
_ALIKE = 0.9


Finder = Callable[[str], Words]
"""Where a decision's quote stands. Raises `InputError`."""


def pointed_at(source: Source, start: int, end: int, stored: Stored) -> Words:
    """The words between two offsets, less any white space around them."""
    text = stored.contract(source.id).document.text
    if not 0 <= start < end <= len(text):
        raise InputError(
            f"Give a start before the end, within the text's {len(text):,} characters."
        )
    chosen = text[start:end]
    if not any(map(str.isalnum, chosen)):
        raise InputError("There are no words between the start and the end.")
    return Words(source, chosen.strip(), end - len(chosen.lstrip()))


def quoted(quote: str, sources: Sequence[Source], stored: Stored) -> Words:
    """From the first of the sources that has the words."""
    for source in sources:
        text = stored.contract(source.id).document.text
        if span := _find(quote, text):
            if len(quote.split()) < _TELLING and _find(quote, text, span.end):
                raise InputError(f"The quote stands more than once in {source.path}. Quote more.")
            return Words(source, text[span.start : span.end], span.start)
    where = sources[0].path + (" or its family" if sources[1:] else "")
    raise InputError(f"The quote is not in {where}. Copy it word for word.")


def cited(words: Words, path: str, contract: Contract) -> Evidence | None:
    """A new reader may have moved the words a little, or spaced them differently."""
    text, start = contract.document.text, words.start
    span: Span | None = Span(start, start + len(words.text))
    if not text.startswith(words.text, start):
        span = _find(words.text, text, max(0, start - _DRIFT)) or _find(words.text, text)
    source = assemble.Source(path, contract.document, contract.outline)
    return source.cite([span])[0] if span else None


def nearly_the_same(first: str, second: str) -> bool:
    return SequenceMatcher(None, first.split(), second.split(), autojunk=False).ratio() >= _ALIKE


def _find(quote: str, text: str, start: int = 0) -> Span | None:
    try:
        return locate(quote, text, Span(start, len(text)), fragment=True)
    except Rejected:
        return None
