"""Picks, from all that a student sent, the files that answer one code part."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from pathlib import PurePath

from grader.files import MEGABYTE, decode
from grader.solver.filenames import CODE, answered_by, split
from grader.solver.records import CodeResult, SourceFile, Suite

MAX_BYTES = 25 * MEGABYTE  # a notebook carries its plots


@dataclass(frozen=True)
class HandIn:
    """The code sent for one part. `candidates` could each be the answer, likeliest first; `others` may be helpers."""

    candidates: tuple[SourceFile, ...]
    others: tuple[SourceFile, ...] = ()


def hand_in(suite: Suite, files: Mapping[str, bytes]) -> HandIn | CodeResult:
    """The files as text, or the result where there is nothing to run."""
    names = sorted((name for name in files if _answers(name, suite.file)), key=partial(_likeliest, suite.file))
    helpers = sorted(name for name in files if name.endswith(CODE) and name not in names)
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


def _answers(name: str, wanted: str) -> bool:
    """Whether a file stands for the wanted one. One with a name that can be imported, as solver_2.py, does not."""
    stem = split(name)[0]
    return bool(answered_by(name, [wanted])) and (stem == split(wanted)[0] or not stem.isidentifier())


def _likeliest(wanted: str, name: str) -> tuple[bool, bool, str]:
    return name != wanted, PurePath(name).stem.lower() != split(wanted)[0], name


def untouched(suite: Suite) -> CodeResult:
    """The result for a file in which the student has written nothing."""
    starter = " or is still the starter code" if suite.starter else ""
    return CodeResult("blank", Fraction(0), f"{suite.file} is empty{starter}.")


def our_fault(problem: str) -> CodeResult:
    """The result for code that we could not mark: the student gets no mark yet, and staff get the cause."""
    apology = "Your code could not be marked, through no fault of yours. Staff have been told."
    return CodeResult("error", Fraction(0), apology, staff_notes=problem, attention=(problem,))
