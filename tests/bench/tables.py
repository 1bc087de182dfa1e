"""How fast tables of several shapes become features."""

import statistics
from argparse import Namespace
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import numpy.typing as npt

import product
from table import print_header, print_row

REPEATS = 5
Columns = Iterator[npt.NDArray[np.str_]]
RANDOM = np.random.default_rng(0)


def decimals(rows: int, count: int) -> Columns:
    for _ in range(count):
        yield RANDOM.normal(size=rows).round(4).astype(str)


def levels(rows: int, count: int, prefix: str = "level") -> npt.NDArray[np.str_]:
    return np.strings.add(prefix, RANDOM.integers(count, size=rows).astype(np.str_))


def mixed(rows: int) -> Columns:
    for numbers in decimals(rows, 8):
        yield np.where(RANDOM.random(rows) < 0.05, "", numbers)
    for count in 3, 10, 50, 200, 1000, 10_000:
        yield levels(rows, count)


def many_levels(rows: int) -> Columns:
    yield levels(rows, rows // 3, "customer")
    yield from decimals(rows, 4)


def text(rows: int) -> Columns:
    words = np.strings.add("w", (RANDOM.zipf(1.2, (rows, 100)) % 100_000).astype(str))
    yield np.array(['"' + " ".join(row) + ', ok"' for row in words])


SHAPES: dict[str, tuple[int, Callable[[int], Columns], list[str]]] = {
    "30 decimals": (500_000, lambda rows: decimals(rows, 30), []),
    "20,000 decimals": (600, lambda rows: decimals(rows, 20_000), []),
    "50 digits": (1_000_000, lambda rows: (levels(rows, 10, "") for _ in range(50)), []),
    "8 decimals with holes, 6 categories": (1_000_000, mixed, []),
    "a million levels, 4 decimals": (3_000_000, many_levels, []),
    "100 words": (200_000, text, ["--words", "1"]),
}


def table_file(name: str, rows: int, make: Callable[[int], Columns]) -> Path:
    path = product.CACHE / f"{name} {rows}.csv"
    if not path.exists():
        columns = [column.tolist() for column in (*make(rows), levels(rows, 2))]
        header = ",".join([*(f"x{j}" for j in range(len(columns) - 1)), "y"])
        path.write_text("\n".join([header, *map(",".join, zip(*columns, strict=True)), ""]))
    return path


def loading_times(_files: list[Path], _settings: Namespace) -> None:
    print_header("Columns", "Rows", "File (MB)", "Loading (MB/s)", "Peak memory (MB)")
    for name, (all_rows, make, flags) in SHAPES.items():
        for rows in all_rows // 10, all_rows:
            path = table_file(name, rows, make)
            megabytes = path.stat().st_size / 1e6
            runs = [product.train(path, "--lambda", 100, *flags) for _ in range(REPEATS)]
            seconds = statistics.median(run["load_seconds"] for run in runs)
            peak = product.measure(product.COMMAND, "inspect", path, *flags).megabytes
            print_row(
                name, f"{rows:,}", *(f"{x:.0f}" for x in (megabytes, megabytes / seconds, peak))
            )
