"""What features.py puts beside each feature. Peers run with their default tolerances."""

import json
import os
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from liblinear import liblinear, liblinearutil
from sklearn.metrics import roc_auc_score

import glmnet_peer
import product
import vowpal_peer
from workload import load

PATIENCE_SECONDS = 0.3


def best_seconds(work: Callable[[], object]) -> float:
    times: list[float] = []
    while sum(times) < PATIENCE_SECONDS:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def write_durably(contents: bytes) -> None:
    with (product.CACHE / "bound.bin").open("wb") as file:
        file.write(contents)
        file.flush()
        os.fsync(file)


def times(
    path: Path, of_three: Path, penalty: float, limit: float
) -> dict[str, tuple[float | None, str]]:
    """For each feature the seconds, or None beyond the limit, and what took them."""
    workload = load(path, product.CACHE)
    x, y = workload.x, (workload.y > 0).astype(float)

    def glmnet(family: str, **more: object) -> tuple[float | None, str]:
        labels = np.loadtxt(of_three, usecols=0) if family == "multinomial" else y
        arguments = {"family": family, "standardize": False, **more}
        try:
            return glmnet_peer.fit(x, labels, arguments, limit).seconds, "glmnet"
        except subprocess.TimeoutExpired:
            return None, "glmnet"

    def by_liblinear(solver: int) -> tuple[float, str]:
        rows = liblinear.problem(workload.y, x, 1)
        flags = f"-s {solver} -c {1 / (penalty * len(y))} -B 1 -R -q"
        return best_seconds(lambda: liblinearutil.train(rows, flags)), "LIBLINEAR"

    def vowpal_wabbit(*flags: object) -> tuple[float, str]:
        return vowpal_peer.one_pass(path, *flags).seconds, "Vowpal Wabbit, from text"

    single = {"lambda": penalty}
    grid = {"nlambda": 30, "lambda.min.ratio": 0.01}
    product.train(path, "--lambda", penalty)
    weights, _ = product.last_weights(x.shape[1])
    model = product.MODEL.read_bytes()
    one_pass = vowpal_wabbit("--l1", 1e-7)
    writing = best_seconds(lambda: write_durably(model)), "writing and syncing the model's bytes"
    return {
        "load": (best_seconds(path.read_bytes), "only reading the bytes"),
        "logistic": by_liblinear(6),
        "squared": glmnet("gaussian", **single),
        "squared hinge": by_liblinear(5),
        "Poisson": glmnet("poisson", **single),
        "multinomial": glmnet("multinomial", **single),
        "elastic net": glmnet("binomial", alpha=0.5, **single),
        "path": glmnet("binomial", **grid),
        "cross-validation": glmnet("binomial", foldid=[1 + k % 5 for k in range(len(y))], **grid),
        "truncated gradient": one_pass,
        "FTRL": vowpal_wabbit("--ftrl"),
        "stabilized": (40 * one_pass[0], "40 such passes, as it makes at least"),
        "predict": (best_seconds(lambda: x @ weights), "SciPy's product"),
        "evaluate": (best_seconds(lambda: roc_auc_score(y, x @ weights)), "scikit-learn's AUC"),
        "save a model": writing,
        "load a model": (best_seconds(lambda: json.loads(model)), "Python's json"),
        "export to ONNX": writing,
    }
