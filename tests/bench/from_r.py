"""The R package beside glmnet: the same call with one word changed, in one process."""

import subprocess
from argparse import Namespace
from itertools import product as combinations
from pathlib import Path

from paths import dense_files
from table import print_header, print_row
from workload import name_of


def compare(data: Path, family: str, task: str, standardize: bool, limit: float) -> None:
    script = Path(__file__).with_suffix(".R")
    command = ["Rscript", str(script), str(data), family, task, str(standardize).upper()]
    case = (name_of(data), family, task, "yes" if standardize else "no")
    try:
        printed = subprocess.run(command, check=True, stdout=subprocess.PIPE, timeout=limit).stdout
    except subprocess.TimeoutExpired:
        print_row(*case, f"together over {limit:g}", "", "", "")
        return
    ours, theirs, least, most = map(float, printed.split())
    print_row(
        *case,
        f"{ours:.3g}",
        f"{theirs:.3g}",
        f"{theirs / ours:.1f}x",
        f"{least:+.0e} to {most:+.0e}",
    )


def times(files: list[Path], settings: Namespace) -> None:
    print_header(
        "Data",
        "Family",
        "Call",
        "Standardised",
        "sparsel1 (s)",
        "glmnet (s)",
        "Speed-up",
        "Objective, beside its",
    )
    families = ("gaussian", "binomial", "poisson", "multinomial")
    for family, task in combinations(families, ("path", "cv")):
        compare(Path("small"), family, task, True, settings.limit)
    for path, family in combinations(files + dense_files(), families[:2]):
        for task, standardize in (("path", False), ("path", True), ("cv", False)):
            compare(path, family, task, standardize, settings.limit)
