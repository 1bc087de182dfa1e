"""Every feature through every interface that offers it, beside a peer or a physical bound.

Each interface has a program that takes `features FILE MODEL TASK...`, where a task is as in
"path loss=squared". It prints the best seconds of loading, of each task, and of SERVING with the
first task's model, a line each, and NaN for what it does not offer.
"""

import math
import os
import subprocess
from argparse import Namespace
from pathlib import Path

import bindings
import feature_peers
import gui
import product
import spark
from feature_peers import best_seconds
from table import print_header, print_row
from workload import cache_key, load, name_of

SERVING = ["predict", "evaluate", "save a model", "load a model", "export to ONNX"]
INTERFACES = ["CLI", "C", "Java", "C#", "R", "GUI", "Spark"]


def tasks_at(penalty: float) -> dict[str, str]:
    fit = f"fit lambda={penalty}"
    grid = "grid-size=30 grid-ratio=0.01"
    return {
        "logistic": fit,
        "squared": f"{fit} loss=squared",
        "squared hinge": f"{fit} loss=squared-hinge",
        "Poisson": f"{fit} loss=poisson",
        "elastic net": f"{fit} l1-ratio=0.5",
        "path": f"path {grid}",
        "cross-validation": f"cv {grid} folds=5",
        "truncated gradient": "fit solver=truncated-gradient",
        "FTRL": "fit solver=ftrl",
        "stabilized": "fit solver=stabilized",
    }


def relabelled(path: Path, num_classes: int) -> Path:
    """With labels from 0. A third class takes the positive rows whose first index is odd."""
    copy = product.CACHE / f"{cache_key(path)}-{num_classes}.svm"
    if not copy.exists():
        with path.open("rb") as lines, copy.open("wb") as out:
            for line in lines:
                label, *rest = line.split(maxsplit=1)
                is_odd = num_classes == 3 and rest and int(rest[0].partition(b":")[0]) % 2
                out.write(b"%d " % ((float(label) > 0) * (2 if is_odd else 1)))
                out.write(rest[0] if rest else b"\n")
    return copy


def by_command(path: Path, model: Path, tasks: list[str]) -> list[float]:
    """Whole processes, each of which reads its files and writes its result."""

    def seconds(*words: object) -> float:
        command = [str(word) for word in (product.COMMAND, *words)]
        silent = subprocess.DEVNULL
        return best_seconds(lambda: subprocess.check_call(command, stdout=silent, stderr=silent))

    def train(task: str, output: Path) -> float:
        job, *options = task.split()
        saving = [] if job == "path" else ["-o", output]
        return seconds(job.replace("fit", "train"), path, *saving, *(f"--{o}" for o in options))

    return [
        product.train(path, "--max-iterations", 1)["load_seconds"],
        *(train(task, product.MODEL if k else model) for k, task in enumerate(tasks)),
        *(seconds(command, model, path) for command in ("predict", "evaluate")),
        math.nan,
        seconds("coefficients", model, "--top", 1),
        seconds("export", model, "--format", "onnx-sparse", "-o", model.with_suffix(".onnx")),
    ]


def times_of(interface: str, path: Path, tasks: list[str]) -> list[float]:
    model = product.CACHE / "features-model.json"
    if interface == "CLI":
        return by_command(path, model, tasks)
    programs: dict[str, list[object]] = bindings.PROGRAMS | {
        "R": ["Rscript", Path(__file__).with_suffix(".R")],
        "GUI": gui.PROGRAM,
        "Spark": spark.program("FeatureBenchmark"),
    }
    command = [str(word) for word in (*programs[interface], "features", path, model, *tasks)]
    printed = subprocess.check_output(command, env=os.environ | spark.ENVIRONMENT)
    return [float(word) for word in printed.split()]


def milliseconds(seconds: float) -> str:
    return "" if math.isnan(seconds) else f"{1e3 * seconds:,.{1 if seconds < 0.01 else 0}f}"


def all_times(files: list[Path], settings: Namespace) -> None:
    interfaces = settings.interfaces or INTERFACES
    for given in files:
        print(f"\n{name_of(given)}, in milliseconds")
        print_header("Feature", *interfaces, "Beside", "Which is")
        path, of_three = relabelled(given, 2), relabelled(given, 3)
        penalty = 1 / (settings.c[0] * len(load(path, product.CACHE).y))
        tasks = tasks_at(penalty)
        names = ["load", *tasks, *SERVING]
        columns = [
            dict(zip(names, times_of(interface, path, [*tasks.values()]), strict=True))
            | {"multinomial": times_of(interface, of_three, [tasks["logistic"]])[1]}
            for interface in interfaces
        ]
        peers = feature_peers.times(path, of_three, penalty, settings.limit)
        for name, (seconds, peer) in peers.items():
            beside = (
                f"over {1e3 * settings.limit:,.0f}" if seconds is None else milliseconds(seconds)
            )
            print_row(name, *(milliseconds(column[name]) for column in columns), beside, peer)
