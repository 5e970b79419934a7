"""A fit's printed summary in a spec: which cells are blanked, and the numbers as the student reads them."""

import re
from fractions import Fraction
from string import ascii_uppercase

from grader.errors import suggestion
from grader.fitting.printout import COLUMNS, WRITERS, Cell, cell_text, printout
from grader.maths.values import Value, describe, tidy
from grader.spec.fits import BY_COEFFICIENT, Outcome, SpecLeastSquaresFit, position


class PrintedFit(Outcome):
    """A fit's numbers, rounded as its summary prints them. A p-value that is printed as a bound stays as it is."""

    description = "a printed summary"

    def __init__(self, fit: Value, style: Value) -> None:
        if type(fit) is not SpecLeastSquaresFit or not fit.regression:
            given = "a fit to lists" if type(fit) is SpecLeastSquaresFit else describe(fit)
            raise TypeError(f"a summary needs the fit of a formula, as in ols('y ~ x', data), not {given}")
        self.style = str(style).lower()
        if self.style not in WRITERS:
            raise ValueError(f"the style is 'R' or 'statsmodels', not '{style}'")
        super().__init__(fit.source)
        self.fit, self.regression = fit, fit.regression

    def _work_out(self, name: str) -> Value:
        shown = [each for each in WRITERS[self.style] if each != "intervals"]
        if name not in shown:
            raise AttributeError(f"this summary shows no '{name}'.{suggestion(name, shown)} It has {', '.join(shown)}")
        if name in BY_COEFFICIENT:
            return tuple([self._read(name, index) for index in range(len(self.source.names))])
        return self._read(name, None)

    def entry_names(self, member: str) -> tuple[str, ...]:
        return self.fit.entry_names(member)

    def text(self, hide: Value) -> str:
        """The summary with the named cells blanked: each single one by a letter in turn, and a whole column by ?."""
        blanks: dict[Cell, str] = {}
        letters = iter(ascii_uppercase)
        for wanted in hide if type(hide) is tuple else (hide,):
            found = re.fullmatch(r"(\w+)(?:\[(.+)\])?", str(wanted).strip())
            known = WRITERS[self.style]
            if not found or found[1] not in known or (found[2] and found[1] not in COLUMNS):
                raise ValueError(
                    f"'{wanted}' cannot be hidden. Name a cell, as in 't[x]', or one of {', '.join(known)}"
                )
            if found[1] in COLUMNS and not found[2]:
                blanks = {(found[1], index): "?" for index in range(len(self.source.names))} | blanks
            else:
                index = position(found[2], self.fit.coefficient_names) if found[2] else None
                blanks[found[1], index] = f"[{next(letters, '?')}]"
        return printout(self.regression, self.style, blanks)

    def _read(self, name: str, index: int | None) -> Value:
        text = cell_text(self.source, self.style, (name, index))
        if not text.startswith("<"):
            return tidy(Fraction(text))
        return self.fit.member(name) if index is None else self.fit.member(name)[index]
