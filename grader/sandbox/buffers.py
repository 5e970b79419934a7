"""Files in memory as plain parts and back, so that a test can hand student code a file to read or write."""

from io import BytesIO, StringIO
from typing import Any

KINDS = (StringIO, BytesIO)


def take_apart(buffer: StringIO | BytesIO) -> tuple[Any, ...]:
    """The contents and the position, which is None once the file is closed."""
    if buffer.closed:
        return "" if isinstance(buffer, StringIO) else b"", None
    return buffer.getvalue(), buffer.tell()


def rebuild(parts: list[Any]) -> StringIO | BytesIO:
    contents, position = parts
    buffer = StringIO(contents) if isinstance(contents, str) else BytesIO(contents)
    if position is None:
        buffer.close()
    else:
        buffer.seek(min(position, len(contents)))
    return buffer


def overwrite(target: Any, source: Any) -> None:
    """Give `target` the contents and position of `source`. It stays open, as nothing could open it again."""
    if not (target.closed or source.closed):
        target.seek(0)
        target.truncate()
        target.write(source.getvalue())
        target.seek(source.tell())
