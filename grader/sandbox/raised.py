"""Exceptions from untrusted code, rebuilt from their names so that tests can catch them by type."""

import builtins
import sys
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, cast

from numpy.linalg import LinAlgError

MAX_LINEAGE = 20
MAX_TEXT = 2000
# Libraries' own exceptions and warnings. It is a list because some, such as pytest's, would steer the test run.
LIBRARY_ERRORS = (
    "numpy.exceptions",
    "pandas.errors",
    "scipy.linalg",
    "scipy.optimize",
    "sklearn.exceptions",
    "statsmodels.tools.sm_exceptions",
    "dataclasses",
    "json",
    "statistics",
    "decimal",
)


@dataclass(frozen=True, slots=True)
class Raised:
    """An exception or a warning as the worker reported it. Every field is the untrusted code's to choose."""

    lineage: tuple[str, ...]
    text: str
    module: str
    line: int
    missing: str  # the module that an import did not find
    file_too_large: bool
    warning: bool
    passed_in: int  # which exception of the test's own functions this is, or -1

    @classmethod
    def read(cls, report: Any) -> "Raised":
        return cls(
            read_lineage(report["lineage"]),
            str(report["text"])[:MAX_TEXT],
            str(report["module"])[:MAX_TEXT],
            int(report["line"]),
            str(report["missing"])[:MAX_TEXT],
            bool(report["file_too_large"]),
            "warning" in report,
            int(report["passed_in"]),
        )

    def exception(self, own: BaseException | None = None, exit: type[SystemExit] = SystemExit) -> BaseException:
        """An exception to raise in the test: a new one, or the test's `own` if that is what came back.

        `exit` stands for `SystemExit`, which is no `Exception`.
        """
        if (error := own) is not None:
            if isinstance(error, AssertionError) or not isinstance(error, Exception):
                return error  # the test's verdict, and not the code's failure
        elif self.lineage == ("SystemExit",):
            error = exit(self.text)
        else:
            kind = exception_type(self.lineage)
            error = kind.__new__(kind)
            error.args = (self.text,)
        vars(error)["raised"] = self
        return error


def raised_by_guest(error: BaseException) -> Raised | None:
    return vars(error).get("raised")


def read_lineage(names: Any) -> tuple[str, ...]:
    lineage = tuple(name for name in names[-MAX_LINEAGE:] if name.isidentifier() and len(name) < 100)
    return lineage or ("Exception",)


@lru_cache(maxsize=1024)
def standard_type(name: str) -> type[BaseException] | None:
    kind = LinAlgError if name == "LinAlgError" else getattr(builtins, name, None)
    return kind if isinstance(kind, type) and issubclass(kind, BaseException) else None


def exception_type(lineage: tuple[str, ...]) -> type[Exception]:
    """A class with these ancestors. It is always an `Exception`, so it can neither end nor skip a test run."""
    real: list[Any] = [standard_type(name) or _library_type(name) for name in lineage]
    return _derive(tuple(zip(lineage, real, strict=True)))


def _library_type(name: str) -> type[BaseException] | None:
    """The library's exception class of that name, if the tests have imported its module."""
    found = (vars(sys.modules[module]).get(name) for module in LIBRARY_ERRORS if module in sys.modules)
    return next((kind for kind in found if isinstance(kind, type) and issubclass(kind, Exception)), None)


@lru_cache(maxsize=1024)
def _derive(lineage: tuple[tuple[str, Any], ...]) -> type[Exception]:
    if not lineage:
        return Exception
    (name, real), parent = lineage[0], _derive(lineage[1:])
    members = {"__str__": BaseException.__str__}
    if real and issubclass(real, Exception) and not issubclass(real, BaseExceptionGroup):
        if issubclass(real, parent) and real.__str__ is BaseException.__str__:
            return cast(type[Exception], real)
        for bases in ((parent, real), (real, parent)):
            try:
                return type(name, bases, members)
            except TypeError:
                continue
    return type(name, (parent,), members)
