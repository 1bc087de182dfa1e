"""Times another solver at the loosest tolerance that reaches a target objective."""

import json
import math
import multiprocessing
from collections.abc import Callable
from dataclasses import dataclass
from multiprocessing.connection import Connection

import product
from workload import Fit, Problem

RUNGS_PER_DECADE = 4
TIGHTEST_RUNG = 10 * RUNGS_PER_DECADE
TIMED_OUT = -1.0  # In place of an objective.

# Given a tolerance and a number of threads.
Solver = Callable[[Problem, float, int], Fit]


def tolerance(rung: int) -> float:
    return float(10 ** (-rung / RUNGS_PER_DECADE))


@dataclass(frozen=True)
class Arrival:
    fit: Fit
    tolerance: float
    threads: int


class Ladder:
    """Objectives found while searching for a tolerance are kept on disk. Times never are."""

    def __init__(self, name: str, solve: Solver, problem: Problem, limit_seconds: float) -> None:
        self.solve = solve
        self.problem = problem
        self.limit_seconds = limit_seconds
        self.path = product.CACHE / f"{problem.key}.{name}.json"
        # Each rung's objective, and the limit under which it was sought.
        self.known: dict[str, tuple[float, float]] = (
            json.loads(self.path.read_text()) if self.path.exists() else {}
        )

    def send_fit(self, rung: int, threads: int, results: Connection) -> None:
        results.send(self.solve(self.problem, tolerance(rung), threads))

    def fit(self, rung: int, threads: int, limit_seconds: float) -> Fit | None:
        """Each run gets a process of its own: it can be stopped, and its rand() starts afresh."""
        receiver, sender = multiprocessing.Pipe(duplex=False)
        context = multiprocessing.get_context("fork")
        process = context.Process(target=self.send_fit, args=(rung, threads, sender))
        process.start()
        sender.close()
        judging_seconds = 0.3
        fit = receiver.recv() if receiver.poll(limit_seconds + judging_seconds) else None
        process.kill()
        process.join()
        return fit

    def objective(self, rung: int) -> float:
        objective, limit = self.known.get(str(rung), (TIMED_OUT, 0))
        if objective == TIMED_OUT and limit < 0.8 * self.limit_seconds:
            fit = self.fit(rung, 1, self.limit_seconds)
            objective = fit.objective if fit else TIMED_OUT
            self.known[str(rung)] = (objective, self.limit_seconds)
            self.path.write_text(json.dumps(self.known))
        return objective

    def best_objective(self) -> float:
        return min((seen for seen, _ in self.known.values() if seen != TIMED_OUT), default=math.inf)

    def loosest_rung(self, target: float, is_thorough: bool) -> int | None:
        """Steps down by decades, then bisects the last one. None if time runs out first.

        Only a thorough search bisects a decade that ends in a time-out.
        """
        passing = RUNGS_PER_DECADE * (2 if is_thorough else 3)
        while passing < TIGHTEST_RUNG and self.objective(passing) > target:
            passing += RUNGS_PER_DECADE
        failing = passing - RUNGS_PER_DECADE
        while passing - failing > 1 and (is_thorough or self.objective(passing) != TIMED_OUT):
            middle = (passing + failing) // 2
            if self.objective(middle) <= target:
                passing = middle
            else:
                failing = middle
        return passing if TIMED_OUT < self.objective(passing) <= target else None

    def arrival(self, target: float, threads: int, is_thorough: bool) -> Arrival | None:
        rung = self.loosest_rung(target, is_thorough)
        if rung is None:
            return None
        fit = self.fit(rung, threads, self.limit_seconds)
        return Arrival(fit, tolerance(rung), threads) if fit and fit.objective <= target else None
