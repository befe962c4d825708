"""One paper of a draft, with a place for each blank and the sources of each paragraph."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from veridict.drafting.records.facts import Fact
from veridict.drafting.records.paper import Block, Face, Paper, Paragraph, passages_of, plain
from veridict.results.cells import Evidence

_QUOTED = re.compile(r"“([^“”]+)”")
_LEFT_OUT = re.compile(r"…|\. \. \.|\[[^\]]*\]")
_SECTION = re.compile(r"§\s?(\d+(?:\.\d+)*[a-z]?)")
_FEWEST_WORDS = 6
"""A shorter quotation, such as a defined term, could be from anywhere."""


@dataclass(frozen=True)
class Sheet:
    paper: Paper
    sources: list[tuple[Evidence, ...]]
    """For each block."""
    blanks: dict[str, list[int]]
    """What is wanted, and the blocks that want it."""

    @cached_property
    def numbers(self) -> dict[Evidence, int]:
        quotes = dict.fromkeys(quote for some in self.sources for quote in some)
        return {quote: number for number, quote in enumerate(quotes, start=1)}

    def block_citing(self, cite: str) -> int | None:
        """The first. A paper may spell out the code that a citation abbreviates."""
        spellings = [re.escape(cite)]
        if section := _SECTION.search(cite):
            spellings.append(rf"(?:§|sections?)\s{re.escape(section[1])}(?!\.?\d)")
        texts = [" ".join(map(plain, passages_of(block))) for block in self.paper.blocks]
        found = (at for s in spellings for at, text in enumerate(texts) if re.search(s, text))
        return next(found, None)


def sheet_of(paper: Paper, facts: Iterable[Fact], clauses: Sequence[Evidence]) -> Sheet:
    by_id = {fact.id: fact for fact in facts}
    known = dict.fromkeys([*clauses, *(e for fact in by_id.values() for e in fact.evidence)])
    quotable = {each: _bare(each.quote) for each in known}
    blanks = defaultdict[str, dict[int, None]](dict)
    for at, block in enumerate(paper.blocks):
        for run in (run for words in passages_of(block) for run in words):
            if run.face is Face.BLANK:
                blanks[run.text.removeprefix("[").removesuffix("]")][at] = None
    sources = [_sources(block, by_id, quotable) for block in paper.blocks]
    return Sheet(paper, sources, {wanted: list(places) for wanted, places in blanks.items()})


def _sources(
    block: Block, facts: dict[str, Fact], quotable: dict[Evidence, str]
) -> tuple[Evidence, ...]:
    if not isinstance(block, Paragraph):
        return ()
    text = plain(block.text)
    stated = (id for id, fact in facts.items() if fact.statement.rstrip(".") in text)
    found = [e for id in (*block.facts, *stated) if id in facts for e in facts[id].evidence[:1]]
    for quotation in [text] if block.quotation else _QUOTED.findall(text):
        quoted = max(map(_bare, _LEFT_OUT.split(quotation)), key=len)
        holders = [each for each, words in quotable.items() if quoted in words]
        # Contracts on one form share their words, and a link to the wrong one would mislead.
        if len(quoted.split()) >= _FEWEST_WORDS and len({each.path for each in holders}) == 1:
            found += holders[:1]
    return tuple(dict.fromkeys(found))


def _bare(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.casefold()))
