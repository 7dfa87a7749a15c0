"""Figures that draw at the same time, as they do in a kernel when one of them is slow."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

import matplotlib as mpl

from inferlab.live import Panel, Slider, explore

PANEL, A = Panel(x=("x", 0, 30), y=("y", 0, 30)), Slider("a", range(30), 0)


def labelled(ax, a):
    ax.plot([0, a], [1, 2])
    ax.text(a, 5, rf"$\frac{{x^{{{a}}}}}{{{id(ax)}}}$")


def test_a_stuck_figure_holds_up_no_other_and_the_readers_settings_come_back():
    stuck, freed = Event(), Event()

    @explore(PANEL, a=A)
    def slow(ax, a):
        if a:
            stuck.set()
            assert freed.wait(60)
        ax.plot([0, 1], [0, 1])

    quick = explore(PANEL, a=A)(labelled)
    expected = slow.frame(), quick.frame(a=3)
    with mpl.rc_context({"lines.linewidth": 9}), ThreadPoolExecutor() as pool:
        late = pool.submit(slow.frame, a=1)
        assert stuck.wait(60)
        meanwhile = quick.frame(a=3)
        mpl.rcParams["figure.dpi"] = 33
        freed.set()
        assert (late.result(), meanwhile) == expected
        assert (mpl.rcParams["lines.linewidth"], mpl.rcParams["figure.dpi"]) == (9, 33)


def test_frames_drawn_at_once_are_those_drawn_in_turn():
    figures = [explore(PANEL, a=A)(labelled) for _ in range(2)]
    jobs = [(figure, a) for a in A.values for figure in figures]
    with ThreadPoolExecutor(4) as pool:
        at_once = list(pool.map(lambda job: job[0].frame(a=job[1]), jobs))
    assert at_once == [figure.frame(a=a) for figure, a in jobs]
