"""Answers about one contract of a reviewed room, set against the review's cells."""

from dataclasses import replace
from functools import cache

import pytest

from tests.support.collections import collection_of
from tests.support.desk import SIGNED, TARGET, amendment
from veridict.analysis.findings import State
from veridict.answers.held import HeldCollection
from veridict.answers.pipeline import Answerer

INSURANCE = "Insurance. Supplier shall carry general liability insurance of at least $2,000,000."
LAW = (
    "Governing Law. This Agreement is governed by the laws of the State of Delaware. The courts "
    "of Delaware have exclusive jurisdiction over any dispute."
)
CAUSE = (
    "Termination. Either party may terminate this Agreement if the other materially breaches it "
    "and fails to cure the breach within thirty (30) days after written notice."
)
CONVENIENCE = (
    "Convenience. Customer may terminate this Agreement for convenience at any time on sixty "
    "(60) days' written notice."
)
CONTROL = (
    "Change of Control. Customer may terminate this Agreement by written notice if Supplier "
    "undergoes a change of control."
)
CAP = "Liability. Supplier's total liability under this Agreement shall not exceed $500,000."


def agreement(customer, *sections):
    preamble = (
        f'This Agreement is made on March 3, 2025 between {customer} ("Customer") and '
        f'{TARGET} ("Supplier").'
    )
    numbered = (f"{number}. {section}" for number, section in enumerate(sections, start=1))
    return "\n\n".join(("SERVICES AGREEMENT", preamble, *numbered, SIGNED))


FILES = {
    "a.txt": agreement("Société Tarnwick SAS", INSURANCE, CAUSE, LAW),
    "b.txt": agreement("Pellwick Foods Inc.", CAP, CAUSE, CONVENIENCE, CONTROL, LAW),
    "c.txt": amendment('In Section 1 of the Agreement, for "$500,000" substitute "$750,000".'),
    "Orrindale loan.pdf": b"",
}


@cache
def room():
    return collection_of(FILES, reviewed=True)


def ask(question, collection=None):
    answer = Answerer(collection or room()).answer(question)
    assert all(check.passed for check in answer.processing_metadata.checks)
    return answer


def with_cell(provision, **changes):
    def changed(source):
        cell = source.provisions[provision].model_copy(update=changes)
        return replace(source, provisions=source.provisions | {provision: cell})

    sources = [changed(room().source(entry.id)) for entry in room().entries]
    return HeldCollection(sources, (), room().review)


@pytest.mark.parametrize(
    ("question", "name"),
    [
        ("What is the cap on liability in the Tarnwick agreement?", "Cap on liability"),
        ("Does Tarnwick have an exclusivity clause?", "Exclusivity"),
        ("What notice does Tarnwick give to terminate for convenience?", "Termination for conv"),
    ],
)
def test_another_provision_does_not_stand_in_for_one_that_is_absent(question, name):
    answer = ask(question)
    assert (answer.status, answer.short_answer) == ("not_found", None)
    assert f"The review found no “{name}" in answer.answer


def test_insurance_is_no_cap_in_a_loose_file_either():
    loose = collection_of({"a.txt": FILES["a.txt"]})
    assert ask("What is the cap on liability?", loose).short_answer is None
    assert ask("How much insurance is needed?", loose).short_answer == "$2,000,000"


def test_a_clause_that_the_review_missed_is_still_given_and_the_difference_is_told():
    missed = with_cell("insurance", state=State.NOT_FOUND, evidence=(), settled=True)
    answer = ask("How much insurance is required under the Tarnwick agreement?", missed)
    assert answer.short_answer == "$2,000,000"
    assert "The review found no “Insurance” clause in this contract." in answer.answer
    assert answer.certainty != "high"


def test_a_figure_that_an_amendment_struck_is_not_the_answer():
    answer = ask("What is the cap on liability in the Pellwick agreement?")
    assert answer.short_answer == "US$750,000"
    assert {quote.path for quote in answer.evidence} == {"b.txt", "c.txt"}
    assert not any("not in this document" in each.impact for each in answer.cross_references)


def test_a_figure_that_differs_from_the_cell_says_so():
    other = with_cell("termination_for_convenience", terms={"notice": 90, "notice_unit": "days"})
    answer = ask("What is the notice period for convenience in the Pellwick agreement?", other)
    assert answer.short_answer == "60 days"
    assert "The review read this clause differently" in answer.answer


def test_buying_the_company_is_a_change_of_control():
    answer = ask("Can Pellwick terminate if we buy the company?")
    assert "change of control" in answer.evidence[0].quote


def test_one_right_to_terminate_does_not_hide_the_others():
    said = ask("When can Pellwick terminate?").answer
    assert "§ 2" in said and "§ 3" in said


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("Which law governs the Zenith agreement?", "names Zenith"),
        ("Which law governs the Orrindale loan?", "Orrindale loan.pdf may be the document meant"),
    ],
)
def test_no_contract_answers_for_one_that_is_missing_or_unread(question, said):
    answer = ask(question)
    assert (answer.status, answer.evidence) == ("not_found", ())
    assert said in answer.answer
