"""The action for one family under each structure, and whether any doubt could change it."""

from collections.abc import Iterable
from dataclasses import replace

from veridict.deal.names import Likeness, best_likeness
from veridict.deal.positions.control import apart_from, control_effects, read_control
from veridict.deal.positions.effects import Column, Effect, combined, leading, strongest
from veridict.deal.positions.gaps import gap_in, has_ended, lacks_agreement
from veridict.deal.positions.group import Group
from veridict.deal.positions.matrix import Matrix
from veridict.deal.positions.readings import binding_papers, clause_in_force
from veridict.deal.positions.sides import Roster
from veridict.deal.positions.steps import citation, consequence, label, scheduled
from veridict.deal.positions.transfer import (
    read_standing,
    read_transfer,
    standing_evidence,
    transfer_effects,
)
from veridict.deal.profile import DealProfile
from veridict.deal.room import Room
from veridict.results.families import Family
from veridict.results.positions import Action, Outcome, Position, Step, Structure

_BAR, _CONTROL, _LAW = "anti_assignment", "change_of_control", "governing_law"
_NAMES = {_BAR: "assignment", _CONTROL: "a change of control", _LAW: "governing law"}
_BY_LAW = {"inbound_licence": "license_grant", "federal_contract": _BAR}


class Appraisal:
    def __init__(
        self, family: Family, room: Room, group: Group, profile: DealProfile, matrix: Matrix
    ) -> None:
        self._family, self._profile, self._matrix = family, profile, matrix
        self._papers = binding_papers(family, room)
        self._roster = roster = Roster(family, room, group)
        self._clauses = clauses = {key: clause_in_force(family, room, key) for key in _NAMES}
        clauses[_CONTROL] = apart_from(clauses[_BAR], clauses[_CONTROL])
        competes = _competes(profile, roster.sides.counterparties)
        standing = read_standing(family, self._papers, roster)
        self._transfer = read_transfer(clauses[_BAR], roster, standing, competes)
        self._control = read_control(clauses[_CONTROL], roster, self._papers, competes)
        self._law = clauses[_LAW].text("law") if clauses[_LAW].found else None
        known = self._law and not clauses[_LAW].doubt and not clauses[_LAW].is_open("law")
        self._laws = {self._law} if known else {None, self._law, *matrix.laws()}

    def position(self) -> Position:
        structure = self._profile.structure
        outcomes = {each: self._outcome(each) for each in Structure}
        outcome = outcomes[structure]
        applies = self._out_of_scope() is None
        effects = self._effects(structure) if applies else []
        steps = [self._step(*pair) for pair in effects if pair[1].action != Action.NONE]
        steps.sort(key=lambda step: step.action is not outcome.action)
        considered = (e for key in (_CONTROL, _BAR) for e in self._clauses[key].evidence)
        cited = [e for step in steps for e in step.evidence] or considered
        ended = has_ended(self._family)
        return Position(
            **dict(outcome),
            sides=self._roster.sides,
            steps=tuple(steps),
            evidence=self._family.term.evidence if ended else tuple(dict.fromkeys(cited)),
            depends_on=self._depends_on(structure) if applies and not outcome.settled else (),
            by_structure=outcomes,
        )

    def _out_of_scope(self) -> Outcome | None:
        """The outcome, if the matrix has no part in it."""
        family, roster = self._family, self._roster
        if reason := has_ended(family):
            action, doubt = Action.NONE, gap_in(family, self._papers, Action.NONE)
            doubt = doubt if family.term.settled else "It is not settled that it has ended."
        elif roster.target is None:
            reason = "The target is not known to be a party, so no clause can be tested."
            action, doubt = Action.REVIEW, roster.doubt
        elif roster.is_internal:
            reason = "Every party is a company of the target's group."
            action, doubt = Action.NONE, roster.doubt
        else:
            return None
        return Outcome(action=action, settled=doubt is None, reason=reason, doubt=doubt)

    def _outcome(self, structure: Structure) -> Outcome:
        if outcome := self._out_of_scope():
            return outcome
        effects = self._effects(structure)
        action = strongest(effect.action for _, effect in effects)
        if action is Action.NONE and (reason := lacks_agreement(self._family)):
            doubt = gap_in(self._family, self._papers, action)
            return Outcome(action=Action.REVIEW, settled=False, reason=reason, doubt=doubt)
        deciding = [pair for pair in effects if pair[1].action is action]
        reasons = [self._reason(*pair) for pair in deciding]
        doubt = self._doubt(structure, action)
        if action is Action.NONE and not (control := self._clauses[_CONTROL]).found:
            but = ", but that is not settled" if doubt and control.doubt else ""
            reasons.append(f"No clause on a change of control was found{but}.")
        reason = " ".join(dict.fromkeys(reasons if action is Action.NONE else reasons[:1]))
        return Outcome(action=action, settled=doubt is None, reason=reason, doubt=doubt)

    def _effects(self, structure: Structure) -> list[tuple[str, Effect]]:
        """On the best reading, each with its provision."""
        column = Column(self._matrix, structure, self._law)
        on_control = control_effects(self._control.best, column)
        on_transfer = leading(transfer_effects(self._transfer.best, column))
        return [*((_CONTROL, effect) for effect in on_control), (_BAR, on_transfer)]

    def _doubt(self, structure: Structure, action: Action) -> str | None:
        if action is Action.REVIEW:
            return "The playbook leaves this to a lawyer."
        if outside := self._roster.doubt or gap_in(self._family, self._papers, action):
            return outside
        if provisions := self._depends_on(structure):
            clause, name = self._clauses[provisions[0]], _NAMES[provisions[0]]
            state = clause.doubt or ("can be read another way" if clause.found else "is missing")
            return f"The clause on {name} {state}, and that could change the action."
        transfers, controls = self._possible(structure, self._laws)
        parts = (
            {a for effects in part for a in _outcomes(effects)} for part in (transfers, controls)
        )
        if combined(*parts) != {action}:
            return "This is only the likelier result."
        return None

    def _possible(
        self, structure: Structure, laws: Iterable[str | None]
    ) -> tuple[list[list[Effect]], list[list[Effect]]]:
        """The effects under every reading: of the assignment wording, and of that on control."""
        column = Column(self._matrix, structure, self._law)
        columns = [replace(column, law=law) for law in laws]
        return (
            [transfer_effects(facts, c) for facts in self._transfer.possible for c in columns],
            [control_effects(facts, c) for facts in self._control.possible for c in columns],
        )

    def _depends_on(self, structure: Structure) -> tuple[str, ...]:
        transfers, controls = map(_actions, self._possible(structure, [self._law]))
        found = [
            provision
            for provision, own, others in (
                (_CONTROL, controls, transfers),
                (_BAR, transfers, controls),
            )
            if any(len(combined(own, {other})) > 1 for other in others)
        ]
        if len(self._laws) > 1:
            anywhere = map(_actions, self._possible(structure, self._laws))
            found += [_LAW] * (combined(*anywhere) != combined(transfers, controls))
        return tuple(found)

    def _reason(self, provision: str, effect: Effect) -> str:
        clause = self._clauses[provision]
        others = self._roster.sides.counterparties
        other = others[0] if len(others) == 1 else "the other side"
        cited = effect.rule not in _BY_LAW and citation(clause, self._family)
        reason = effect.reason.replace(";", f" ({cited});", 1) if cited else effect.reason
        follows = consequence(effect, clause, other)
        return f"{reason}. {follows[:1].upper()}{follows[1:]}".strip()

    def _step(self, provision: str, effect: Effect) -> Step:
        clause = self._clauses[provision]
        evidence = clause.evidence
        if effect.rule in _BY_LAW:
            evidence = standing_evidence(effect.rule, self._papers, self._roster) + evidence
        step = Step(
            action=effect.action,
            provision=_BY_LAW.get(effect.rule, provision),
            rule=effect.rule,
            reason=self._reason(provision, effect),
            settled=self._is_sure(provision, effect),
            evidence=evidence,
        )
        step = scheduled(step, clause, self._clauses[_BAR], self._family, self._profile.closing)
        return step.model_copy(update={"label": label(step, self._roster.sides.stance)})

    def _is_sure(self, provision: str, effect: Effect) -> bool:
        """Whether this step follows on every reading, whatever else may."""
        if self._roster.doubt or gap_in(self._family, self._papers, effect.action):
            return False
        readings = self._possible(self._profile.structure, self._laws)[provision == _CONTROL]
        return all(any(e.outcomes == {effect.action} for e in effects) for effects in readings)


def _actions(readings: list[list[Effect]]) -> set[Action]:
    return {strongest(effect.action for effect in effects) for effects in readings}


def _outcomes(effects: list[Effect]) -> set[Action]:
    return combined({Action.NONE}, *(effect.outcomes for effect in effects))


def _competes(profile: DealProfile, counterparties: Iterable[str]) -> bool | None:
    rivals = profile.buyer_competes_with
    if rivals is None:
        return None
    return any(best_likeness(name, rivals) > Likeness.DIFFERENT for name in counterparties)
