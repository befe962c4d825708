"""What a lawyer may type, and what is said of a mistake."""

import pytest

from tests.support.desk import HIDDEN, MSA, ON_LAW, OTHER, Desk
from veridict import InputError
from veridict.deal.decisions.sheet import read_decisions, sheet_to_fill
from veridict.deal.decisions.terms import checked_terms, implied
from veridict.deal.engagement import GivenFile
from veridict.results.documents import Party
from veridict.results.queue import Question

PARTIES = (Party(name="Ulm, Inc.", role="Customer"), Party(name="Brell AG", role=None))
FILES = {
    "Société/msa.txt": MSA,
    "Société/msa.txt (amendment).txt": ON_LAW,
    "Copy of it.txt": MSA,
    "mills.txt": OTHER,
}


@pytest.mark.parametrize(
    "name", ["Société/msa.txt", "SOCIE\u0301TE\u0301\\MSA.TXT", "msa.txt", "copy"]
)
def test_a_file_is_named_by_any_telling_part_of_its_path_or_of_a_copy(name):
    (entry,) = Desk(FILES).decide("confirm", name, "Assignment").review.log
    assert (entry.path, entry.about) == ("Société/msa.txt", "anti_assignment")


def test_a_name_may_fit_several_members_when_the_decision_is_on_their_family():
    assert Desk(FILES).decide("confirm", "société", "action").statuses() == ["stands"]


@pytest.mark.parametrize(
    ("words", "options", "message"),
    [
        ("approve mills action", {}, "not a ruling"),
        ("confirm nowhere action", {}, "No file"),
        ("confirm société warranty", {}, "fits several files: Société/msa.txt; Société/msa.txt"),
        ("confirm mills change_of_contrl", {}, r"Did you mean change_of_control\?"),
        ("confirm mills flag:zzz", {}, "not a flag of this contract"),
        ("confirm mills warranty", {"quote": HIDDEN}, "Only a correction"),
        ("correct mills warranty", {}, "needs a quote, or terms"),
        ("correct mills warranty", {"quote": HIDDEN}, "quote is not in mills.txt"),
        ("correct mills warranty", {"quote": "Supplier"}, "more than once"),
        ("correct mills warranty", {"to": "found"}, "corrected with a quote"),
        ("correct mills non_compete", {"terms": {"bound": "Supplier"}}, "give the quote"),
        ("correct mills action", {}, "Say what to correct the action to"),
        ("correct mills action", {"to": "review"}, "not an action. Choose from: consent"),
        ("correct mills action", {"to": "none", "terms": {"days": 3}}, "Only a provision"),
        ("correct mills family", {"to": "mills"}, "Name another file"),
        ("withdraw", {"number": 1}, "Give the number"),
        ("confirm mills action", {"by": " "}, "under a name"),
    ],
)
def test_a_mistake_is_explained(words, options, message):
    with pytest.raises(InputError, match=message):
        Desk(FILES).decide(*words.split(), **options)


@pytest.mark.parametrize(
    ("provision", "name", "typed", "value"),
    [
        ("change_of_control", "effect", "Termination right", "termination_right"),
        ("change_of_control", "effect", "none", "none"),
        ("change_of_control", "days", "none", None),
        ("change_of_control", "days", "2 weeks", 14),
        ("change_of_control", "threshold_percent", "49.9%", 49.9),
        ("change_of_control", "holder", "ulm inc", "Customer"),
        ("change_of_control", "subject", "Ulm, Inc.", ("Customer",)),
        ("change_of_control", "subject", "customer, Brell AG", ("Customer", "Brell AG")),
        ("change_of_control", "indirect", True, True),
        ("anti_assignment", "exceptions", ["merger", "affiliate"], ("affiliate", "merger")),
        ("anti_assignment", "exceptions", "", ()),
        ("cap_on_liability", "amount", "$1,250,000", 1_250_000),
        ("cap_on_liability", "currency", "eur", "EUR"),
        ("renewal_term", "automatic", "No", False),
        ("governing_law", "law", "new york", "New York"),
    ],
)
def test_a_term_is_read_as_people_type_it(provision, name, typed, value):
    assert checked_terms(provision, {name: typed}, PARTIES) == {name: value}


@pytest.mark.parametrize(
    ("terms", "message"),
    [
        ({"efect": "consent"}, r"Did you mean effect\?"),
        ({"effect": "veto"}, "effect: .* Choose from: consent, termination_right"),
        ({"holder": "Landlord"}, "not a party to this contract"),
        ({"days": "1.250"}, "cannot be read"),
        ({"days": "-5"}, "cannot be read"),
        ({"days": float("nan")}, "cannot be read"),
        ({"deemed_assignment": "perhaps"}, "not yes or no"),
    ],
)
def test_a_wrong_term_is_refused(terms, message):
    with pytest.raises(InputError, match=message):
        checked_terms("change_of_control", terms, PARTIES)


def test_terms_that_repeat_a_corrected_one_follow_it():
    before = {"effect": "termination_right", "days": 60}
    assert implied("change_of_control", {"effect": "notice", "days": 30}, before) == {
        "effects": ("notice",),
        "automatic_termination": False,
        "period": "30 days",
    }
    assert implied("change_of_control", {"days": 60}, before) == {}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_sheet_is_read_under_a_title_and_rows_without_a_ruling_are_left(encoding):
    rows = [
        "Second-level review",
        "File;About;Ruling;Terms;Number",
        'Société;change_of_control;correct;"effect=consent; days=30";',
        "mills;action;;;",
        ";;withdraw;;4",
    ]
    file = GivenFile("d.csv", "\r\n".join(rows).encode(encoding))
    (place, first), (_, second) = read_decisions(file)
    assert (place, first.file) == ("d.csv, row 3", "Société")
    assert (first.terms, second.number) == ({"effect": "consent", "days": "30"}, 4)


def test_the_sheet_to_fill_in_holds_no_formula_and_is_read_back():
    question = Question(path="=1+1.txt", about="action", title="", answer="@x", reason="Open")
    text = sheet_to_fill([question]).decode()
    assert "'=1+1.txt,action,'@x,Open" in text
    filled = GivenFile("d.csv", text.replace("Open,,", "Open,,confirm").encode())
    ((_, decision),) = read_decisions(filled)
    assert (decision.ruling, decision.file) == ("confirm", "=1+1.txt")
