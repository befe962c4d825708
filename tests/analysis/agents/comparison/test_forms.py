import random

from tests.support.comparison import finding_of
from tests.support.terms import contract_of
from veridict.analysis.agents.case import Case
from veridict.analysis.agents.comparison import Change, find_forms, load_library, profile_of
from veridict.analysis.agents.comparison.likeness import alike_groups, sketch_of

CLAUSES = (
    "Supplier shall collect, wash and return the linen that Customer leaves out each week.",
    "Customer shall pay ${fee} a month within thirty days after each invoice.",
    "Supplier may not assign this Agreement without consent, except to a successor by merger.",
    "Supplier shall replace any item that it loses or damages, at its own cost and without delay.",
    "Each party shall keep the other's business information secret and use it for no other end.",
    "Neither party is liable for a delay that is caused by fire, flood or an order of government.",
    "Notices go to {name} at {fee} {street} Road, Dayton, Ohio, or to office@{street}.example.",
    "This Agreement is the whole agreement, and may be changed only in a writing that both sign.",
    "This Agreement is governed by the laws of Ohio.",
)
CUSTOMERS = ("Alder Inns LLC", "Birchway Hotels Inc.", "Cobb Lodge Ltd", "Dunmow Spa LLC", "Elm Co")


def signed(n, old="", new="", fee=None):
    name = CUSTOMERS[n]
    clauses = filter(None, "\n".join(CLAUSES).replace(old, new).split("\n"))
    body = "\n\n".join(f"{number}. {clause}" for number, clause in enumerate(clauses, 1))
    contract = contract_of(
        f"LAUNDRY AGREEMENT\n\nThis Agreement is made on May {n + 1}, 2025 between Orvanta Linen "
        f'LLC ("Supplier") and {name} ("Customer").\n\n'
        + body.format(name=name, fee=fee or 200 + n, street=name.split()[0])
    )
    law = contract.document.text[contract.document.text.index("This Agreement is governed") :]
    return Case(contract, [finding_of(contract, "governing_law", law.strip())])


def members(*cases):
    room = {str(n): case for n, case in enumerate(cases)}
    profiles = {name: profile_of(case, load_library()) for name, case in room.items()}
    (form,) = find_forms(profiles, room.__getitem__)
    return form.members


def changes(member):
    return [(w.text, w.other_text) for d in member.differences for w in d.words]


def test_names_dates_addresses_and_prices_are_no_departure():
    assert [(m.differences, m.terms) for m in members(*map(signed, range(4)))] == [((), ())] * 4


def test_the_changed_words_are_the_finding():
    odd = signed(0, "except", "even")
    first, *rest = members(odd, signed(1), signed(2))
    (difference,) = first.differences
    assert changes(first) == [("even", "except")]
    assert odd.cut(difference.span).startswith("Supplier may not assign")
    assert (difference.other_text, difference.other_section) == (CLAUSES[2], "3")
    assert (difference.from_form, difference.shared_by) == (True, 2)
    assert not any(member.differences for member in rest)


def test_the_form_is_found_when_no_contract_keeps_to_it_wholly():
    extra = "Customer may cancel whenever it likes."
    changed, added, removed = members(
        signed(0, "thirty", "ninety"),
        signed(1, CLAUSES[4], f"{CLAUSES[4]}\n{extra}"),
        signed(2, CLAUSES[3], ""),
    )
    assert changes(changed) == [("ninety", "thirty")]
    assert [(d.kind, d.from_form) for d in added.differences] == [(Change.ADDED, True)]
    assert changes(added) == [(extra, "")]
    assert [(d.kind, d.other_text) for d in removed.differences] == [(Change.REMOVED, CLAUSES[3])]


def test_of_two_contracts_neither_is_called_the_form():
    first, second = members(signed(0, "may not", "may", fee=200), signed(1, fee=200))
    assert (changes(first), changes(second)) == ([("", "not")], [("not", "")])
    assert not any(d.from_form for member in (first, second) for d in member.differences)


def test_a_swap_of_roles_is_no_blank():
    first, *_ = members(signed(0, "Supplier may", "Customer may"), signed(1), signed(2))
    assert changes(first) == [("Customer", "Supplier")]


def test_a_typed_term_that_differs_from_the_groups_is_reported():
    first, second, _ = members(signed(0, "of Ohio", "of Texas"), signed(1), signed(2))
    assert [(t.term, t.value, t.other_value, t.from_form) for t in first.terms] == [
        ("law", "Texas", "Ohio", True)
    ]
    assert second.terms == ()


def test_edited_copies_are_grouped_and_other_texts_are_not():
    chance = random.Random(4)
    words = ["".join(chance.choices("abcdefgh", k=5)) for _ in range(400)]
    forms = [chance.choices(words, k=500) for _ in range(30)]
    sketches = {
        f"{n}-{copy}": sketch_of(" ".join("x" if chance.random() < 0.01 else w for w in form))
        for n, form in enumerate(forms)
        for copy in range(n % 3 + 1)
    }
    expected = [[f"{n}-{c}" for c in range(n % 3 + 1)] for n in range(30) if n % 3]
    assert sorted(map(sorted, alike_groups(sketches))) == sorted(expected)
