"""The sparsel1 command, as the benchmarks call it."""

import json
import math
import subprocess
import tempfile
from pathlib import Path
from typing import IO, Any, NamedTuple

import numpy as np

from workload import Vector

BUILD = Path(__file__).resolve().parents[2] / "build"
COMMAND = BUILD / "bin" / "sparsel1"
CACHE = BUILD / "bench-cache"
MODEL = CACHE / "model.json"


def run(*arguments: object) -> dict[str, Any]:
    command = [str(word) for word in (COMMAND, *arguments, "--json")]
    finished = subprocess.run(command, capture_output=True, text=True)
    if finished.returncode != 0:
        raise RuntimeError(finished.stderr)
    report: dict[str, Any] = json.loads(finished.stdout)
    return report


def train(data: Path, *flags: object) -> dict[str, Any]:
    return run("train", data, "-o", MODEL, *flags)


def train_to_size(data: Path, most_nonzeros: int, *flags: object) -> float:
    """Bisects for the least lambda that keeps at most so many features, and leaves that model."""
    dense, sparse = 1e-10, 1e4
    for _ in range(10):
        middle = math.sqrt(dense * sparse)
        if train(data, "--lambda", middle, *flags)["nonzeros"] > most_nonzeros:
            dense = middle
        else:
            sparse = middle
    train(data, "--lambda", sparse, *flags)
    return sparse


def evaluate(data: Path) -> dict[str, Any]:
    """The last model trained, with its number of non-zeros."""
    nonzeros = len(json.loads(MODEL.read_text())["weights"])
    return run("evaluate", MODEL, data) | {"nonzeros": nonzeros}


def last_weights(num_features: int) -> tuple[Vector, float]:
    """The last model's weights, where feature j is entry j - 1, and its intercept."""
    model = json.loads(MODEL.read_text())
    weights = np.zeros(num_features)
    weights[np.array(model["features"], dtype=int) - 1] = model["weights"]
    return weights, model["intercept"]


class Process(NamedTuple):
    seconds: float
    megabytes: float
    printed: bytes


def measure(*command: object, stdin: IO[bytes] | None = None) -> Process:
    """Wall time and peak resident memory of a whole process."""
    with tempfile.NamedTemporaryFile("r") as figures:
        timed = ["time", "-f", "%e %M", "-o", figures.name, *map(str, command)]
        printed = subprocess.run(timed, stdin=stdin, check=True, capture_output=True).stdout
        seconds, kibibytes = figures.read().split()
    return Process(float(seconds), int(kibibytes) * 1024 / 1e6, printed)
