"""The bundled code exercises that vary: each contract has its own right answer, by whatever method."""

from dataclasses import replace
from textwrap import dedent

import pytest

import grader
from grader.solver.grading import CodeGrader

# For each exercise, a solver for any contract `C`. It follows the sheet, and shares no method with the model solution.
SOLVERS = {
    "own-solver": """
        import numpy as np
        def fit(X, y, third, penalty=0):
            n, p = X.shape
            W = np.diag([{"weight": v, "sd": 1 / v / v, "variance": 1 / v}[C["third"]] for v in third.tolist()])
            origin = {"zero": 0, "mean": X.mean(0), "weighted mean": (W @ X).sum(0) / W.sum(), "minimum": X.min(0)}
            A = np.c_[np.ones(n), X - origin[C["centre"]]]
            D = np.diag({"slopes": [0] + [1] * p, "all": [1] * (p + 1), "by rows": [0] + [n] * p, "by spread": [0, *np.std(X, 0) ** 2]}[C["penalised"]])
            G, b = A.T @ W @ A + penalty * D, A.T @ W @ y
            if np.linalg.matrix_rank(G) == p + 1:
                beta = np.linalg.inv(G) @ b
            elif C["singular"] == "raise":
                raise ValueError
            elif C["singular"] == "none":
                return None
            else:
                used = [C["singular"] == "shortest" or np.linalg.matrix_rank(A[:, : j + 1]) > (j and np.linalg.matrix_rank(A[:, :j])) for j in range(p + 1)]
                beta = np.linalg.pinv(G * np.outer(used, used)) @ b
            e = y - A @ beta
            second = {"fitted": A @ beta, "residuals": list(e), "rss": e @ W @ e, "objective": e @ W @ e + penalty * beta @ D @ beta}
            return list(beta if C["intercept_first"] else [*beta[1:], beta[0]]), second[C["extra"]]
        """,
    "own-design-matrix": """
        import numpy as np, pandas as pd
        def design_matrix(frame):
            all_rows, numeric = frame, [name for name in frame if pd.api.types.is_numeric_dtype(frame[name])]
            if C["missing"] == "raise" and frame.isna().any().any():
                raise ValueError
            frame = frame[frame.notna().all(axis=1)] if C["missing"] == "drop" else frame
            N = frame[numeric].astype(float)
            N = N.fillna(N.median() if C["missing"] == "median" else N.mean())
            N = {"none": N, "centre": N - N.mean(), "standard": (N - N.mean()) / N.var() ** 0.5, "range": (N - N.min()) / (N.max() - N.min())}[C["scaling"]]
            D = pd.DataFrame(index=frame.index)
            for name in [name for name in frame if name not in numeric]:
                s = frame[name].astype(str)
                base = {"first": s.min(), "last": s.max(), "commonest": s.mode()[0], "earliest": s.iloc[0]}[C["baseline"]]
                d = pd.get_dummies(s, dtype=int)
                D = D.join(d.drop(columns=base).sub(d[base] * (C["coding"] != "zero"), axis=0).add_prefix(name + "="))
            out = N.join(D)
            for a in N:
                for b in {"squares": [a], "pairs": numeric[numeric.index(a) + 1 :], "slopes": list(D)}[C["terms"]]:
                    out[f"{a}^2" if a == b else f"{a}:{b}"] = out[a] * out[b]
            out.insert(0 if C["intercept_first"] else out.shape[1], "intercept", 1)
            return out
        """,
    "own-descent": """
        import numpy as np
        def descend(gradient, start, rate, steps, penalty=0, tolerance=0, cap=np.inf, momentum=0, decay=0):
            points, v, free = [start * 1.0], 0, np.arange(len(start)) >= (C["penalised"] != "all")
            while (k := len(points) - 1) < steps:
                b = points[-1]
                g = gradient(b) + penalty * free * (np.sign(b) if C["penalised"] == "absolute" else 2 * b)
                if np.linalg.norm(g, {"length": 2, "largest": np.inf, "total": 1}[C["stop"]]) < tolerance:
                    break
                g = g * min(1, cap / (g @ g) ** 0.5) if C["capped"] == "length" else np.sign(g) * np.minimum(abs(g), cap)
                v = momentum * v + g - momentum * g * (C["inertia"] == "averaged")
                slow = {"linear": 1 + decay * k, "square": 1 + decay * k * k, "geometric": (1 + decay) ** k, "stairs": (1 + decay) ** int(k / 2)}
                points += [b - rate / slow[C["schedule"]] * (g + momentum * v if C["inertia"] == "ahead" else v)]
            return {"last": list(points[-1]), "mean": sum(points) / len(points), "path": points}[C["result"]]
        """,
    "own-model": """
        import numpy as np
        class Regressor:
            def fit(self, X, y):
                self.rows = [*(getattr(self, "rows", []) if C["keeps_rows"] else []), *np.c_[X, y]]
                self.X, self.y = X, y = np.array(self.rows)[:, :-1], np.array(self.rows)[:, -1]
                self.shift = {"mean": X.mean(0), "standard": X.mean(0), "median": np.median(X, 0), "range": X.min(0)}.get(C["scaling"], 0)
                self.unit = {"standard": X.std(0, ddof=1), "range": X.max(0) - X.min(0), "largest": abs(X).max(0)}.get(C["scaling"], 1)
                t = {"same": y, "log": np.log2(y), "root": y ** 0.5}[C["response"]]
                self.coefficients = list(np.linalg.pinv(np.c_[np.ones(len(y)), (X - self.shift) / self.unit]) @ t)
                return self
            def predict(self, X):
                if not hasattr(self, "rows"):
                    raise ValueError
                X = X.clip(self.X.min(0), self.X.max(0)) if C["outside"] == "inputs" else X
                t = self.coefficients[0] + (X - self.shift) / self.unit @ self.coefficients[1:]
                y = {"same": t, "log": 2 ** t, "root": t * t}[C["response"]]
                return y.clip(min(self.y), max(self.y)) if C["outside"] == "predictions" else y
            def score(self, X, y):
                e, (m, p) = y - self.predict(X), X.shape
                left = sum(e ** 2) / sum((y - np.mean(self.y if C["measure"] == "against training" else y)) ** 2)
                return {"adjusted": 1 - left * (m - 1) / (m - p - 1), "squared": e @ e / m, "absolute": abs(e).mean()}.get(C["measure"], 1 - left)
        """,
}


@pytest.fixture(scope="module")
def sandbox():
    with CodeGrader(b"a secret", "hw1") as sandbox:
        yield sandbox


@pytest.fixture(scope="module", params=SOLVERS)
def variants(request):
    return list(map(grader.load(request.param).draw, range(40)))


def contract(variant):
    return {name: values[0] for name, values in variant.drawn.items()}


def options(variants):
    """Each term of the contract, with the values that it takes."""
    return {name: sorted({contract(variant)[name] for variant in variants}) for name in contract(variants[0])}


def solver(variant, **changes):
    code = f"C = {contract(variant) | changes}\n{dedent(SOLVERS[variant.id])}"
    return {variant.parts["code"].file: code.encode()}


def test_there_are_hundreds_of_contracts_and_the_sheet_states_every_term(variants):
    count = 1
    for values in options(variants).values():
        count *= len(values)
    assert count >= 500
    assert len({str(variant.prompt) for variant in variants}) == len({repr(contract(each)) for each in variants})


def test_a_solver_written_from_the_sheet_passes_every_test_under_each_term(variants, sandbox):
    unmet = {(name, value) for name, values in options(variants).items() for value in values}
    while unmet:
        variant = max(variants, key=lambda variant: len(unmet & contract(variant).items()))
        unmet -= contract(variant).items()
        for run in sandbox.grade, sandbox.run_public:
            result = run(variant.parts["code"].suite, solver(variant))
            assert result.verdict == "correct", (contract(variant), result.staff_notes)


def test_a_solver_for_a_contract_that_differs_in_one_term_loses_marks(variants, sandbox):
    variant = variants[0]
    suite = replace(variant.parts["code"].suite, mistakes=(), public_tests=None)
    for name, values in options(variants).items():
        for value in set(values) - {contract(variant)[name]}:
            assert sandbox.grade(suite, solver(variant, **{name: value})).share < 1, (name, value)


# Slips that show only where two terms of a contract meet: the terms, a piece of the right solver, and the slip.
SLIPS = {
    "own-solver": [
        ({"singular": "none"}, "matrix_rank(G) ==", "matrix_rank(A) =="),
        ({"singular": "drop"}, "beta = np.linalg.pinv", "used = [1] * p + [0]; beta = np.linalg.pinv"),
    ],
    "own-design-matrix": [
        ({"missing": "drop"}, "pd.get_dummies(s,", "pd.get_dummies(s.astype(pd.CategoricalDtype(sorted({*all_rows[name]}))),"),
        ({"missing": "mean"}, "= out[a] * out[b]", "= (out[a] * out[b]).where(frame[a].notna())"),
    ],
    "own-descent": [
        ({}, "if np.linalg.norm(g, ", "if np.linalg.norm(gradient(b), "),
        ({"penalised": "absolute"}, "np.sign(b)", "np.where(b > 0, 1, -1)"),
    ],
    "own-model": [
        ({"outside": "predictions"}, "e, (m, p) =", "C['outside'] = 'extend'; guess = self.predict(X); C['outside'] = 'predictions'; e, (m, p) = y - guess, X.shape #"),
    ],
}  # fmt: skip


def test_a_slip_where_two_terms_meet_loses_a_few_marks(variants, sandbox):
    for terms, right, slip in SLIPS[variants[0].id]:
        variant = next(each for each in variants if terms.items() <= contract(each).items())
        suite = replace(variant.parts["code"].suite, mistakes=(), public_tests=None)
        code = solver(variant)[suite.file].decode().replace(right, slip)
        assert 0.8 < sandbox.grade(suite, {suite.file: code.encode()}).share < 1, slip


def test_each_wrong_solver_gets_its_own_diagnosis_and_its_credit(variants, sandbox):
    suite = variants[1].parts["code"].suite
    assert len(suite.mistakes) >= 3
    for mistake in suite.mistakes:
        result = sandbox.grade(suite, {suite.file: mistake.source.text.encode()})
        assert result.mistake == mistake.feedback and mistake.credit <= result.share < 1, mistake.source.name
