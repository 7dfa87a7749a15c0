"""Matplotlib artists as small SVG fragments that can share a page."""

import io
import re
from collections.abc import Iterable

from matplotlib.artist import Artist
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure

_NO_METADATA = dict.fromkeys(["Date", "Creator", "Format", "Type"])
_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
_COORDINATES = re.compile(r' (?:d|x|y)="[^"]*"')
_SPARE_DIGITS = re.compile(r"(?<=\.\d)\d+")
_ID = re.compile(r'( id="|url\(#|href="#)')
_SPACE = re.compile(r"\s{2,}")


class _UngroupedRenderer(RendererSVG):
    def open_group(self, s: str, gid: str | None = None) -> None:
        """Groups only name things, and would double the elements that the browser builds."""

    def close_group(self, s: str) -> None:
        """See `open_group`."""


def fragment(figure: Figure, artists: Iterable[Artist]) -> str:
    """The artists in the figure's coordinates. Ids start with §, for the view to make unique."""
    out = io.StringIO()
    renderer = _UngroupedRenderer(*figure.bbox.size, out, metadata=_NO_METADATA)
    for artist in sorted(artists, key=Artist.get_zorder):
        artist.draw(renderer)
    renderer.finalize()
    # The first <defs> holds a `*{…}` rule that would restyle the page; view.js has it, scoped.
    body = out.getvalue().partition("</defs>")[2].rpartition("</svg>")[0]
    # Transforms keep their digits, or text would be distorted.
    body = _COORDINATES.sub(lambda found: _SPARE_DIGITS.sub("", found[0]), _COMMENT.sub("", body))
    return _ID.sub(r"\1§", _SPACE.sub(" ", body)).strip()
