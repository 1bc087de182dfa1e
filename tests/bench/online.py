"""The online learners against Vowpal Wabbit and against the batch solver."""

import statistics
import subprocess
import time
from argparse import Namespace
from pathlib import Path

import product
import vowpal_peer
from table import print_header, print_row
from vowpal_peer import Pass
from workload import split

REPEATS = 9
LEARNERS = ["truncated-gradient", "ftrl"]
PEER_FLAGS = {"truncated-gradient": ["--l1", "1e-7"], "ftrl": ["--ftrl"]}
PEER_PENALTIES = {
    "truncated-gradient": [["--l1", l1] for l1 in ("1e-7", "1e-6", "1e-5")],
    "ftrl": [["--ftrl", "--l1", l1] for l1 in ("0.3", "1", "3")],
}


def one_pass(path: Path, solver: str) -> Pass:
    start = time.perf_counter()
    summary = product.train(path, "--solver", solver)
    return Pass(time.perf_counter() - start, summary["progressive_loss"])


def one_pass_times(files: list[Path], _settings: Namespace) -> None:
    print_header("Data", "Solver", "sparsel1 (s)", "VW (s)", "Speed-up", "Progressive loss")
    for path in files:
        for solver in LEARNERS:
            flags = [*PEER_FLAGS[solver], "-f", product.CACHE / "vw.model"]
            runs = [
                (one_pass(path, solver), vowpal_peer.one_pass(path, *flags)) for _ in range(REPEATS)
            ]
            ours, theirs = ([run[k].seconds for run in runs] for k in (0, 1))
            print_row(
                *(path.stem, solver),
                *(f"{min(times):.2f} ({statistics.median(times):.2f})" for times in (ours, theirs)),
                f"{min(theirs) / min(ours):.1f}x"
                f" ({statistics.median(theirs) / statistics.median(ours):.1f}x)",
                " / ".join(f"{run.loss:.4f}" for run in runs[0]),
            )


def peak_memory(files: list[Path], _settings: Namespace) -> None:
    def megabytes(path: Path, solver: str, copies: int) -> str:
        with subprocess.Popen(["cat", *[path] * copies], stdout=subprocess.PIPE) as stream:
            command = [product.COMMAND, "train", "-", "-o", product.MODEL, "--solver", solver]
            return f"{product.measure(*command, stdin=stream.stdout).megabytes:.0f}"

    print_header("Data", *(f"{solver}, once / ten times (MB)" for solver in LEARNERS))
    for path in files:
        print_row(
            path.stem, *(" / ".join(megabytes(path, s, n) for n in (1, 10)) for s in LEARNERS)
        )


def equal_nonzeros(files: list[Path], _settings: Namespace) -> None:
    print_header("Data", "VW's flags", "Its non-zeros", "Its loss", *LEARNERS)
    for path in files:
        train, test = split(path, product.CACHE)
        for flags in (flags for solver in LEARNERS for flags in PEER_PENALTIES[solver]):
            nonzeros, loss = vowpal_peer.nonzeros_and_loss(train, test, *flags)
            ours = []
            for solver in LEARNERS:
                product.train_to_size(train, nonzeros, "--solver", solver)
                ours.append(f"{product.evaluate(test)['log_loss']:.4f}")
            print_row(path.stem, f"`{' '.join(flags)}`", f"{nonzeros:,}", f"{loss:.4f}", *ours)


def default_accuracy(files: list[Path], _settings: Namespace) -> None:
    solvers = ["auto", *LEARNERS, "stabilized"]
    print_header("Data", *solvers)
    for path in files:
        train, test = split(path, product.CACHE)
        cells = []
        for solver in solvers:
            product.train(train, "--solver", solver)
            result = product.evaluate(test)
            cells.append(f"{result['accuracy']:.1%} ({result['nonzeros']:,})")
        print_row(path.stem, *cells)
