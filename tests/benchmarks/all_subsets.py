"""Time all-subsets comparison: against R's BayesFactor, on 10⁶ rows, and on 20 predictors.

    apt-get install r-cran-bayesfactor
    python tests/benchmarks/all_subsets.py [--without-r]

Needs Linux or macOS. Exits with 1 if a target is missed.
"""

import argparse
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import timeit
from pathlib import Path

import numpy as np
import pandas as pd

from inferlab.regression import FixedG, ZellnerSiow, compare_models, fit, log_bayes_factor_10

R_PROGRAM = """
suppressMessages(library(BayesFactor))
table <- read.csv("table.csv")
time <- system.time(b <- regressionBF(y ~ ., data = table, rscaleCont = 1, progress = FALSE))
write.csv(extractBF(b, logbf = TRUE)["bf"], "models.csv")
cat(time[["elapsed"]])
"""


def simulate(n, p):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(n, p))
    table = pd.DataFrame(X, columns=[f"x{j + 1}" for j in range(p)])
    return table.assign(y=X[:, :3] @ [1, -0.5, 0.3] + rng.normal(size=n))


def seconds(call, repeat):
    return statistics.median(timeit.repeat(call, number=1, repeat=repeat))


def compare(table):
    return compare_models(table, "y", ZellnerSiow())


def twenty_predictors():
    table = simulate(200, 20)
    elapsed = seconds(lambda: compare(table), 1)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / 1e6 * (1 if sys.platform == "darwin" else 1024)
    print(f"20 predictors: {elapsed:.1f} s; the process peaked at {megabytes:.0f} MB (limit 1000)")
    return megabytes < 1000


def many_rows():
    for n in (200, 10**6):
        table = simulate(n, 12)
        one = seconds(lambda table=table: fit(table, "y", ZellnerSiow()), 5)
        every = seconds(lambda table=table: compare(table), 5)
        print(f"12 predictors, n = {n:,}: one fit {one:.3f} s, all subsets {every:.3f} s")


def live_figures():
    table, r2 = simulate(30, 6), np.linspace(0, 0.99, 100)
    for prior in (FixedG(30), ZellnerSiow()):
        curve = seconds(lambda prior=prior: log_bayes_factor_10(r2, 30, 1, prior), 51)
        interval = seconds(lambda prior=prior: fit(table, "y", prior).interval(0.05), 51)
        print(
            f"{prior}: 100 values of B {curve * 1e3:.1f} ms, fit + interval {interval * 1e3:.1f} ms"
        )


def against_r():
    table = simulate(200, 12)
    ours, result = seconds(lambda: compare(table), 15), compare(table)
    with tempfile.TemporaryDirectory() as folder:
        table.to_csv(Path(folder, "table.csv"), index=False)
        Path(folder, "run.R").write_text(R_PROGRAM)
        theirs = float(subprocess.check_output(["Rscript", "run.R"], cwd=folder))
        r_logs = pd.read_csv(Path(folder, "models.csv"), index_col=0)["bf"]
    labels = [" + ".join(result.predictors(rank)) for rank in range(len(result.models))]
    logs = pd.Series(result.log_bayes_factor_10, labels)
    gap, same = (logs[r_logs.index] - r_logs).abs().max(), r_logs.idxmax() == labels[0]
    print(f"12 predictors: R {theirs:.1f} s, ours {ours:.3f} s, {theirs / ours:.0f}× (target 500×)")
    print(f"same best model: {same}; largest gap in ln B₁₀ over {len(r_logs)} models: {gap:.1e}")
    return same and theirs / ours >= 500


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--without-r", action="store_true", help="skip the comparison with R")
    without_r = parser.parse_args().without_r
    if not without_r and not shutil.which("Rscript"):
        parser.error("Rscript is missing: install r-cran-bayesfactor, or pass --without-r")
    small_enough = twenty_predictors()  # first, because a process's peak memory never falls
    many_rows()
    live_figures()
    fast_enough = without_r or against_r()
    sys.exit(0 if small_enough and fast_enough else 1)
