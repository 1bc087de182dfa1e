"""Several penalties, or folds, in each pass over the rows, beside warm starts and separate fits."""

from argparse import Namespace
from pathlib import Path

import numpy as np

import product
from table import print_header, print_row

CS = np.logspace(-1, 0.5, 8)
MOST_BYTES_FOR_LBFGS_STAR = 20e6  # It takes minutes on more.
SOLVERS = {
    "auto": [],
    "quasi-newton": ["--engine", "quasi-newton"],
    "lbfgs-star": ["--solver", "lbfgs-star"],
}


def eight_penalties(files: list[Path], _settings: Namespace) -> None:
    print_header(
        *("Data", "Solver", "8 separate fits (s)", "Warm starts (s)", "One pass (s)"),
        *("10 folds, warm starts (s)", "10 folds, one pass (s)"),
    )
    for path in files:
        for name, solver in SOLVERS.items():
            if name == "lbfgs-star" and path.stat().st_size > MOST_BYTES_FOR_LBFGS_STAR:
                continue
            flags = [*solver, "--tolerance", 1e-3]

            def seconds(*command: object, flags: list[object] = flags) -> str:
                return f"{product.run(*command, *flags)['solve_seconds']:.2f}"

            separate = sum(product.train(path, "--c", c, *flags)["solve_seconds"] for c in CS)
            cells = [
                seconds(command, path, "--cs", ",".join(map(str, cs)), "--schedule", schedule)
                for command, cs in [("path", CS), ("cv", CS[:1])]
                for schedule in ("warm-starts", "one-pass")
            ]
            print_row(path.stem, name, f"{separate:.2f}", *cells)
