import numpy as np

from veridict.voting.calibration import least_lead, share


def decisions(rng, contracts):
    """Thirty decisions a contract. Some contracts are hard, so their errors come together."""
    groups = np.repeat(np.arange(contracts), 30)
    leads = rng.uniform(0, 8, len(groups))
    hardness = rng.normal(0, 1, contracts)[groups]
    return leads, rng.random(len(groups)) < 1 / (1 + np.exp(leads - hardness)), groups


def test_the_chosen_lead_holds_the_expected_error_on_new_contracts():
    rng = np.random.default_rng(1)
    leads, wrong, _ = decisions(rng, 5000)
    errors = [wrong[leads >= least_lead(*decisions(rng, 200), 0.02)].mean() for _ in range(40)]
    assert 0.015 < np.mean(errors) <= 0.02


def test_accepting_more_error_never_asks_for_more_lead():
    labelled = decisions(np.random.default_rng(2), 200)
    ks = [least_lead(*labelled, error) for error in (0.005, 0.01, 0.02, 0.05)]
    assert ks == sorted(ks, reverse=True)


def test_a_few_faultless_decisions_do_not_support_a_small_error():
    assert least_lead(np.arange(50.0), np.zeros(50, bool), np.arange(50), 0.01) is None


def test_errors_bunched_in_one_contract_widen_the_interval():
    totals = np.full(20, 50)
    spread = share(np.ones(20, int), totals)
    bunched = share(np.array([20] + [0] * 19), totals)
    assert spread.value == bunched.value == 0.02
    assert bunched.high > spread.high + 0.02


def test_seeing_no_error_does_not_claim_there_is_none():
    assert share(np.zeros(5, int), np.full(5, 10)).high > 0.05


def test_a_share_of_nothing_has_no_value():
    assert share(np.zeros(3, int), np.zeros(3, int)).value is None
