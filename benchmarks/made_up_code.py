"""Made-up students who write a solver on their own, and ways to disguise a copy.

Each picks every step from a few spellings, the k-th with a chance in proportion to 1/k. Real students have many more
to pick from, so these coincide more often than real ones do.
"""

import ast
import random
import textwrap
from collections.abc import Mapping

Steps = list[list[str]]

DESCEND = "descend(gradient, start, rate, steps, penalty=0, tolerance=0, cap=np.inf, momentum=0, decay=0)"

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

_PENALTIES = {
    "all": [
        "g = g + 2 * penalty * beta",
        "g += 2 * penalty * beta",
        "g = g + penalty * 2 * beta",
        "extra = 2 * penalty * beta\ng = g + extra",
    ],
    **{
        name: [
            f"g[1:] += {term.format('beta[1:]')}",
            f"g[1:] = g[1:] + {term.format('beta[1:]')}",
            f"extra = {term.format('beta')}\nextra[0] = 0\ng = g + extra",
            f"for j in range(1, len(g)):\n    g[j] += {term.format('beta[j]')}",
        ]
        for name, term in (("slopes", "2 * penalty * {}"), ("absolute", "penalty * np.sign({})"))
    },
}
_SIZES = {
    "length": ["np.linalg.norm(g)", "np.sqrt(np.sum(g**2))", "np.sqrt(g @ g)", "np.sqrt((g**2).sum())"],
    "largest": ["np.max(np.abs(g))", "np.abs(g).max()", "max(abs(g))", "np.linalg.norm(g, np.inf)"],
    "total": ["np.sum(np.abs(g))", "np.abs(g).sum()", "sum(abs(g))", "np.linalg.norm(g, 1)"],
}
_CAPS = {
    "length": [
        "size = np.linalg.norm(g)\nif size > cap:\n    g = g * cap / size",
        "size = np.linalg.norm(g)\nif size > cap:\n    g = g * (cap / size)",
        "if np.linalg.norm(g) > cap:\n    g = g * cap / np.linalg.norm(g)",
        "size = np.sqrt(g @ g)\nif size > cap:\n    g *= cap / size",
    ],
    "entries": [
        "g = np.clip(g, -cap, cap)",
        "g = g.clip(-cap, cap)",
        "g = np.sign(g) * np.minimum(np.abs(g), cap)",
        "g[g > cap] = cap\ng[g < -cap] = -cap",
    ],
}
_RATES = {
    "linear": ["rate / (1 + decay * k)", "rate / (1 + k * decay)"],
    "geometric": ["rate / (1 + decay) ** k", "rate * (1 + decay) ** -k"],
    "square": ["rate / (1 + decay * k**2)", "rate / (1 + decay * k * k)"],
    "stairs": ["rate / (1 + decay) ** (k // 2)", "rate / (1 + decay) ** int(k / 2)"],
}
_UPDATES = [
    "r = {rate}\nbeta = beta - r * {along}",
    "beta = beta - {rate} * {along}",
    "r = {rate}\nstep = r * {along}\nbeta = beta - step",
]
_RESULTS = {
    "last": ["return beta"],
    "mean": ["return np.mean(path, axis=0)", "return np.array(path).mean(axis=0)", "return sum(path) / len(path)"],
    "path": ["return np.array(path)", "return path", "return np.vstack(path)"],
}


def honest(steps: Steps, chance: random.Random, signature: str = "fit(X, y, sd, penalty=0)") -> str:
    picked = (chance.choices(step, [1 / k for k in range(1, len(step) + 1)])[0] for step in steps)
    body = "".join(f"    {line}\n" for code in picked for line in code.splitlines())
    return f"import numpy as np\n\n\ndef {signature}:\n{body}"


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


def descent_steps(contract: Mapping[str, object]) -> Steps:
    """The steps of a solver for one contract of own-descent. Every contract has the same number of them."""
    keeps_path = contract["result"] != "last"
    inside = [
        [
            "g = gradient(beta)",
            "g = np.array(gradient(beta), dtype=float)",
            "g = gradient(beta).copy()",
            "g = gradient(beta).astype(float)",
        ],
        _PENALTIES[str(contract["penalised"])],
        [f"if {size} < tolerance:\n    break" for size in _SIZES[str(contract["stop"])]],
        _CAPS["length" if contract["capped"] == "length" else "entries"],
        [
            f"v = {spelling}".replace("g", "(1 - momentum) * g" if contract["inertia"] == "averaged" else "g")
            for spelling in ("momentum * v + g", "v * momentum + g", "g + momentum * v")
        ],
        ["u = g + momentum * v", "u = momentum * v + g"] if contract["inertia"] == "ahead" else ["", "u = v"],
        [
            update.format(rate=rate, along="u" if contract["inertia"] == "ahead" else "v")
            for update in _UPDATES
            for rate in _RATES[str(contract["schedule"])]
        ],
        ["path.append(beta.copy())", "path.append(beta)"] if keeps_path else [""],
    ]
    return [
        [
            "beta = np.array(start, dtype=float)",
            "beta = start.astype(float)",
            "beta = np.asarray(start, dtype=float).copy()",
            "beta = start.copy().astype(float)",
        ],
        ["v = np.zeros_like(beta)", "v = np.zeros(len(beta))", "v = np.zeros(beta.shape)", "v = 0"],
        ["path = [beta.copy()]", "path = [beta]", "path = [np.copy(beta)]"] if keeps_path else [""],
        ["for k in range(steps):"],
        *([textwrap.indent(spelling, "    ") for spelling in step] for step in inside),
        _RESULTS[str(contract["result"])],
    ]


def edited(code: str, edits: int | None, chance: random.Random) -> str:
    """The code with so many of its assignments and returns, or with all, written as nobody else writes them."""
    tree = ast.parse(code)
    nodes = [node for node in ast.walk(tree) if isinstance(node, ast.Assign | ast.AugAssign | ast.Return)]
    for node in nodes if edits is None else chance.sample(nodes, edits):
        node.value = ast.Call(ast.Name("np.asarray"), [node.value or ast.Constant(None)], [])
    return ast.unparse(tree)
