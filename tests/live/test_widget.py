"""How the kernel answers the view."""

import threading
from types import SimpleNamespace

import pytest

from inferlab.live import Panel, Slider, explore, widget

FOREVER = 60


@pytest.fixture
def kernel(monkeypatch):
    """A view with no browser. Drawing the frame a = 4 first calls `kernel.meanwhile()`."""
    kernel = SimpleNamespace(replies=[], meanwhile=lambda: None)

    @explore(Panel(x=("x", 0, 1), y=("y", 0, 1)), a=Slider("a", range(9), 0))
    def figure(ax, a):
        if a == 4:
            kernel.meanwhile()
        return str(a)

    def send(kind, *positions):
        request = {"id": positions, "kind": kind, "positions": [[a] for a in positions]}
        kernel.view._receive(request, [])
        return widget._session().latest_answer

    def ask(kind, *positions):
        """The read-outs in each reply to this request."""
        send(kind, *positions).result(FOREVER)
        own = [reply for reply in kernel.replies if reply["id"] == positions]
        assert [reply["last"] for reply in own] == [False] * (len(own) - 1) + [True]
        return ["".join(frame["readout"] for frame in reply["frames"]) for reply in own]

    kernel.view, kernel.send, kernel.ask = widget.View(figure), send, ask
    monkeypatch.setattr(kernel.view, "send", kernel.replies.append)
    for limit in "BATCH_SECONDS", "STREAM_SECONDS":
        monkeypatch.setattr(widget, limit, FOREVER)
    yield kernel
    widget._session()._after_cell(None)
    kernel.view.close()


def test_one_request_is_answered_batch_after_batch(kernel, monkeypatch):
    assert kernel.ask("ahead", 1, 2, 3) == ["123"]
    monkeypatch.setattr(widget, "BATCH_SECONDS", -1)
    assert kernel.ask("ahead", 3, 2, 1) == ["3", "2", "1"]


def test_a_stream_ends_when_its_time_is_spent(kernel, monkeypatch):
    monkeypatch.setattr(widget, "STREAM_SECONDS", -1)
    assert kernel.ask("ahead", 1, 2, 3) == ["1"]


def test_a_newer_request_ends_a_stream(kernel):
    newer = []
    kernel.meanwhile = lambda: newer.append(kernel.send("ahead", 8))
    assert kernel.ask("ahead", 3, 4, 5, 6) == ["34"]
    newer[0].result(FOREVER)
    assert [r["frames"][0]["readout"] for r in kernel.replies if r["id"] == (8,)] == ["8"]


def test_a_cell_ends_a_stream_and_waits_for_its_last_frame(kernel, monkeypatch):
    monkeypatch.setattr(widget, "SLOW_SECONDS", FOREVER)
    session, drawing = widget._session(), threading.Event()

    def until_the_cell_comes():
        drawing.set()
        while not session.cell_is_running:
            widget.sleep(0.01)

    kernel.meanwhile = until_the_cell_comes
    kernel.send("ahead", 3, 4, 5, 6)
    assert drawing.wait(FOREVER)
    session._before_cell(SimpleNamespace(cell_id=None))
    (reply,) = kernel.replies
    assert [frame["readout"] for frame in reply["frames"]] == ["3", "4"]


def test_only_needed_frames_are_drawn_while_a_cell_runs(kernel):
    widget._session()._before_cell(SimpleNamespace(cell_id=None))
    assert kernel.ask("ahead", 2) == [""]
    assert kernel.ask("needed", 3) == ["3"]


def test_a_cell_outdates_only_a_view_that_holds_frames(kernel):
    kernel.view.outdate()
    kernel.view.outdate()
    assert kernel.view.epoch == 1
    kernel.ask("needed", 3)
    kernel.view.outdate()
    assert kernel.view.epoch == 2


def test_requests_share_a_few_threads(kernel, monkeypatch):
    threads = set()
    monkeypatch.setattr(widget, "SLOW_SECONDS", FOREVER)
    monkeypatch.setattr(kernel.view, "send", lambda reply: threads.add(threading.current_thread()))
    for _ in range(50):
        kernel.send("needed", 3)
    assert 0 < len(threads) < 25
