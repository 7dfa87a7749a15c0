"""Point estimation when X | θ ~ N(θ, 1) and θ ~ N(0, 1/λ)."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import integrate, special, stats

from inferlab.arguments import Floats, finite, nonnegative, proper_precision, whole


def prior(lam: ArrayLike) -> stats.Normal:
    """The distribution of θ before any data: N(0, 1/λ)."""
    lam = proper_precision(lam, "it is no probability distribution")
    return stats.Normal(mu=0.0, sigma=lam**-0.5)


def marginal(lam: ArrayLike) -> stats.Normal:
    """The distribution of X when θ is drawn from the prior: N(0, 1 + 1/λ)."""
    lam = proper_precision(lam, "under it X has no marginal distribution")
    return stats.Normal(mu=0.0, sigma=np.sqrt(1 + 1 / lam))


def posterior(x: ArrayLike, lam: ArrayLike) -> stats.Normal:
    """The distribution of θ given X = x: N(x/(1+λ), 1/(1+λ)). `lam=0` is the flat prior."""
    precision = 1 + nonnegative("lam", lam)
    return stats.Normal(mu=finite("x", x) / precision, sigma=precision**-0.5)


def risk(theta: ArrayLike, c: ArrayLike) -> Floats:
    """The quadratic risk of the rule cX at θ: squared bias plus variance."""
    theta, c = finite("theta", theta), finite("c", c)
    return ((1 - c) * theta) ** 2 + c**2


def integrated_risk(c: ArrayLike, lam: ArrayLike) -> Floats:
    """The quadratic risk of cX, averaged over the prior."""
    lam = proper_precision(lam, "under it every rule has infinite integrated risk")
    return risk(lam**-0.5, c)


def quadratic_loss(theta: Floats, decision: Floats) -> Floats:
    """(θ − decision)²."""
    return (theta - decision) ** 2


# Panels cover 12 standard deviations each way. The odd offset keeps nodes off round numbers,
# where a rule such as (1 − 1/x²)₊·x divides by zero.
_PANEL_WIDTH = 0.25
_PANEL_STARTS = np.arange(-12, 12, _PANEL_WIDTH) + np.pi / 100
_NODES = np.linspace(0, 1, 9)
_FINE_WEIGHTS = integrate.romb(np.eye(9), dx=1 / 8)
_COARSE_WEIGHTS = integrate.romb(np.eye(5), dx=1 / 4)


def risk_of(
    rule: Callable[[Any], Any], theta: ArrayLike, loss: Callable[[Any, Any], Any] = quadratic_loss
) -> Floats:
    """The risk at θ of any non-randomised `rule(x)` under `loss(theta, decision)`.

    Either may have jumps and kinks, if these are more than 1/32 apart in x.
    """
    theta = finite("theta", theta)
    truths, total = theta.ravel(), np.zeros(theta.size)
    owner = np.repeat(np.arange(theta.size), _PANEL_STARTS.size)
    start, width = np.tile(_PANEL_STARTS, theta.size), _PANEL_WIDTH
    # Romberg panels, split until they settle. Unlike the nodes of `quad`, theirs include the
    # ends of the panel, so no jump can hide between the last node and the end.
    while width > 1e-14 and owner.size <= 20_000 * theta.size:
        noise = start[:, None] + width * _NODES
        truth = np.broadcast_to(truths[owner, None], noise.shape)
        losses = _elementwise("loss", loss, truth, _elementwise("rule", rule, truth + noise))
        integrand = losses * np.exp(-(noise**2) / 2) * (width / np.sqrt(2 * np.pi))
        area = integrand @ _FINE_WEIGHTS
        size = np.abs(total) + np.bincount(owner, np.abs(area), theta.size)
        error = np.abs(area - integrand[:, ::2] @ _COARSE_WEIGHTS)
        rough = error > 1e-9 * size[owner] + 1e-16
        total += np.bincount(owner[~rough], area[~rough], theta.size)
        if not rough.any():
            return total.reshape(theta.shape)[()]
        width /= 4
        owner = np.repeat(owner[rough], 4)
        start = (start[rough, None] + width * np.arange(4)).ravel()
    raise ValueError("the risk of rule does not converge: is it infinite, or the rule random?")


def _elementwise(name: str, function: Callable[..., Any], *arrays: Floats) -> Floats:
    """Apply a function that was written either for arrays or for single numbers."""
    with np.errstate(all="ignore"):
        try:
            values = function(*(array.copy() for array in arrays))
        except (TypeError, ValueError):
            values = None
        if np.shape(values) != arrays[0].shape:
            values = np.vectorize(function, otypes=[float])(*arrays)
    return finite(f"the value of {name}", values)


def james_stein_risk(norm: ArrayLike, d: ArrayLike, positive_part: bool = False) -> Floats:
    """The total quadratic risk of (1 − (d−2)/‖X‖²)X in d ≥ 3 dimensions, at ‖θ‖ = norm."""
    norm, d = np.broadcast_arrays(nonnegative("norm", norm), whole("d", d, 3))
    square = np.where(norm < 1e-9, 0, norm**2)  # hyp1f1 gives NaN when this is merely tiny
    plain = d - (d - 2) * special.hyp1f1(1, d / 2, -square / 2)
    if not positive_part:
        return plain
    # The two rules differ only where ‖X‖² < d − 2. Average Stein's unbiased estimate of the gap.
    d, square = d[..., None], square[..., None]
    edge = np.sqrt(d - 2)
    span = np.minimum(edge, 10)

    def gap(fraction: Floats) -> Floats:
        radius = edge - span * fraction
        density = 2 * radius * stats.ncx2.pdf(radius**2, d, square)
        return (radius**2 - 2 * d + ((d - 2) / radius) ** 2) * density * span

    return plain + integrate.fixed_quad(gap, 0, 1, n=48)[0]
