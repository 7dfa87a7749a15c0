"""Evidence for the point null θ = θ₀ against the slab θ ~ N(0, 1/λ), which is centred at zero."""

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from inferlab.arguments import Floats, finite, probability, proper_precision, require


def log_bayes_factor_01(
    x: ArrayLike, theta0: ArrayLike, lam: ArrayLike, n: ArrayLike = 1
) -> Floats:
    """The natural log of p(x | null) / p(x | slab), where x is the mean of n observations."""
    x, theta0 = finite("x", x), finite("theta0", theta0)
    lam = proper_precision(lam, "its arbitrary height would make the Bayes factor arbitrary too")
    n = require("n", n, lambda v: v >= 1, "a finite number, 1 or more")
    # One quantity in two forms: the first loses its digits for huge λ, the second for huge n.
    misfit = np.where(
        lam < n,
        (x - theta0) ** 2 - x**2 * (lam / (lam + n)),
        theta0 * (theta0 - 2 * x) + x**2 * (n / (lam + n)),
    )
    return (np.log1p(n / lam) - n * misfit) / 2


def log_posterior_odds(x: ArrayLike, theta0: ArrayLike, lam: ArrayLike, gamma: ArrayLike) -> Floats:
    """The natural log of the odds for the null, whose prior probability is γ."""
    return special.logit(probability("gamma", gamma)) + log_bayes_factor_01(x, theta0, lam)


def posterior_odds(x: ArrayLike, theta0: ArrayLike, lam: ArrayLike, gamma: ArrayLike) -> Floats:
    """P(null | x) / P(slab | x). Beyond the range of a float it is 0 or inf: use the log."""
    with np.errstate(over="ignore"):
        return np.exp(log_posterior_odds(x, theta0, lam, gamma))
