"""How grave a thing is, how sure, and what a lawyer has said of it."""

from veridict.analysis.agents.records import Severity
from veridict.deal.flags.matters import Matter
from veridict.reports.blocks import Look, Paragraph, Run, note, paragraph, strong
from veridict.reports.outcomes import (
    ACTIONS,
    result_of,
)
from veridict.reports.redflag.texts import day, sentence
from veridict.results.cells import Mark
from veridict.results.deal import RedFlag
from veridict.results.families import Family
from veridict.results.positions import Action, Outcome

UNSETTLED = Run("Unsettled", Look.DOUBT)
NO_CONTRACT = Run("No contract found", Look.DOUBT)
STALE = Run("Stale decision", Look.DOUBT)
REACHES_BUYER = Run("Reaches the buyer's group", Look.ALERT)

_RED, _BLUE, _AMBER, _GREY = "#8f2418", "#4a6583", "#e3b23c", "#c5cbd4"
COLOURS = {
    **dict.fromkeys((Action.CONSENT, Action.TERMINATION_RIGHT), _RED),
    **dict.fromkeys((Action.PAYMENT, Action.NOTICE), _BLUE),
    Action.REVIEW: _AMBER,
    Action.NONE: _GREY,
}


def severity(level: Severity) -> Run:
    return Run(level.value.capitalize(), Look(level.value))


def stated(matter: Matter) -> list[Paragraph]:
    reach = ("\u2002", REACHES_BUYER) if matter.reaches_buyer else ()
    return [paragraph(strong(matter.title), *reach), paragraph(matter.finding)]


def result(outcome: Outcome | None) -> Paragraph:
    action = result_of(outcome)
    if outcome is None or action is Action.REVIEW:
        return paragraph(Run(ACTIONS[action], Look.DOUBT))
    name = Run(ACTIONS[action], Look.QUIET if action is Action.NONE else Look.PLAIN)
    return paragraph(name) if outcome.settled else paragraph(name, " ", UNSETTLED)


def decided(mark: Mark | None, what: str = "") -> list[Paragraph]:
    if mark is None:
        return []
    said = sentence(f"{what} {mark.ruling.value} by {mark.by}, {day(mark.at)}")
    if mark.stale:
        return [note(STALE, f" {said} {sentence(mark.stale)}")]
    return [note(said, mark.note and f" {sentence(mark.note)}")]


def decisions_on(flag: RedFlag, family: Family) -> list[Paragraph]:
    """On the flag itself, and on the clauses and the result that it rests on."""
    cells = (family.provisions[key] for key in flag.provisions if key in family.provisions)
    marks = dict.fromkeys(cell.mark for cell in cells)
    said = decided(flag.mark) + [line for mark in marks for line in decided(mark, "clause")]
    if family.deal and any(step.provision in flag.provisions for step in family.deal.steps):
        said += decided(family.deal.mark, "result")
    return said
