"""The C API, Java and C#, against the command and liblinear-java.

Each language has a program that does one task and prints one figure:
  fit FILE C               the seconds of one fit without an intercept, in a new process
  rows MODEL ROWS          the median nanoseconds for a row's probability
  cancel FILE WORK DELAY   the seconds from cancelling, so many milliseconds in, to the return
"""

import json
import subprocess
from argparse import Namespace
from pathlib import Path

import numpy as np

import product
from table import print_header, print_row
from workload import Problem, load, name_of

JAVA_BUILD = product.BUILD / "bindings" / "java" / "target"
CSHARP_BUILD = product.BUILD / "bindings" / "csharp" / "artifacts" / "bin"
REPEATS = 15
ROW_LENGTH = 50
CLASS_PATH = ":".join(
    str(JAVA_BUILD / name) for name in ("classes", "test-classes", "dependency/*")
)
PROGRAMS: dict[str, list[object]] = {
    "C": [product.BUILD / "bin" / "c_api_benchmark"],
    "Java": [
        "java",
        "--enable-native-access=ALL-UNNAMED",
        "-Xmx12g",
        "-cp",
        CLASS_PATH,
        "org.sparsel1.Benchmark",
    ],
    "C#": [CSHARP_BUILD / "Sparsel1.Tests" / "release" / "Sparsel1.Tests"],
}


def figure(language: str, *task: object, limit: float | None = None) -> float:
    command = [str(word) for word in (*PROGRAMS[language], *task)]
    return float(subprocess.run(command, check=True, stdout=subprocess.PIPE, timeout=limit).stdout)


def peer_seconds(path: Path, c: float, objective: float, limit: float) -> str:
    """At the loosest tolerance that comes within 0.1% of our objective."""
    workload = load(path, product.CACHE)
    saved = product.CACHE / "liblinear-java.model"
    for tolerance in np.logspace(-1, -6, 11):
        try:
            seconds = figure("Java", "peer-fit", path, c, tolerance, saved, limit=2 * limit)
        except subprocess.TimeoutExpired:
            break
        weights = np.loadtxt(saved, skiprows=6)
        fits = (Problem(workload, c).judge(sign * weights, 0, seconds) for sign in (1, -1))
        if min(fit.objective for fit in fits) <= 1.001 * objective:
            return f"{seconds:.2f}"
    return f"over {limit:g}"


def fit_times(files: list[Path], settings: Namespace) -> None:
    print_header("Data", "C", "Command (s)", "Java (s)", "C# (s)", "liblinear-java (s)")
    for path in files:
        for c in settings.c:
            runs = []
            for _ in range(REPEATS):
                report = product.train(path, "--c", c, "--no-intercept")
                runs.append(
                    [
                        report["solve_seconds"],
                        *(figure(name, "fit", path, c) for name in ("Java", "C#")),
                    ]
                )
            command, *others = map(min, zip(*runs, strict=True))
            print_row(
                name_of(path),
                f"{c:g}",
                f"{command:.3f}",
                *(f"{seconds:.3f} ({seconds / command - 1:+.1%})" for seconds in others),
                peer_seconds(path, c, report["objective"], settings.limit),
            )


def write_model_and_rows(nonzeros: int, index_bits: int) -> tuple[Path, Path]:
    """Random features and weights, and 1,000 rows of which half the features have a weight."""
    random = np.random.default_rng(0)
    features = 1 + np.sort(random.choice(2**index_bits - 1, nonzeros, replace=False))
    shape = (1000, ROW_LENGTH)
    rows = np.where(
        random.random(shape) < 0.5,
        random.choice(features, shape),
        random.integers(1, 2**index_bits, shape),
    )
    rows_path, model_path = product.CACHE / "rows.txt", product.CACHE / "rows-model.json"
    np.savetxt(rows_path, np.sort(rows), fmt="%d")
    product.train(product.BUILD.parent / "samples" / "data" / "spambase-train.svm")
    model = json.loads(product.MODEL.read_text())
    model |= {"features": features.tolist(), "weights": random.normal(size=nonzeros).tolist()}
    model["encoding"]["last_index"] = 2**index_bits
    model["classes"] = {"negative": "0", "positive": "1"}
    model_path.write_text(json.dumps(model))
    return model_path, rows_path


def row_times(_files: list[Path], _settings: Namespace) -> None:
    print_header("Weights", "Index range", "C (ns)", "Java (ns)", "C# (ns)", "liblinear-java (ns)")
    for nonzeros, index_bits in [(1000, 16), (10_000, 22), (10_000, 62), (1_000_000, 62)]:
        model, rows = write_model_and_rows(nonzeros, index_bits)
        times = [f"{figure(name, 'rows', model, rows):.0f}" for name in ("C", "Java", "C#")]
        peer = "cannot hold it"
        if index_bits < 31:
            exported = product.CACHE / "rows-model.liblinear"
            subprocess.run(
                [product.COMMAND, "export", model, "--format", "liblinear", "-o", exported],
                check=True,
            )
            peer = f"{figure('Java', 'peer-rows', exported, rows):.0f}"
        print_row(f"{nonzeros:,}", f"2^{index_bits}", *times, peer)


def cancel_times(files: list[Path], _settings: Namespace) -> None:
    print_header("Data", "Work", "Java, longest (ms)", "C#, longest (ms)")
    for path in files:
        for work in ("read", "fit", "cv"):
            delays = (20, 100) if work == "read" else (20, 100, 250, 500, 800, 1200, 2000, 3000)
            longest = (
                max(figure(name, "cancel", path, work, delay) for delay in delays)
                for name in ("Java", "C#")
            )
            print_row(name_of(path), work, *(f"{1000 * seconds:.0f}" for seconds in longest))
