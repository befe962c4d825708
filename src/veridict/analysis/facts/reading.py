"""Reads the facts of one contract."""

import re

from veridict.analysis.facts.contract_types import contract_type
from veridict.analysis.facts.dating import find_dates
from veridict.analysis.facts.law import governing_law
from veridict.analysis.facts.parties import find_parties
from veridict.analysis.facts.preamble import find_preamble
from veridict.analysis.facts.titles import find_title
from veridict.analysis.findings import Facts
from veridict.clauses.model import Outline, Part
from veridict.documents.model import Document

_TYPED_UNDERLINE = re.compile(r"---+")


def read_facts(document: Document, outline: Outline) -> Facts:
    text = _wording(document, outline)
    preamble = find_preamble(text)
    title = find_title(document, preamble)
    parties = find_parties(text, preamble)
    dates = find_dates(text, preamble)
    return Facts(
        title=title,
        contract_type=contract_type(text, title, parties),
        parties=parties,
        agreement_date=dates.agreement,
        effective_date=dates.effective,
        governing_law=governing_law(document),
    )


def _wording(document: Document, outline: Outline) -> str:
    """The text with its contents page and typed underlining blanked out, so that offsets hold."""
    pieces, reached = [], 0
    for clause in outline.clauses:
        if clause.part is Part.CONTENTS:
            start, end = clause.span.start, clause.span.end
            pieces += [document.text[reached:start], " " * (end - start)]
            reached = end
    text = "".join(pieces) + document.text[reached:]
    return _TYPED_UNDERLINE.sub(lambda rule: " " * len(rule[0]), text)
