"""Vowpal Wabbit's native driver, reading its own text format."""

import re
import time
from dataclasses import dataclass
from pathlib import Path

from vowpalwabbit import Workspace

import product
from workload import cache_key

COMMON = ["--quiet", "--loss_function", "logistic", "-b", "22"]


@dataclass(frozen=True)
class Pass:
    seconds: float
    loss: float


def translate(path: Path) -> Path:
    """Labels become 1 and -1. A value of 1 is left out, which that format allows."""
    translated = product.CACHE / f"{cache_key(path)}.vw"
    if not translated.exists():
        with path.open("rb") as lines, translated.open("wb") as out:
            for line in lines:
                label, _, pairs = line.rstrip().partition(b" ")
                out.write(
                    (b"1 | " if float(label) > 0 else b"-1 | ")
                    + re.sub(rb":1(?= |$)", b"", pairs)
                    + b"\n"
                )
    return translated


def one_pass(path: Path, *flags: object) -> Pass:
    """The time leaves out starting Python."""
    arguments = [*COMMON, "-d", str(translate(path)), *map(str, flags)]
    start = time.perf_counter()
    workspace = Workspace(arg_list=arguments)
    loss = workspace.get_sum_loss() / workspace.get_weighted_examples()
    workspace.finish()
    return Pass(time.perf_counter() - start, loss)


def nonzeros_and_loss(train: Path, test: Path, *flags: object) -> tuple[int, float]:
    """The exported model has its truncation applied, and lists only non-zero weights."""
    model, readable = product.CACHE / "vw.model", product.CACHE / "vw.txt"
    one_pass(train, *flags, "--predict_only_model", "-f", model, "--readable_model", readable)
    weights = re.findall(r"^\d+:(\S+)", readable.read_text(), flags=re.MULTILINE)
    return sum(float(weight) != 0 for weight in weights), one_pass(test, "-t", "-i", model).loss
