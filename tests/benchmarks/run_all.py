"""Run All to the last figure, beside `interact`: python -m tests.benchmarks.run_all [LESSON…]"""

import asyncio
from statistics import median

from tests.benchmarks.bench import chosen_lessons, close, figure_cells, jupyterlab, run_all
from tests.browser.jupyter import write_notebook

ROUNDS = 3


async def main(paths):
    print(f"{'median seconds':32}{'figures':>10}{'lesson':>10}{'interact':>10}{'ratio':>10}")
    async with jupyterlab() as (folder, open_notebook):

        async def seconds(name, selector, count):
            page = await open_notebook(name)
            taken = await run_all(page, selector, count)
            await close(page)
            return taken

        for path in paths:
            count, ours, theirs = len(figure_cells(path)), [], []
            write_notebook(
                folder / "peer.ipynb", "import scipy.stats, peers", *["peers.interact()"] * count
            )
            for _ in range(ROUNDS):
                ours.append(await seconds(path.name, ".inferlab-readout", count))
                theirs.append(await seconds("peer.ipynb", ".widget-interact img", count))
            lesson, peer = median(ours), median(theirs)
            print(
                f"{path.stem:32}{count:10}{lesson:10.2f}{peer:10.2f}{lesson / peer:10.2f}",
                flush=True,
            )


if __name__ == "__main__":
    asyncio.run(main(chosen_lessons(__doc__)))
