"""Finds the names in a playbook that stand for nothing. It loads the readers, so it is slow."""

from collections.abc import Iterator
from dataclasses import fields
from typing import get_type_hints

from veridict.analysis.facts.contract_types import type_names
from veridict.analysis.particulars.signals.topics import topics
from veridict.analysis.terms.reading import READERS
from veridict.deal.playbook.conditions import Condition
from veridict.deal.playbook.model import Issue, Playbook, Trigger
from veridict.deal.playbook.sentences import FACTS, facts_in
from veridict.deal.playbook.vocabulary import one_of

_Check = tuple[str, str, list[str], str]
"""The key, the name that it gives, the names that it may give, and what they are."""


def unknown_names(playbook: Playbook) -> Iterator[str]:
    for key, issue in playbook.issues.items():
        for place, name, known, kind in _of_issue(issue, playbook):
            try:
                one_of(name, known, kind)
            except ValueError as error:
                yield f"issues.{key}.{place}: {error}"


def _of_issue(issue: Issue, playbook: Playbook) -> Iterator[_Check]:
    for other in issue.unless_raised:
        yield "unless_raised", other, list(playbook.issues), "issue"
    lists = {"when": issue.when, "rises": issue.rises, "binds_affiliates": issue.binds_affiliates}
    for key, conditions in lists.items():
        for number, condition in enumerate(conditions, 1):
            for place, name, known, kind in _of_condition(condition, playbook):
                yield f"{key}[{number}].{place}", name, known, kind


def _of_condition(condition: Condition, playbook: Playbook) -> Iterator[_Check]:
    terms = _terms(condition.provision)
    for key, name in condition.term_names:
        yield key, name, terms, f"term of {condition.provision}"
    for key in ("signal", "no_signal"):
        if name := getattr(condition, key):
            yield key, name, list(topics()), "signal"
    if topic := topics().get(condition.signal or ""):
        for key in ("marks", "without_marks"):
            yield from ((key, mark, list(topic.marks), "mark") for mark in getattr(condition, key))
    for key in ("types", "not_types"):
        yield from ((key, name, type_names(), "type") for name in getattr(condition, key))
    for rule in condition.step.rule if condition.step else ():
        yield "step.rule", rule, list(type(playbook.matrix).model_fields), "row of the matrix"
    for fact in facts_in(condition.says) if isinstance(condition, Trigger) else ():
        yield "says", fact, [*FACTS, *terms], "fact"
    for place, name, known, kind in (
        _of_condition(condition.also, playbook) if condition.also else ()
    ):
        yield f"also.{place}", name, known, kind


def _terms(provision: str | None) -> list[str]:
    if provision not in READERS:
        return []
    record = get_type_hints(READERS[provision])["return"]
    derived = ["notice_days"] if provision == "termination_for_convenience" else []
    return [term.name for term in fields(record) if term.init] + derived
