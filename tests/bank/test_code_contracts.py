"""The bundled code exercises that vary: each contract has its own right answer, by whatever method."""

from dataclasses import replace
from fractions import Fraction
from itertools import permutations, product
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
        ({"missing": "drop", "baseline": "commonest"}, "s.mode()[0]", "all_rows[name].mode()[0]"),
        ({"missing": "raise"}, "frame.isna().any().any()", "frame[numeric[:1]].isna().any().any()"),
        ({"missing": "mean"}, "= out[a] * out[b]", "= (out[a] * out[b]).where(frame[a].notna())"),
    ],
    "own-descent": [
        ({}, "if np.linalg.norm(g, ", "if np.linalg.norm(gradient(b), "),
        ({}, "< tolerance", "<= tolerance"),
        ({}, "< steps", "< max(steps, 1)"),
        ({"penalised": "absolute"}, "np.sign(b)", "np.where(b > 0, 1, -1)"),
    ],
    "own-model": [
        ({"outside": "inputs"}, "X.clip(self.X.min(0), self.X.max(0))", "X.clip(self.X.min(0), self.X.max(0)).astype(X.dtype)"),
        ({}, "t = self.coefficients[0] + (X - self.shift) / self.unit @ self.coefficients[1:]", "t = (self.coefficients[0] + (X - self.shift) / self.unit @ self.coefficients[1:]).astype(X.dtype)"),
        ({"outside": "predictions"}, "e, (m, p) =", "C['outside'] = 'extend'; guess = self.predict(X); C['outside'] = 'predictions'; e, (m, p) = y - guess, X.shape #"),
    ],
}  # fmt: skip


def test_a_slip_where_two_terms_meet_loses_a_few_marks(variants, sandbox):
    for terms, right, slip in SLIPS[variants[0].id]:
        variant = having(variants[0].id, **terms)
        suite = replace(variant.parts["code"].suite, mistakes=(), public_tests=None)
        code = solver(variant)[suite.file].decode().replace(right, slip)
        assert 0.8 < sandbox.grade(suite, {suite.file: code.encode()}).share < 1, slip


def test_each_wrong_solver_gets_its_own_diagnosis_and_its_credit(variants, sandbox):
    suite = variants[1].parts["code"].suite
    assert len(suite.mistakes) >= 3
    for mistake in suite.mistakes:
        result = sandbox.grade(suite, {suite.file: mistake.source.text.encode()})
        assert result.mistake == mistake.feedback and mistake.credit <= result.share < 1, mistake.source.name


def having(name, **terms):
    """The first variant of an exercise with these terms."""
    return next(each for each in map(grader.load(name).draw, range(999)) if terms.items() <= contract(each).items())


def slipped(variant, *edits):
    """The right solver's file, with each piece of it in `edits` replaced by the one that follows."""
    ((file, code),) = solver(variant).items()
    for right, slip in zip(edits[::2], edits[1::2], strict=True):
        assert code.count(right.encode()) == 1, right
        code = code.replace(right.encode(), slip.encode())
    return {file: code}


def bare(variant):
    return replace(variant.parts["code"].suite, mistakes=(), public_tests=None)


NUMERIC = "pd.api.types.is_numeric_dtype(frame[name])"


@pytest.mark.parametrize(
    "is_numeric",
    [
        "frame[name].dtype != object",
        "frame[name].dtype not in ('object', 'category')",
        "frame[name].dtype in ('int64', 'float64')",
        "frame[name].dtype.kind in 'if'",
        "np.issubdtype(frame[name].dtype, np.number)",
        "name not in frame.select_dtypes('object')",
        "name in frame.select_dtypes('number')",
        "not pd.api.types.is_object_dtype(frame[name])",
        "not pd.api.types.is_string_dtype(frame[name])",
        "not isinstance(frame[name].iloc[0], str)",
    ],
)
def test_any_usual_way_to_tell_text_from_numbers_earns_full_marks(sandbox, is_numeric):
    variant = having("own-design-matrix", missing="median")
    for run in sandbox.grade, sandbox.run_public:
        result = run(variant.parts["code"].suite, slipped(variant, NUMERIC, is_numeric))
        assert result.share == 1, result.staff_notes


def test_every_frame_has_the_dtypes_that_the_sheet_states(sandbox):
    variant = having("own-design-matrix", missing="drop")
    stated = "assert {*map(str, frame.dtypes)} <= {'int64', 'float64', 'object'} and frame.index.dtype == 'int64'"
    code = slipped(variant, "all_rows, numeric =", f"{stated}; all_rows, numeric =")
    assert all(dtype in str(variant.prompt) for dtype in ("int64", "float64", "object"))
    assert [run(variant.parts["code"].suite, code).share for run in (sandbox.grade, sandbox.run_public)] == [1, 1]


SIZE = """np.linalg.norm(g, {"length": 2, "largest": np.inf, "total": 1}[C["stop"]])"""
LAST = """{"last": list(points[-1]), "mean": sum(points) / len(points), "path": points}[C["result"]]"""
COEFFICIENTS = """list(beta if C["intercept_first"] else [*beta[1:], beta[0]])"""
PAIR = f"""{COEFFICIENTS}, second[C["extra"]]"""
RANK = "np.linalg.matrix_rank(G) == p + 1"

# Slips that pass a case or not by the signs, the order or the last digits of its data.
LUCKY = {
    "own-descent": [
        ({"stop": "largest"}, SIZE, "g.max()"),
        ({"stop": "total"}, SIZE, "g.sum()"),
        ({"stop": "total"}, SIZE, "abs(g.sum())"),
        ({"stop": "length"}, SIZE, "g @ g"),
        ({"penalised": "absolute"}, "np.sign(b)", "1"),
        ({"result": "last"}, LAST, f"np.round({LAST}, 7)"),
    ],
    "own-solver": [
        ({"extra": "rss"}, 'second[C["extra"]]', 'round(second["rss"], 5)'),
        ({}, COEFFICIENTS, f"np.round({COEFFICIENTS}, 6)"),
        ({"singular": "drop"}, RANK, "True", "np.linalg.inv(G) @ b", "np.linalg.solve(G, b)"),
    ],
    "own-design-matrix": [
        ({"baseline": "earliest"}, "s.iloc[0]", "s.iloc[-1]"),
        ({"baseline": "commonest"}, "s.mode()[0]", "s.value_counts().idxmax()"),
        ({"scaling": "centre"}, "return out", "return out.round(6)"),
    ],
    "own-model": [
        ({"measure": "absolute"}, "abs(e).mean()", "abs(e.mean())"),
        ({"measure": "absolute", "response": "log"}, "abs(e).mean()", "abs(e).mean().round(5)"),
        ({"outside": "predictions"}, "y.clip(min(self.y),", "y.clip(None,"),
    ],
}


@pytest.mark.parametrize("name", LUCKY)
def test_a_slip_loses_the_same_cases_under_any_secret(name):
    slips = [(having(name, **terms), edits) for terms, *edits in LUCKY[name]]
    lost = [set() for _ in slips]
    for secret in range(6):
        with CodeGrader(bytes([secret]), "hw1") as sandbox:
            for (variant, edits), outcomes in zip(slips, lost, strict=True):
                cases = sandbox.grade(bare(variant), slipped(variant, *edits)).cases
                outcomes.add(tuple(case.name for case in cases if case.outcome == "failed"))
    for (_, edits), outcomes in zip(slips, lost, strict=True):
        assert len(outcomes) == 1 and all(outcomes), (edits, outcomes)


@pytest.mark.parametrize("scaling", ["centre", "standard"])
def test_a_column_that_is_zero_but_for_rounding_costs_a_right_solver_nothing(scaling):
    """All of one town's sizes are filled in with the mean, so once they are centred its slope's column is 0."""
    variant = having(
        "own-design-matrix", missing="mean", scaling=scaling, terms="slopes", coding="zero", baseline="last"
    )
    by_sums = slipped(variant, "else N.mean())", "else (N / N.count()).sum())")
    for secret in 9, 11, 16:  # under which the ways of finding the mean round differently
        with CodeGrader(bytes([secret]), "hw1") as sandbox:
            assert [sandbox.grade(bare(variant), code).share for code in (solver(variant), by_sums)] == [1, 1]


# A step of descent as stages that each work on `g`. The right order is that of the sheet.
STAGES = {
    "penalty": 'g = g + penalty * free * (np.sign(b) if C["penalised"] == "absolute" else 2 * b)',
    "stop": f"if {SIZE} < tolerance: break",
    "cap": 'g = g * min(1, cap / (g @ g) ** 0.5) if C["capped"] == "length" else g.clip(-cap, cap)',
    "momentum": 'v = momentum * v + g - momentum * g * (C["inertia"] == "averaged"); '
    'g = g + momentum * v if C["inertia"] == "ahead" else v',
    "rate": "g = g * rate / (1 + decay * k)",
}


def in_order(variant, stages):
    lines = ["b = points[-1]; g = gradient(b)", *(STAGES[stage] for stage in stages), "points += [b - g]"]
    code = solver(variant)["optimiser.py"].decode()
    return slipped(variant, code[code.index("b = points[-1]") : code.index("\n    return")], "\n        ".join(lines))


def test_only_the_sheets_order_of_the_stages_earns_full_marks(sandbox):
    variant = having("own-descent", schedule="linear", result="last")
    full = [
        order for order in permutations(STAGES) if sandbox.grade(bare(variant), in_order(variant, order)).share == 1
    ]
    assert full == [tuple(STAGES)]


@pytest.mark.parametrize(("capped", "stop"), list(product(["length", "entries"], ["length", "largest", "total"])))
def test_capping_before_the_test_for_stopping_loses_one_case(sandbox, capped, stop):
    variant = having("own-descent", schedule="linear", capped=capped, stop=stop)
    code = in_order(variant, ["penalty", "cap", "stop", "momentum", "rate"])
    result = sandbox.grade(variant.parts["code"].suite, code)
    assert (result.share, result.mistake) == (Fraction(18, 19), None)


@pytest.mark.parametrize("singular", ["raise", "none", "shortest", "drop"])
@pytest.mark.parametrize("check", ["True", "np.linalg.det(G) != 0", "penalty or np.linalg.matrix_rank(X) == p"])
def test_a_missing_or_weak_check_of_the_rank_is_diagnosed_under_every_contract(sandbox, singular, check):
    variant = having("own-solver", singular=singular)
    result = sandbox.grade(variant.parts["code"].suite, slipped(variant, RANK, check))
    assert Fraction(13, 16) <= result.share < 1
    assert result.mistake.startswith("Your code goes wrong only where the columns are dependent")


PREDICTED = "self.coefficients[0] + (X - self.shift) / self.unit @ self.coefficients[1:]"
HALVED = "+ penalty * D", "+ penalty * D / 2"
IN_A_COLUMN = "self.coefficients = list(", "self.coefficients = np.vstack("

# The exercise and its terms, the edits, the share that they earn, and words of the diagnosis if there is to be one.
DIAGNOSED = [
    ("own-solver", {"singular": "none"}, ("n, p = X.shape", "n, p = X.shape; penalty = 0"), "11/16", "of the penalty"),
    ("own-solver", {"singular": "none"}, (RANK, "np.linalg.matrix_rank(A) == p + 1"), "15/16", "even when"),
    ("own-solver", {"singular": "none"}, (RANK, "np.linalg.matrix_rank(A) == p + 1", *HALVED), "11/16", None),
    ("own-solver", {"singular": "drop"}, (RANK, "True", *HALVED), "1/2", None),
    ("own-solver", {"singular": "raise"}, (PAIR, COEFFICIENTS), "1/2", "coefficients alone"),
    ("own-solver", {"singular": "drop"}, (PAIR, f"np.array({COEFFICIENTS})"), "1/2", "coefficients alone"),
    ("own-descent", {"result": "last"}, (LAST, "points[-1].reshape(-1, 1)"), "3/4", "in a column"),
    ("own-descent", {"result": "path"}, (LAST, "[point[:, None] for point in points]"), "3/4", "in a column"),
    ("own-descent", {"stop": "largest"}, (SIZE, "max(g)"), "17/19", "absolute value"),
    ("own-descent", {"stop": "largest"}, (SIZE, "abs(g).mean()"), "17/19", None),
    ("own-design-matrix", {}, ("return out", "return out.values"), "1/2", "bare numbers"),
    ("own-model", {}, (*IN_A_COLUMN, PREDICTED, f"({PREDICTED}).ravel()"), "3/4", "coefficients stand in a column"),
    ("own-model", {}, (*IN_A_COLUMN, ".predict(X)", ".predict(X).ravel()"), "3/4", "coefficients stand in a column"),
]  # fmt: skip


@pytest.mark.parametrize(("name", "terms", "edits", "share", "words"), DIAGNOSED)
def test_a_slip_gets_its_share_and_a_true_diagnosis_or_none(sandbox, name, terms, edits, share, words):
    variant = having(name, **terms)
    result = sandbox.grade(variant.parts["code"].suite, slipped(variant, *edits))
    assert result.share == Fraction(share)
    assert words in result.mistake if words else result.mistake is None
