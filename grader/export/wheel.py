"""A wheel of the betahat that is running. It is on no package index, so whatever needs it carries it."""

import base64
import csv
import hashlib
import io
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.metadata import distribution
from pathlib import Path

from grader.export.archive import zipped

_HOME = Path(__file__).resolve().parents[2]
_TAG = "py3-none-any"


@dataclass(frozen=True, slots=True)
class Wheel:
    name: str
    content: bytes


def own_wheel(*, bank: bool) -> Wheel:
    """Made from the installed files, however they were installed. The `bank` has model solutions and hidden tests."""
    installed = distribution("betahat")
    stem = f"betahat-{installed.version}"
    packages = ("grader", "reference", "exercises") if bank else ("grader", "reference")
    contents = {path.relative_to(_HOME).as_posix(): path.read_bytes() for name in packages for path in _files(name)}
    about = {name: installed.read_text(name) or "" for name in ("METADATA", "entry_points.txt")}
    about["WHEEL"] = f"Wheel-Version: 1.0\nGenerator: betahat\nRoot-Is-Purelib: true\nTag: {_TAG}\n"
    contents |= {f"{stem}.dist-info/{name}": text.encode() for name, text in about.items()}
    record = f"{stem}.dist-info/RECORD"
    return Wheel(f"{stem}-{_TAG}.whl", zipped(contents | {record: _record(contents, record)}))


def _files(package: str) -> Iterator[Path]:
    for path in sorted((_HOME / package).rglob("*")):
        if path.is_file() and not any(part.startswith((".", "__pycache__")) for part in path.relative_to(_HOME).parts):
            yield path


def _record(contents: dict[str, bytes], own_name: str) -> bytes:
    def digest(content: bytes) -> str:
        return "sha256=" + base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")

    text = io.StringIO()
    rows = [(name, digest(content), len(content)) for name, content in contents.items()]
    csv.writer(text, lineterminator="\n").writerows([*rows, (own_name, "", "")])
    return text.getvalue().encode()
