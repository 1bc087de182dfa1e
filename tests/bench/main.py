"""Benchmarks against other tools. docs/benchmarks.md has the methods."""

import argparse
from pathlib import Path

import batch
import bindings
import features
import from_r
import gui
import online
import papers
import paths
import product
import scale
import schedules
import spark
import tables
from workload import name_of, unpacked

SUITES = {
    "solve": batch.solve_times,
    "whole": batch.whole_runs,
    "features": features.all_times,
    "kernel": scale.kernel_speed,
    "growth": scale.growth,
    "huge": scale.beyond_32_bits,
    "csv": tables.loading_times,
    "path": paths.path_times,
    "cv": paths.cv_times,
    "schedule": schedules.eight_penalties,
    "bindings": bindings.fit_times,
    "rows": bindings.row_times,
    "cancel": bindings.cancel_times,
    "r": from_r.times,
    "spark": spark.fit_times,
    "gui": gui.stalls,
    "stream": online.one_pass_times,
    "memory": online.peak_memory,
    "sparsity": online.equal_nonzeros,
    "accuracy": online.default_accuracy,
    "noise": papers.random_features,
    "stability": papers.stability,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("folder", type=Path, help="holds LIBSVM files named *.svm or *.svm.xz")
    parser.add_argument("--suite", nargs="+", choices=SUITES, default=["solve", "whole"])
    parser.add_argument("--only", nargs="+", metavar="NAME", help="files, without .svm")
    parser.add_argument("--c", nargs="+", type=float, default=[0.01, 1, 100])
    parser.add_argument("--limit", type=float, default=90, help="seconds for one run of a peer")
    parser.add_argument("--intercept", action="store_true", help="fit one, in the suite solve")
    parser.add_argument("--all-peers", action="store_true", help="besides LIBLINEAR, likewise")
    parser.add_argument("--plot", type=Path, metavar="FILE.svg", help="of that suite's speed-ups")
    parser.add_argument("--interfaces", nargs="+", choices=features.INTERFACES)
    settings = parser.parse_args()
    files = sorted(path for path in settings.folder.iterdir() if ".svm" in path.suffixes)
    files = [path for path in files if not settings.only or name_of(path) in settings.only]
    if not files:
        parser.error(f"{settings.folder} has no such .svm files")
    product.CACHE.mkdir(exist_ok=True)
    files = [unpacked(path, product.CACHE) for path in files]
    for suite in settings.suite:
        SUITES[suite](files, settings)


if __name__ == "__main__":
    main()
