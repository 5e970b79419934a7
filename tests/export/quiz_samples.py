"""Exercises whose keys can be worked out from the question's text, for the tests of both quiz exports."""

import re
from decimal import Decimal
from fractions import Fraction

HEAD = """
title: Sample
variables:
  k: between(1000, 9999)
prompt: Let k be << k >>.
"""

RULES = (
    HEAD
    + """
parts:
  exact: {type: number, ask: Exact., key: k / 8}
  tie: {type: number, ask: Tie., key: k + 0.125, places: 2, points: 2}
  endless: {type: number, ask: Endless., key: -k - 1/3, places: 3}
  figures: {type: number, ask: Figures., key: 100 * k + 1/7, figures: 3}
  near: {type: number, ask: Near., key: k + 0.5, tolerance: 0.3}
  zero: {type: number, ask: Zero., key: k - k, figures: 2}
"""
)


def intervals(k):
    """For each part of `RULES`, the key and how far from it an answer may be, by the documented rule."""
    return [
        (Fraction(k, 8), 0),
        (k + Fraction(1, 8), Fraction(5, 1000)),
        (-k - Fraction(1, 3), Fraction(5, 10000)),
        (100 * k + Fraction(1, 7), 500),
        (k + Fraction(1, 2), Fraction(3, 10)),
        (0, 0),
    ]


def edges(key, margin):
    """Typed answers at the ends of the interval and just beyond them, each with its right mark."""
    step = Fraction(1, 10**6)
    for end in key - margin, key + margin:
        for answer in (round(end / step) * step + shift for shift in (-step, 0, step)):
            yield f"{Decimal(answer.numerator) / answer.denominator:f}", int(abs(answer - key) <= margin)


def k_of(html):
    return int(re.search(r"Let k be (\d+)", html)[1])


UNMARKABLE = (
    HEAD
    + """
symbols: [x]
parts:
  kept: {type: number, ask: Kept., key: k}
  third: {type: number, ask: Third., key: k + 1/3, exact: true}
  root: {type: number, ask: Root., key: sqrt(2), exact: true}
  fine: {type: number, ask: Fine., key: k + 1/3, places: 20}
  any: {type: number, ask: Any., key: k, accept: answer > 0}
  formula: {type: expression, ask: Formula., key: k * x}
  whole: {type: vector, ask: Whole., key: '[k, 1]'}
  words: {type: text, ask: Words., answer: Some.}
  free: {type: number, ask: Free., key: k, points: 0}
"""
)
UNMARKABLE_PARTS = ["third", "root", "fine", "any", "formula", "whole", "words", "free"]

ATTACHED = (
    HEAD.replace("prompt: Let k be << k >>.", "")
    + r"""
files:
  mine.csv: table(['k'], [k])
prompt: |
  Let k be << k >>. $$a<b$$ <script> {1:NM:=3} {#1}

  << plot([1, 2], [1, k], alt='Two points.') >>
parts:
  k: {type: number, ask: Give it.}
solution: It is given.
"""
)


def write_course(betahat, folder, exercises, **specs):
    betahat("init", ".")
    for id, spec in specs.items():
        (folder / "exercises" / f"{id}.yaml").write_text(spec, encoding="utf-8")
    (folder / "hw1.yaml").write_text(f"exercises: {exercises}")


def left_out(report):
    return re.findall(r"Left out \S+, part (\S+):", report)
