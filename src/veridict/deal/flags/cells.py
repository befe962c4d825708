"""Tests on the provisions in force and their terms."""

from collections.abc import Iterator
from dataclasses import replace

from veridict.analysis.findings import State, TermValue
from veridict.analysis.particulars.instruments.records import Kind
from veridict.analysis.provisions import provisions
from veridict.deal.flags.readings import HOLDS, Reading, Subject, on_target, plainly
from veridict.deal.playbook.conditions import Condition
from veridict.results.cells import Cell
from veridict.results.families import LackKind

_AGREEMENTS = frozenset({Kind.AGREEMENT, Kind.RESTATEMENT})
_DAYS_IN = {"days": 1, "business_days": 1.4, "months": 30}


def cell_readings(condition: Condition, subject: Subject) -> Iterator[Reading | None]:
    if key := condition.provision:
        cell = subject.family.provisions.get(key)
        yield _present(key, cell, subject.playbook.least_chance) if cell else None
        if cell:
            yield from _parties(condition, cell, subject)
            yield from _values(condition, cell, key)
    if condition.absent:
        yield _absent(condition.absent, subject)


def terms_of(key: str, cell: Cell) -> dict[str, TermValue]:
    """With a notice to terminate in days, so that one threshold serves every unit."""
    notice, unit = cell.terms.get("notice"), _DAYS_IN.get(str(cell.terms.get("notice_unit")))
    if key == "termination_for_convenience" and isinstance(notice, int | float) and unit:
        return cell.terms | {"notice_days": round(notice * unit)}
    return cell.terms


def is_open(name: str, cell: Cell) -> bool:
    return name in cell.open_terms or (name == "notice_days" and "notice" in cell.open_terms)


def _present(key: str, cell: Cell, least_chance: float) -> Reading | None:
    found = Reading(evidence=cell.evidence, provision=key)
    if cell.state is State.FOUND:
        return found if cell.settled else replace(found, doubt="The clause may have been misread.")
    if cell.settled or not cell.evidence or not provisions()[key].critical:
        return None
    if cell.probability < least_chance:
        return None
    return replace(found, doubt="The wording may not amount to such a clause.", against=True)


def _absent(key: str, subject: Subject) -> Reading | None:
    cell = subject.family.provisions.get(key)
    if cell is None or cell.state is State.FOUND:
        return None
    if subject.family.missing and _AGREEMENTS.isdisjoint(m.kind for m in subject.family.members):
        return None  # Amendments alone say nothing of what their agreement leaves out.
    if any(lack.kind is not LackKind.SIGNATURE for lack in subject.family.lacks):
        return Reading("The clause may be in text that the room lacks.")
    return HOLDS if cell.settled else Reading("Such a clause may have been missed.")


def _parties(condition: Condition, cell: Cell, subject: Subject) -> Iterator[Reading | None]:
    path = cell.evidence[0].path if cell.evidence else ""
    for name, wanted in ((condition.target_is, True), (condition.counterparty_is, False)):
        if name:
            reading = on_target(_roles(cell.terms.get(name)), path, subject, wanted=wanted)
            reading = _unless_open(reading, name, cell, "Which party bears it is not settled.")
            yield reading and replace(reading, side_open=is_open(name, cell))
    if name := condition.target_is_not:
        reading = on_target(_roles(cell.terms.get(name)), path, subject)
        if reading is None or not reading.side_unknown:
            reading = plainly(reading is None or reading.against)
        yield reading and _unless_open(reading, name, cell, "Whom it covers is not settled.")


def _roles(value: TermValue) -> tuple[str, ...]:
    return value if isinstance(value, tuple) else (value,) if isinstance(value, str) else ()


def _unless_open(reading: Reading | None, name: str, cell: Cell, doubt: str) -> Reading | None:
    if not is_open(name, cell):
        return reading
    return (
        replace(reading, doubt=reading.doubt or doubt) if reading else Reading(doubt, against=True)
    )


def _values(condition: Condition, cell: Cell, key: str) -> Iterator[Reading | None]:
    terms = terms_of(key, cell)
    for name, wanted in condition.terms.items():
        value = terms.get(name)
        holds = any(v in wanted for v in (value if isinstance(value, tuple) else (value,)))
        # Doubt about a list or a choice is no reason to suspect one value in particular.
        suspect = holds or isinstance(wanted[0], bool)
        yield _unless_open(plainly(holds), name, cell, _open(name)) if suspect else None
    for bounds, sign in ((condition.at_most, 1), (condition.at_least, -1)):
        for name, bound in bounds.items():
            value = terms.get(name)
            if isinstance(value, int | float):
                yield _unless_open(plainly(sign * value <= sign * bound), name, cell, _open(name))
            else:
                # No stated figure says nothing, except where the provision may move the deal.
                yield Reading(_open(name)) if name == "notice_days" else None


def _open(name: str) -> str:
    return f"The term “{name.replace('_', ' ')}” could not be read with certainty."
