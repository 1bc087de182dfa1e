"""The picture of the headline benchmark."""

from dataclasses import dataclass
from pathlib import Path

import matplotlib
from matplotlib.figure import Figure


@dataclass(frozen=True)
class Case:
    name: str
    ratio: float
    one_thread_ratio: float


def draw(cases: list[Case], path: Path) -> None:
    matplotlib.rcParams["svg.fonttype"] = "none"
    figure = Figure(figsize=(7, 1.2 + 0.25 * len(cases)), layout="constrained")
    axes = figure.subplots()
    names = [case.name for case in cases]
    axes.plot([case.ratio for case in cases], names, "o", label="All cores, against the fastest")
    alone = [case.one_thread_ratio for case in cases]
    axes.plot(alone, names, "x", label="One thread, against LIBLINEAR on one")
    axes.set_xscale("log")
    ticks = [1, 2, 5, 10, 20, 50]
    axes.set_xticks(ticks, [f"{tick}x" for tick in ticks])
    axes.set_xlabel("Speed-up, to within 0.1% of the best objective")
    axes.invert_yaxis()
    axes.grid(alpha=0.3)
    figure.legend(loc="outside upper center", ncols=2, frameon=False)
    figure.savefig(path, metadata={"Date": None, "Creator": None})
