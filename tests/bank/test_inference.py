import numpy as np
from bank.working import assert_correct, given, saying, variants, with_ones
from scipy import stats
from statsmodels.regression.linear_model import OLS


def any_fit(n, *columns, inputs):
    """A fit to random data of the stated size."""
    rng = np.random.default_rng(0)
    return OLS(rng.normal(size=n), with_ones(rng.normal(size=(n, inputs)), *columns)).fit()


def test_ols_assumptions():
    cases = {
        "straight line": ("form of the model", "can be biased"),
        "tend": ("are independent", "need not be BLUE"),
        "widely spread": ("constant variance", "need not be BLUE"),
        "noisier": ("constant variance", "need not be BLUE"),
        "one finite variance": ("normally", "need not be the MLE"),
        "equally likely": ("normally", "need not be the MLE"),
        "Fahrenheit": ("multicollinearity", "no unique one"),
        "total of the two": ("multicollinearity", "no unique one"),
        "of the inputs,": ("No assumption", "and it is the MLE"),
    }
    truths = ('" in BLUE', "A biased estimator", "are exact", "can be calculated", "histogram")
    for variant in variants("ols-assumptions", 60):
        ((assumption, guarantee),) = [case for clue, case in cases.items() if clue in str(variant.prompt)]
        answers = {
            "assumption": saying(variant, "assumption", assumption),
            "guarantee": saying(variant, "guarantee", guarantee),
            "statements": saying(variant, "statements", *truths),
        }
        assert_correct(variant, answers)


def test_error_variance():
    for variant in variants("error-variance"):
        n, numeric, levels, rss = (variant.scope[name] for name in ("n", "numeric", "levels", "rss"))
        fit = any_fit(n, np.eye(levels)[np.arange(n) % levels, 1:], inputs=numeric)
        sigma2 = fit.scale * rss / fit.ssr
        assert_correct(variant, {"df": fit.df_resid, "sigma2": f"{sigma2:.2f}", "sigma": f"{np.sqrt(sigma2):.2f}"})
        assert_correct(variant, {"sigma2": f"{sigma2:.2f}", "sigma": f"{np.sqrt(round(sigma2, 2)):.2f}"})


def test_slope_standard_error():
    for variant in variants("slope-standard-error"):
        g = given(variant, "x y b0 b1")
        fit = OLS(g.y, with_ones(g.x)).fit()
        assert np.allclose(fit.params, [g.b0, g.b1])
        answers = {"rss": fit.ssr, "sigma2": fit.scale, "se": f"{fit.bse[1]:.3f}"}
        assert_correct(variant, answers | {"t": f"{fit.tvalues[1]:.2f}"})
        assert_correct(variant, answers | {"t": f"{g.b1 / round(fit.bse[1], 3):.2f}"})


def test_coefficient_t_test():
    for variant in variants("coefficient-t-test", 40):
        g, scope = given(variant, "estimates errors percent"), variant.scope
        t, df = (g.estimates / g.errors)[scope["asked"]], any_fit(scope["n"], inputs=scope["p"]).df_resid
        p_value = 2 * stats.t.sf(abs(t), df)
        finding = "consistent" if p_value > g.percent / 100 else "positive" if t > 0 else "negative"
        answers = {"t": t, "df": df, "p_value": f"{p_value:.3f}", "decision": saying(variant, "decision", finding)}
        assert_correct(variant, answers)


def test_the_printed_t_tables_are_right():
    g = given(variants("coefficient-t-test", 1)[0], "tails sizes dfs")
    tails = np.vstack([stats.t.sf(g.sizes, g.dfs[:, None]), stats.norm.sf(g.sizes)])
    assert np.allclose(g.tails, tails.round(4))
    for variant in variants("confidence-interval", 60):
        g = given(variant, "rows dfs")
        assert np.allclose(g.rows, stats.t.isf([0.05, 0.025, 0.005], g.dfs[:, None]).round(3))


def test_confidence_interval():
    for variant in variants("confidence-interval", 40):
        g = given(variant, "estimate se level claim")
        df = any_fit(variant.scope["n"], inputs=variant.scope["p"]).df_resid
        interval = stats.t.interval(g.level / 100, df, g.estimate, g.se)
        t = (g.claim - g.estimate) / g.se
        verdict = "plausible" if 2 * stats.t.sf(abs(t), df) > 1 - g.level / 100 else "too high" if t > 0 else "too low"
        answers = {
            "critical": f"{stats.t.ppf(0.5 + g.level / 200, df):.3f}",
            "interval": np.round(interval, 2),
            "verdict": saying(variant, "verdict", verdict),
        }
        assert_correct(variant, answers)
