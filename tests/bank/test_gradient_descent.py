import numpy as np
from bank.working import assert_correct, given, least_squares, saying, variants, with_ones


def slopes(loss, at):
    """The gradient by central differences, which are exact for a quadratic."""
    return np.array([(loss(at + step) - loss(at - step)) / 2 for step in np.eye(len(at))])


def hessian(loss):
    return np.array([slopes(loss, step) - slopes(loss, np.zeros(2)) for step in np.eye(2)])


def mse(X, y):
    return lambda beta: np.mean((X @ beta - y) ** 2)


def test_gradient_step():
    for variant in variants("gradient-step"):
        g = given(variant, "x y start eta")
        gradient = slopes(mse(with_ones(g.x), g.y), g.start)
        errors = np.polyval(g.start[::-1], g.x) - g.y
        assert_correct(variant, {"errors": errors, "gradient": gradient, "step": g.start - g.eta * gradient})


def test_mini_batch_step():
    for variant in variants("mini-batch-step"):
        g = given(variant, "x1 x2 y start eta epochs n")
        gradient = slopes(mse(with_ones(g.x1, g.x2), g.y), g.start)
        updates = g.epochs * len(np.arange(g.n).reshape(-1, len(g.y)))
        assert_correct(variant, {"gradient": gradient, "step": g.start - g.eta * gradient, "updates": updates})


def test_step_size_bound_against_a_real_descent():
    for variant in variants("step-size-bound", 30):
        g, name = given(variant, "gram n eta"), variant.scope["loss"]["name"]
        factor = 1 if "sum" in name else 0.5 / g.n if "half" in name else 1 / g.n
        curvature = hessian(lambda beta, gram=g.gram, factor=factor: factor * beta @ gram @ beta)
        start = np.array([1, np.pi])
        end = np.linalg.matrix_power(np.eye(2) - g.eta * curvature, 200) @ start
        outcome = "small enough" if np.linalg.norm(end) < np.linalg.norm(start) else "overshoots"
        answers = {
            "largest": np.linalg.eigvalsh(g.gram)[1],
            "bound": f"{2 / np.linalg.eigvalsh(curvature)[1]:.3g}",
            "outcome": saying(variant, "outcome", outcome),
        }
        assert_correct(variant, answers)


def test_feature_scaling():
    for variant in variants("feature-scaling"):
        g = given(variant, "b0 b1 centre spread")
        x = g.centre + g.spread * np.array([-2, 0.5, 0.5, 0.5, 0.5])
        y = g.b0 + g.b1 * x
        beta = least_squares(with_ones((x - x.mean()) / x.std()), y)
        by_a, by_b = np.diag(hessian(mse(with_ones(x - x.mean()), y)))
        statements = saying(variant, "statements", "the same", "larger step", "fewer steps")
        assert_correct(variant, {"beta": beta, "ratio": round(by_b / by_a, 6), "statements": statements})


def test_solving_cost():
    def operations(n, p):
        return np.array([n * p * p, p**3 / 3, 2 * n * p])

    for variant in variants("solving-cost"):
        g = given(variant, "n p more_rows more_inputs form_now solve_now step_now")
        growth = operations(g.n * g.more_rows, g.p * g.more_inputs) / operations(g.n, g.p)
        forming, solving, stepping = growth * [g.form_now, g.solve_now, g.step_now]
        steps = np.floor(round((forming + solving) / stepping, 6))
        assert_correct(variant, {"forming": forming, "solving": solving, "stepping": stepping, "steps": steps})
