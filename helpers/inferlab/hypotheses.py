"""Frequentist tests when X | θ ~ N(θ, 1). A test is given as its probability of rejecting."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike
from scipy import optimize, special
from scipy.optimize import elementwise

from inferlab.arguments import Floats, finite, nonnegative, positive, probability

# The directions in which each alternative rejects. Every tail is found as Φ(−z), never 1 − Φ(z).
_TAILS = {"two-sided": (1, -1), "greater": (1,), "less": (-1,)}


def _tails(alternative: str) -> tuple[int, ...]:
    if not isinstance(alternative, str) or alternative not in _TAILS:
        raise ValueError(f"alternative must be one of {list(_TAILS)}, not {alternative!r}")
    return _TAILS[alternative]


def critical_value(alpha: ArrayLike, alternative: str = "two-sided") -> Floats:
    """The z-test's cut-off z: it rejects if |X − θ₀|, X − θ₀ or ("less") θ₀ − X exceeds z."""
    return 0.0 - special.ndtri(probability("alpha", alpha) / len(_tails(alternative)))


def log_p_value(x: ArrayLike, theta0: ArrayLike, alternative: str = "two-sided") -> Floats:
    """The natural log of the z-test's p-value, which stays finite where that underflows."""
    z, tails = finite("x", x) - finite("theta0", theta0), _tails(alternative)
    return np.log(len(tails)) + special.log_ndtr(-np.max([sign * z for sign in tails], axis=0))


def p_value(x: ArrayLike, theta0: ArrayLike, alternative: str = "two-sided") -> Floats:
    """The probability under θ₀ of an observation at least as extreme as x."""
    return np.exp(log_p_value(x, theta0, alternative))


def power(
    theta: ArrayLike, theta0: ArrayLike, alpha: ArrayLike, alternative: str = "two-sided"
) -> Floats:
    """The probability at θ that the z-test of size α rejects θ₀."""
    shift = finite("theta", theta) - finite("theta0", theta0)
    z = critical_value(alpha, alternative)
    return np.sum([special.ndtr(sign * shift - z) for sign in _tails(alternative)], axis=0)


def one_sided_cutoff(theta0: ArrayLike, c: ArrayLike, alpha: ArrayLike) -> Floats:
    """θ₀/c + z/√c, above which x rejects θ ≤ θ₀: the z-test at c = 1, Bayes at c = 1/(1+λ)."""
    c = positive("c", c)
    return finite("theta0", theta0) / c + critical_value(alpha, "greater") / np.sqrt(c)


def nearer_cutoff(farther: Callable[..., Floats], alpha: ArrayLike, *args: ArrayLike) -> Floats:
    """Share α between two normal tails: the r with Φ(−r) + Φ(−farther(r, *args)) = α.

    As `farther` is at least r, the answer lies between the one- and two-sided cut-offs.
    """

    def excess(r: Floats, log_alpha: Floats, *args: Floats) -> Floats:
        return np.logaddexp(special.log_ndtr(-r), special.log_ndtr(-farther(r, *args))) - log_alpha

    def solve_one(low: float, high: float, *args: float) -> float:
        return optimize.brentq(excess, low, high, args, xtol=1e-14)

    # The margins keep the signs apart when the root is at an end.
    bracket = critical_value(alpha, "greater") - 0.01, critical_value(alpha) + 0.01
    args = (np.log(probability("alpha", alpha)), *args)
    if np.broadcast(*args).size < 10:  # the array solver takes a millisecond however few there are
        return np.vectorize(solve_one, otypes=[float])(*bracket, *args)[()]
    return elementwise.find_root(excess, bracket, args=args, tolerances={"xatol": 1e-14}).x


def shrinkage_cutoff(theta0: ArrayLike, c: ArrayLike, alpha: ArrayLike) -> Floats:
    """The k for which "reject if |cX − θ₀| > k" has size exactly α."""
    theta0, c = finite("theta0", theta0), positive("c", c)
    offset = np.abs(theta0 / c - theta0)  # the accepted range of x is centred on θ₀/c
    return c * (offset + nearer_cutoff(lambda r, offset: r + 2 * offset, alpha, offset))


def shrinkage_power(theta: ArrayLike, theta0: ArrayLike, c: ArrayLike, alpha: ArrayLike) -> Floats:
    """The probability at θ that |cX − θ₀| exceeds `shrinkage_cutoff`."""
    c, k = positive("c", c), shrinkage_cutoff(theta0, c, alpha)
    shift = c * finite("theta", theta) - finite("theta0", theta0)
    return special.ndtr((shift - k) / c) + special.ndtr((-shift - k) / c)


def most_powerful(p0: ArrayLike, p1: ArrayLike, alpha: float) -> Floats:
    """Each outcome's rejection probability in the best test of size α of p0 against p1.

    Outcomes with tied likelihood ratios share one; those impossible under both get 0.
    """
    p0, p1, size = _masses("p0", p0), _masses("p1", p1), probability("alpha", alpha)
    if p0.size != p1.size:
        raise ValueError(f"p0 and p1 must be equally long, not {p0.size} and {p1.size}")
    if size.ndim:
        raise ValueError("alpha must be a single number")
    with np.errstate(divide="ignore", invalid="ignore"):
        log_ratio = np.log(p1) - np.log(p0)
        order = np.flatnonzero(p0)[np.argsort(-log_ratio[p0 > 0])]
        # Ratios that differ only by rounding fall in one group.
        group = np.cumsum(np.r_[False, np.diff(log_ratio[order]) < -1e-10])
    mass = np.bincount(group, p0[order])
    left = size - np.r_[0, np.cumsum(mass)[:-1]]
    crumb = 1e-13 * size  # so that rounding in the sum never makes a test randomise
    spent = np.select([left < crumb, left > mass - crumb], [0, mass], left)
    reject = (p1 > 0).astype(float)  # rejecting costs nothing where p0 is 0
    reject[order] = (spent / mass)[group]
    return reject


def _masses(name: str, value: ArrayLike) -> Floats:
    masses = nonnegative(name, value)
    if masses.ndim != 1:
        raise ValueError(f"{name} must be a vector, with one probability for each outcome")
    if abs(masses.sum() - 1) > 1e-9:
        raise ValueError(f"{name} must sum to 1, not {masses.sum():.12g}")
    return masses
