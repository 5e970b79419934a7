"""Which file answers a code part, once browsers, editors and an LMS have added to its name."""

import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import PurePath

NOTEBOOK = ".ipynb"
CODE = ".py", NOTEBOOK

_COPY_MARK = re.compile(r"(?: ?\(\d+\)|[-_ ]\d{1,2}|[-_ ]{1,3}copy(?: ?\d+)?)$")
_EXTENSION = re.compile(r"\.[a-z][a-z0-9]{0,7}$")


def answered_by(name: str, wanted: Iterable[str]) -> str | None:
    """The wanted file that a script or notebook stands for: `solver.py` for `Copy of Solver (2).ipynb`."""
    stem, extension = split(name)
    by_stem = {split(file)[0]: file for file in wanted}
    return next((by_stem[each] for each in originals(stem) if each in by_stem), None) if extension in CODE else None


def stored_name(wanted: str, sent: str) -> str:
    """The name under which a file that answers `wanted` is graded. A notebook stays a notebook."""
    return notebook_name(wanted) if split(sent)[1] == NOTEBOOK else wanted


def notebook_name(wanted: str) -> str:
    return PurePath(wanted).with_suffix(NOTEBOOK).name


@lru_cache(maxsize=1024)  # a class sends the same few names
def split(name: str) -> tuple[str, str]:
    """The stem in lower case, and the real extension: `Solver.py.txt` gives `solver` and `.py`."""
    stem, extension = _split_once(name.strip().lower())
    inner_stem, inner = _split_once(stem)
    if inner in (".txt", *CODE):
        return inner_stem, inner if extension == ".txt" else extension
    return stem, extension


def originals(stem: str) -> list[str]:
    """The stem, and what it may be a copy of, nearest first: `solver-1 (2)`, `solver-1`, `solver`."""
    stems = [stem.removeprefix("copy of ")]
    while (shorter := _COPY_MARK.sub("", stems[-1])) != stems[-1] and len(stems) < 4:
        stems.append(shorter)
    return stems


def _split_once(name: str) -> tuple[str, str]:
    found = _EXTENSION.search(name)
    return (name[: found.start()], found[0]) if found else (name, "")
