"""The Spark estimator against MLlib's LogisticRegression, on the same cached rows."""

import json
import os
import statistics
import subprocess
from argparse import Namespace
from pathlib import Path
from typing import Any

import product
from batch import WITHIN
from table import print_header, print_row

MODULE = product.BUILD / "bindings" / "spark"
MOST_ITERATIONS = 40
ENVIRONMENT = {"SPARK_LOCAL_IP": "127.0.0.1"}


def program(name: str) -> list[object]:
    root = product.BUILD.parent
    classes = f"{MODULE}/classes:{MODULE}/test-classes:{MODULE}/home/jars/*"
    flags = ["-Xmx12g", f"@{root}/bindings/spark/jvm.options", f"-Droot={root}", "-cp", classes]
    return ["java", *flags, f"org.sparsel1.spark.{name}"]


def on_spark(*arguments: object) -> dict[str, Any]:
    command = [str(word) for word in (*program("Benchmark"), *arguments)]
    printed = subprocess.check_output(command, env=os.environ | ENVIRONMENT)
    figures: dict[str, Any] = json.loads(printed)
    return figures


def fit_times(files: list[Path], settings: Namespace) -> None:
    print_header(
        *("Case", "sparsel1 (s)", "MLlib (s)", "Speed-up", "Above the best objective"),
        *("Rounds / its iterations", "Median round (kB)", "Largest round (MB)", "Command (s)"),
    )
    for path in files:
        for c in settings.c:
            local = product.train(path, "--c", c)
            best = product.train(path, "--c", c, "--tolerance", 1e-6)["objective"]
            run = on_spark(path, c, MOST_ITERATIONS, best)
            sizes = [each["requestBytes"] + each["replyBytes"] for each in run["rounds"]]
            ours, theirs = run["objective"] / best - 1, run["mllib_objective"] / best - 1
            over = "over " if theirs > WITHIN else ""
            print_row(
                f"{path.stem}, C = {c:g}",
                f"{run['seconds']:.1f}",
                f"{over}{run['mllib_seconds']:.1f}",
                f"{over}{run['mllib_seconds'] / run['seconds']:.1f}x"
                if ours <= WITHIN
                else "missed",
                f"{ours:.3%} / {theirs:.3%}",
                f"{len(sizes)} / {run['mllib_iterations']}",
                f"{statistics.median(sizes) / 1e3:,.0f}",
                f"{max(sizes) / 1e6:.1f}",
                f"{local['solve_seconds']:.2f}",
            )
