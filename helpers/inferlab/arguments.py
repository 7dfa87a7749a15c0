"""Argument checks shared by the statistics. Each returns a float array or names what is wrong."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]


def require(name: str, value: ArrayLike, holds: Callable[[Floats], ArrayLike], what: str) -> Floats:
    """`value` as finite floats for which `holds` is true; otherwise "`name` must be `what`"."""
    try:
        numbers = np.asarray(value, dtype=float)
    except (TypeError, ValueError):
        raise ValueError(f"{name} must be {what}, not {value!r}") from None
    valid = np.isfinite(numbers) & np.asarray(holds(numbers), dtype=bool)
    if not valid.all():
        raise ValueError(f"{name} must be {what}, not {numbers[~valid].flat[0]:.15g}")
    return numbers


def finite(name: str, value: ArrayLike) -> Floats:
    return require(name, value, np.isfinite, "a finite number")


def nonnegative(name: str, value: ArrayLike) -> Floats:
    return require(name, value, lambda v: v >= 0, "a finite number, zero or more")


def positive(name: str, value: ArrayLike) -> Floats:
    return require(name, value, lambda v: v > 0, "a finite number above zero")


def probability(name: str, value: ArrayLike) -> Floats:
    return require(name, value, lambda v: (v > 0) & (v < 1), "strictly between 0 and 1")


def whole(name: str, value: ArrayLike, least: int) -> Floats:
    what = f"a whole number, {least} or more"
    return require(name, value, lambda v: (v >= least) & (v == np.floor(v)), what)


def proper_precision(lam: ArrayLike, reason: str) -> Floats:
    """A prior precision, where the flat prior has no answer for the given reason."""
    precision = nonnegative("lam", lam)
    if (precision == 0).any():
        raise ValueError(f"lam must be above zero: lam = 0 is the flat prior, and {reason}")
    return precision
