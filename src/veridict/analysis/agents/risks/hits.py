"""The sentences whose wording, or whose terms as the jury read them, answer to a rule."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from veridict.analysis.agents.caps.statements import Statement, Statements
from veridict.analysis.agents.case import Case
from veridict.analysis.agents.risks.catalogue import Rule
from veridict.analysis.findings import State
from veridict.analysis.terms.grammar import Act, acts, tokens
from veridict.analysis.terms.parties import is_named

_LIKELY = 0.7
"""The least chance of a provision being there on which a risk is built."""
_MAY = ("may", "can")
_RIGHT = re.compile(r"\b(?:right|entitled|option|free|permitted)\b")
_NO_DUTY = re.compile(
    r"\b(?:no|any) (?:obligation|duty|liability) (?:\w+ )?to (?:\w+,? (?:or )?)?$"
)
_OWN_SUBJECT = re.compile(r"[.:;)] (@\d+) (?:hereby )?$")
"""In "the parties agree as follows: Owner grants…", it is Owner alone who grants."""
_OTHER_SUBJECT = re.compile(r"\bthat (?!it |during|if |for |in |upon )[a-z][^@,]*$")
"""In "Buyer accepts that the carrier may…", it is not Buyer who may."""


@dataclass(frozen=True, slots=True)
class Hit:
    statement: Statement
    parties: tuple[str, ...] = ()
    """The roles that the rule is about. None are given where the words name nobody."""
    detail: str = ""


def worded_hits(case: Case, rule: Rule) -> Iterator[Hit]:
    for statement in _candidates(case, rule):
        text = statement.text
        if all(words.search(text) for words in rule.wording):
            parties = _parties(case, rule, text)
            if parties is not None:
                yield Hit(statement, parties)


def _candidates(case: Case, rule: Rule) -> list[Statement]:
    statements = case.once(Statements)
    if rule.provision is None:
        return statements.with_any(*rule.cues)
    finding = case.findings.get(rule.provision)
    if not finding or finding.state is not State.FOUND or finding.probability < _LIKELY:
        return []
    terms = finding.terms
    if any(key in terms.open or terms.values.get(key) != v for key, v in rule.terms.items()):
        return []
    return list(dict.fromkeys(s for span in finding.evidence for s in statements.touching(span)))


def _parties(case: Case, rule: Rule, text: str) -> tuple[str, ...] | None:
    """None where the rule asks who acts, and the sentence does not say."""
    if rule.provision and rule.party_term:
        terms = case.findings[rule.provision].terms
        value = terms.values.get(rule.party_term)
        if rule.party_term in terms.open or not value:
            return None
        return value if isinstance(value, tuple) else (str(value),)
    if rule.may or rule.does:
        doers = _doers(rule, text)
        roles = _roles(case, tuple(token for actors in doers for token in actors))
        # An act by someone whom we cannot name may be the other party's, and so spoils "only".
        return roles if roles or (doers and rule.one_sided) else None
    named = (match for words in rule.wording if (match := words.search(text)))
    return _roles(case, tokens(" ".join(m.groupdict().get("party") or "" for m in named)))


def _doers(rule: Rule, text: str) -> list[tuple[str, ...]]:
    verb = rule.may or rule.does
    return [
        _actors(act, text)
        for act in (acts(text, verb) if verb else ())
        if not act.negated and _is_free(act, text) == bool(rule.may)
        if (act.actors or act.modal) and not _NO_DUTY.search(text[: act.start][-60:])
    ]


def _actors(act: Act, text: str) -> tuple[str, ...]:
    if own := _OWN_SUBJECT.search(text[: act.start][-30:]):
        return (own[1],)
    return () if _OTHER_SUBJECT.search(text[: act.head][-80:]) else act.actors


def _is_free(act: Act, text: str) -> bool:
    return act.modal in _MAY or bool(_RIGHT.search(text, act.head, min(act.start, act.head + 120)))


def _roles(case: Case, found: tuple[str, ...]) -> tuple[str, ...]:
    cast = case.parties
    return cast.named(token for token in found if not is_named(token) or cast.is_sure(token))
