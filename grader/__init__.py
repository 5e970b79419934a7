"""betahat: randomised exercises, exact marking and confined code grading.

variant = grader.load("normal-equations").draw(seed=7)
variant.mark(variant.keys).score
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from grader.answers.results import PartResult, Result
    from grader.errors import UserError
    from grader.generate.exercise import Exercise, load
    from grader.generate.variant import Variant

__all__ = ["Exercise", "PartResult", "Result", "UserError", "Variant", "load"]

# Imported on first use, so that `betahat --help` does not pay for them.
_HOMES = {
    "Exercise": "grader.generate.exercise",
    "load": "grader.generate.exercise",
    "Variant": "grader.generate.variant",
    "PartResult": "grader.answers.results",
    "Result": "grader.answers.results",
    "UserError": "grader.errors",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'grader' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
