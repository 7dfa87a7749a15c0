"""Run All to the last figure, beside `interact`: python -m tests.benchmarks.run_all [LESSON…]"""

import asyncio
from statistics import median

from tests.benchmarks.bench import chosen_lessons, close, figure_cells, jupyterlab, run_all
from tests.browser.jupyter import write_notebook

ROUNDS = 5
OURS, THEIRS = ".inferlab-readout", ".widget-interact img"
COLUMNS = ("lesson", "lesson, stock", "interact", "interact, stock")


async def main(paths):
    print(f"{'median seconds':28}{'figures':>8}", *(f"{column:>16}" for column in COLUMNS))
    async with jupyterlab() as (folder, open_notebook):

        async def seconds(name, selector, count, stock):
            page = await open_notebook(name, stock)
            taken = await run_all(page, selector, count)
            await close(page)
            return taken

        for path in paths:
            count = len(figure_cells(path))
            write_notebook(
                folder / "peer.ipynb", "import scipy.stats, peers", *["peers.interact()"] * count
            )
            rounds = [
                [
                    await seconds(name, selector, count, stock)
                    for name, selector in ((path.name, OURS), ("peer.ipynb", THEIRS))
                    for stock in (False, True)
                ]
                for _ in range(ROUNDS)
            ]
            medians = (f"{median(column):16.2f}" for column in zip(*rounds, strict=True))
            print(f"{path.stem:28}{count:8}", *medians, flush=True)


if __name__ == "__main__":
    asyncio.run(main(chosen_lessons(__doc__)))
