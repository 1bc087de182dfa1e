"""Paths and cross-validation against glmnet, on one grid and at an objective no worse than its."""

import subprocess
from argparse import Namespace
from pathlib import Path

import numpy as np
import scipy.sparse as sp
from sklearn.datasets import dump_svmlight_file

import glmnet_peer
import product
from glmnet_peer import PathResult
from table import print_header, print_row
from workload import Vector, Workload, load

FAMILIES = {"logistic": "binomial", "squared": "gaussian"}
TOLERANCES = [1e-4, 1e-5, 1e-6, 1e-7]
SLACK = 1e-5  # An objective counts as no worse within this share.
NUM_FOLDS = 10
TARGET = 5  # The peer may always take so many times our time.


def dense_files() -> list[Path]:
    """Gaussian columns that all have one correlation with each other, 20 of them with an effect."""
    files = []
    for name, rows, columns, correlation in [
        ("tall", 100_000, 200, 0.2),
        ("wide", 500, 20_000, 0.5),
    ]:
        files.append(product.CACHE / f"dense-{name}.svm")
        if files[-1].exists():
            continue
        random = np.random.default_rng(0)
        x = np.sqrt(1 - correlation) * random.normal(size=(rows, columns))
        x += np.sqrt(correlation) * random.normal(size=(rows, 1))
        y = np.sign(x[:, :20] @ random.normal(size=20) + random.logistic(size=rows))
        dump_svmlight_file(sp.csr_matrix(x.round(5)), y, str(files[-1]), zero_based=False)
    return files


def objectives(workload: Workload, loss: str, path: PathResult) -> Vector:
    values = []
    for k, penalty in enumerate(path.lambdas):
        weights = path.weights[:, k].toarray().ravel()
        z, y = workload.x @ weights + path.intercepts[k], workload.y
        losses = np.logaddexp(0, -y * z) if loss == "logistic" else (y - z) ** 2 / 2
        values.append(losses.mean() + penalty * np.abs(weights).sum())
    return np.array(values)


def compare(workload: Workload, loss: str, settings: Namespace, cross_validate: bool) -> None:
    y = workload.y
    entry = np.abs(workload.x.T @ (y - y.mean())).max() / len(y) / (2 if loss == "logistic" else 1)
    grid = entry * np.logspace(0, -2, 100)
    arguments: dict[str, object] = {
        "family": FAMILIES[loss],
        "standardize": False,
        "lambda": list(grid),
    }
    command: list[object] = ["cv" if cross_validate else "path", workload.path, "--loss", loss]
    command += ["--lambdas", ",".join(map(str, grid))]
    if cross_validate:
        arguments["foldid"] = folds = [1 + row % NUM_FOLDS for row in range(len(y))]
        (product.CACHE / "folds").write_text("".join(f"{fold}\n" for fold in folds))
        command += ["--fold-file", product.CACHE / "folds"]
    ours = product.run(*command)
    limit = max(settings.limit, TARGET * ours["solve_seconds"])
    try:
        theirs = glmnet_peer.fit(workload.x, y, arguments, limit)
    except subprocess.TimeoutExpired:
        print_row(
            *(workload.path.stem, loss, f"{ours['solve_seconds']:.2f}", f"over {limit:.0f}"),
            *(f"over {limit / ours['solve_seconds']:.1f}x", "", ""),
        )
        return
    targets = objectives(workload, loss, theirs)
    for tolerance in TOLERANCES:
        if tolerance != TOLERANCES[0]:
            ours = product.run(*command, "--tolerance", tolerance)
        excess = (
            np.array([entry["objective"] for entry in ours["path"]])[: len(targets)] / targets - 1
        )
        if excess.max() <= SLACK:
            break
    print_row(
        *(workload.path.stem, loss, f"{ours['solve_seconds']:.2f}", f"{theirs.seconds:.2f}"),
        *(f"{theirs.seconds / ours['solve_seconds']:.1f}x", f"{tolerance:g}"),
        f"{excess.min():+.0e} to {excess.max():+.0e}",
    )


def run(files: list[Path], settings: Namespace, cross_validate: bool) -> None:
    print_header(
        "Data",
        "Loss",
        "sparsel1 (s)",
        "glmnet (s)",
        "Speed-up",
        "Our tolerance",
        "Objective, beside its",
    )
    for path in files + dense_files():
        workload = load(path, product.CACHE)
        for loss in FAMILIES:
            compare(workload, loss, settings, cross_validate)


def path_times(files: list[Path], settings: Namespace) -> None:
    run(files, settings, cross_validate=False)


def cv_times(files: list[Path], settings: Namespace) -> None:
    run(files, settings, cross_validate=True)
