"""One look for each concept, told apart by colour and by line style. Use as `**style.PRIOR`."""

from typing import Any

Look = dict[str, Any]

PRIOR: Look = {"color": "#0072B2", "linestyle": (0, (4, 1.6))}
LIKELIHOOD: Look = {"color": "#D98E00", "linestyle": (0, (5, 1.2, 1, 1.2))}
"""Also the sampling distribution of X, and the procedures built on it alone: X, X ± z, z-test."""
POSTERIOR: Look = {"color": "#009E73", "linestyle": "-", "linewidth": 3.2}
"""Also the Bayes rule and the credible set."""
RULE: Look = {"color": "#7B2D8E", "linestyle": (0, (6.5, 0.9))}
"""The rule cX, or whichever procedure the reader is steering."""
NULL: Look = {"color": "#4A5A6A", "linestyle": "-"}
ALTERNATIVE: Look = {"color": "#D5400A", "linestyle": (0, (2, 1))}
"""Also rejections, misses and losses."""
OTHER: Look = {"color": "#CC79A7", "linestyle": (0, (3, 1, 1, 1, 1, 1))}
"""The marginal distribution of X, or a rival procedure with no look of its own."""
DATA: Look = {"color": "#111111", "linestyle": "-", "linewidth": 1.4}
TRUTH: Look = {"color": "#111111", "linestyle": (0, (1, 1.6)), "linewidth": 2}
GUIDE: Look = {"color": "#9A9A9A", "linestyle": "-", "linewidth": 1}


def shade(look: Look, alpha: float = 0.22) -> Look:
    """The concept as a filled area."""
    return {"color": look["color"], "alpha": alpha, "linewidth": 0}


def dot(look: Look, marker: str = "o", size: float = 9) -> Look:
    """The concept as points."""
    return {"color": look["color"], "linestyle": "none", "marker": marker, "markersize": size}


def bar(look: Look, width: float = 7) -> Look:
    """The concept as an interval, which ends exactly where its data do."""
    return {"color": look["color"], "linewidth": width, "solid_capstyle": "butt"}


MATPLOTLIB_SETTINGS: dict[Any, Any] = {
    "font.size": 13,
    "figure.autolayout": False,
    "figure.constrained_layout.use": False,
    "axes.titlesize": 13.5,
    "axes.titleweight": "bold",
    "axes.titley": 1.0,  # fixed, or every draw measures all the ticks to place the title
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.facecolor": "none",
    "xtick.labelsize": 12,
    "ytick.labelsize": 12,
    "legend.fontsize": 12,
    "lines.linewidth": 2.4,
    "image.aspect": "auto",
    "image.interpolation": "none",
    "savefig.bbox": None,
    "svg.fonttype": "none",
    "svg.hashsalt": "inferlab",
    "svg.image_inline": True,
}
