"""Labelled cells with every model's votes on them: the raw material of a calibration."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from veridict.analysis.findings import Contract, Finding, State
from veridict.panel.candidates import candidates
from veridict.panel.cell_question import CellVote
from veridict.panel.cells import cell_sitting
from veridict.panel.panel import Panel, Place
from veridict.panel.settling import settle


@dataclass(frozen=True, slots=True)
class Example:
    """A contract with its built-in findings and its labels."""

    document_id: str
    contract: Contract
    findings: Sequence[Finding]
    quotes: Mapping[str, Sequence[str]]
    """By provision. One with no quotes is absent, and one that is not listed is not asked."""


@dataclass(frozen=True, slots=True, eq=False)
class Trial:
    group: int
    """The number of the contract, whose cells err together."""
    example: Example
    finding: Finding
    votes: Mapping[Place, CellVote | None]

    @property
    def truth(self) -> State:
        return State.FOUND if self.example.quotes[self.finding.provision] else State.NOT_FOUND

    def answers(self, model: str) -> list[State]:
        return [v.state for place, v in self.votes.items() if v and place.draw.model == model]


def hold_trials(panel: Panel, group: int, example: Example) -> Iterator[Trial]:
    """Every seat is heard on every open cell, as stopping early would favour the easy ones."""
    asked = [
        finding
        for finding in example.findings
        if finding.provision in example.quotes
        and finding.evidence
        and not settle(finding, panel.max_error).settled
    ]
    likeliest = candidates(example.contract) if asked else {}
    panel = panel.about([example.contract.document.text])

    def hold(finding: Finding) -> Trial:
        sitting, _ = cell_sitting(
            panel, example.document_id, example.contract, finding, likeliest[finding.provision]
        )
        votes = panel.run(sitting.reply, sitting.places)
        return Trial(group, example, finding, dict(zip(sitting.places, votes, strict=True)))

    yield from panel.run(hold, asked)
