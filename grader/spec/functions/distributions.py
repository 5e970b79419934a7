"""Distributions"""

from functools import lru_cache

from grader.maths.values import Rational, Value, approximate, each, tidy


def _of_each(name: str, x: Value, *degrees: Value) -> Value:
    return each(lambda entry: _of_one(name, approximate(entry), *map(approximate, degrees)), x)


@lru_cache(maxsize=4096)
def _of_one(name: str, *arguments: Rational) -> Value:
    """What a function of `reference` gives. A class asks for the same entries of a table again and again."""
    import reference

    return tidy(getattr(reference, name)(*arguments))


def t_cdf(t: Value, df: int) -> Value:
    """The chance that Student's t on `df` degrees of freedom is at most `t`. Like the others in this group, it is
    right to 40 significant digits, and also works entry by entry."""
    return _of_each("t_cdf", t, df)


def t_quantile(p: Value, df: int) -> Value:
    """The t below which the share `p` lies: `t_quantile(0.975, df)` for a 95% interval."""
    return _of_each("t_quantile", p, df)


def t_p_value(t: Value, df: int) -> Value:
    """The two-sided p-value of a t statistic."""
    return _of_each("p_value", t, df)


def f_cdf(f: Value, df1: int, df2: int) -> Value:
    """The chance that F on `df1` and `df2` degrees of freedom is at most `f`."""
    return _of_each("f_cdf", f, df1, df2)


def f_quantile(p: Value, df1: int, df2: int) -> Value:
    """The F below which the share `p` lies: `f_quantile(0.95, df1, df2)` for a test at 5%."""
    return _of_each("f_quantile", p, df1, df2)


def f_p_value(f: Value, df1: int, df2: int) -> Value:
    """The p-value of an F statistic. Unlike `1 - f_cdf(...)`, it keeps its digits when it is tiny."""
    return _of_each("f_p_value", f, df1, df2)


def normal_cdf(z: Value) -> Value:
    """The chance that a standard normal value is at most `z`."""
    return _of_each("normal_cdf", z)


def normal_quantile(p: Value) -> Value:
    """The z below which the share `p` lies."""
    return _of_each("normal_quantile", p)
