"""Exercises on inference and diagnostics, worked from nothing but what their sheets print."""

import re

import numpy as np
import statsmodels.api as sm
from bank.working import (
    assert_full_marks,
    handed_out,
    least_squares,
    printed_tables,
    read,
    saying,
    sheet,
    variants,
    with_ones,
)
from scipy import stats

DRAWS = 12


def test_read_a_summary():
    styles = set()
    for variant in variants("read-a-summary", DRAWS):
        text = sheet(variant)
        styles.add("lm(formula" in text)
        rows = re.findall(r"^(temperature|wind|humidity) +(\S+) +(\S+) +(\S+) +[< ]*(\S+)", str(variant.prompt), re.M)
        n, r_squared = read("over # days", text), read("R-squared: #", text)
        level = read("the #% level", sheet(variant, "significant")) / 100
        assert_full_marks(
            variant,
            t=next(round(float(b) / float(se), 2) for _, b, se, t, _ in rows if t == "[A]"),
            se=next(round(float(b) / float(t), 2) for _, b, se, t, _ in rows if se == "[B]"),
            df=n - 4,
            adjusted=round(r_squared - (1 - r_squared) * 3 / (n - 4), 3),
            significant=saying(variant, "significant", *(row[0].title() for row in rows if float(row[4]) < level)),
        )
    assert styles == {True, False}


def rejects(variant, f, df):
    """The decision by scipy, once every entry of the printed table of F is known to be right."""
    table = printed_tables(variant)[-1]
    exact = stats.f.ppf(0.95, table.columns.astype(int).to_numpy(), table.index.to_numpy()[:, None])
    assert np.abs(table.to_numpy() - exact).max() <= 0.005
    assert df[1] in table.index
    assert str(int(df[0])) in table.columns
    return stats.f.sf(f, *df) < 0.05


def test_overall_f_test():
    for variant in variants("overall-f-test"):
        text = sheet(variant)
        p, n = read("on # numeric inputs and an intercept, for #", text)
        tss, rss = read("mean is #, and the residual sum of squares is #", text)
        r_squared, df = round(1 - rss / tss, 3), [p, n - p - 1]
        f = (tss / rss - 1) * df[1] / p
        decision = saying(variant, "decision", "at least one" if rejects(variant, f, df) else "by chance")
        assert_full_marks(variant, r_squared=r_squared, df=df, f=round(f, 2), decision=decision)
        from_r_squared = r_squared / (1 - r_squared) * df[1] / p
        assert_full_marks(variant, r_squared=r_squared, df=df, f=round(from_r_squared, 2), decision=decision)


def test_partial_f_test():
    for variant in variants("partial-f-test"):
        text = sheet(variant)
        n, levels, numeric = (read(words, text) for words in ("same #", "There are #", "# numeric inputs"))
        _, smaller, larger = printed_tables(variant)[0].RSS
        df = [levels - 1, n - (1 + numeric + levels - 1)]
        sigma2 = round(larger / df[1], 2)
        f = (smaller - larger) / df[0] / sigma2
        decision = saying(variant, "decision", "at least two" if rejects(variant, f, df) else "one mean")
        assert_full_marks(variant, df=df, sigma2=sigma2, f=round(f, 2), decision=decision)


def test_two_intervals():
    """statsmodels fits points that are built to have the printed line and sums."""
    for variant in variants("two-intervals", DRAWS):
        text, asked = sheet(variant), sheet(variant, "verdict")
        n, at = int(read("study of #", text)), read("about x = #", text)
        a, b, s, mean, sxx = read("= # + #x, with residual standard error s = #, x̄ = # and Sₓₓ = #", text)
        _, spread, noise = np.linalg.qr(np.vander(np.arange(n), 3, increasing=True))[0].T
        x = mean + spread * sxx**0.5
        predicted = sm.OLS(a + b * x + noise * s * (n - 2) ** 0.5, with_ones(x)).fit().get_prediction([1, at])
        intervals = {"confidence": predicted.conf_int()[0], "prediction": predicted.conf_int(obs=True)[0]}
        kind = "confidence" if "the mean" in asked else "prediction"
        inside = intervals[kind][0] < read("s #", asked) < intervals[kind][1]
        assert_full_marks(
            variant,
            fitted=round(predicted.predicted_mean[0], 6),
            se=round(predicted.se_mean[0], 2),
            **{name: np.round(ends, 1) for name, ends in intervals.items()},
            verdict=saying(variant, "verdict", f"{'No' if inside else 'Yes'}. The {kind}"),
        )


def test_choose_a_model():
    for variant in variants("choose-a-model", DRAWS):
        (table,) = printed_tables(variant)
        n, tss = read("same #", sheet(variant)), read("mean is #", sheet(variant))
        adjusted = 1 - table.RSS / tss * (n - 1) / (n - table.p - 1)
        bic = n * np.log(table.RSS / n) + (table.p + 1) * np.log(n)
        assert_full_marks(
            variant,
            adjusted=adjusted.round(3).tolist(),
            bic=bic.round(1).tolist(),
            by_adjusted=adjusted.idxmax(),
            by_bic=bic.idxmin(),
        )


def test_leave_one_out():
    """Each line is fitted afresh, so the shortcut that the sheet gives is tested too."""
    for variant in variants("leave-one-out"):
        (table,) = printed_tables(variant)
        X, y = with_ones(table.index), table.y.to_numpy()
        predicted = [X[i] @ least_squares(np.delete(X, i, 0), np.delete(y, i)) for i in range(5)]
        error = np.mean((y - predicted) ** 2)
        rival = read("leave-one-out error of #", sheet(variant, "better"))
        assert_full_marks(
            variant,
            training=round(np.mean((y - X @ least_squares(X, y)) ** 2), 2),
            predicted=round(predicted[table.index.get_loc(read("x = #", sheet(variant, "predicted")))], 2),
            error=round(error, 1),
            better=saying(variant, "better", f"The {'line' if error < rival else 'other model'}, as its leave"),
        )


def test_leverage_and_influence():
    verdicts = {(1, 1): "with high", (1, 0): "fairly near", (0, 1): "too little", (0, 0): "ordinary"}
    for variant in variants("leverage-and-influence", DRAWS):
        text = sheet(variant)
        n, (mean, sxx), s = read("for #", text), read("x̄ = # and Sₓₓ = #", text), read("s = #", text)
        x, e = read("has x = # and the residual e = #", text)
        h = [1, x] @ np.linalg.inv([[n, n * mean], [n * mean, sxx + n * mean**2]]) @ [1, x]
        r = e / s / (1 - h) ** 0.5
        assert_full_marks(
            variant,
            leverage=round(h, 3),
            standardised=round(r, 2),
            cook=round(e**2 * h / (2 * s**2 * (1 - h) ** 2), 2),
            verdict=saying(variant, "verdict", verdicts[h > 2 * 2 / n, abs(r) > 2]),
        )


def test_variance_inflation():
    for variant in variants("variance-inflation"):
        (table,) = printed_tables(variant)
        se, share = next(row for name, row in table.iterrows() if f"of {name}?" in sheet(variant, "verdict"))
        assert_full_marks(
            variant,
            vif=round(1 / (1 - share), 2),
            se=round(se * (1 - share) ** 0.5, 2),
            verdict=saying(variant, "verdict", "not biased" if share > 0.8 else "some precision"),
        )


def test_read_quantile_plot():
    """The shape is judged from the handed-out residuals' skewness and kurtosis."""
    shapes = {
        "upper tail": "all of them above",
        "lower tail": "all of them below",
        "heavier": "Over 1% outside, as often",
        "lighter": "Well under",
        "close to": "About 1%",
    }
    met = set()
    for variant in variants("read-quantile-plot", 40):
        (data,) = handed_out(variant)
        low, middle, high = data.residual.quantile([0.1, 0.5, 0.9])
        lean, kurtosis = np.log((high - middle) / (middle - low)), stats.kurtosis(data.residual)
        symmetric = "heavier" if kurtosis > 0.7 else "lighter" if kurtosis < -1 else "close to"
        met.add(shape := "upper tail" if lean > 0.5 else "lower tail" if lean < -0.5 else symmetric)
        assert_full_marks(
            variant,
            position=round(stats.norm.ppf((read("i = #", sheet(variant, "position")) - 0.5) / len(data)), 2),
            diagnosis=saying(variant, "diagnosis", shape),
            consequence=saying(variant, "consequence", shapes[shape]),
        )
    assert met == shapes.keys()


def test_interpret_log_model():
    for variant in variants("interpret-log-model", DRAWS):
        a, b, c = read("ln y = # + #x + # ln z", sheet(variant).replace(" - ", " + -"))
        x, z = read("x = # and z = #", sheet(variant, "fitted"))
        older = x + read("is # years", sheet(variant, "older"))
        larger = z * (1 + read("is #%", sheet(variant, "larger")) / 100)
        base, *changed = np.exp(a + b * np.array([x, older, x])) * np.array([z, z, larger]) ** c
        assert_full_marks(
            variant,
            older=f"{changed[0] / base - 1:.1%}",
            larger=round(100 * (changed[1] / base - 1), 1),
            fitted=round(np.log(base), 3),
            average=round(stats.lognorm(read("s = #", sheet(variant)), scale=base).mean(), 1),
        )


def test_ridge_by_hand():
    """Ridge is least squares with an added row for each coefficient."""
    limits = {"doubled": "less than half", "towards 0": "shortest", "without limit": "tend to 0"}
    for variant in variants("ridge-by-hand"):
        *x, y = read("X = [# #] and y = #", sheet(variant))
        X = np.vstack([x, read("λ = #", sheet(variant)) ** 0.5 * np.eye(2)])
        beta = least_squares(X, [y, 0, 0]).round(3)
        (effect,) = [effect for clue, effect in limits.items() if clue in sheet(variant, "limit")]
        assert_full_marks(
            variant,
            A=(X.T @ X).round(),
            d=round(np.linalg.det(X.T @ X)),
            beta=beta,
            fitted=round(beta @ x, 2),
            limit=saying(variant, "limit", effect),
        )
