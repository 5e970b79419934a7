"""Running Typst, and binding its sheets into one file for the printer."""

import threading
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, cast

from grader.errors import UserError
from grader.render.pdf.maths import string

if TYPE_CHECKING:
    from typst import Compiler, Fonts

_thread = threading.local()


def require_extra() -> None:
    if not all(map(find_spec, ("typst", "pypdf"))):
        mend = "Run `pip install typst pypdf` where betahat is installed, or leave pdf out of --format."
        raise UserError(f"PDF needs betahat's extra `pdf`, which is not installed. {mend}")


@cache
def _fonts() -> "Fonts":
    """The fonts to typeset with: Typst's own, and the machine's for scripts that those lack."""
    from typst import Fonts

    return Fonts()


def _compiler() -> "Compiler":
    """This thread's compiler, which reads the layout once. It can open no file outside this folder."""
    if not hasattr(_thread, "compiler"):
        from typst import Compiler

        _thread.compiler = Compiler(root=Path(__file__).parent, font_paths=_fonts())
    compiler: Compiler = _thread.compiler
    return compiler


def typeset(source: str) -> bytes:
    """The PDF of source that calls the functions of sheet.typ. It has no date, so it always has the same bytes."""
    import typst

    main = f'#import "/document.typ": document\n#document({string(source)})'
    try:
        return cast(bytes, _compiler().compile(main.encode(errors="replace")))
    except typst.TypstError as error:
        raise UserError(f"a sheet could not be typeset as PDF: {error.message}. HTML does not need Typst.") from error


def can_print(text: str) -> bool:
    """Whether the fonts have every letter. Typst draws a box for a missing one, but refuses to in PDF/A."""
    import typst

    source = f"#set document(date: datetime(year: 2000, month: 1, day: 1))\n#{string(text)}"
    try:
        typst.compile(source.encode(errors="replace"), font_paths=_fonts(), pdf_standards="a-2b")
    except typst.TypstError:
        return False
    return True


class Binder:
    """Sheets one after another, each starting on fresh paper when printed on both sides."""

    def __init__(self) -> None:
        from pypdf import PdfWriter

        self._writer = PdfWriter()

    def add(self, name: str, pdf: bytes, spare: Callable[[], bytes]) -> None:
        """Add a student's sheet, with a bookmark. `spare` makes the page that follows an odd number of pages."""
        start = len(self._writer.pages)
        self._append(pdf)
        if len(self._writer.pages) % 2:
            self._append(spare())
        self._writer.add_outline_item(title=name, page_number=start)

    def _append(self, pdf: bytes) -> None:
        from pypdf import PdfReader

        reader = PdfReader(BytesIO(pdf))
        for page in reader.pages:
            self._writer.add_page(page, excluded_keys=("/Annots", "/StructParents"))
        # The writer would otherwise keep every reader, and its file, alive.
        self._writer.reset_translation(reader)

    def bound(self) -> bytes:
        from pypdf.generic import NameObject

        self._writer.create_viewer_preferences()[NameObject("/Duplex")] = NameObject("/DuplexFlipLongEdge")
        self._writer.write(out := BytesIO())
        return out.getvalue()
