"""Made-up students who write a solver on their own, and one way to disguise a copy.

Each picks every step from a few spellings, the k-th with a chance in proportion to 1/k. Real students have many more
to pick from, so these coincide more often than real ones do.
"""

import ast
import random

Steps = list[list[str]]

_DESIGN = [
    "A = np.column_stack([np.ones(len(X)), X])",
    "A = np.hstack([np.ones((X.shape[0], 1)), X])",
    "A = np.c_[np.ones(X.shape[0]), X]",
    "A = np.insert(X, 0, 1, axis=1)",
    "ones = np.ones((len(y), 1))\nA = np.concatenate((ones, X), axis=1)",
    "n, p = X.shape\nA = np.ones((n, p + 1))\nA[:, 1:] = X",
]
_RANK = [
    "if np.linalg.matrix_rank(A) < A.shape[1]:\n    raise ValueError('singular')",
    "",
    "rank = np.linalg.matrix_rank(A)\nif rank != X.shape[1] + 1:\n    raise ValueError",
    "if abs(np.linalg.det(A.T @ A)) < 1e-10:\n    raise ValueError('no inverse')",
    "s = np.linalg.svd(A, compute_uv=False)\nif s[-1] < 1e-10 * s[0]:\n    raise ValueError('rank')",
]
SHORT: Steps = [
    _DESIGN,
    _RANK,
    [
        "return np.linalg.inv(A.T @ A) @ A.T @ y",
        "return np.linalg.solve(A.T @ A, A.T @ y)",
        "beta = np.linalg.lstsq(A, y, rcond=None)[0]\nreturn beta",
        "G = np.dot(A.T, A)\nb = np.dot(A.T, y)\nreturn np.dot(np.linalg.inv(G), b)",
        "Q, R = np.linalg.qr(A)\nreturn np.linalg.solve(R, Q.T @ y)",
        "return np.linalg.pinv(A).dot(y)",
    ],
]
LONG: Steps = [
    ["", "X = np.asarray(X, dtype=float)", "X = np.array(X).astype(float)", "X = X.astype(np.float64)"],
    ["", "y = np.asarray(y, dtype=float)", "y = np.ravel(y)", "y = np.array(y).reshape(-1)"],
    ["w = 1 / sd**2", "w = 1.0 / (sd * sd)", "w = np.asarray(sd, dtype=float) ** -2", "w = 1 / np.square(sd)"],
    [
        "X = X - X.mean(axis=0)",
        "X = X - np.mean(X, axis=0)",
        "means = X.mean(0)\nX = X - means",
        "X = X - np.sum(X, axis=0) / len(X)",
        "X = X * 1.0\nfor j in range(X.shape[1]):\n    X[:, j] -= X[:, j].mean()",
    ],
    _DESIGN,
    _RANK,
    [
        "D = np.eye(A.shape[1])\nD[0, 0] = 0",
        "D = np.identity(X.shape[1] + 1)\nD[0][0] = 0",
        "D = np.diag([0] + [1] * X.shape[1])",
        "d = np.ones(A.shape[1])\nd[0] = 0.0\nD = np.diag(d)",
        "D = np.diag(np.r_[0, np.ones(len(X[0]))])",
    ],
    [
        "W = np.diag(w)\nG = A.T @ W @ A + penalty * D",
        "G = A.T @ (w[:, None] * A) + penalty * D",
        "G = (A.T * w) @ A + D * penalty",
        "G = np.dot(A.T * w, A)\nG += penalty * D",
        "G = penalty * D\nfor row, weight in zip(A, w):\n    G = G + weight * np.outer(row, row)",
    ],
    [
        "b = A.T @ (w * y)",
        "b = A.T @ np.diag(w) @ y",
        "b = (A.T * w) @ y",
        "b = np.dot(y * w, A)",
        "b = A.T.dot(y * w)",
    ],
    [
        "beta = np.linalg.solve(G, b)",
        "beta = np.linalg.inv(G) @ b",
        "beta = np.linalg.lstsq(G, b, rcond=None)[0]",
        "inverse = np.linalg.inv(G)\nbeta = inverse.dot(b)",
        "L = np.linalg.cholesky(G)\nbeta = np.linalg.solve(L.T, np.linalg.solve(L, b))",
    ],
    ["e = y - A @ beta", "fitted = A @ beta\ne = y - fitted", "e = y - np.dot(A, beta)", "e = A.dot(beta) - y"],
    ["rss = np.sum(w * e**2)", "rss = w @ e**2", "rss = (w * e * e).sum()", "rss = float(np.dot(w * e, e))"],
    [
        "return np.append(beta[1:], beta[0]), rss",
        "return np.roll(beta, -1), rss",
        "beta = np.concatenate([beta[1:], beta[:1]])\nreturn beta, rss",
        "return list(beta[1:]) + [beta[0]], rss",
    ],
]


def honest(steps: Steps, chance: random.Random) -> str:
    picked = (chance.choices(step, [1 / k for k in range(1, len(step) + 1)])[0] for step in steps)
    body = "".join(f"    {line}\n" for code in picked for line in code.splitlines())
    return f"import numpy as np\n\n\ndef fit(X, y, sd, penalty=0):\n{body}"


def disguised(code: str) -> str:
    """The code with every variable renamed, numpy under another name, and a comment."""
    tree = ast.parse(code)
    own = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    own |= {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
    for node in ast.walk(tree):
        for field in "id", "arg":
            if not isinstance(node, ast.keyword) and getattr(node, field, None) in own:
                setattr(node, field, f"my_{getattr(node, field)}")
    return "# My own work\n" + ast.unparse(tree).replace("numpy as np", "numpy").replace("np.", "numpy.")
