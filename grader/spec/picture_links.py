"""Markdown's `![alt](file)` in a spec's text: its syntax, and the files that it names."""

import glob
import re
from pathlib import Path
from urllib.parse import unquote

from grader.errors import Place, UserError, suggestion

PICTURE = r"""
    (?<!\\) !\[ (?P<alt> (?:\\.|[^\[\]\\]|\[[^\[\]]*\])* ) \]
    (?: \( (?P<target> (?:[^()]|\([^()]*\))* ) \) | \[ (?P<reference>[^\[\]]*) \] )?
"""
"""A verbose pattern for a picture, written inline or by reference."""
MOST_CANDIDATES = 50

_TITLE = re.compile(r"""\s+(?:".*"|'.*')$""", re.DOTALL)
_WEB = re.compile(r"[A-Za-z][A-Za-z0-9+.-]+:|//")


def file_named(found: re.Match[str]) -> str | None:
    """The file that a match of `PICTURE` names. None for a web address, and for a reference that is not defined."""
    target = found["target"]
    if target is None:
        label = re.escape(found["reference"] or found["alt"])
        if not (definition := re.search(rf"(?im)^ {{0,3}}\[{label}\]:(.+)", found.string)):
            return None
        target = definition[1]
    target = _TITLE.sub("", target.strip()).removeprefix("<").removesuffix(">")
    return None if _WEB.match(target) else unquote(target).replace("\\", "/")


def candidates(stretches: list[str], place: Place) -> dict[str, Path]:
    """The files that a name could mean, by name. Between each two `stretches` of the name, a value is printed."""
    folder, name = Path(place.file).parent, "…".join(stretches)
    if Path(name).is_absolute():
        raise UserError(f"'{name}' exists only on one machine. Put the picture beside this file, and name it.", place)
    names = sorted(glob.glob("*".join(map(glob.escape, stretches)), root_dir=folder))
    if len(stretches) > 1:
        names = [each for each in names if each.lower().endswith((".png", ".jpg", ".jpeg", ".svg"))]
    found = {Path(each).as_posix(): folder / each for each in names if (folder / each).is_file()}
    if not found:
        nearby = glob.glob(str(Path(glob.escape(name)).parent / "*"), root_dir=folder)
        raise UserError(f"there is no picture '{name}' beside this file.{suggestion(name, nearby)}", place)
    if len(found) > MOST_CANDIDATES:
        raise UserError(f"more than {MOST_CANDIDATES} pictures fit '{name}'. Spell out more of the name.", place)
    return found
