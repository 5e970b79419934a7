"""Running Typst."""

import threading
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, cast

from grader.errors import UserError
from grader.render.pdf.maths import string

if TYPE_CHECKING:
    from typst import Compiler, Fonts

_thread = threading.local()


def require_extra() -> None:
    """Raise `UserError` unless the libraries for PDF are installed."""
    if not all(map(find_spec, ("typst", "pikepdf"))):
        mend = "Run `pip install typst pikepdf` where betahat is installed, or leave pdf out of --format."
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
