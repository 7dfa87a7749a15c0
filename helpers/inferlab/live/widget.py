"""The kernel's side of a figure on screen: it builds the widgets and answers calls for frames."""

from __future__ import annotations

from collections import defaultdict
from concurrent import futures
from contextvars import copy_context
from functools import cache
from importlib.resources import files
from time import perf_counter
from typing import TYPE_CHECKING, Any

import anywidget
import ipywidgets
import traitlets
from IPython.core.getipython import get_ipython

if TYPE_CHECKING:
    from inferlab.live.figure import Frame, LiveFigure

BATCH_SECONDS = 0.03
QUICK_SECONDS = 0.02  # a frame that takes longer can't be fetched ahead of a moving hand
SLOW_SECONDS = 0.2  # one that takes longer is never fetched ahead
# Reused, since the kernel opens a socket for every thread that sends. Most are never started.
_workers = futures.ThreadPoolExecutor(64)


def asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


class View(anywidget.AnyWidget):
    _esm = asset("view.js") + asset("widget.js")
    _css = asset("view.css")
    setup = traitlets.Dict().tag(sync=True)
    epoch = traitlets.Int(0).tag(sync=True)
    """Rises after a cell, since any cell may redefine something that the figure calls."""

    def __init__(self, figure: LiveFigure, **traits: Any) -> None:
        super().__init__(**traits)
        self.figure = figure
        self._last_answered = 0
        self.on_msg(View._receive)

    def outdate(self) -> None:
        """Have the browser drop its frames, unless it has asked for none since it last did."""
        if self._last_answered == self.epoch:
            self.epoch += 1

    def _receive(self, request: dict[str, Any], _buffers: object) -> None:
        """Figures take turns, but a slow one finishes alone while the kernel serves the others."""
        futures.wait([_workers.submit(copy_context().run, self._answer, request)], SLOW_SECONDS)

    def _answer(self, request: dict[str, Any]) -> None:
        """Send the frames asked for, or as many of them as one short batch allows."""
        epoch = self._last_answered = self.epoch
        began = perf_counter()
        frames: list[dict[str, Any]] = []
        yields_to_cell = request["kind"] == "ahead" and _session().cell_is_running
        try:
            for position in [] if yields_to_cell else request["positions"]:
                frames.append({"at": position, **vars(self.figure.frame_or_error(position))})
                if perf_counter() - began > BATCH_SECONDS:
                    break
        finally:  # the view waits for a reply, whatever the figure function raises
            each = (perf_counter() - began) / max(len(frames), 1)
            pace = (
                "quick" if each < QUICK_SECONDS else "slow" if each > SLOW_SECONDS else "middling"
            )
            self.send({**request, "frames": frames, "epoch": epoch, "pace": pace})


class _Session:
    """Follows the kernel's cells: a rerun closes its old widgets, and any run outdates frames."""

    def __init__(self) -> None:
        self.cell_is_running = False
        self.widgets: defaultdict[str | None, list[ipywidgets.Widget]] = defaultdict(list)
        self.shell: Any = get_ipython()
        if self.shell:
            self.shell.events.register("pre_run_cell", self._before_cell)
            self.shell.events.register("post_run_cell", self._after_cell)

    def adopt(self, *widgets: ipywidgets.Widget) -> None:
        request = getattr(self.shell, "parent_header", {})
        self.widgets[request.get("metadata", {}).get("cellId")].extend(widgets)

    def _before_cell(self, info: Any) -> None:
        self.cell_is_running = True
        for widget in self.widgets.pop(info.cell_id, []) if info.cell_id else []:
            widget.close()

    def _after_cell(self, _result: object) -> None:
        self.cell_is_running = False
        for widgets in self.widgets.values():
            for widget in widgets:
                if isinstance(widget, View):
                    widget.outdate()


_session = cache(_Session)


def build(figure: LiveFigure, first: Frame) -> str:
    """Open the sliders and the view; return the model id of the box that holds them."""
    # Shared, since every widget costs a message, and view.css does the styling.
    layout, style = ipywidgets.Layout(), ipywidgets.SliderStyle()
    sliders = [
        ipywidgets.SelectionSlider(
            options=list(zip(slider.texts, slider.values, strict=True)),
            index=index,
            description=slider.label,
            continuous_update=False,  # widget.js follows the handle, and spares the kernel
            layout=layout,
            style=style,
            _dom_classes=["inferlab-slider"],
        )
        for slider, index in zip(figure.sliders.values(), figure.start, strict=True)
    ]
    setup = {
        **figure.layout(),
        "sliders": [f"anywidget:{slider.model_id}" for slider in sliders],
        "first": {"at": figure.start, **vars(first)},
    }
    view = View(figure, setup=setup, layout=layout, _dom_classes=["inferlab-view"])
    box = ipywidgets.Box([*sliders, view], layout=layout, _dom_classes=["inferlab"])
    _session().adopt(box, view, *sliders, layout, style)
    return box.model_id
