"""Simple formulas are worked out and printed without sympy, and must come out just as they do with it."""

import operator
import subprocess
import sys
from fractions import Fraction

import sympy
from hypothesis import given
from hypothesis import strategies as st

from grader.maths import multilinear, printing
from grader.maths.symbolic import derivative, substituted
from grader.maths.values import tidy

NUMBERS = st.sampled_from([0, 1, -1, 2, Fraction(-5, 4), Fraction(1, 3)]).map(lambda n: (n, sympy.Rational(n)))
SYMBOLS = st.sampled_from(["x", "y", "b2", "b10", "TV"]).map(lambda n: (multilinear.symbol(n), sympy.Symbol(n)))
OPERATIONS = st.sampled_from([operator.add, operator.sub, operator.mul])


def both(operation, left, right):
    return tidy(operation(left[0], right[0])), operation(left[1], right[1])


FORMULAS = st.recursive(SYMBOLS | NUMBERS, lambda inner: st.builds(both, OPERATIONS, inner, inner), max_leaves=8)


@given(FORMULAS)
def test_a_formula_is_the_one_that_sympy_makes(pair):
    ours, theirs = pair
    assert sympy.sympify(ours) == theirs and ours == tidy(theirs)
    assert (printing.typed(ours), printing.latex(ours)) == (printing.typed(theirs), printing.latex(theirs))
    assert derivative(ours, multilinear.symbol("x")) == tidy(theirs.diff("x"))
    at = {sympy.Symbol("x"): sympy.Rational(1, 2), sympy.Symbol("b2"): sympy.Integer(-2)}
    assert substituted(ours, {"x": Fraction(1, 2), "b2": -2}) == tidy(sympy.sympify(theirs.xreplace(at)))


def test_an_interaction_is_drawn_and_marked_without_importing_sympy():
    program = "import grader, sys; v = grader.load('write-interaction').draw(1); v.solution; r = v.mark(v.keys)"
    subprocess.run([sys.executable, "-c", f"{program}; assert r.score == r.max_score and 'sympy' not in sys.modules"], check=True)  # fmt: skip
