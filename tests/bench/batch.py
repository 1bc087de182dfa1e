"""Solve times against other solvers at equal accuracy, and whole runs from file to model."""

import csv
import os
import statistics
from argparse import Namespace
from dataclasses import dataclass
from pathlib import Path

import logistic_peers
import product
from ladder import Ladder, Solver
from speed_plot import Case, draw
from table import print_header, print_row
from workload import Fit, Problem, load

WITHIN = 1e-3
REPEATS = 3
# The other peers get this long or five times our time, but no more than LIBLINEAR.
RIVALS_SECONDS = 8
CORES = os.cpu_count() or 1


def flags_of(problem: Problem) -> list[object]:
    return ["--c", problem.c, "--intercept" if problem.has_intercept else "--no-intercept"]


def fit(problem: Problem, *flags: object) -> Fit:
    summary = product.train(problem.workload.path, *flags_of(problem), *flags)
    weights, intercept = product.last_weights(problem.workload.x.shape[1])
    return problem.judge(weights, intercept, summary["solve_seconds"], summary["converged"])


def lbfgs_star_seconds(problem: Problem, target: float, limit_seconds: float) -> float | None:
    """Until its trace first meets the target."""
    trace = product.CACHE / "trace.csv"
    flags = ["--solver", "lbfgs-star", "--time-limit", limit_seconds, "--trace", trace]
    product.train(problem.workload.path, *flags_of(problem), *flags)
    with trace.open() as lines:
        met = (row for row in csv.DictReader(lines) if float(row["objective"]) <= target)
        return next((float(row["seconds"]) for row in met), None)


@dataclass(frozen=True)
class Contest:
    liblinear: Solver
    others: dict[str, Solver]  # Empty unless they are wanted.
    limit_seconds: float

    def rivals(self, problem: Problem, target: float, limit: float) -> dict[str, float]:
        """The seconds of those that meet the target within the limit."""
        found = {}
        for name, solve in self.others.items():
            ladder = Ladder(name, solve, problem, limit)
            if arrival := ladder.arrival(target, 1, is_thorough=False):
                found[name] = arrival.fit.seconds
        if self.others and (seconds := lbfgs_star_seconds(problem, target, limit)):
            found["lbfgs-star"] = seconds
        return found

    def hold(self, problem: Problem) -> Case | None:
        """Prints one case, and returns it unless its solution is all zeros."""
        ours = sorted((fit(problem) for _ in range(REPEATS)), key=lambda f: f.seconds)[REPEATS // 2]
        if ours.nonzeros == 0:
            return None
        alone = fit(problem, "--threads", 1)
        tight = fit(problem, "--tolerance", 1e-5, "--time-limit", 1 + 2 * ours.seconds)
        ladder = Ladder("liblinear", self.liblinear, problem, self.limit_seconds)
        best = min(ours.objective, tight.objective, ladder.best_objective())
        target = best * (1 + WITHIN)
        arrivals = [ladder.arrival(target, n, is_thorough=True) for n in (1, CORES)]
        times = [arrival.fit.seconds if arrival else self.limit_seconds for arrival in arrivals]
        rivals = self.rivals(problem, target, min(*times, max(5 * ours.seconds, RIVALS_SECONDS)))
        best = min(best, ladder.best_objective())
        case = Case(
            name=f"{problem.workload.path.stem}, C = {problem.c:g}",
            ratio=min(*times, *rivals.values()) / ours.seconds,
            one_thread_ratio=times[0] / alone.seconds,
        )
        over = "" if any(arrivals) else "over "
        arrived = max(ours.objective, alone.objective) <= best * (1 + WITHIN)
        fits = [ours] + [arrival.fit for arrival in arrivals if arrival][:1]
        print_row(
            case.name,
            f"{ours.seconds:.3f}" + ("" if ours.converged else ", not converged"),
            f"{over}{min(times):.2f}",
            *([", ".join(f"{n} {s:.2f}" for n, s in rivals.items())] if self.others else []),
            f"{'' if rivals else over}{case.ratio:.1f}x" if arrived else "missed",
            f"{'' if arrivals[0] else 'over '}{case.one_thread_ratio:.1f}x",
            " / ".join(f"{f.objective / best - 1:.3%}" for f in fits),
            " / ".join(f"{f.nonzeros:,}" for f in fits),
        )
        return case


def solve_times(files: list[Path], settings: Namespace) -> None:
    print_header(
        *("Case", "sparsel1 (s)", "LIBLINEAR (s)"),
        *(["Other peers (s)"] if settings.all_peers else []),
        *("Speed-up", "On one thread", "Above the best objective", "Non-zeros"),
    )
    cases: list[Case] = []
    for path in files:
        data = load(path, product.CACHE), settings.intercept
        others = logistic_peers.estimators_on(*data) if settings.all_peers else {}
        contest = Contest(logistic_peers.liblinear_on(*data), others, settings.limit)
        problems = (Problem(data[0], c, settings.intercept) for c in settings.c)
        cases += filter(None, map(contest.hold, problems))
    if not cases:
        return
    ratios, alone = [case.ratio for case in cases], [case.one_thread_ratio for case in cases]
    print(
        f"\nGeometric mean {statistics.geometric_mean(ratios):.1f}x, least {min(ratios):.1f}x."
        f" On one thread {statistics.geometric_mean(alone):.1f}x, least {min(alone):.1f}x."
    )
    if settings.plot:
        draw(cases, settings.plot)


def whole_runs(files: list[Path], _settings: Namespace) -> None:
    print_header(
        *("Data", "File (MB)", "Loading (MB/s)", "sparsel1 (s)", "LIBLINEAR (s)"),
        *("sparsel1 peak (MB)", "LIBLINEAR peak (MB)"),
    )
    for path in files:
        megabytes = path.stat().st_size / 1e6
        loading = statistics.median(product.train(path)["load_seconds"] for _ in range(REPEATS))
        ours = product.measure(product.COMMAND, "train", path, "-o", product.MODEL)
        theirs = product.measure("liblinear-train", "-s", 6, path, product.MODEL)
        print_row(
            path.stem,
            *(f"{megabytes:.0f}", f"{megabytes / loading:.0f}"),
            *(f"{ours[0]:.2f}", f"{theirs[0]:.2f}", f"{ours[1]:.0f}", f"{theirs[1]:.0f}"),
        )
