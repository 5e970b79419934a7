"""The expression language of specs: Python's syntax, exact values, and nothing that reaches `eval`."""

import ast
from typing import Any

from grader.errors import Place, UserError
from grader.maths.exactness import symbolically
from grader.maths.values import Value, describe
from grader.spec.closures import Variables
from grader.spec.compiler import Compiler
from grader.spec.entry_names import names_code

_FAILURES = (ArithmeticError, LookupError, TypeError, ValueError, AttributeError, RecursionError)


class EvaluationError(UserError):
    """An expression has no value on this draw."""


class Expression:
    """A parsed expression, with the variables that it reads (`names`) and the functions that it calls."""

    def __init__(self, source: str, place: Place) -> None:
        self.source = " ".join(source.split())
        self.place = place
        self._as_written = str(source)
        compiler = Compiler(source, place)
        self.tree = compiler.tree
        self._run = compiler.code(self.tree)
        self.entry_names = names_code(self.tree, compiler.code)
        """The names of the value's entries in a scope, such as a fit's coefficients have; otherwise empty."""
        self.written_places = compiler.written_places(self.tree)
        self.names = frozenset(compiler.names)
        self.is_random = compiler.is_random
        self.name = self.tree.id if isinstance(self.tree, ast.Name) and self.names else None
        """The variable, if the expression is no more than its name."""

    def __reduce__(self) -> tuple[Any, ...]:
        return Expression, (self._as_written, self.place)

    def __call__(self, scope: Variables) -> Value:
        return scope[self.name] if self.name else scope.once(self)

    def work_out(self, scope: Variables) -> Value:
        """The value, worked out afresh. Raises `EvaluationError`."""
        try:
            if scope.symbolic:
                with symbolically():
                    return self._run(scope)
            return self._run(scope)
        except _FAILURES as error:
            raise self.failure(error) from error
        except UserError as error:
            if error.place and error.place.file:
                raise
            raise self.failure(error.message) from error  # a model formula's fault, which has no file of its own

    def holds(self, scope: Variables) -> bool:
        """The value of a condition."""
        result = self(scope)
        if type(result) is not bool:
            mend = " Use all(...) or any(...)." if type(result) is tuple else ""
            raise EvaluationError(f"`{self.source}` should be true or false, not {describe(result)}.{mend}", self.place)
        return result

    def refuse_random(self) -> None:
        """Raises `UserError` if the expression draws at random, which only a variable may."""
        if self.is_random:
            message = f"`{self.source}` draws at random. Give it a name under `variables`, and use that here."
            raise UserError(message, self.place)

    def failure(self, cause: Exception | str) -> EvaluationError:
        why = str(cause).rstrip(".")
        return EvaluationError(f"`{self.source}` cannot be worked out: {why}{'.' * (why[-1:] != '?')}", self.place)
