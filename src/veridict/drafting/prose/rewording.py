"""Models write each paragraph again. One that fails a check gives way to the built-in text."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from pydantic import BaseModel, Field

from veridict.drafting.bundle import Bundle
from veridict.drafting.prose.choosing import MATTER
from veridict.drafting.prose.faithfulness import departures
from veridict.drafting.records.common import Unresolved
from veridict.drafting.records.doctrine import Analysis, Applied
from veridict.drafting.records.paper import Block, Composed, Face, Paragraph, Run, Words, plain
from veridict.drafting.records.strategy import Strategy
from veridict.llm.asking import Subject
from veridict.llm.contracts import load_contract
from veridict.panel.panel import Panel

_TRIES = 3
_ROLES = ("Plaintiff", "Defendant")


class Reworded(BaseModel):
    paragraph: str = Field(min_length=1)


@dataclass
class Rewriter:
    panel: Panel
    bundle: Bundle
    """For an outward document it has passed the allow-list, so no prompt holds a confidence."""
    kind: str
    """What the paragraphs belong to, such as "a complaint"."""
    breaches_in: Callable[[str], Sequence[str]]
    outcomes: list[bool] = field(default_factory=list)

    def reword(self, ours: str, facts: Sequence[str] = ()) -> str:
        contract = load_contract(__name__.rpartition(".")[0], "reword", Reworded)
        faults: Sequence[str] = ()
        for place in self.panel.places(len(contract.wordings))[:_TRIES]:
            data = {"paragraph": ours, "facts": "\n".join(facts), "faults": "\n".join(faults)}
            theirs = self.panel.line.ask(
                contract.render(place.wording, data, kind=self.kind),
                place.draw,
                Subject(MATTER, "prose", self.bundle.brief.document_type),
                lambda reply: " ".join(reply.paragraph.split()),
            )
            if theirs and not (faults := self._faults(theirs, ours)):
                self.outcomes.append(True)
                return theirs
        self.outcomes.append(False)
        return ours

    def composed(self, composed: Composed) -> Composed:
        blocks = tuple(self.panel.run(self._block, composed.paper.blocks))
        paper = composed.paper.model_copy(update={"blocks": blocks})
        unresolved = (*composed.unresolved, *self._account())
        return composed.model_copy(update={"paper": paper, "unresolved": unresolved})

    def analysis(self, analysis: Analysis) -> Analysis:
        def reworded(applied: Applied) -> Applied:
            text = "\n\n".join(map(self.reword, applied.analysis.split("\n\n")))
            return applied.model_copy(update={"analysis": text})

        issues = tuple(self.panel.run(reworded, analysis.issues))
        unresolved = (*analysis.unresolved, *self._account())
        return analysis.model_copy(update={"issues": issues, "unresolved": unresolved})

    def strategy(self, strategy: Strategy) -> Strategy:
        summary = self.reword(strategy.client_safe_summary)
        unresolved = (*strategy.unresolved, *self._account())
        return strategy.model_copy(
            update={"client_safe_summary": summary, "unresolved": unresolved}
        )

    def _account(self) -> tuple[Unresolved, ...]:
        text = (
            f"Language models wrote {sum(self.outcomes)} of the {len(self.outcomes)} paragraphs of "
            f"{self.kind} that they were given; read those against the facts. Where their text "
            "failed a check or did not come, the built-in text stands."
        )
        return (Unresolved(text=text),) if self.outcomes else ()

    def _block(self, block: Block) -> Block:
        if not isinstance(block, Paragraph) or not block.facts or block.quotation:
            return block
        facts = [fact.statement for fact in self.bundle.case.facts if fact.id in block.facts]
        theirs = self.reword(ours := plain(block.text), facts)
        if theirs == ours:
            return block
        return block.model_copy(update={"text": _styled_like(theirs, block.text)})

    def _faults(self, theirs: str, ours: str) -> list[str]:
        """The guard's own words stay here, since they could tell a model what is confidential."""
        names = [name for p in self.bundle.case.profiles for name in (p.name, p.short_name)]
        faults = list(departures(theirs, ours, [*names, *_ROLES]))
        # A date that code worked out is a doubt in our text too, and theirs has the same figures.
        added = set(self.breaches_in(theirs)) - set(self.breaches_in(ours))
        return faults or ["It adds to the paragraph."] * bool(added)


def _styled_like(text: str, model: Words) -> Words:
    """Blanks stay highlighted, and the names of cases in italics."""
    faces = {run.text: run.face for run in model if run.face is not Face.PLAIN}
    marked = "|".join(map(re.escape, sorted(faces, key=len, reverse=True)))
    pieces = re.split(f"({marked})", text) if marked else [text]
    return tuple(Run(text=piece, face=faces.get(piece, Face.PLAIN)) for piece in pieces if piece)
