"""How time and memory grow with the data, and the row kernel beside the speed of memory."""

import json
import subprocess
from argparse import Namespace
from pathlib import Path

import product
from table import print_header, print_row

GENERATOR = product.BUILD / "bin" / "generate_rows"
MODES = {"default": [], "low-memory": ["--low-memory"]}


def kernel_speed(files: list[Path], _settings: Namespace) -> None:
    print_header("Data", "Pass (ms)", "Per non-zero (ns)", "Matrix read (GB/s)", "Memory (GB/s)")
    for path in files:
        printed = subprocess.check_output([product.BUILD / "bin" / "kernel_benchmark", path])
        nonzeros, size, seconds, per_gigabyte = map(float, printed.split())
        print_row(
            path.stem,
            *(f"{1e3 * seconds:.1f}", f"{1e9 * seconds / nonzeros:.2f}"),
            *(f"{size / seconds / 1e9:.1f}", f"{1 / per_gigabyte:.0f}"),
        )


def train_on_generated(shapes: list[tuple[int, int, int]], c: float) -> None:
    print_header(
        *("Rows", "Features", "Non-zeros", "Mode", "Solving (s)", "Iterations"),
        *("Each (ms)", "Peak (MB)", "Objective", "Ended"),
    )
    for rows, features, length in shapes:
        for mode, flags in MODES.items():
            generate = [str(word) for word in (GENERATOR, rows, features, length)]
            with subprocess.Popen(generate, stdout=subprocess.PIPE) as source:
                train = [product.COMMAND, "train", "-", "--c", c, "-o", product.MODEL, *flags]
                run = product.measure(*train, "--json", stdin=source.stdout)
            report = json.loads(run.printed)
            seconds, iterations = report["solve_seconds"], report["iterations"]
            print_row(
                *(f"{rows:,}", f"{features:,}", f"{rows * length:,}", mode, f"{seconds:.2f}"),
                *(iterations, f"{1e3 * seconds / iterations:,.0f}", f"{run.megabytes:,.0f}"),
                *(f"{report['objective']:.5f}", report["termination"]),
            )


def growth(_files: list[Path], _settings: Namespace) -> None:
    rows, features, length = 400_000, 400_000, 20
    shapes = [(rows, features, length), (10 * rows, features, length)]
    shapes += [(rows, 10 * features, length), (rows, 10 * features, 10 * length)]
    train_on_generated(shapes, 0.3)


def beyond_32_bits(_files: list[Path], _settings: Namespace) -> None:
    """It needs 19 GB."""
    train_on_generated([(11_000_000, 1_000_000, 200)], 0.01)
