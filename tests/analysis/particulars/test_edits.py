"""The edits that are read from a document alone."""
# ruff: noqa: E501

import random

import pytest

from tests.support.amendments import agreement, amendment
from veridict.analysis.agents.case import Case
from veridict.analysis.facts import read_facts
from veridict.analysis.findings import Contract
from veridict.analysis.particulars.edits.reading import read_edits
from veridict.clauses.outline import build_outline
from veridict.documents.reading import read_document


def read(text):
    document = read_document(text.encode(), "paper.txt")
    outline = build_outline(document)
    return document, read_edits(
        Case(Contract(document, outline, read_facts(document, outline)), ())
    )


def edits(*paragraphs):
    """Each as its operation, numbers, old words and new words."""
    document, found = read(amendment(*paragraphs))
    return [
        (e.operation, " ".join(e.target.numbers), e.old, e.wording and document.cut(e.wording))
        for e in found.edits
        if e.operation != "state"
    ]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("Section 4 is deleted and the following inserted in lieu thereof:\n\n(a) One.\n\n(b) Two.", [("replace", "4", None, "(a) One.\n(b) Two.")]),
        ("The following shall be substituted for Section 8: ‘The buyers’ law applies.’", [("replace", "8", None, "The buyers’ law applies.")]),
        ("Article IX is amended to read “Goods (the “Goods”) are sold.” Nothing else changes.", [("replace", "ix", None, "Goods (the “Goods”) are sold.")]),
        ('Section 2 is amended so that, where it previously read:\n\n"Old words."\n\nit now reads:\n\n"New words."', [("replace", "2", None, "New words.")]),
        ('Section 3 is amended by striking "a" and inserting "b", and by striking "c" and inserting "d".', [("substitute", "3", "a", "b"), ("substitute", "3", "c", "d")]),
        ('Section 3 is amended by inserting "b" in place of "a".', [("substitute", "3", "a", "b")]),
        ('In clause 2.1 the word "a" shall be deleted and the word "b" substituted therefor.', [("substitute", "2.1", "a", "b")]),
        ('The words "and its agents" in clause 2.2 are deleted.', [("substitute", "2.2", "and its agents", None)]),
        ('Clause 4.2(c) shall be deleted and the word "or" inserted at the end of clause 4.2(a).', [("delete", "4.2(c)", None, None)]),
        ("Clause 4.2 is amended by the deletion of paragraph (c).", [("delete", "4.2(c)", None, None)]),
        ("Sub-clause (c) of clause 4.2 is omitted.", [("delete", "4.2(c)", None, None)]),
        ("Sections 7.1 through 7.3 and 9(a) and (b) are struck.", [("delete", "7.1 7.2 7.3 9(a) 9(b)", None, None)]),
        ('Section 5 is replaced with the words "Not used".', [("delete", "5", None, None)]),
        ("Subject to Section 2, Section 5 is deleted.", [("delete", "5", None, None)]),
        ("Except for Section 6, which is deleted, the Agreement remains in full force.", [("delete", "6", None, None)]),
        ("Clause 2 shall no longer have effect, and clause 4 is amended so that the notice is nine months.", [("delete", "2", None, None), ("revalue", "4", None, "nine months")]),
        ("Effective May 1, 2025, the cap in Section 5 shall be two million dollars ($2,000,000).", [("revalue", "5", None, "two million dollars ($2,000,000)")]),
        ('A new Section 9.4 is added to read as follows: "Supplier shall insure."', [("add", "9.4", None, "Supplier shall insure.")]),
        ("Section 3 of this Amendment is of no effect until signed.", []),
        ("The parties wish to amend Section 4 of the Agreement.", []),
        ("Section 4 is not amended.", []),
    ],
)  # fmt: skip
def test_an_instruction_is_read_with_its_target_and_its_words(words, expected):
    assert edits(words) == expected


def test_unquoted_wording_ends_where_the_amendment_resumes():
    first = "Section 4 is restated as follows:\n\nOne.\n\nTwo."
    assert edits(first, "Prices are in dollars.") == [("replace", "4", None, "One.\nTwo.")]


@pytest.mark.parametrize(
    ("clause", "expected"),
    [
        ("If a Statement of Work conflicts with this Agreement, the Statement of Work controls.", (True, False)),
        ("This Agreement prevails over any Order unless the Order expressly says otherwise.", (False, True)),
        ("No purchase order overrides this Agreement.", (False, False)),
        ("Conflicts are resolved in the following order: (a) this Agreement; (b) the Order Form.", (False, False)),
        ("If this Agreement conflicts with an exhibit, this Agreement controls.", None),
    ],
)  # fmt: skip
def test_the_precedence_clause_says_whether_an_order_prevails(clause, expected):
    rule = read(agreement(f"9. General. {clause}"))[1].precedence
    assert (rule and (rule.order_prevails, rule.unless_express)) == expected


def test_any_jumble_of_instructions_gives_spans_within_the_text():
    scraps = ["Section 4.1", "is deleted", "and replaced with", ":", '"', "“", "”", "'", "\n\n", "(a)", "2.", "\t", "by adding", "is now 30 days", "as follows", ".", "which now reads", "İ"]  # fmt: skip
    chance = random.Random(5)
    for _ in range(60):
        document, found = read(amendment(" ".join(chance.choices(scraps, k=30))))
        for edit in found.edits:
            assert document.cut(edit.instruction.span) == edit.instruction.quote
            assert not edit.wording or edit.wording.start < edit.wording.end <= len(document.text)
