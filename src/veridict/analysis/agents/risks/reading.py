"""Tries every rule of the catalogue on a contract, and words what it finds."""

from collections import defaultdict

from veridict.analysis.agents.caps.statements import Statements
from veridict.analysis.agents.case import Case
from veridict.analysis.agents.obligations.actors import EACH_PARTY
from veridict.analysis.agents.records import Risk
from veridict.analysis.agents.risks.absence import is_absent
from veridict.analysis.agents.risks.catalogue import Rule, catalogue
from veridict.analysis.agents.risks.checks import CHECKS
from veridict.analysis.agents.risks.hits import Hit, worded_hits
from veridict.analysis.terms.parties import EACH
from veridict.clauses.model import Clause, Part

_NEARBY = 1200
"""Characters either side of a sentence in which a qualification of it is looked for."""


def read_risks(case: Case, clause: Clause) -> tuple[Risk, ...] | None:
    """The gravest first. None for a cover, contents or signatures with nothing to raise."""
    if found := case.once(_risks_by_clause).get(clause.index):
        return tuple(sorted(found, key=lambda risk: (risk.severity.rank, risk.span)))
    return () if clause.part in (Part.BODY, Part.EXHIBIT) and case.sentences(clause) else None


def _risks_by_clause(case: Case) -> dict[int, list[Risk]]:
    found: defaultdict[int, list[Risk]] = defaultdict(list)
    for rule in catalogue():
        if case.contract.facts.contract_type not in rule.not_in:
            for hit in _raised(case, rule):
                found[hit.statement.clause.index].append(_risk(case, rule, hit))
    return dict(found)


def _raised(case: Case, rule: Rule) -> list[Hit]:
    hits = list(CHECKS[rule.check](case) if rule.check else worded_hits(case, rule))
    if rule.one_sided and not _all_one_way(case, rule, hits):
        return []
    first: dict[object, Hit] = {}
    for hit in sorted(hits, key=lambda hit: not _is_headed_for(case, rule, hit)):
        if not _is_qualified(case, rule, hit):
            first.setdefault(_occasion(rule, hit), hit)
    return list(first.values()) if first and is_absent(case, rule) else []


def _is_headed_for(case: Case, rule: Rule, hit: Hit) -> bool:
    """A risk that is raised once belongs under "Indemnity" before a passing mention of one."""
    titles = " ".join(c.title or "" for c in case.outline.lineage(hit.statement.clause)).lower()
    return any(cue[:6] in titles for cue in rule.cues)


def _all_one_way(case: Case, rule: Rule, hits: list[Hit]) -> bool:
    sides = {hit.parties for hit in hits}
    if rule.confirmed_by and (finding := case.findings.get(rule.confirmed_by[0])):
        named = finding.terms.values.get(rule.confirmed_by[1])
        sides.update([named] if named and isinstance(named, tuple) else [])
    principals = case.parties.named([EACH])
    return case.parties.complete and any(sides == {(party,)} for party in principals)


def _is_qualified(case: Case, rule: Rule, hit: Hit) -> bool:
    words = hit.statement.text
    if rule.unless and rule.unless.search(words):
        return True
    if rule.only_if and not rule.only_if.search(words):
        return True
    if hit.statement.clause.part is Part.EXHIBIT and not rule.in_exhibits:
        return True
    text, span = case.once(Statements).lowered, hit.statement.span
    start, end = max(0, span.start - _NEARBY), span.end + _NEARBY
    return bool(rule.unless_nearby and rule.unless_nearby.search(text, start, end))


def _occasion(rule: Rule, hit: Hit) -> object:
    """Hits on the same occasion are raised once."""
    if rule.claims_absence:
        return None
    return hit.parties if rule.once else hit.statement.clause.index


def _risk(case: Case, rule: Rule, hit: Hit) -> Risk:
    principals = case.parties.named([EACH])
    named = hit.parties
    mutual = named == (EACH_PARTY,) or (len(named) > 1 and set(named) >= set(principals))
    others = (
        tuple(p for p in principals if p not in named) if named and case.parties.complete else ()
    )
    favours, exposes = (named, others) if rule.party_is == "favoured" else (others, named)
    if mutual:
        favours, exposes = (), named
    words = {
        "party": "each party" if mutual else _in_prose(named) or "a party",
        "other": _in_prose(others) or "the other party",
        "detail": hit.detail,
    }
    return Risk(
        span=hit.statement.span,
        rule=rule.key,
        risk_type=rule.type,
        area=rule.area,
        severity=rule.severity,
        risk_description=_capitalised(rule.description.format_map(words)),
        remediation_suggestion=rule.remedy.format_map(words),
        favours=favours,
        exposes=exposes,
    )


def _in_prose(roles: tuple[str, ...]) -> str:
    """A role such as "You" cannot be the subject of "gives"."""
    pronouns = ("you", "we", "us", "i")
    return " and ".join(f"the party called “{r}”" if r.lower() in pronouns else r for r in roles)


def _capitalised(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]
