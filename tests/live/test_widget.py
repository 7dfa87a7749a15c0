"""How the kernel answers the view."""

import threading

import pytest

from inferlab.live import Panel, Slider, explore, widget


@pytest.fixture
def ask(monkeypatch):
    figure = explore(Panel(x=("x", 0, 1), y=("y", 0, 1)), a=Slider("a", range(9), 0))(
        lambda ax, a: f"a is {a}"
    )
    view, replies = widget.View(figure), []
    monkeypatch.setattr(view, "send", replies.append)

    def ask(kind, batch_seconds):
        monkeypatch.setattr(widget, "BATCH_SECONDS", batch_seconds)
        view._answer({"kind": kind, "positions": [[3], [4]]})
        return [frame["readout"] for frame in replies.pop()["frames"]]

    ask.view = view
    yield ask
    view.close()


def test_a_batch_ends_when_its_time_is_spent(ask):
    assert ask("ahead", batch_seconds=float("inf")) == ["a is 3", "a is 4"]
    assert ask("ahead", batch_seconds=-1) == ["a is 3"]


def test_only_needed_frames_are_drawn_while_a_cell_runs(ask, monkeypatch):
    monkeypatch.setattr(widget._session(), "cell_is_running", True)
    assert ask("ahead", batch_seconds=-1) == []
    assert ask("needed", batch_seconds=-1) == ["a is 3"]


def test_a_cell_outdates_only_a_view_that_holds_frames(ask):
    ask.view.outdate()
    ask.view.outdate()
    assert ask.view.epoch == 1
    ask("needed", batch_seconds=-1)
    ask.view.outdate()
    assert ask.view.epoch == 2


def test_requests_share_a_few_threads(ask, monkeypatch):
    threads = set()
    monkeypatch.setattr(widget, "SLOW_SECONDS", 60)
    monkeypatch.setattr(ask.view, "send", lambda reply: threads.add(threading.current_thread()))
    for _ in range(50):
        ask.view._receive({"kind": "needed", "positions": [[3]]}, [])
    assert 0 < len(threads) < 25
