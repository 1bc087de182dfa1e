"""The experiments of the truncated-gradient and the stabilized-SGD papers."""

import statistics
from argparse import Namespace
from pathlib import Path

import numpy as np
import scipy.sparse as sp
from sklearn.datasets import dump_svmlight_file, load_svmlight_file

import product
from table import print_header, print_row

NUM_RANDOM_FEATURES = 1000
NUM_FOLDS = 4
ALLOWED_ACCURACY_LOSS = 0.01
PENALTIES = np.logspace(-4, 0, 17)
PASSES = ["--passes", "10", "--shuffle"]


def learners(num_rows: int) -> dict[str, list[str]]:
    truncated = ["--solver", "truncated-gradient", *PASSES, "--period"]
    return {
        "FOBOS (K = 1)": [*truncated, "1"],
        "TG, K = 10": [*truncated, "10"],
        "TG, K = n": [*truncated, str(num_rows)],
        "FTRL": ["--solver", "ftrl", *PASSES],
    }


class NoisySet:
    """A file with random features added, a test quarter, and folds of the rest."""

    def __init__(self, path: Path) -> None:
        random = np.random.default_rng(0)
        x, self.y = load_svmlight_file(str(path), zero_based=False)
        noise = random.random((x.shape[0], NUM_RANDOM_FEATURES)) < 0.05
        self.x = sp.hstack([x, sp.csr_matrix(noise, dtype=float)], format="csr")
        test, train = np.split(random.permutation(x.shape[0]), [x.shape[0] // 4])
        self.whole = self.write("whole", train, test)
        self.folds = [
            self.write(f"fold{k}", np.delete(train, slice(k, None, NUM_FOLDS)), train[k::NUM_FOLDS])
            for k in range(NUM_FOLDS)
        ]

    def write(self, name: str, train: object, test: object) -> tuple[Path, Path]:
        paths = product.CACHE / f"{name}-train.svm", product.CACHE / f"{name}-test.svm"
        for rows, path in zip((train, test), paths, strict=True):
            dump_svmlight_file(self.x[rows], self.y[rows], str(path), zero_based=False)
        return paths

    def score(self, files: tuple[Path, Path], learner: str, penalty: float) -> float:
        num_rows = files[0].read_bytes().count(b"\n")
        product.train(files[0], "--lambda", penalty, *learners(num_rows)[learner])
        return float(product.evaluate(files[1])["accuracy"])

    def sparsest_penalty(self, learner: str) -> float:
        """The largest that costs little cross-validated accuracy beside no penalty."""

        def accuracy(penalty: float) -> float:
            return statistics.mean(self.score(fold, learner, penalty) for fold in self.folds)

        wanted = accuracy(0) - ALLOWED_ACCURACY_LOSS
        return next((float(p) for p in PENALTIES[::-1] if accuracy(p) >= wanted), 0)

    def describe_last_model(self) -> str:
        result = product.evaluate(self.whole[1])
        return f"{1 - result['nonzeros'] / self.x.shape[1]:.1%} / {result['accuracy']:.1%}"


def random_features(files: list[Path], _settings: Namespace) -> None:
    print_header("Data", "Dense accuracy", *learners(0), "Stabilized")
    for path in files:
        data = NoisySet(path)
        cells = [f"{data.score(data.whole, 'TG, K = 10', 0):.1%}"]
        for learner in learners(0):
            data.score(data.whole, learner, data.sparsest_penalty(learner))
            cells.append(data.describe_last_model())
        product.train(data.whole[0], "--solver", "stabilized")
        print_row(path.stem, *cells, data.describe_last_model())


def stability(files: list[Path], _settings: Namespace) -> None:
    """Takes pairs of files NAME_train and NAME_valid."""

    def measure(train: Path, test: Path, *flags: object) -> str:
        result = product.run("stability", train, "--test", test, *flags)
        kappa = "undefined" if result["kappa"] is None else f"{result['kappa']:.2f}"
        return f"{result['error']:.1%} / {result['nonzeros']:,.0f} / {kappa}"

    print_header("Data", "Stabilized", *learners(0))
    by_name = {path.stem: path for path in files}
    for name, test in by_name.items():
        if not name.endswith("_valid"):
            continue
        train = by_name[name.replace("_valid", "_train")]
        summary = product.train(train, "--solver", "stabilized")
        cells = [measure(train, test, "--solver", "stabilized")]
        for flags in learners(summary["rows"]).values():
            penalty = product.train_to_size(train, summary["nonzeros"], *flags)
            cells.append(measure(train, test, "--lambda", penalty, *flags))
        print_row(name.removesuffix("_valid"), *cells)
