import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import optimize, stats

from inferlab.estimation import posterior
from inferlab.hypotheses import (
    critical_value,
    log_p_value,
    most_powerful,
    one_sided_cutoff,
    p_value,
    power,
    shrinkage_cutoff,
    shrinkage_power,
)
from tests.statistics.reference import cases, close

ALPHAS = st.floats(1e-12, 0.99)
THETAS = st.floats(-6, 6)
ALTERNATIVES = st.sampled_from(["two-sided", "greater", "less"])
EXAMPLE = np.array([[0.75, 0.14, 0.04, 0.037, 0.033], [0.7, 0.251, 0.04, 0.005, 0.004]])


@cases("power")
def test_power_and_critical_values(case):
    assert critical_value(case.alpha) == close(case.z_two_sided)
    assert critical_value(case.alpha, "greater") == close(case.z_one_sided)
    assert critical_value(case.alpha, "less") == close(case.z_one_sided)
    assert power(1 + case.shift, 1, case.alpha) == close(case.two_sided)
    assert power(1 + case.shift, 1, case.alpha, "greater") == close(case.one_sided)
    assert power(1 - case.shift, 1, case.alpha, "less") == close(case.one_sided)
    assert shrinkage_power(1 + case.shift, 1, 1, case.alpha) == close(case.two_sided)


@cases("p_values")
def test_p_values(case):
    assert p_value(2 + case.z, 2, "greater") == close(case.upper)
    assert p_value(2 - case.z, 2, "less") == close(case.upper)
    assert p_value(2 + case.z, 2, "less") == close(1 - case.upper)
    for x in (2 - case.z, 2 + case.z):
        assert p_value(x, 2) == close(case.two_sided)
        assert log_p_value(x, 2) == close(case.log_two_sided)


@given(THETAS, ALPHAS, ALTERNATIVES)
def test_z_test_has_size_alpha(theta0, alpha, alternative):
    assert power(theta0, theta0, alpha, alternative) == close(alpha)
    edge = critical_value(alpha, alternative) * (-1 if alternative == "less" else 1)
    assert p_value(theta0 + edge, theta0, alternative) == close(alpha)


@cases("bayes_test")
def test_one_sided_cutoff_is_the_bayes_rule(case):
    cutoff = one_sided_cutoff(0, 1 / (1 + case.lam), case.a1 / (case.a0 + case.a1))
    assert cutoff == close(case.x_threshold)
    assert p_value(cutoff, 0, "greater") == close(case.size)


@given(THETAS, st.floats(0, 20), ALPHAS)
def test_null_has_posterior_probability_alpha_at_the_cutoff(theta0, lam, alpha):
    cutoff = one_sided_cutoff(theta0, 1 / (1 + lam), alpha)
    assert posterior(cutoff, lam).cdf(theta0) == close(alpha)


@given(THETAS, st.floats(0.01, 10), ALPHAS)
def test_shrinkage_test_has_size_alpha(theta0, c, alpha):
    k, estimate = shrinkage_cutoff(theta0, c, alpha), stats.norm(c * theta0, c)
    assert estimate.cdf(theta0 - k) + estimate.sf(theta0 + k) == close(alpha)
    assert shrinkage_power(theta0, theta0, c, alpha) == close(alpha)


@pytest.mark.parametrize("c", [0.05, 0.5, 0.75, 1])
def test_shrinkage_test_against_the_noncentral_chi_square(c):
    theta0 = np.linspace(-3, 3, 25)
    square = stats.ncx2.isf(0.05, 1, (theta0 - theta0 / c) ** 2)
    assert shrinkage_cutoff(theta0, c, 0.05) == pytest.approx(c * np.sqrt(square), rel=1e-9)
    expected = stats.ncx2.sf(square, 1, (0.4 - theta0 / c) ** 2)
    assert shrinkage_power(0.4, theta0, c, 0.05) == pytest.approx(expected, rel=1e-7)


@cases("neyman_pearson")
def test_most_powerful(case):
    p0, p1 = EXAMPLE[case.null_theta], EXAMPLE[1 - case.null_theta]
    reject = most_powerful(p0, p1, case.alpha)
    assert list(reject) == [close(value) for value in case.reject_prob]
    assert reject @ p1 == close(case.power)


@cases("discrete_p_values")
def test_an_outcome_is_first_rejected_outright_at_its_p_value(case):
    p0, p1 = EXAMPLE[case.null_theta], EXAMPLE[1 - case.null_theta]
    assert most_powerful(p0, p1, case.lr_ordered - 1e-6)[case.x] < 1
    if case.lr_ordered < 1:
        reject = most_powerful(p0, p1, case.lr_ordered)
        assert reject[case.x] == 1
        assert set(reject) == {0, 1}


@given(
    st.lists(st.tuples(st.integers(0, 6), st.integers(0, 6)), max_size=9), st.floats(0.001, 0.99)
)
def test_no_test_beats_the_most_powerful(counts, alpha):
    counts = np.array([*counts, (1, 1)])
    p0, p1 = (counts / counts.sum(axis=0)).T
    reject = most_powerful(p0, p1, alpha)
    best = optimize.linprog(-p1, A_ub=[p0], b_ub=[alpha], bounds=(0, 1))
    assert ((reject >= 0) & (reject <= 1)).all()
    assert reject @ p0 == close(alpha)
    assert reject @ p1 == close(-best.fun)


@pytest.mark.parametrize(
    ("p0", "p1", "alpha", "expected"),
    [
        ([0.2, 0.3, 0.5], [0.2, 0.3, 0.5], 0.1, [0.1, 0.1, 0.1]),
        ([0.1, 0.2, 0.7], [0.3, 0.6, 0.1], 0.15, [0.5, 0.5, 0]),
        ([0.3, 0.1 + 0.2, 0.4], [0.4, 0.4, 0.2], 0.3, [0.5, 0.5, 0]),
        ([0, 0, 0.5, 0.5], [0, 0.5, 0.5, 0], 0.1, [0, 1, 0.2, 0]),
        ([0, 0.25, 0.75], [1, 0, 0], 0.1, [1, 0.1, 0.1]),
        ([1e-320, 1], [0.5, 0.5], 0.1, [1, 0.1]),
    ],
)
def test_ties_and_zeros(p0, p1, alpha, expected):
    assert most_powerful(p0, p1, alpha) == pytest.approx(expected)


@pytest.mark.parametrize(
    "function",
    [
        p_value,
        log_p_value,
        lambda a, b: power(a, 0, b),
        lambda a, b: one_sided_cutoff(a, 0.5, b),
        lambda a, b: shrinkage_cutoff(a, b, b),
        lambda a, b: shrinkage_power(1, a, 0.5, b),
    ],
)
def test_arrays_give_what_single_numbers_do(function):
    column, row = np.c_[-2:3], [0.01, 0.05, 0.5]
    assert function(column, row) == pytest.approx(np.vectorize(function)(column, row), rel=1e-9)
    assert isinstance(function(1, 0.05), float)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: p_value(np.nan, 0), "x must"),
        (lambda: p_value(1, "zero"), "theta0 must"),
        (lambda: p_value(1, 0, "two_sided"), "alternative must"),
        (lambda: power(np.inf, 0, 0.05), "theta must"),
        (lambda: power(1, 0, 5), "alpha must"),
        (lambda: critical_value(0), "alpha must"),
        (lambda: one_sided_cutoff(0, 0, 0.05), "c must"),
        (lambda: shrinkage_cutoff(0, 0, 0.05), "c must"),
        (lambda: shrinkage_power(0, 0, 1, 1), "alpha must"),
        (lambda: most_powerful([0.5, 0.6], [0.5, 0.5], 0.1), "p0 must sum to 1"),
        (lambda: most_powerful([0.5, 0.5], [1.5, -0.5], 0.1), "p1 must"),
        (lambda: most_powerful([], [], 0.1), "p0 must"),
        (lambda: most_powerful([[0.5, 0.5]], [0.5, 0.5], 0.1), "p0 must be a vector"),
        (lambda: most_powerful([1], [0.5, 0.5], 0.1), "equally long"),
        (lambda: most_powerful([1], [1], [0.1, 0.2]), "alpha must"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
