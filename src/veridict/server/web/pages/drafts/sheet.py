"""One paper of a draft, with a place for each blank and the sources of each paragraph."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from veridict.drafting.records.facts import Fact
from veridict.drafting.records.paper import Block, Face, Paper, Paragraph, passages_of, plain
from veridict.results.cells import Evidence

_QUOTED = re.compile(r"“([^“”]+)”")
_LEFT_OUT = re.compile(r"…|\. \. \.|\[[^\]]*\]")
_FEWEST_WORDS = 6
"""A shorter quotation, such as a defined term, could be from anywhere."""


@dataclass(frozen=True, slots=True)
class Sheet:
    paper: Paper
    sources: list[tuple[Evidence, ...]]
    """For each block."""
    blanks: dict[str, list[int]]
    """What is wanted, and the blocks that want it."""

    def block_with(self, words: str) -> int | None:
        """The first that prints them."""
        texts = (" ".join(map(plain, passages_of(block))) for block in self.paper.blocks)
        return next((at for at, text in enumerate(texts) if words in text), None)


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
    found = [e for id in block.facts if id in facts for e in facts[id].evidence[:1]]
    for quotation in [text] if block.quotation else _QUOTED.findall(text):
        quoted = max(map(_bare, _LEFT_OUT.split(quotation)), key=len)
        holders = [each for each, words in quotable.items() if quoted in words]
        # Contracts on one form share their words, and a link to the wrong one would mislead.
        if len(quoted.split()) >= _FEWEST_WORDS and len({each.path for each in holders}) == 1:
            found += holders[:1]
    return tuple(dict.fromkeys(found))


def _bare(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.casefold()))
