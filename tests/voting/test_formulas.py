import pytest

from benchmarks.voting import simulate
from veridict.voting.formulas import chance_right, expected_calls, least_k


@pytest.mark.parametrize(
    ("error", "k"), [(0.0022, 3), (0.0040, 4), (0.0358, 6), (0.1839, 12), (0.3571, 29)]
)
def test_the_least_k_is_that_of_the_paper(error, k):
    assert least_k(1 - error, steps=1_048_575, target=0.95) == k


def test_a_hundred_clauses_at_k_3_are_not_all_right_four_nines_of_the_time():
    assert chance_right(0.95, k=3, steps=100) == pytest.approx(0.9855, abs=0.00005)
    assert least_k(0.95, steps=100, target=0.9999) == 5


def test_a_decision_costs_about_k_over_the_drift_of_valid_votes():
    assert expected_calls(0.95, 3, valid=0.8) == pytest.approx(3 / (0.8 * 0.9), rel=0.001)


@pytest.mark.parametrize("p", [0.0, 0.5, 1.0])
def test_votes_no_better_than_chance_have_no_k(p):
    with pytest.raises(ValueError, match="more than half"):
        least_k(p, 100, 0.95)


@pytest.mark.parametrize(("p", "k", "valid"), [(0.7, 1, 1), (0.7, 3, 1), (0.8, 2, 0.75)])
def test_independent_jurors_in_the_engine_match_the_formulas(p, k, valid):
    outcome = simulate(p, k, 8000, valid=valid)
    error = 1 - chance_right(p, k)
    spread = (error * (1 - error) / outcome.steps) ** 0.5
    assert outcome.wrong / outcome.steps == pytest.approx(error, abs=3 * spread)
    assert outcome.calls / outcome.steps == pytest.approx(expected_calls(p, k, valid), rel=0.03)


def test_no_k_gets_below_the_share_of_steps_on_which_all_jurors_err():
    outcome = simulate(0.9, 8, 4000, blind=0.05)
    assert chance_right(0.9, 8) > 0.99999
    assert outcome.wrong / outcome.steps == pytest.approx(0.05, abs=0.01)
