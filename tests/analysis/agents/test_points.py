import pytest

from tests.support.terms import agreement, span_of
from veridict.analysis.agents.case import Case
from veridict.analysis.agents.obligations import read_obligations
from veridict.analysis.agents.points import read_points, summarise
from veridict.analysis.agents.records import ClauseAnalysis
from veridict.analysis.findings import Finding, State
from veridict.analysis.terms import read_terms
from veridict.clauses.taxonomy import ClauseType
from veridict.voting.tally import Tally


def analysed(text, provision=None):
    """The points and summary of a clause, which the jury quotes for the provision."""
    contract = agreement(f"2. {text}")
    span = span_of(contract, text)
    terms = provision and read_terms(provision, contract, [span])
    findings = [Finding(provision, State.FOUND, 0.99, (span,), Tally(), terms)] if provision else []
    case, clause = Case(contract, findings), contract.outline.clause_at(span.start)
    analysis = ClauseAnalysis(
        clause=clause.index,
        clause_type=ClauseType.OTHER,
        type_confidence=1,
        runner_up=ClauseType.OTHER,
        points=read_points(case, clause),
        obligations=read_obligations(case, clause),
    )
    return analysis.points, summarise(case, analysis)


@pytest.mark.parametrize(
    ("sentence", "kind", "importance"),
    [
        ("Supplier's liability shall not exceed $40,000", "cap", "high"),
        ("These limits do not apply to fraud", "exception", "high"),
        ("Confidential Information does not include published prices", "exception", "medium"),
        ('"Territory" means Ontario and Quebec', "definition", "medium"),
        ("Customer may terminate this Agreement if the foundry closes", "trigger", "high"),
        ("This Agreement continues for three years", "duration", "medium"),
        ("Any dispute shall be finally settled by one arbitrator", "process", "medium"),
        ("This Agreement is governed by the laws of Ontario", "process", "low"),
        ("Supplier grants Customer a licence to use the drawings", "obligation", "medium"),
    ],
)
def test_a_point_has_the_type_and_importance_of_its_rule(sentence, kind, importance):
    (point,), summary = analysed(f"{sentence}.")
    assert (point.finding_type, point.importance) == (kind, importance)
    assert (point.finding_text, summary) == (sentence, f"{sentence}.")


@pytest.mark.parametrize(
    "text",
    [
        '"Crate" means a box of twelve castings.',
        "Severability. If a term fails, either party may terminate that term.",
        "This Agreement may be signed in counterparts.",
    ],
)
def test_boilerplate_and_minor_definitions_have_no_point_and_no_summary(text):
    points, summary = analysed(text)
    assert not points
    assert summary is None


def test_a_duty_is_a_point_only_where_the_jury_quotes_it():
    duty = "Supplier shall not sell castings to any other bakery."
    assert analysed(duty) == ((), duty)
    (point,), _ = analysed(duty, "exclusivity")
    assert (point.finding_type, point.importance) == ("obligation", "critical")


def test_a_provision_with_sure_terms_is_told_by_them():
    text = "Customer may terminate this Agreement at any time on 60 days' written notice."
    (point,), _ = analysed(text, "termination_for_convenience")
    assert point.finding_text == (
        "Termination for convenience: Customer may terminate on 60 days’ notice"
    )


def test_a_summary_gives_the_exception_before_any_second_duty():
    rule = "Customer shall keep the drawings secret."
    exception = "This obligation does not apply to published drawings."
    _, summary = analysed(f"{rule} Customer shall number each copy. {exception}")
    assert summary == f"{rule} {exception}"


def numbered(noun, count, joint=", "):
    return joint.join(f"{noun} number {number}" for number in range(count))


@pytest.mark.parametrize(
    "sentence",
    [
        f'"Territory" means (a) {numbered("port", 25)}; (b) Peru; and (c) {numbered("isle", 25)}',
        f"Supplier grants Customer a licence, for {numbered('site', 40)}, to use the drawings",
        f"Except for {numbered('loss', 90, '; ')}, Supplier shall not be liable for indirect loss",
        f'"Territory" means {numbered("port", 70)}; provided that it omits {numbered("isle", 20)}',
    ],
    ids=["limb", "object", "long opening", "proviso"],
)
def test_nothing_is_cut_from_the_middle_of_a_sentence(sentence):
    (point,), summary = analysed(f"{sentence}.")
    assert (point.finding_text, summary) == (sentence, f"{sentence}.")


def test_a_very_long_sentence_loses_only_its_tail_at_a_limb_s_end_and_says_so():
    sentence = f'"Territory" means {numbered("the port (north; south) with", 60, "; ")}.'
    (point,), summary = analysed(sentence)
    kept = point.finding_text.removesuffix(" …")
    assert summary == point.finding_text == f"{kept} …"
    assert sentence.startswith(f"{kept}; the port")
    assert 1000 <= len(kept) < 1100
