"""Writing a quiz's XML, and saving it without harm to a file that is not an untouched export."""

import base64
import hashlib
from functools import cache
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape

from jinja2 import Environment, PackageLoader, StrictUndefined

from grader import files
from grader.errors import Place, UserError
from grader.export.quiz.fields import decimal
from grader.text import without_controls

_SEAL = b"<!-- betahat %s -->\n"
BLANK_SEAL = _SEAL % (b"0" * 16)
"""What an export ends with. `save` puts in it a digest of the rest, by which it knows the file again."""


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        finalize=lambda value: escape(without_controls(str(value)), {'"': "&quot;"}),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(decimal=decimal, base64=lambda data: base64.b64encode(data).decode())
    return environment


def xml(template: str, **context: Any) -> bytes:
    return _environment().get_template(template).render(context).encode()


def _sealed(content: bytes) -> bytes:
    body = content[: -len(BLANK_SEAL)]
    return body + _SEAL % hashlib.sha256(body).hexdigest()[:16].encode()


def save(out: Path, name: str, content: bytes) -> Path:
    """Write to `out` or, if that is a folder, to the file of this name in it."""
    path = out / name if out.is_dir() else out
    if path.is_file():
        present = path.read_bytes()
        if present and present != _sealed(present):
            mend = "Move it, or choose another --out."
            raise UserError(f"is not a quiz as betahat left it, so it was not replaced. {mend}", Place(path))
    elif path.exists():
        raise UserError("is not a file. Choose another --out.", Place(path))
    path.parent.mkdir(parents=True, exist_ok=True)
    files.write(path, _sealed(content))
    return path
