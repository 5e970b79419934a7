import numpy as np


def dummy_names(values, baseline):
    if baseline not in values:
        raise ValueError("the baseline is not among the values")
    return sorted(set(values))[1:]


def dummy_columns(values, baseline):
    names = dummy_names(values, baseline)
    return np.array([[int(value == name) for name in names] for value in values])


def group_coefficients(values, y, baseline):
    names = dummy_names(values, baseline)
    means = {level: y[np.array(values) == level].mean() for level in set(values)}
    return [means[min(values)], *(means[name] - means[min(values)] for name in names)]
