import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import special, stats

from inferlab.evidence import log_bayes_factor_01, log_posterior_odds, posterior_odds
from tests.statistics.reference import cases, close


@cases("spike_slab")
@pytest.mark.filterwarnings("error")
def test_spike_and_slab(case):
    log_odds = log_posterior_odds(case.x, case.theta0, case.lam, case.gamma)
    assert log_odds == close(case.log_odds)
    assert special.expit(log_odds) == close(case.prob_null)
    assert posterior_odds(case.x, case.theta0, case.lam, case.gamma) == close(case.odds)
    log_factor = case.log_odds - np.log(case.gamma / (1 - case.gamma))
    assert log_bayes_factor_01(case.x, case.theta0, case.lam) == close(log_factor)


@cases("table1")
def test_table_1(case):
    assert posterior_odds(case.x, 0, 1, 0.5) == close(case.odds)


@cases("even_odds")
def test_even_odds(case):
    def odds(x):
        return posterior_odds(x, case.theta0, case.lam, case.gamma)

    assert [odds(root) for root in case.roots] == [close(1)] * len(case.roots)
    left, top, right = odds(case.x_of_max_odds + np.array([-1e-3, 0, 1e-3]))
    assert left < top > right
    assert (top > 1) == bool(case.roots)


@cases("lindley")
def test_lindleys_paradox(case):
    log_factor = log_bayes_factor_01(case.z / np.sqrt(case.n), 0, case.lam, case.n)
    assert np.exp(log_factor) == close(case.bf01)


@given(st.floats(-60, 60), st.floats(-5, 5), st.floats(1e-6, 1e6), st.integers(1, 10**6))
def test_bayes_factor_is_a_ratio_of_predictions(x, theta0, lam, n):
    null = stats.norm.logpdf(x, theta0, n**-0.5)
    slab = stats.norm.logpdf(x, 0, np.sqrt(1 / n + 1 / lam))
    assert log_bayes_factor_01(x, theta0, lam, n) == pytest.approx(null - slab, rel=1e-9, abs=1e-9)


def test_a_huge_sample_at_the_null_keeps_its_digits():
    expected = stats.norm.logpdf(0, 0, 1e-7) - stats.norm.logpdf(1.1)
    assert log_bayes_factor_01(1.1, 1.1, 1, 1e14) == close(expected)


def test_results_take_the_shape_of_the_arguments():
    assert posterior_odds(np.c_[0:2], 0, [1, 2, 3], 0.5).shape == (2, 3)
    assert log_bayes_factor_01(1, 0, 1, np.geomspace(1, 1000, 7)).shape == (7,)
    assert isinstance(log_bayes_factor_01(1, 0, 1), float)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: log_bayes_factor_01(1, 0, 0), "flat prior.*arbitrary"),
        (lambda: posterior_odds(1, 0, [1, 0], 0.5), "flat prior"),
        (lambda: log_bayes_factor_01(1, 0, -1), "lam must"),
        (lambda: log_bayes_factor_01(np.nan, 0, 1), "x must"),
        (lambda: log_bayes_factor_01(1, None, 1), "theta0 must"),
        (lambda: log_bayes_factor_01(1, 0, 1, 0), "n must"),
        (lambda: log_posterior_odds(1, 0, 1, 1), "gamma must"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
