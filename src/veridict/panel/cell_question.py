"""The question that a model is asked about a cell, and the check of its reply."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice

from pydantic import BaseModel

from veridict.analysis.findings import State
from veridict.analysis.jury.quotes import MOST_WORDS
from veridict.analysis.provisions import provisions
from veridict.documents.model import Span
from veridict.llm.asking import Prompt, Rejected, Rejection
from veridict.llm.contracts import PromptContract, load_contract
from veridict.panel.excerpts import Excerpts

_FEWEST_WORDS = 3
"""Fewer could be found anywhere, and so show nothing."""
_WORD = re.compile(r"[^\W_]+")


class CellReply(BaseModel):
    quote: str | None
    present: bool


@dataclass(frozen=True, slots=True)
class CellVote:
    state: State
    quote: Span | None = None


def cell_contract() -> PromptContract[CellReply]:
    return load_contract("veridict.panel", "prompts/cell", CellReply)


def cell_prompts(provision: str, shown: Excerpts) -> Sequence[Prompt[CellReply]]:
    contract, asked = cell_contract(), provisions()[provision]
    render = partial(contract.render, name=asked.name, question=asked.question)
    data = {"contract": shown.text}
    return [render(wording, data) for wording in range(len(contract.wordings))]


def read_cell(shown: Excerpts, reply: CellReply) -> CellVote:
    """A quote is checked even where it is not needed: whoever invents one is not to be counted."""
    quote = shown.locate(reply.quote) if reply.quote else None
    if not reply.present:
        return CellVote(State.NOT_FOUND)
    text = shown.contract.document.text
    words = list(islice(_WORD.finditer(text, quote.start, quote.end), MOST_WORDS)) if quote else []
    if quote is None or len(words) < _FEWEST_WORDS:
        raise Rejected(Rejection.QUOTE_NOT_IN_SOURCE)
    end = words[-1].end() if len(words) == MOST_WORDS else quote.end
    return CellVote(State.FOUND, Span(quote.start, end))
