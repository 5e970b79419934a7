"""A solver that the zygote runs for itself, so that numpy has made its caches before any worker is forked."""

from typing import Any

import numpy as np


def fit(X: Any, y: Any) -> list[Any]:
    A = np.column_stack([np.ones(len(y)), np.asarray(X, dtype=float)])
    gram = A.T @ np.hstack([A[:, :1], X])
    np.linalg.qr(A), np.linalg.pinv(A), np.linalg.inv(gram), np.linalg.cholesky(gram), np.linalg.matrix_rank(A)
    return [np.linalg.solve(gram, A.T @ y), np.linalg.lstsq(A, y)[0], np.sqrt(np.sum((y - y.mean()) ** 2) / 2)]


def refuse(X: Any, y: Any) -> None:
    np.linalg.inv(X)
