"""Zip files that are the same, byte for byte, whenever their contents are."""

import io
import stat
from collections.abc import Collection, Mapping
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

_UNIX = 3


def zipped(contents: Mapping[str, bytes], executable: Collection[str] = (), comment: bytes = b"") -> bytes:
    """A zip of the contents, which are given by name."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        archive.comment = comment
        for name, content in contents.items():
            entry = ZipInfo(name)
            # Modes are heeded only in a zip that says it was made on Unix.
            entry.create_system = _UNIX
            entry.external_attr = (stat.S_IFREG | (0o755 if name in executable else 0o644)) << 16
            archive.writestr(entry, content, ZIP_DEFLATED)
    return buffer.getvalue()
