"""The clause that says whether an order or its agreement prevails."""

import re
from itertools import islice

from veridict.analysis.agents.case import Case
from veridict.analysis.particulars.edits.records import Precedence
from veridict.analysis.particulars.edits.wording import fold
from veridict.analysis.particulars.passages import passage
from veridict.analysis.terms.patterns import pattern
from veridict.clauses.sentences import sentences
from veridict.documents.model import Span

_CUE = re.compile(r"[Cc]onflict|[Ii]nconsisten|[Pp]receden|prevail|overrid")
_PAPER = pattern(r"""
    \b(?:(?P<order>(?<!following )(?<!descending )(?<!this )order(?! of| to)s?|this order(?!:| of)
        |statements? of work|sows?|call-offs?)
    |agreement|msa|master terms|these terms|framework)\b
""")
_WINS = pattern(r"""
    \b(?:prevails?|controls?|governs?|wins?|overrides?|supersedes?|takes? (?:precedence|priority))\b
""")
_RANKED = re.compile(r"order of (?:precedence|priority)|(?:following|descending|this) order\b")
_EXCEPT = re.compile(r"\b(?:unless|except|only (?:if|to the extent|where)|save)\b")
_DENIED = re.compile(r"\b(?:no|not|nothing|never)\b")
_REACH = 600
_MOST_CUES = 40


def read_precedence(case: Case) -> Precedence | None:
    for cue in islice(_CUE.finditer(case.text), _MOST_CUES):
        clause = case.outline.clause_at(cue.start())
        around = Span(
            max(clause.span.start, cue.start() - _REACH), min(clause.extent.end, cue.end() + _REACH)
        )
        for span in sentences(case.text, around):
            if span.start <= cue.start() < span.end:
                sentence = fold(case.cut(span))
                if (order_prevails := _winner(sentence)) is not None:
                    excepts = _EXCEPT.search(sentence)
                    only_if = bool(excepts and excepts[0].startswith("only"))
                    source = passage(case.contract, span)
                    return Precedence(order_prevails != only_if, bool(excepts), source)
    return None


def _winner(sentence: str) -> bool | None:
    """True for the order, and None if the sentence does not set one against the other."""
    papers = list(_PAPER.finditer(sentence))
    if len({bool(paper["order"]) for paper in papers}) < 2:
        return None
    if ranked := _RANKED.search(sentence):
        start = max(ranked.end(), sentence.find(":"))
        return next((bool(p["order"]) for p in papers if p.start() >= start), None)
    verb = _WINS.search(sentence)
    before = [paper for paper in papers if verb and paper.end() <= verb.start()]
    if not (verb and before):
        return None
    denied = _DENIED.search(sentence, max(0, before[-1].start() - 20), verb.start())
    return bool(before[-1]["order"]) != bool(denied)
