"""Exports in their real consumers, and LIBLINEAR's models in ours: the predictions are equal."""

import csv
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
from numpy.testing import assert_allclose, assert_array_equal

import product

ROWS, FEATURES = 200, 8
RANDOM = np.random.default_rng(0)
X = (RANDOM.normal(size=(ROWS, FEATURES)) * (RANDOM.random((ROWS, FEATURES)) < 0.5)).round(3)
X[:4] = 0  # Without an intercept their margins tie.
SIGNAL = X[:, :3] @ [2, -2, 1] + RANDOM.logistic(size=ROWS)
SIGNAL[:3] = -5, 5, 0
TWO = np.where(SIGNAL > 0, 7, -1)
THREE = np.array([5, 9, 2])[np.digitize(SIGNAL, [-1, 1])]
COUNTS = RANDOM.poisson(np.exp(X[:, 0]))


def run(*command):
    words = [str(word) for word in command]
    return subprocess.run(words, check=True, capture_output=True, text=True).stdout


class Consumers(unittest.TestCase):
    def setUp(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.data, self.model, self.other, self.out = (folder / name for name in "dmeo")

    def write(self, labels, first=1, name="{}", start=""):
        rows = [[f"{name.format(j)}:{x}" for j, x in enumerate(row, first) if x] for row in X]
        lines = [f"{y} {start}{' '.join(row)}\n" for y, row in zip(labels, rows, strict=True)]
        self.data.write_text("".join(lines))

    def train(self, *flags):
        product.run("train", self.data, "-o", self.model, *flags)

    def ours(self, model, kind):
        lines = run(product.COMMAND, "predict", model, self.data, "--output", kind).splitlines()
        return np.array([line.split("\t") for line in lines], str if kind == "class" else float)

    def check_liblinear(self, ours, theirs, kind, has_probabilities):
        run("liblinear-predict", self.data, theirs, self.out)
        predicted = self.ours(ours, kind).astype(float).ravel()
        assert_allclose(predicted, np.loadtxt(self.out), rtol=1e-5, atol=1e-12)
        if has_probabilities:
            run("liblinear-predict", "-b", 1, self.data, theirs, self.out)
            order = np.argsort(np.array(self.out.read_text().split("\n")[0].split()[1:], int))
            probabilities = np.loadtxt(self.out, skiprows=1)[:, 1:][:, order]
            own = self.ours(ours, "probability")
            assert_allclose(own, probabilities[:, -own.shape[1] :], rtol=1e-5)

    def check_onnx(self, inputs, form="onnx"):
        run(product.COMMAND, "export", self.model, "--format", form, "-o", self.other)
        onnx.checker.check_model(self.other.read_bytes(), full_check=True)
        session = onnxruntime.InferenceSession(self.other.read_bytes())
        given = {each.name: inputs[each.name] for each in session.get_inputs()}
        for output, values in zip(session.get_outputs(), session.run(None, given), strict=True):
            own = self.ours(self.model, output.name.rstrip("_"))
            if own.dtype == float:
                assert_allclose(values, own, rtol=1e-9, atol=1e-12)
            else:
                assert_array_equal(values, own)

    def test_liblinear_predicts_with_our_models(self):
        for labels, flags, kind, has_probabilities in [
            (TWO, [], "class", True),
            (TWO, ["--no-intercept", "--positive", -1], "class", False),
            (TWO, ["--loss", "squared-hinge"], "class", False),
            (THREE, ["--solver", "ftrl"], "class", True),
            (THREE, ["--loss", "squared-hinge", "--no-intercept"], "class", False),
            (SIGNAL, ["--loss", "squared"], "mean", False),
        ]:
            with self.subTest(flags):
                self.write(labels)
                self.train(*flags)
                run(product.COMMAND, "export", self.model, "--format=liblinear", "-o", self.other)
                self.check_liblinear(self.model, self.other, kind, has_probabilities)

    def test_we_predict_with_its_models(self):
        for labels in TWO, -TWO, THREE:
            self.write(labels)
            for solver in 0, 1, 2, 3, 4, 5, 6, 7, 11, 12, 13:
                for bias in -1, 2.5:
                    with self.subTest(solver=solver, bias=bias, first=labels[0]):
                        run("liblinear-train", "-s", solver, "-B", bias, self.data, self.other)
                        kind = "mean" if solver > 10 else "class"
                        self.check_liblinear(self.other, self.other, kind, solver in (0, 6, 7))

    def test_onnx_runtime_scores_numbered_features(self):
        for labels, first, flags in [
            (TWO, 1, []),
            (TWO, 0, ["--no-intercept"]),
            (TWO, 1, ["--lambda", 100]),
            (THREE, 1, []),
            (THREE, 1, ["--solver", "ftrl"]),
            (THREE, 1, ["--loss", "squared-hinge", "--no-intercept"]),
            (COUNTS, 1, ["--loss", "poisson"]),
            (SIGNAL.clip(-1, 1), 1, ["--loss", "squared", "--solver", "ftrl", "--clip"]),
        ]:
            with self.subTest(flags):
                self.write(labels, first)
                self.train(*flags)
                self.check_onnx({"features": X})
                indices = np.tile(np.arange(first, first + FEATURES), (ROWS, 1))
                self.check_onnx({"indices": indices, "values": X}, "onnx-sparse")

    def test_onnx_runtime_scores_named_features_and_offsets(self):
        self.write(TWO, name="f{}", start="1 0.25 |a ")
        self.train()
        names = np.tile([f"a^f{j + 1}" for j in range(FEATURES)], (ROWS, 1))
        self.check_onnx({"names": names, "values": X, "offset": np.full((ROWS, 1), 0.25)})

    def test_onnx_runtime_scores_a_table(self):
        levels = np.array(["=1+1", 'Say "Hi"\tnow', "NA", "ÉTÉ", 'SAY "HI"\tnow', ""])
        columns = {
            "margin": np.where(X[:, 3] > 1, np.nan, 1e9 + X[:, 0]),
            "a\nlevel": levels[np.digitize(X[:, 1], [-1, -0.3, 0.01, 0.3, 1])],
            "base": X[:, 4],
            "y": np.where(TWO > 0, "stays", "leaves"),
        }
        with self.data.open("w", newline="") as file:
            csv.writer(file).writerows([columns, *zip(*columns.values(), strict=True)])
        for penalty in 1e-4, 100:
            self.train("--offset", "base", "--lambda", penalty, "--l1-ratio", 0.5)
            self.check_onnx({name: values[:, None] for name, values in columns.items()})

    def test_onnx_runtime_tells_apart_levels_that_arff_declares(self):
        levels = np.array(["a", "A", "NA"])[np.digitize(SIGNAL + 3 * X[:, 5], [-1, 1])]
        header = "@relation r\n@attribute kind {a,A,NA}\n@attribute y {-1,7}\n@data\n"
        rows = (f"{level},{y}\n" for level, y in zip(levels, TWO, strict=True))
        self.data.write_text(header + "".join(rows))
        self.train("--l1-ratio", 0)
        self.assertEqual(len(np.unique(self.ours(self.model, "margin"))), 3)
        self.check_onnx({"kind": levels[:, None]})


if __name__ == "__main__":
    unittest.main()
