import pytest

from tests.support.panels import panel_of
from veridict.errors import InputError
from veridict.panel.panel import in_threads


@pytest.mark.parametrize("models", [("x:a",), ("x:a", "x:b"), ("x:a", "x:b", "x:c", "x:d")])
def test_a_model_votes_once_on_each_wording_at_temperature_zero(models):
    places = panel_of(None, models).places(wordings=3)
    cold = [(p.draw.model, p.wording) for p in places if p.draw.temperature == 0]
    assert len(cold) == len(set(cold)) == 3 * len(models)
    assert [place.draw.vote_index for place in places] == list(range(15))


def test_the_first_votes_differ_in_both_model_and_wording():
    first = panel_of(None, ("x:c", "x:a", "x:b")).places(wordings=3)[:3]
    assert [(p.draw.model, p.wording) for p in first] == [("x:a", 0), ("x:b", 1), ("x:c", 2)]


@pytest.mark.parametrize(("k", "max_votes"), [(0, 15), (4, 3)])
def test_a_k_that_the_votes_could_not_reach_is_refused(k, max_votes):
    with pytest.raises(InputError, match="k must be"):
        panel_of(None, k=k, max_votes=max_votes)


def test_parallel_work_can_nest_and_keeps_its_order():
    table = in_threads(lambda row: in_threads(lambda cell: (row, cell), range(3)), range(20))
    assert table == [[(row, cell) for cell in range(3)] for row in range(20)]
