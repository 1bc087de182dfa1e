"""A LIBSVM file in memory, and the measures that every solver is judged by."""

import lzma
import random
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import numpy.typing as npt
import scipy.sparse as sp
from sklearn.datasets import load_svmlight_file

Vector = npt.NDArray[np.float64]


@dataclass(frozen=True)
class Fit:
    """What one solver run gave. Every field but the last two is recomputed from its weights."""

    objective: float
    accuracy: float
    nonzeros: int
    seconds: float
    converged: bool


@dataclass(frozen=True)
class Workload:
    """Column j of `x` is the file's feature j + 1, and `y` is +1 for the greater label."""

    path: Path
    x: sp.csr_matrix
    y: Vector


@dataclass(frozen=True)
class Problem:
    """L1 logistic regression on a workload."""

    workload: Workload
    c: float
    has_intercept: bool = False

    @property
    def key(self) -> str:
        return f"{cache_key(self.workload.path)}-{self.c:g}-{self.has_intercept}"

    def judge(
        self, weights: Vector, intercept: float, seconds: float, converged: bool = True
    ) -> Fit:
        x, y = self.workload.x, self.workload.y
        margins = y * (x @ weights + intercept)
        total = np.logaddexp(0, -margins).sum() + np.abs(weights).sum() / self.c
        correct = (margins > 0) | ((margins == 0) & (y < 0))
        return Fit(
            objective=float(total / len(y)),
            accuracy=float(correct.mean()),
            nonzeros=int(np.count_nonzero(weights)),
            seconds=seconds,
            converged=converged,
        )


def name_of(path: Path) -> str:
    return path.name.partition(".svm")[0]


def unpacked(path: Path, cache: Path) -> Path:
    if path.suffix != ".xz":
        return path
    plain = cache / cache_key(path) / path.stem
    if not plain.exists():
        plain.parent.mkdir()
        plain.write_bytes(lzma.decompress(path.read_bytes()))
    return plain


def cache_key(path: Path) -> str:
    status = path.stat()
    return f"{path.stem}-{status.st_size}-{int(status.st_mtime)}"


def load(path: Path, cache: Path) -> Workload:
    """Parses with scikit-learn, independently of the product, and keeps the arrays for reuse."""
    saved = cache / f"{cache_key(path)}.npz"
    if not saved.exists():
        x, labels = load_svmlight_file(str(path), zero_based=False)
        y = np.where(labels == labels.max(), 1.0, -1.0)
        np.savez(saved, data=x.data, indices=x.indices, indptr=x.indptr, y=y)
    with np.load(saved) as arrays:
        x = sp.csr_matrix((arrays["data"], arrays["indices"], arrays["indptr"]))
        return Workload(path, x, arrays["y"])


def split(path: Path, cache: Path) -> tuple[Path, Path]:
    """The rows shuffled: four fifths to train on, and the rest held out."""
    stem = f"{cache_key(path)}-shuffled"
    train, test = cache / f"{stem}-train.svm", cache / f"{stem}-test.svm"
    if not test.exists():
        lines = path.read_bytes().splitlines(keepends=True)

        random.Random(0).shuffle(lines)
        train.write_bytes(b"".join(line for k, line in enumerate(lines) if k % 5 != 4))
        test.write_bytes(b"".join(lines[4::5]))
    return train, test
