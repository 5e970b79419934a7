"""A least-squares fit as a value in a spec."""

from typing import Any

from grader.errors import suggestion
from grader.maths.values import Value, tidy

FIT_MEMBERS = (
    *("coefficients", "fitted", "residuals", "rss", "ess", "tss", "r_squared", "n", "df"),
    *("sigma2", "sigma", "standard_errors", "t", "p_values", "hat", "gram_inverse"),
)
FIT_METHODS = ("predict", "confidence_interval", "prediction_interval", "row", "test_error", "coefficient_interval")


class SpecFit:
    """A fit by `reference`, whose quantities become a spec's values as they are asked for."""

    def __init__(self, fit: Any) -> None:
        self._fit = fit
        self._known: dict[str, Value] = {}

    def member(self, name: str) -> Value:
        if name not in FIT_MEMBERS:
            raise AttributeError(f"a fit has no '{name}'.{suggestion(name, FIT_MEMBERS)}")
        if name not in self._known:
            self._known[name] = tidy(getattr(self._fit, name))
        return self._known[name]

    def entry_names(self, member: str) -> tuple[str, ...]:
        return ()
