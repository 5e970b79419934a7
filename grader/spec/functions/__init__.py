"""The functions that a spec can call: every public function of these modules, less a trailing underscore."""

from collections.abc import Callable
from inspect import isfunction
from types import ModuleType

from grader.maths.values import Value
from grader.spec.functions import (
    datasets,
    display,
    distributions,
    draws,
    lists,
    matrices,
    numbers,
    plots,
    regression,
    statistics,
)

GROUPS = (draws, numbers, lists, matrices, statistics, distributions, datasets, regression, display, plots)


def functions_of(module: ModuleType) -> dict[str, Callable[..., Value]]:
    return {
        name.rstrip("_"): member
        for name, member in vars(module).items()
        if isfunction(member) and member.__module__ == module.__name__ and not name.startswith("_")
    }


FUNCTIONS = {name: function for module in GROUPS for name, function in functions_of(module).items()}
RANDOM = frozenset(functions_of(draws))
