"""Confidence and credible sets when X | θ ~ N(θ, 1). Each leaves out probability α."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import special, stats

from inferlab.arguments import Floats, finite, nonnegative, require
from inferlab.hypotheses import critical_value, nearer_cutoff

Interval = tuple[Floats, Floats]


def confidence_interval(x: ArrayLike, alpha: ArrayLike) -> Interval:
    """x ± z: the values of θ₀ that the two-sided z-test accepts."""
    return credible_interval(x, 0, alpha)


def credible_interval(x: ArrayLike, lam: ArrayLike, alpha: ArrayLike) -> Interval:
    """cx ± z√c with c = 1/(1+λ): the HPD interval under the prior N(0, 1/λ)."""
    c = 1 / (1 + nonnegative("lam", lam))
    centre, margin = c * finite("x", x), critical_value(alpha) * np.sqrt(c)
    return centre - margin, centre + margin


def credible_coverage(theta: ArrayLike, lam: ArrayLike, alpha: ArrayLike) -> Floats:
    """The probability, at a fixed θ, that the credible interval covers it."""
    lam = nonnegative("lam", lam)
    pull, margin = lam * np.abs(finite("theta", theta)), critical_value(alpha) * np.sqrt(1 + lam)
    return special.ndtr(margin - pull) - special.ndtr(-margin - pull)


def shrinkage_interval(x: ArrayLike, c: ArrayLike, alpha: ArrayLike) -> Interval:
    """The values of θ₀ that "reject if |cx − θ₀| > k" accepts at size α.

    For 0 < c ≤ 1 they form one interval, whatever α: k changes more slowly than (1 − c)θ₀, so
    both ends (θ₀ ± k)/c of the accepted range of x rise with θ₀.
    """
    c = require("c", c, lambda v: (v > 0) & (v <= 1), "above 0 and at most 1")
    x, c, _ = np.broadcast_arrays(finite("x", x), c, critical_value(alpha))

    def upper_end(r: Floats, x: Floats, c: Floats) -> Floats:
        # x is the least value that this θ₀ accepts, and r is its nearer cut-off.
        return np.maximum(x + r, (x + r) * c / (2 - c))

    def farther(r: Floats, x: Floats, c: Floats) -> Floats:
        return r + 2 * np.abs(upper_end(r, x, c)) * (1 - c) / c

    both = np.stack([-x, x])  # the lower end at x mirrors the upper end at −x
    mirrored, upper = upper_end(nearer_cutoff(farther, alpha, both, c), both, c)
    return -mirrored, upper


def _room_below(r: Floats, theta: Floats) -> Floats:
    """How far x can fall below θ ≥ 0 before the likelihood-ratio statistic reaches r²."""
    with np.errstate(all="ignore"):
        room = np.where(r <= theta, r, np.divide(r**2 + theta**2, 2 * theta))
    return np.where(theta > 0, room, np.inf)


def nonnegative_critical_value(theta: ArrayLike, alpha: ArrayLike) -> Floats:
    """The 1 − α quantile at θ ≥ 0 of the likelihood-ratio statistic (X − θ)² − min(X, 0)²."""
    return np.maximum(nearer_cutoff(_room_below, alpha, nonnegative("theta", theta)), 0) ** 2


def nonnegative_interval(x: ArrayLike, alpha: ArrayLike) -> Interval:
    """The values of θ ≥ 0 that the likelihood-ratio test accepts (Feldman and Cousins)."""
    x = finite("x", x)
    # At each end, the statistic equals its critical value r². Find r, and from it θ.
    r = nearer_cutoff(lambda r, x: _room_below(r, np.maximum(x - r, 0)), alpha, x)
    lower = np.maximum(x - np.maximum(r, 0), 0)
    shortfall = np.maximum(-x, 0)
    r = np.maximum(nearer_cutoff(np.hypot, alpha, shortfall), 1e-300)  # never 0/0 below
    # √(r² + shortfall²) − shortfall, in a form that keeps its digits when x is far below zero.
    reach = r**2 / (np.hypot(r, shortfall) + shortfall)
    return lower, np.maximum(x, 0) + reach


# Even steps through the body of a distribution, and ever smaller ones into its tails.
_QUANTILES = np.r_[np.linspace(0, 1, 101)[1:-1], special.ndtr(np.linspace(-7.5, 7.5, 60))]
_SPLITS = np.linspace(0, 1, 33)[1:-1]


def hpd(distribution: Any, alpha: float) -> list[tuple[float, float]]:
    """The shortest set of probability 1 − α, as disjoint (lower, upper) from left to right.

    Where the density is flat at the water level, many sets are as short, and this is one. A mode
    with under 1% of the mass is sure to be found only as a component of a `Mixture`.
    """
    miss = require("alpha", alpha, lambda v: (v >= 1e-9) & (v < 1), "at least 1e-9 and below 1")
    if miss.ndim:
        raise ValueError("alpha must be a single number")
    # Cut the line into cells, flood the lowest until α is under water, and split those near the
    # shore. Nested root finding takes many times longer, and fails on flat or broken densities.
    with np.errstate(all="ignore"):
        edges = _first_edges(distribution)
        for _ in range(40):
            dry, unsettled = _flood(distribution, edges, float(miss))
            splits = edges[:-1][unsettled, None] + np.diff(edges)[unsettled, None] * _SPLITS
            finer = np.union1d(edges, splits[np.isfinite(splits)])
            if finer.size == edges.size:
                shores = edges[np.diff(np.r_[False, dry, False])].reshape(-1, 2)
                if abs(np.diff(distribution.cdf(shores)).sum() - (1 - miss)) > 1e-6:
                    raise ValueError(
                        "distribution piles its mass into a spike too narrow for floating point, "
                        "so the ends of its HPD set can't be written down"
                    )
                return [(float(lower), float(upper)) for lower, upper in shores]
            if finer.size > 200_000:
                break
            edges = finer
    raise ValueError("distribution has too rough a density for its HPD set to be found")


def _first_edges(distribution: Any) -> Floats:
    """The support and quantiles of every component, so that none is too narrow to be seen."""
    edges = []
    for part in getattr(distribution, "components", [distribution]):
        if isinstance(getattr(part, "dist", None), stats.rv_continuous):
            quantile = part.ppf
        # scipy doesn't export the base class of `Normal` and its kin.
        elif any(base.__name__ == "ContinuousDistribution" for base in type(part).__mro__):
            quantile = part.icdf
        else:
            raise ValueError("distribution must be a continuous one, such as stats.gamma(3)")
        median = quantile(0.5)
        if np.ndim(median) or np.isnan(median):
            raise ValueError("distribution must have valid parameters, each a single number")
        edges += [*part.support(), *quantile(_QUANTILES)]
    return np.unique(np.compress(~np.isnan(edges), edges))


def _flood(distribution: Any, edges: Floats, alpha: float) -> tuple[NDArray[np.bool_], ...]:
    """Which cells stay above the water, and which are too coarse to be sure of."""
    below = distribution.cdf(edges)
    mass = np.diff(below)
    # A density may be infinite or undefined at the very ends of its support.
    middles = np.clip(edges[:-1] / 2 + edges[1:] / 2, *np.nextafter(edges[[0, -1]], edges[[-1, 0]]))
    height = np.nan_to_num(distribution.logpdf(middles), nan=-1e6).clip(-1e6, 1e6)

    def flooded(order: NDArray[np.intp]) -> NDArray[np.intp]:
        return order[: np.searchsorted(np.cumsum(mass[order]), alpha) + 1]

    precision = 1e-8 * min(alpha, 1 - alpha) + 1e-14
    above = height - height[flooded(np.argsort(height))[-1]]
    # Heights this close to the level are ties. Lest the set shatter, those farthest from dry land
    # (or, if there is none, from the median) go under first.
    above[np.abs(above) < 10 * precision] = 0
    place = below[:-1] + mass / 2
    land = np.r_[-np.inf, place[above > 0] if above.max() > 0 else 0.5, np.inf]
    after = np.searchsorted(land, place)
    distance = np.minimum(place - land[after - 1], land[after] - place)
    dry = np.ones(mass.size, dtype=bool)
    dry[flooded(np.lexsort((-distance, above)))[:-1]] = False
    shore = np.r_[False, np.diff(dry), False]
    # A peak or a dip might cross the level unseen if a step beside it is as big as the gap.
    step = np.abs(np.r_[0, np.diff(above), 0])
    near = np.abs(above) < np.maximum(step[:-1], step[1:])
    return dry, (mass > precision) & (shore[:-1] | shore[1:] | near)
