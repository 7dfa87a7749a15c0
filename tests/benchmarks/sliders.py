"""How fast every slider answers, beside the peers: python -m tests.benchmarks.sliders [LESSON…]

docs/speed.md defines each measure.
"""

import asyncio
import random
import time
from collections import defaultdict
from statistics import median

from tests.benchmarks.bench import chosen_lessons, close, figure_cells, jupyterlab, run_all
from tests.browser.jupyter import CURRENT, write_notebook

PEERS = ("floor", "interact", "bqplot", "inferlab")
FIRST_STEPS, STEPS, COLD_DRAGS, DRAG_EVENTS = 3, 5, 3, 60
FEWEST_POSITIONS_TO_DRAG = 60  # with fewer, the slider itself limits the paints a second
rng = random.Random(0)


class Hand:
    """A mouse on one slider. It adds what it measures to `samples`."""

    def __init__(self, track, samples, positions, quiet=120):
        self.track, self.page, self.samples = track, track.page, samples
        self.positions, self.quiet = positions, quiet

    async def grab_with_nothing_fetched(self):
        await self.page.mouse.up()
        await self.page.mouse.move(5, 5)
        await self.track.evaluate(f"""async track => {{
            document.activeElement.blur();
            probe.watch(track);
            await {CURRENT}.sessionContext.session.kernel.requestExecute({{code: "pass"}}).done;
            await probe.silent({self.quiet + 100});
        }}""")
        self.box = await self.track.locator(".noUi-base").bounding_box()
        handle = await self.track.locator(".noUi-handle").bounding_box()
        fraction = (handle["x"] + handle["width"] / 2 - self.box["x"]) / self.box["width"]
        self.index = round(fraction * (self.positions - 1))
        await self.move(self.index)
        await self.page.mouse.down()

    def move(self, index):
        x = self.box["x"] + self.box["width"] * index / (self.positions - 1)
        return self.page.mouse.move(x, self.box["y"] + self.box["height"] / 2)

    async def painted(self):
        return await self.page.evaluate("quiet => probe.painted(quiet)", self.quiet)

    async def step(self, measure):
        self.index = rng.choice([i for i in range(self.positions) if i != self.index])
        await asyncio.sleep(rng.random() / 60)  # don't lock on to the frame clock
        await self.move(self.index)
        seen = await self.painted()
        self.samples[measure].append(seen["paints"][-1] - seen["moves"][-1])

    async def drag(self, state):
        # It stops dead, short of the track's end, so that the last position can't be foreseen.
        last = self.positions - 1
        reach = round(last * rng.uniform(0.8, 0.95))
        start, end = (0, reach) if self.index < last / 2 else (last, last - reach)
        began, moves = time.monotonic(), []
        for i in range(DRAG_EVENTS + 1):  # not awaited singly: a busy page must not slow the hand
            await asyncio.sleep(began + i / 60 - time.monotonic())
            moves.append(asyncio.create_task(self.move(start + (end - start) * i / DRAG_EVENTS)))
        await asyncio.gather(*moves)
        self.index, seen = end, await self.painted()
        paints, last_move = seen["paints"], seen["moves"][-1]
        seconds = DRAG_EVENTS / 60 + max(0, paints[-1] - last_move) / 1000
        self.samples[f"{state} paints/s"].append(len(paints) / seconds)
        self.samples[f"{state} lag"].append(max(0, paints[-1] - last_move))

    async def measure(self, cold_drags):
        for _ in range(3):  # cells take their true height only as they come into view
            await self.track.evaluate("track => track.scrollIntoView({block: 'center'})")
            await self.page.evaluate("probe.silent(60)")
        can_drag = cold_drags and self.positions >= FEWEST_POSITIONS_TO_DRAG
        for _ in range(cold_drags if can_drag else 0):
            await self.grab_with_nothing_fetched()
            await self.drag("cold")
        for _ in range(FIRST_STEPS):
            await self.grab_with_nothing_fetched()
            await self.step("first step")
        await self.page.evaluate("probe.silent(300)")
        for _ in range(STEPS):
            await self.step("step")
        if can_drag:
            await self.drag("rested")
        await self.page.mouse.up()


MEASURES = ("step", "first step", "cold paints/s", "rested lag", "cold lag")


def row(name, values):
    cells = (f"{values[m]:15.1f}" if m in values else f"{'–':>15}" for m in MEASURES)
    print(f"{name:48.48}", *cells, flush=True)


def medians(samples):
    return {measure: median(values) for measure, values in samples.items()}


async def main(paths):
    peers, ours = {}, []
    print(f"{'medians; times in ms':48}", *(f"{measure:>15}" for measure in MEASURES))
    async with jupyterlab() as (folder, open_notebook):
        for name in PEERS:
            write_notebook(folder / f"{name}.ipynb", f"import peers\npeers.{name}()")
            page = await open_notebook(f"{name}.ipynb")
            await run_all(page, ".noUi-handle", 1)
            await page.evaluate("probe.silent(1000)")
            quiet = 600 if name == "interact" else 120
            peers[name] = Hand(page.locator(".noUi-target"), defaultdict(list), 99, quiet)
        for path in paths:
            for hand in rng.sample(list(peers.values()), len(peers)):
                await hand.measure(cold_drags=1)  # once a lesson adds up
            page = await open_notebook(path.name)
            await run_all(page, ".inferlab-readout", len(figure_cells(path)))
            await page.evaluate("probe.silent(1000)")
            for number, figure in enumerate(await page.locator(".inferlab").all(), start=1):
                sliders = await figure.locator(".inferlab-slider").all()
                lengths = await figure.locator(".noUi-handle").evaluate_all(
                    "handles => handles.map(handle => Number(handle.ariaValueMax) + 1)"
                )
                for i, slider in enumerate(sliders):
                    hand = Hand(slider.locator(".noUi-target"), defaultdict(list), lengths[i])
                    await hand.measure(COLD_DRAGS if i == lengths.index(max(lengths)) else 0)
                    ours.append(medians(hand.samples))
                    label = await slider.locator(".widget-label").text_content()
                    row(f"{path.name[:2]} figure {number}: {label}", ours[-1])
            await close(page)
    print()
    for name, hand in peers.items():
        row(f"the peers' figure: {name}", medians(hand.samples))
    columns = {m: [slider[m] for slider in ours if m in slider] for m in MEASURES}
    row(f"median of {len(ours)} sliders", medians(columns))
    row("worst slider", {m: (min if "/s" in m else max)(values) for m, values in columns.items()})


if __name__ == "__main__":
    asyncio.run(main(chosen_lessons(__doc__)))
