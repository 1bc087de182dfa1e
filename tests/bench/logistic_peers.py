"""Other solvers of L1 logistic regression. Their times leave out converting the matrix."""

import time
import warnings
from dataclasses import replace
from typing import Any

import celer
import numpy as np
import skglm
from liblinear import liblinear, liblinearutil
from sklearn.linear_model import LogisticRegression

from ladder import Solver
from workload import Fit, Problem, Workload

NO_ITERATION_LIMIT = 1_000_000


def liblinear_on(workload: Workload, has_intercept: bool) -> Solver:
    rows = liblinear.problem(workload.y, workload.x, 1 if has_intercept else -1)
    size = workload.x.shape[1]

    def solve(problem: Problem, tolerance: float, threads: int) -> Fit:
        flags = f"-s 6 -c {problem.c} -e {tolerance} -m {threads} -q"
        options = liblinear.parameter(flags + (" -B 1 -R" if has_intercept else ""))
        start = time.perf_counter()
        model = liblinearutil.train(rows, options)
        seconds = time.perf_counter() - start
        found = model.get_labels()[0] * np.ctypeslib.as_array(model.w, (size + has_intercept,))
        return problem.judge(found[:size], found[size:].sum(), seconds)

    return solve


def estimator(name: str, problem: Problem, tolerance: float) -> Any:
    shared = {"tol": tolerance, "fit_intercept": problem.has_intercept}
    if name == "skglm":
        alpha = 1 / (problem.c * len(problem.workload.y))
        return skglm.SparseLogisticRegression(alpha, max_iter=1000, **shared)
    if name == "celer":
        return celer.LogisticRegression(C=problem.c, max_iter=1000, **shared)
    return LogisticRegression(
        C=problem.c, l1_ratio=1, solver="saga", max_iter=NO_ITERATION_LIMIT, **shared
    )


def estimators_on(workload: Workload, has_intercept: bool) -> dict[str, Solver]:
    """Those in scikit-learn's form, compiled and ready. celer fits no intercept."""
    warnings.simplefilter("ignore")
    by_column = workload.x.tocsc()

    def solver(name: str) -> Solver:
        x = workload.x if name == "SAGA" else by_column

        def solve(problem: Problem, tolerance: float, _threads: int) -> Fit:
            model = estimator(name, problem, tolerance)
            start = time.perf_counter()
            model.fit(x, workload.y)
            seconds = time.perf_counter() - start
            return problem.judge(model.coef_.ravel(), float(np.sum(model.intercept_)), seconds)

        return solve

    tiny = replace(workload, x=by_column[:4, :4].copy(), y=np.array([1.0, -1, 1, -1]))
    tiny.x[0, 0] = 9
    estimator("skglm", Problem(tiny, 10, has_intercept), 1e-4).fit(tiny.x, tiny.y)
    return {name: solver(name) for name in ["skglm", "SAGA"] + ["celer"] * (not has_intercept)}
