"""A wheel of the betahat that is running. It is on no package index, so whatever needs it carries it."""

import base64
import csv
import hashlib
import io
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path

from grader.export.archive import zipped

PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"
"""The Python that is running, which the exports ask for."""

_HOME = Path(__file__).resolve().parents[2]
_TAG = "py3-none-any"


@dataclass(frozen=True, slots=True)
class Wheel:
    """A wheel's file name and bytes."""

    name: str
    content: bytes


def own_wheel(*, bank: bool) -> Wheel:
    """A wheel of the installed files. `bank` adds the bundled exercises, with their solutions and hidden tests."""
    installed = distribution("betahat")
    stem = f"betahat-{installed.version}"
    packages = ("grader", "reference", "exercises") if bank else ("grader", "reference")
    contents = {path.relative_to(_HOME).as_posix(): path.read_bytes() for name in packages for path in _files(name)}
    about = {name: installed.read_text(name) or "" for name in ("METADATA", "entry_points.txt")}
    about["WHEEL"] = f"Wheel-Version: 1.0\nGenerator: betahat\nRoot-Is-Purelib: true\nTag: {_TAG}\n"
    contents |= {f"{stem}.dist-info/{name}": text.encode() for name, text in about.items()}
    record = f"{stem}.dist-info/RECORD"
    return Wheel(f"{stem}-{_TAG}.whl", zipped(contents | {record: _record(contents, record)}))


def pinned_libraries() -> str:
    """A constraints file for pip, with the installed version of each library that betahat needs, directly or not."""
    versions: dict[str, str] = {}
    waiting = [distribution("betahat")]
    while waiting:
        for requirement in waiting.pop().requires or ():
            name = re.split(r"[^\w.-]", requirement)[0].lower().replace("_", "-")
            if name not in versions and not re.search(r"\bextra *==", requirement):
                with suppress(PackageNotFoundError):
                    waiting.append(found := distribution(name))
                    versions[name] = found.version.partition("+")[0]
    return "".join(f"{name}=={version}\n" for name, version in sorted(versions.items()))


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
