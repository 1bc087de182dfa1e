"""R's glmnet, in a process of its own."""

import json
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import scipy.sparse as sp

from workload import Vector


@dataclass(frozen=True)
class PathResult:
    """`weights` has a column for each lambda, with a multinomial's classes in turn."""

    seconds: float
    lambdas: Vector
    intercepts: Vector
    weights: sp.csc_matrix
    scores: Vector
    errors: Vector


def fit(
    x: sp.csr_matrix, y: Vector, arguments: dict[str, object], limit_seconds: float = 60
) -> PathResult:
    """Cross-validates if the arguments have a foldid. Raises TimeoutExpired after the limit."""
    columns = sp.csc_matrix(x)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        columns.indices.astype(np.int32).tofile(folder / "rows")
        columns.indptr.astype(np.int32).tofile(folder / "starts")
        columns.data.astype(float).tofile(folder / "values")
        y.astype(float).tofile(folder / "y")
        (folder / "job.json").write_text(json.dumps({"shape": x.shape, "arguments": arguments}))
        command = ["Rscript", str(Path(__file__).with_suffix(".R")), name]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as peer:
            assert peer.stdout
            peer.stdout.readline()  # It has loaded the data, which the limit leaves out.
            try:
                if peer.wait(limit_seconds):
                    raise subprocess.CalledProcessError(peer.returncode, command)
            finally:
                peer.kill()
        result = json.loads((folder / "result.json").read_text())
    lambdas, intercepts = np.array(result["lambdas"]), np.array(result["intercepts"])
    shape = (x.shape[1] * len(intercepts) // len(lambdas), len(lambdas))
    places = (np.array(result["i"], dtype=int) - 1, np.array(result["j"], dtype=int) - 1)
    weights = sp.csc_matrix((result["x"], places), shape=shape)
    scores, errors = np.array(result["scores"] or []), np.array(result["errors"] or [])
    return PathResult(result["seconds"][0], lambdas, intercepts, weights, scores, errors)
