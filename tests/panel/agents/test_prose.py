import pytest

from veridict.llm.asking import Rejected, Rejection
from veridict.panel.agents.prose import Shown

CLAUSE = Shown(
    [
        "12. Fees are due in thirty days and bear interest of 2% a month. Liability is limited to "
        "$5,000,000. The Supplier shall follow industry standards at its four plants."
    ]
)


@pytest.mark.parametrize(
    "prose",
    [
        "Fees are due in 30 days.",
        "Interest of two percent is one-sided as between the two parties.",
        "The cap of $5,000,000 is reviewed once a year.",
        "The 4 plants must meet industry standards, which Section 12 leaves vague.",
    ],
)
def test_prose_may_restate_the_sources_figures(prose):
    assert CLAUSE.check(prose) is None


@pytest.mark.parametrize(
    "prose",
    [
        "Fees are due in sixty days.",
        "Fees are due in 30 months.",
        "Ask for two years.",
        "Raise the cap to $12 million.",
        "Interest is 12%.",
        "There are 9 plants.",
        "There are nine plants.",
        "Only 2% of supply agreements have this.",
        "Most commercial contracts allow a cure.",
        "The rate is above market.",
        "This departs from market practice.",
        "The typical rate is below 2%.",
    ],
)
def test_prose_with_a_new_figure_or_a_claim_about_the_market_is_rejected(prose):
    with pytest.raises(Rejected) as rejected:
        CLAUSE.check(prose)
    assert rejected.value.reason is Rejection.NUMBER_NOT_IN_SOURCE
