"""Words a finding from the facts that were read. A fact in doubt is left out."""

import re

from veridict.analysis.findings import TermValue
from veridict.deal.flags.cells import is_open, terms_of
from veridict.deal.flags.figures import listed, money, round_money
from veridict.deal.flags.matching import Match
from veridict.deal.flags.readings import Subject
from veridict.deal.playbook.sentences import fill
from veridict.results.cells import Evidence
from veridict.results.dates import Life
from veridict.results.families import Change, Family
from veridict.results.positions import Action, Step

_MOST_NAMED = 3
_NUMBERED = re.compile(r"\d|\(|[IVXLC]+\b|[A-Z]\b")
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


def finding(says: str, found: Match, subject: Subject) -> str:
    says = says.rstrip(".")
    if not found.likely:
        says = f"Check whether {says[:1].lower()}{says[1:]}"
    sentence, source = fill(says, _facts(found, subject)), _source(found, subject.family)
    if not subject.sides.target and subject.family.parties:
        source += f"; parties: {counterparty(subject)}"
    # A name keeps its own capitals, as "iGo" does.
    opening = sentence[:1] if sentence.startswith(counterparty(subject)) else sentence[:1].upper()
    return f"{opening}{sentence[1:]} ({source})."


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
    if not subject.sides.target or not subject.sides.counterparties:
        return "the other party"
    value, rank = subject.position and subject.position.value, subject.rank
    revenue = f", revenue {round_money(value.amount, value.currency)}" if value else ""
    return counterparty(subject) + (f" (customer {rank}{revenue})" if rank else "")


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
    more = len(things) - _MOST_NAMED
    return "; ".join(things[:_MOST_NAMED]) + (f"; and {more} more" if more > 0 else "")


def _source(found: Match, family: Family) -> str:
    """Such as "Master Agreement § 14.2, as replaced by Amendment No. 2"."""
    if not found.evidence:
        return family.title
    if any(reading.lacking for reading in found.readings):
        return f"see {_place(found.evidence[0], family)}"
    versions = family.history.get(found.provisions[0], ()) if found.provisions else ()
    if len(versions) > 1 and versions[0].evidence:
        last = versions[-1]
        verbs = {Change.REPLACED: "as replaced by", Change.UNCERTAIN: "perhaps changed by"}
        verb = verbs.get(last.change, "as amended by")
        return f"{_place(versions[0].evidence[0], family)}, {verb} {_label(last.path, family)}"
    return _place(found.evidence[0], family)


def _place(evidence: Evidence, family: Family) -> str:
    label, section = _label(evidence.path, family), evidence.section
    if not section:
        return label
    return f"{label} §\xa0{section}" if _NUMBERED.match(section) else f"{label}, {section}"


def _label(path: str, family: Family) -> str:
    return next((m.label for m in family.members if m.path == path and m.label), family.title)
