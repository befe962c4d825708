"""Whether the deal is an assignment that the contract, or the law, restricts."""

import re
from dataclasses import dataclass, replace

from veridict.analysis.particulars.signals.records import Signal
from veridict.deal.positions.effects import Column, Effect, leading
from veridict.deal.positions.readings import Clause, Readings
from veridict.deal.positions.sides import Roster
from veridict.deal.room import Paper
from veridict.results.cells import Evidence
from veridict.results.families import Family
from veridict.results.positions import Action, Stance, Structure

WHETHER_IT_SURVIVES = re.compile(
    r"(?:whether|regardless|even if|irrespective)[^;.]{0,70}surviv|(?:reverse|triangular) merger"
    r"|whether (?:or not )?(?:direct|forward) or (?:reverse|triangular)"
)
_SUBCONTRACTS = re.compile(r"sub-?(?:contract|let|leas|licen)|delegat")
_ASSIGNS = re.compile(r"assign|transfer|novat|\b(?:hand|pass|cede|sell|part with|dispos|personal)")
_PRICES = {
    Action.TERMINATION_RIGHT: re.compile(r"in (?:which|that) (?:case|event)[^.]{0,60}terminate"),
    Action.PAYMENT: re.compile(r"(?:transfer|assignment) fee|(?:payment of|pays?) a fee"),
}
_EXCEPTION_FOR = {
    Structure.ASSET_PURCHASE: "asset_sale",
    Structure.FORWARD_MERGER: "merger",
    Structure.REVERSE_TRIANGULAR_MERGER: "merger",
}
_SUCCESSORS = frozenset(("merger", "asset_sale"))
_BOTH = (True, False)


@dataclass(frozen=True, slots=True)
class Transfer:
    rule: str | None = None
    """The matrix's row for the wording. None if the contract restricts nobody."""
    binds_target: bool = False
    permitted: bool = False
    """The target has express leave to assign."""
    exceptions: frozenset[str] = frozenset()
    tested: bool = False
    """The exception is only for a successor that passes some test."""
    notice: bool = False
    price: Action | None = None
    """What the other side seems to get if the exception is used."""
    licence: bool = False
    federal: bool = False
    personal: bool = False
    remote: bool = False
    """The party is a subsidiary, which keeps its contracts whatever becomes of its parent."""


def transfer_effects(facts: Transfer, column: Column) -> list[Effect]:
    effects = _if_held_directly(facts, column)
    if facts.remote and (lead := leading(effects)).action is not Action.NONE:
        action = Action.CONSENT if lead.action is Action.REVIEW else lead.action
        return [column.apply("held_by_subsidiary", action)]
    return effects


def _if_held_directly(facts: Transfer, column: Column) -> list[Effect]:
    effects = [column.apply("federal_contract", Action.CONSENT)] if facts.federal else []
    excepted = _EXCEPTION_FOR.get(column.structure) in facts.exceptions
    if facts.licence and not facts.permitted and not excepted:
        effects.append(column.apply("inbound_licence", Action.CONSENT))
    if facts.rule and facts.binds_target:
        return [_restricted(facts, facts.rule, column, excepted), *effects]
    if facts.permitted and facts.notice:
        return [column.apply("free_on_notice", Action.NOTICE), *effects]
    silent = column.apply("personal_services" if facts.personal else "silent", Action.CONSENT)
    if facts.rule and silent.outcomes == {Action.NONE}:
        silent = replace(silent, reason="Only the other side is restricted from assigning")
    elif facts.permitted:
        silent = Effect("silent", Action.NONE, "The contract lets the target assign it")
    return effects or [silent]


def _restricted(facts: Transfer, rule: str, column: Column, excepted: bool) -> Effect:
    barred = column.apply(rule, Action.CONSENT)
    if not excepted or barred.outcomes == {Action.NONE}:
        return barred
    leave = column.apply(
        "tested_exception" if facts.tested else "successor_exception", Action.CONSENT
    )
    if facts.price and leave.action is Action.NONE:
        return Effect(leave.rule, facts.price, f"{leave.reason}, on terms", Action.NONE)
    if facts.notice and leave.action is Action.NONE:
        return replace(leave, action=Action.NOTICE, reason=f"{leave.reason}; it calls for notice")
    return leave


def read_transfer(
    clause: Clause, roster: Roster, standing: Readings[Transfer], competes: bool | None
) -> Readings[Transfer]:
    """`standing` holds what the law adds to the wording; `competes`, whether the buyer does."""
    readings = Readings(_best(clause, roster, standing.best, competes))
    if clause.found:
        _add_open_terms(readings, clause, roster)
    if clause.doubt:
        readings.possible.add(standing.best)
        if clause.rivals is None:
            readings.possible.add(replace(standing.best, permitted=True))
            readings.possible.add(replace(standing.best, rule="survivor_merger", binds_target=True))
        for cell in clause.rivals or ():
            rival = read_transfer(Clause(cell, None), roster, standing, competes)
            readings.possible |= rival.possible
    readings.vary("remote", _BOTH, when=not roster.tier.is_sure)
    readings.vary("licence", {facts.licence for facts in standing.possible})
    return readings


def _best(clause: Clause, roster: Roster, standing: Transfer, competes: bool | None) -> Transfer:
    if not clause.found:
        return standing
    theirs = roster.includes_target(clause.listed("notice_by"), clause.cell) is False
    stated = clause.flag("notice_timing") or "notice" in clause.listed("exception_conditions")
    notice = stated and not theirs
    if clause.cell.terms.get("consent_required") is False:
        return replace(standing, permitted=True, notice=notice)
    conditions = clause.listed("exception_conditions")
    rivalry = "not_competitor" in conditions
    named = roster.includes_target(clause.listed("bound"), clause.cell) is not False
    binds = named and not _only_subcontracting(clause)
    holds = roster.includes_target(_holders(clause), clause.cell) is not False
    usable = holds and not (rivalry and competes)
    return replace(
        standing,
        rule=_rule(clause),
        binds_target=binds,
        permitted=not binds and notice and len(clause.listed("notice_by")) == 1,
        exceptions=_SUCCESSORS.intersection(clause.listed("exceptions") if usable else ()),
        tested="financial_standing" in conditions or (rivalry and competes is None),
        notice=notice,
        price=next((price for price, words in _PRICES.items() if words.search(clause.words)), None),
    )


def _only_subcontracting(clause: Clause) -> bool:
    about = _SUBCONTRACTS.search(clause.words) and not _ASSIGNS.search(clause.words)
    return bool(about and not clause.cell.mark)


def _holders(clause: Clause) -> tuple[str, ...]:
    """Where the parties have different exceptions, those who have the one for a successor."""
    uneven = clause.is_open("exception_holders") and clause.listed("successor_holders")
    return uneven or clause.listed("exception_holders") or clause.listed("bound")


def _rule(clause: Clause) -> str:
    if clause.flag("names_merger"):
        return "survivor_merger" if WHETHER_IT_SURVIVES.search(clause.words) else "names_merger"
    return "operation_of_law" if clause.flag("covers_operation_of_law") else "bare"


def _add_open_terms(readings: Readings[Transfer], clause: Clause, roster: Roster) -> None:
    best = readings.best
    if clause.is_open("consent_required"):
        readings.vary("rule", (None, "names_merger"))
        readings.vary("binds_target", _BOTH)
    unknown = best.rule and roster.includes_target(clause.listed("bound"), clause.cell) is None
    unsure = unknown or clause.is_open("bound") or _only_subcontracting(clause)
    readings.vary("binds_target", _BOTH, when=unsure)
    # Nothing records whose freedom it is.
    readings.vary("permitted", _BOTH, when=best.permitted)
    if best.rule == "bare" and clause.is_open("covers_operation_of_law"):
        readings.vary("rule", ["operation_of_law"])
    readings.vary("rule", ["bare"], when=best.rule and clause.is_open("names_merger"))
    whose = roster.includes_target(_holders(clause), clause.cell)
    readings.vary("exceptions", [frozenset()], when=whose is None)
    if clause.is_open("exceptions", "exception_holders"):
        readings.vary("exceptions", [frozenset(), _SUCCESSORS])
    stated = "notice" in clause.listed("exception_conditions")
    readings.vary("notice", _BOTH, when=best.notice and not stated)


def read_standing(family: Family, papers: list[Paper], roster: Roster) -> Readings[Transfer]:
    """The kinds of contract that the law restricts, whatever they say."""
    grants = [signal for paper in papers for signal in _inbound(paper, roster)]
    is_licence = family.contract_type in ("License", "IP") or roster.sides.stance is Stance.LICENSEE
    read = any(paper.particulars.signals.on("licence") for paper in papers)
    unread = roster.sides.stance is Stance.LICENSEE and not read
    standing = Readings(
        Transfer(
            licence=unread or (is_licence and bool(grants)),
            federal=any(paper.particulars.signals.on("federal_contract") for paper in papers),
            personal=family.contract_type == "Employment",
            remote=roster.tier.is_subsidiary,
        )
    )
    plain = is_licence and any("non_exclusive" in grant.marks for grant in grants)
    bought = grants and roster.sides.stance is not Stance.SUPPLIER
    standing.vary("licence", _BOTH, when=not plain and (standing.best.licence or bought))
    return standing


def standing_evidence(rule: str, papers: list[Paper], roster: Roster) -> tuple[Evidence, ...]:
    return tuple(
        paper.cite(signal.passage)
        for paper in papers
        for signal in (
            _inbound(paper, roster)
            if rule == "inbound_licence"
            else paper.particulars.signals.on("federal_contract")
        )
    )[:1]


def _inbound(paper: Paper, roster: Roster) -> list[Signal]:
    sides = roster.sides
    return [
        grant
        for grant in paper.particulars.signals.on("licence")
        if "patent_or_copyright" in grant.marks
        and not {"exclusive", "transferable", "service"}.intersection(grant.marks)
        and (
            {*grant.parties} & {*sides.target_roles}
            or (not grant.parties and sides.stance is Stance.LICENSEE)
        )
    ]
