"""The data exercises, solved from their handed-out files. The answers are what statsmodels and pandas print."""

import re

import numpy as np
import pandas as pd
import statsmodels.api as sm
import statsmodels.formula.api as smf
from bank.working import assert_full_marks, handed_out, read, saying, sheet, variants
from statsmodels.stats.outliers_influence import variance_inflation_factor

DRAWS = 6


def params(fit):
    return fit.params


def from_the_summary(fit):
    """The coefficients as a student reads them in `summary()`, to its four places."""
    return ", ".join(f"{name} = {estimate.strip()}" for name, estimate, *_ in fit.summary().tables[1].data[1:])


def solved(exercise):
    """Each variant with its files, and one of the two ways to copy coefficients."""
    for seed, variant in enumerate(variants(exercise, DRAWS)):
        yield variant, *handed_out(variant), from_the_summary if seed % 2 else params


def test_analyse_rents():
    for variant, flats, copied in solved("analyse-rents"):
        fit = smf.ols("rent ~ area + rooms + age + C(district)", flats).fit()
        test = sm.stats.anova_lm(smf.ols("rent ~ area + rooms + age", flats).fit(), fit)
        asked = sheet(variant, "interval")
        area, rooms, age = read("has # square metres and # rooms, and is #", asked)
        flat = {"area": area, "rooms": rooms, "age": age, "district": re.search(r"flat in (\w+)", asked)[1]}
        assert_full_marks(
            variant,
            beta=copied(fit),
            slope=fit.conf_int().loc["area"],
            vif=variance_inflation_factor(fit.model.exog, fit.model.exog_names.index("area")),
            f=test.F[1],
            p_value=test["Pr(>F)"][1],
            interval=fit.get_prediction(pd.DataFrame([flat])).conf_int(obs=True),
        )
        assert ("no clear evidence" in variant.keys["report"]) == (test["Pr(>F)"][1] > 0.05)


def test_analyse_wages():
    for variant, workers, copied in solved("analyse-wages"):
        fit = smf.ols("np.log(wage) ~ education + experience + certificate", workers).fit()
        education, experience = read("has # years of education and #", sheet(variant, "interval"))
        worker = pd.DataFrame([{"education": education, "experience": experience, "certificate": "yes"}])
        limits = fit.conf_int().loc["certificate[T.yes]"]
        assert_full_marks(
            variant,
            raw=smf.ols("np.log(wage) ~ certificate", workers).fit().params.iloc[1],
            beta=copied(fit),
            percent_limits=100 * np.expm1(limits.round(3)),  # as the summary prints them
            interval=np.exp(fit.get_prediction(worker).conf_int(obs=True)),
        )
        assert ("no difference at all" in variant.keys["report"]) == (limits[0] < 0)
        assert workers.groupby("certificate").education.mean().idxmax() == "yes"


def test_analyse_crop_trial():
    for variant, plots, copied in solved("analyse-crop-trial"):
        parallel, separate = (smf.ols(f"harvest ~ nitrogen {sign} variety", plots).fit() for sign in "+*")
        f, p, _ = separate.compare_f_test(parallel)
        variety, dose = re.search(r"plots of (\w+) with a dose of (\d+)", sheet(variant, "interval")).groups()
        case = pd.DataFrame([{"nitrogen": int(dose), "variety": variety}])
        slopes = {name: np.polyfit(rows.nitrogen, rows.harvest, 1)[0] for name, rows in plots.groupby("variety")}
        assert_full_marks(
            variant,
            beta=copied(separate),
            slopes=pd.Series(slopes),
            f=f,
            p_value=p,
            interval=(separate if p < 0.05 else parallel).get_prediction(case).conf_int(),
        )
        assert ("no clear evidence" in variant.keys["report"]) == (p > 0.05)
        assert (plots.nitrogen.min(), plots.nitrogen.max()) == (2, 16)


def test_exponential_or_power():
    for variant, seedlings, copied in solved("exponential-or-power"):
        exponential, power = (smf.ols(f"np.log(mass) ~ {x}", seedlings).fit() for x in ("days", "np.log(days)"))
        best = min(exponential, power, key=lambda fit: fit.ssr)
        seedling = pd.DataFrame({"days": [read("is # days", sheet(variant, "interval"))]})
        assert_full_marks(
            variant,
            exponential=copied(exponential),
            power=copied(power),
            factor=np.exp(power.predict(pd.DataFrame({"days": [3, 6]})).diff()[1]),
            better=saying(variant, "better", "law, as it has" if best is power else "growth, as it has"),
            interval=np.exp(best.get_prediction(seedling).conf_int(obs=True)),
        )


def test_find_influential_row():
    actions = {"mistyped": "Correct the row", "petrol": "Leave the row out", "like the rest": "Keep the row"}
    for variant, vans, copied in solved("find-influential-row"):
        vans = vans.set_index("van")
        fit = smf.ols("fuel ~ load + speed", vans).fit()
        influence = fit.get_influence().summary_frame()
        (action,) = [action for clue, action in actions.items() if clue in sheet(variant, "action")]
        assert_full_marks(
            variant,
            beta=copied(fit),
            remotest=influence.hat_diag.idxmax(),
            worst=influence.cooks_d.idxmax(),
            cook=influence.cooks_d.max(),
            without=copied(smf.ols("fuel ~ load + speed", vans.drop(influence.cooks_d.idxmax())).fit()),
            action=saying(variant, "action", action),
        )


def test_training_and_test_error():
    for variant, train, test, _ in solved("training-and-test-error"):
        formulas = {f"degree {d}": "y ~ " + " + ".join(f"I(x**{k + 1})" for k in range(d)) for d in (1, 2, 3, 5)}
        fits = {name: smf.ols(formula, train).fit() for name, formula in formulas.items()}
        left_out = pd.Series({name: fit.get_influence().ess_press / len(train) for name, fit in fits.items()})
        assert_full_marks(
            variant,
            training=pd.Series({name: fit.ssr / len(train) for name, fit in fits.items()}),
            leave_one_out=left_out,
            chosen=left_out.idxmin().title(),
            test_error=np.mean((test.y - fits[left_out.idxmin()].predict(test)) ** 2),
        )


def ridge(X, y, penalty):
    """Least squares with an added row for each slope. `fit_regularized` is wrong with more columns than rows."""
    added = penalty**0.5 * np.eye(X.shape[1])[1:]
    return pd.Series(sm.OLS(np.r_[y, np.zeros(len(added))], np.vstack([X, added])).fit().params, X.columns)


def test_ridge_on_data():
    for variant, *files, _ in solved("ridge-on-data"):
        (X, y), _ = both = [(sm.add_constant(rows.drop(columns="y")), rows.y) for rows in files]
        penalties = zip(("small", "medium", "large"), read("λ = #, # and #", sheet(variant)), strict=True)
        fits = pd.DataFrame({name: ridge(X, y, penalty) for name, penalty in penalties})
        training, errors = ((inputs @ fits).sub(observed, axis=0).pow(2).mean() for inputs, observed in both)
        assert_full_marks(
            variant,
            nullity=X.shape[1] - np.linalg.matrix_rank(X),
            first=fits["medium"][:3],
            training=training,
            errors=errors,
            chosen=saying(variant, "chosen", errors.idxmin()),
        )
