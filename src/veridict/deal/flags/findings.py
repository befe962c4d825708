"""Words a finding from the facts that were read. A fact in doubt is left out."""

import re

from veridict.analysis.findings import TermValue
from veridict.deal.flags.cells import is_open, terms_of
from veridict.deal.flags.citing import source_of
from veridict.deal.flags.figures import listed, money, round_money
from veridict.deal.flags.matching import Match
from veridict.deal.flags.readings import Subject
from veridict.deal.playbook.sentences import fill
from veridict.results.dates import Life
from veridict.results.families import Family
from veridict.results.positions import Action, Step

_MOST_NAMED = 3
_ARTICLE = re.compile(r"^(?:An?|Any|The) ")
_STANDARDS = {
    "outright_ban": "the contract gives no right to ask for it",
    "sole_discretion": "may refuse at its discretion",
    "not_unreasonably_withheld": "may not refuse unreasonably",
}
_STATUSES = {Life.EXPIRED: "expired", Life.TERMINATED: "was terminated"}
_PHRASES = {
    "confidentiality": "breach of confidence",
    "data_breach": "data breaches",
    "indemnity": "indemnities",
    "ip_infringement": "IP infringement",
    "payment": "sums due",
}


def finding(says: str, found: Match, spread: Match | None, subject: Subject) -> str:
    """`spread` is the sign, if any, that the burden takes in the target's affiliates."""
    said = _cited(says, found, subject)
    if spread is None:
        return said
    if not spread.follows_from(found):
        return f"{said} It may extend to the target's affiliates."
    buyer = subject.profile.buyer
    group = f"{buyer} and its group" if buyer else "the buyer's group"
    reaches = subject.playbook.structures[subject.profile.structure].reaches_buyer
    when = "after closing" if reaches else "if the contract is taken on"
    opening = "It" if found.likely else "If so, it"
    return f"{said} {opening} extends to affiliates, and so to {group} {when}."


def _cited(says: str, found: Match, subject: Subject) -> str:
    says = says.rstrip(".")
    if not found.likely or any(reading.side_open for reading in found.readings):
        hedge = "It appears that" if found.likely else "Check whether"
        says = f"{hedge} {says[:1].lower()}{says[1:]}"
    sentence, source = fill(says, _facts(found, subject)), source_of(found, subject.family)
    if not subject.sides.target and subject.family.parties:
        source += f"; parties: {counterparty(subject)}"
    # A name keeps its own capitals, as "iGo" does.
    opening = (
        sentence[:1] if sentence.startswith(subject.sides.counterparties) else sentence[:1].upper()
    )
    sentence = opening + sentence[1:]
    if source.removeprefix("see ") in sentence:
        return f"{sentence.removesuffix('.')}."
    return f"{sentence} ({source})."


def counterparty(subject: Subject) -> str:
    names = subject.sides.counterparties or [party.name for party in subject.family.parties]
    return listed(names[:_MOST_NAMED]) or "an unnamed party"


def _facts(found: Match, subject: Subject) -> dict[str, str]:
    terms = _sure_terms(found, subject.family)
    step = next((reading.step for reading in found.readings if reading.step), None)
    day = next((reading.day for reading in found.readings if reading.day), None)
    lacking = [what.rstrip(".") for reading in found.readings for what in reading.lacking]
    facts = {name: _worded(value) for name, value in terms.items()} | {
        "counterparty": _with_value(subject),
        "target": subject.sides.target or "the target",
        "deal": subject.playbook.structures[subject.profile.structure].called,
        "time": _time(terms, step),
        "standard": _STANDARDS.get(str(step and step.consent_standard), ""),
        "cap": _cap(terms),
        "date": f"{day.day} {day:%B %Y}" if day else "",
        "status": _STATUSES.get(subject.family.term.status, ""),
        "lacking": _some(lacking),
    }
    return {name: words for name, words in facts.items() if words}


def _sure_terms(found: Match, family: Family) -> dict[str, TermValue]:
    """Of the first provision, and any others that they do not hide."""
    cells = [(key, family.provisions[key]) for key in found.provisions if key in family.provisions]
    return {
        name: value
        for key, cell in reversed(cells)
        for name, value in terms_of(key, cell).items()
        if value and not is_open(name, cell)
    }


def _worded(value: TermValue) -> str:
    if isinstance(value, tuple):
        return listed([_PHRASES.get(item) or item.replace("_", " ") for item in value])
    return f"{value:,}".removesuffix(".0") if isinstance(value, int | float) else str(value)


def _with_value(subject: Subject) -> str:
    """One name, so that the verb agrees with it."""
    if not subject.sides.target or not subject.sides.counterparties:
        return "the other party"
    name, *others = subject.sides.counterparties
    value, rank = subject.position and subject.position.value, subject.rank
    notes = [
        others and f"with {others[0] if len(others) == 1 else f'{len(others)} others'}",
        rank and f"customer {rank}",
        value and f"revenue {round_money(value.amount, value.currency)}",
    ]
    said = ", ".join(str(note) for note in notes if note)
    return f"{name} ({said})" if said else name


def _time(terms: dict[str, TermValue], step: Step | None) -> str:
    if step is None:
        notice, unit = terms.get("notice"), str(terms.get("notice_unit", "")).replace("_", " ")
        return f"{notice} {unit.removesuffix('s' * (notice == 1))}" if notice and unit else ""
    # Unlike the terms, a step keeps a period that is only the best reading.
    period = step.period if step.period in terms.values() else None
    if not period or step.action is not Action.TERMINATION_RIGHT:
        return period or ""
    meanings = {
        "exercise_window": f"and has {period} in which to do so",
        "notice_period": f"on notice of {period}",
    }
    return meanings.get(str(terms.get("days_meaning")), "")


def _cap(terms: dict[str, TermValue]) -> str:
    amount, months, basis = terms.get("amount"), terms.get("fee_months"), terms.get("basis")
    if basis == "fixed" and isinstance(amount, int | float) and "currency" in terms:
        return money(amount, str(terms["currency"]))
    if basis == "fees" and months and terms.get("fee_percent", 100) == 100:
        return "one month's fees" if months == 1 else f"{months} months' fees"
    return ""


def _some(things: list[str]) -> str:
    things = [_ARTICLE.sub(lambda word: word[0].lower(), thing) for thing in things]
    more = len(things) - _MOST_NAMED
    return "; ".join(things[:_MOST_NAMED]) + (f"; and {more} more" if more > 0 else "")
