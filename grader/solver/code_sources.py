"""The code behind a mark, kept with the grade so that it can be compared with classmates' code."""

import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import PurePath

from grader.solver.handin import HandIn, hand_in
from grader.solver.records import SourceFile, Suite


@dataclass(frozen=True, slots=True)
class CodeSources:
    """One answer's files, the starter and public tests that were `given`, and the variant's model solution."""

    written: tuple[SourceFile, ...]
    given: tuple[SourceFile, ...]
    solution: tuple[SourceFile, ...]


def code_sources(suite: Suite, files: Mapping[str, bytes], also_given: Iterable[SourceFile] = ()) -> CodeSources | None:
    """The code of an answer and of the other files that it imports, or None if the files hold no answer.

    `also_given` has other versions of the starter and the public tests.
    """
    if not isinstance(work := hand_in(suite, files), HandIn):
        return None
    starter, solution = (
        (SourceFile(suite.file, source.text),) if source else () for source in (suite.starter, suite.solution)
    )
    answers = [_without_output(source) for source in work.candidates if source not in starter]
    imports = " ".join(re.findall(r"(?:from|import) +([\w, ]+)", " ".join(source.text for source in answers)))
    imported = set(re.findall(r"\w+", imports))
    helpers = [source for source in work.others if PurePath(source.name).stem in imported]
    given = (*starter, *filter(None, [suite.public_tests]), *also_given)
    return CodeSources((*answers, *map(_without_output, helpers)), given, solution)


def _without_output(source: SourceFile) -> SourceFile:
    """The file without a notebook's output, which can be a thousand times the size of its code."""
    with suppress(ValueError, TypeError, KeyError, RecursionError):
        if source.name.lower().endswith(".ipynb"):
            cells = [cell for cell in json.loads(source.text)["cells"] if cell["cell_type"] == "code"]
            bare = [{"cell_type": "code", "source": cell["source"]} for cell in cells]
            return SourceFile(source.name, json.dumps({"cells": bare}))
    return source
