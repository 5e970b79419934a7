"""Exceptions from untrusted code, rebuilt from their names so that tests can catch them by type."""

import builtins
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from numpy.linalg import LinAlgError

MAX_LINEAGE = 20
MAX_TEXT = 2000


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

    @classmethod
    def read(cls, report: Any) -> "Raised":
        text, module, missing = (str(report[key])[:MAX_TEXT] for key in ("text", "module", "missing"))
        flags = bool(report["file_too_large"]), "warning" in report
        return cls(read_lineage(report["lineage"]), text, module, int(report["line"]), missing, *flags)

    def exception(self) -> Exception:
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


def standard_type(name: str) -> type[BaseException] | None:
    kind = LinAlgError if name == "LinAlgError" else getattr(builtins, name, None)
    return kind if isinstance(kind, type) and issubclass(kind, BaseException) else None


@lru_cache(maxsize=1024)
def exception_type(lineage: tuple[str, ...]) -> type[Exception]:
    """A class with these ancestors. It is always an `Exception`, so it can neither end nor skip a test run."""
    if not lineage:
        return Exception
    parent, standard = exception_type(lineage[1:]), standard_type(lineage[0])
    members = {"__str__": BaseException.__str__}
    if standard and issubclass(standard, Exception) and not issubclass(standard, BaseExceptionGroup):
        for bases in ((parent, standard), (standard, parent)):
            try:
                return type(lineage[0], bases, members)
            except TypeError:
                continue
    return type(lineage[0], (parent,), members)
