"""The command's coefficients against scikit-learn's and glmnet's, at tight tolerances."""

import json
import tempfile
import unittest
from pathlib import Path

import numpy as np
import scipy.sparse as sp
from numpy.testing import assert_allclose
from sklearn import linear_model, svm

import glmnet_peer
import product

ROWS, FEATURES = 150, 12
RANDOM = np.random.default_rng(0)
X = RANDOM.normal(1, RANDOM.uniform(0.5, 2, FEATURES), (ROWS, FEATURES))
X *= RANDOM.random(X.shape) < np.linspace(0.2, 1, FEATURES)
SIGNAL = (X[:, ::3] - X[:, ::3].mean(axis=0)) @ [1, -1, 0.5, -0.5]
NOISY = SIGNAL + RANDOM.logistic(size=ROWS)
LABELS = {
    "squared": 10 + 3 * NOISY,
    "logistic": (NOISY > 0.3) * 1.0,
    "squared-hinge": (NOISY > 0.3) * 1.0,
    "poisson": RANDOM.poisson(np.exp(SIGNAL / 3)) * 1.0,
    "multinomial": np.digitize(NOISY + X[:, 1], [-0.5, 1.5]) * 1.0,
}
FAMILIES = {
    "squared": "gaussian",
    "logistic": "binomial",
    "poisson": "poisson",
    "multinomial": "multinomial",
}
WEIGHTS = RANDOM.uniform(0.2, 3, ROWS)
OFFSETS = RANDOM.normal(0, 0.5, ROWS)
TIGHT = {"tol": 1e-12, "max_iter": 1_000_000}


requires_r = unittest.skipUnless(
    (product.BUILD / "tools" / "r").exists(), "installing R and glmnet needs micromamba"
)


class Agreement(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def write(self, loss, weights=None, offsets=None):
        lines = [[repr(float(label))] for label in LABELS[loss]]
        for name, column in [("cost", weights), ("offset", offsets), *enumerate(X.T, start=1)]:
            for line, value in zip(lines, [] if column is None else column, strict=False):
                line.append(f"{name}:{float(value)!r}")
        (self.folder / "data").write_text("".join(" ".join(line) + "\n" for line in lines))
        return [self.folder / "data", "--loss", loss, "--tolerance", 1e-12]

    def train(self, *arguments):
        """A row for each output: its intercept, and then its weights."""
        summary = product.run("train", *arguments, "-o", self.folder / "model")
        self.assertLess(summary["estimated_error"], 1e-9)
        model = json.loads((self.folder / "model").read_text())
        outputs = model.get("outputs", [model])
        table = np.zeros((len(outputs), 1 + FEATURES))
        for row, output in zip(table, outputs, strict=True):
            row[[0, *output["features"]]] = [output["intercept"], *output["weights"]]
        return table

    def test_scikit_learn(self):
        penalty = 0.02
        c = 1 / (penalty * WEIGHTS.sum())
        saga = {"C": c, "solver": "saga", **TIGHT}
        for loss, peer, flags in [
            ("squared", linear_model.Lasso(penalty, **TIGHT), []),
            (
                "squared",
                linear_model.ElasticNet(penalty, l1_ratio=0.3, positive=True, **TIGHT),
                ["--l1-ratio", 0.3, "--lower-bounds", 0],
            ),
            ("logistic", linear_model.LogisticRegression(l1_ratio=1, **saga), []),
            (
                "logistic",
                linear_model.LogisticRegression(l1_ratio=1, class_weight="balanced", **saga),
                ["--class-weights", "balanced"],
            ),
            (
                "multinomial",
                linear_model.LogisticRegression(l1_ratio=0.5, **saga),
                ["--l1-ratio", 0.5],
            ),
            (
                "poisson",
                linear_model.PoissonRegressor(alpha=penalty, solver="newton-cholesky", **TIGHT),
                ["--l1-ratio", 0],
            ),
            (
                "squared-hinge",
                svm.LinearSVC(penalty="l1", C=c, fit_intercept=False, tol=1e-9, max_iter=100_000),
                ["--no-intercept"],
            ),
        ]:
            with self.subTest(loss=loss, flags=flags):
                peer.fit(X, LABELS[loss], sample_weight=WEIGHTS)
                ours = self.train(*self.write(loss, WEIGHTS), "--lambda", penalty, *flags)
                assert_allclose(ours[:, 1:], np.atleast_2d(peer.coef_), atol=1e-5)
                assert_allclose(ours[:, 0], peer.intercept_, atol=1e-5)

    @requires_r
    def test_glmnet_with_every_setting_at_once(self):
        factors = [0, 3, *[1] * (FEATURES - 2)]
        for loss, family in FAMILIES.items():
            for intercept in (True, False):
                with self.subTest(loss=loss, intercept=intercept):
                    arguments = {
                        "family": family,
                        "alpha": 0.6,
                        "lambda": [0.1, 0.02],
                        "control": {"thresh": 1e-20, "maxit": 10**8},
                        "intercept": intercept,
                        "weights": list(WEIGHTS),
                    }
                    flags = [
                        "--l1-ratio",
                        0.6,
                        "--lambda",
                        0.02,
                        "--conventions",
                        "glmnet",
                        "--standardize",
                        "--intercept" if intercept else "--no-intercept",
                    ]
                    offsets = None if loss == "multinomial" else OFFSETS
                    if offsets is not None:
                        arguments |= {
                            "offset": list(offsets),
                            "penalty.factor": factors,
                            "lower.limits": -0.25,
                            "upper.limits": 0.5,
                        }
                        flags += [
                            "--penalty-factors",
                            "1:0,2:3",
                            "--lower-bounds=-0.25",
                            "--upper-bounds",
                            0.5,
                        ]
                    theirs = glmnet_peer.fit(sp.csr_matrix(X), LABELS[loss], arguments)
                    ours = self.train(*self.write(loss, WEIGHTS, offsets), *flags)
                    assert_allclose(
                        ours[:, 1:].ravel(), theirs.weights[:, -1].toarray().ravel(), atol=1e-5
                    )
                    intercepts = theirs.intercepts[-len(ours) :]
                    assert_allclose(ours[:, 0], intercepts, atol=1e-5)

    @requires_r
    def test_glmnet_grid_and_cross_validation(self):
        folds = [1 + row % 5 for row in range(ROWS)]
        (self.folder / "folds").write_text("".join(f"{fold}\n" for fold in folds))
        for loss, to_deviance in [
            ("squared", 1),
            ("logistic", 2),
            ("poisson", 2),
            ("multinomial", 2),
        ]:
            with self.subTest(loss=loss):
                ours = product.run(
                    "cv",
                    *self.write(loss, WEIGHTS),
                    "--conventions",
                    "glmnet",
                    "--standardize",
                    "--fold-file",
                    self.folder / "folds",
                )["path"]
                lambdas = [entry["lambda"] for entry in ours]
                arguments = {
                    "family": FAMILIES[loss],
                    "weights": list(WEIGHTS),
                    "control": {"thresh": 1e-14},
                }
                grid = glmnet_peer.fit(sp.csr_matrix(X), LABELS[loss], arguments).lambdas
                assert_allclose(lambdas, grid, rtol=1e-6)
                theirs = glmnet_peer.fit(
                    sp.csr_matrix(X), LABELS[loss], arguments | {"lambda": lambdas, "foldid": folds}
                )
                assert_allclose(
                    [to_deviance * entry["score"] for entry in ours], theirs.scores, rtol=1e-4
                )
                assert_allclose(
                    [to_deviance * entry["standard_error"] for entry in ours],
                    theirs.errors,
                    rtol=1e-3,
                )


if __name__ == "__main__":
    unittest.main()
