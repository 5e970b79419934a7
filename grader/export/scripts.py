"""The workflows and shell scripts that other systems run. They are kept in `ci/`, with `@name` for each blank."""

import re
from pathlib import Path

_FOLDER = Path(__file__).with_name("ci")
_BLANK = re.compile(r"(?<= )@([a-z]+)$", re.MULTILINE)


def script(name: str, **quoted: str) -> bytes:
    """A script with its blanks filled in. The values are already quoted for the script's language."""
    return _BLANK.sub(lambda blank: quoted[blank[1]], (_FOLDER / name).read_text(encoding="utf-8")).encode()
