"""Panels of scripted models, and findings for them to hear."""

import json
import math
from dataclasses import dataclass, field

from tests.support.terms import agreement, span_of
from veridict.analysis.findings import Finding, State, Terms
from veridict.analysis.terms import read_terms
from veridict.llm.asking import Rejected
from veridict.llm.schema import parse
from veridict.panel.panel import Panel, Panelist
from veridict.voting.tally import Ballot, Tally

AUDIT = "Customer may look through Supplier's ledgers once in each year."
OTHER = "Supplier shall deliver the castings on pallets of seasoned oak."
FILLER = "\n\n".join(
    f"{number}. The parties shall meet in week {number} to talk over the colour of the packaging, "
    "the route of the lorries and the hours at which the yard is open."
    for number in range(4, 90)
)
SHORT = agreement(f"2. {AUDIT}\n\n3. {OTHER}")
LONG = agreement(f"2. {AUDIT}\n\n3. {OTHER}\n\n{FILLER}")
YES = {"present": True, "quote": AUDIT}
NO = {"present": False, "quote": None}


@dataclass
class Scripted:
    """A `Caller`. `answer` is a reply, a list of them by seat, or a function of the call."""

    answer: object
    asked: list = field(default_factory=list)
    rejections: list = field(default_factory=list)

    def ask(self, prompt, draw, subject, read):
        self.asked.append((prompt, draw, subject))
        reply = self.answer(prompt, draw, subject) if callable(self.answer) else self.answer
        if isinstance(reply, list):
            reply = reply[draw.vote_index % len(reply)]
        try:
            return None if reply is None else read(parse(json.dumps(reply), prompt.reply))
        except Rejected as rejected:
            self.rejections.append(rejected.reason)
            return None


def panel_of(answer, models=("local:a",), **settings):
    return Panel(Scripted(answer), tuple(map(Panelist, models)), run=map, **settings)


def finding_of(contract, odds, provision="audit_rights", quote=OTHER, doubts=()):
    """As the built-in jury gives it, with these log-odds that the provision is there."""
    state = State.FOUND if odds > 0 else State.NOT_FOUND
    evidence = (span_of(contract, quote),)
    terms = read_terms(provision, contract, evidence) if odds > 0 else Terms()
    tally = Tally((Ballot("linear", state.value, abs(odds)),))
    return Finding(provision, state, 1 / (1 + math.exp(-odds)), evidence, tally, terms, doubts)
