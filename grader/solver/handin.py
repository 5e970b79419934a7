"""Picks, from all that a student sent, the files that answer one code part."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from pathlib import PurePath

from grader.files import MEGABYTE, decode
from grader.solver.records import CodeResult, SourceFile, Suite

MAX_BYTES = 25 * MEGABYTE  # a notebook carries its plots
SUFFIXES = (".py", ".ipynb")


@dataclass(frozen=True, slots=True)
class HandIn:
    """`candidates` could each be the answer, likeliest first; `others` could be its helpers."""

    candidates: tuple[SourceFile, ...]
    others: tuple[SourceFile, ...] = ()


def hand_in(suite: Suite, files: Mapping[str, bytes]) -> HandIn | CodeResult:
    """The files as text, or the result where there is nothing to run."""
    # As browsers, editors and learning platforms rename files: Solver.py, solver (1).py, solver-2.py, solver.py.txt.
    stem = re.escape(PurePath(suite.file).stem)
    renamed = re.compile(rf"{stem}( ?\(\d+\)|-\d+)?(\.py(?:\.txt|\.py)?|\.ipynb)", re.IGNORECASE)
    matches = {name: match for name in files if (match := renamed.fullmatch(name))}
    names = sorted(matches, key=lambda name: (name != suite.file, bool(matches[name][1]), name))
    helpers = sorted(name for name in files if name.endswith(SUFFIXES) and name not in matches)
    if not names:
        sent = f" The code that was handed in: {', '.join(helpers[:10])}." if helpers else ""
        return CodeResult("blank", Fraction(0), f"No {suite.file} was handed in.{sent}")
    if sum(len(files[name]) for name in (*names, *helpers)) > MAX_BYTES:
        problem = f"The code files are larger than the limit of {MAX_BYTES // MEGABYTE} MB in all."
        return CodeResult("invalid", Fraction(0), f"{problem} Clear a notebook's output to make it smaller.")
    candidates, others = (tuple(SourceFile(name, decode(files[name])) for name in group) for group in (names, helpers))
    if all(source.text in ("", suite.starter and suite.starter.text) for source in candidates):
        return untouched(suite)
    return HandIn(candidates, others)


def untouched(suite: Suite) -> CodeResult:
    starter = " or is still the starter code" if suite.starter else ""
    return CodeResult("blank", Fraction(0), f"{suite.file} is empty{starter}.")


def our_fault(problem: str) -> CodeResult:
    """The student gets no mark yet, and staff get the cause."""
    apology = "Your code could not be marked, through no fault of yours. Staff have been told."
    return CodeResult("error", Fraction(0), apology, staff_notes=problem, attention=(problem,))
