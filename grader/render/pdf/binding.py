"""Binding many students' PDFs into one file for the printer."""

from collections.abc import Callable, Iterable, Sequence
from io import BytesIO
from itertools import islice
from typing import NamedTuple

from pikepdf import Array, Dictionary, Name, Object, OutlineItem, Page, Pdf

_OPEN_TOGETHER = 100


class PrintedSheet(NamedTuple):
    """A student's PDF, with the name for its bookmark and the source of a page that may follow it."""

    name: str
    pdf: bytes
    spare: str


class Binder:
    """A PDF that is put together page by page, with bookmarks, and asks to be printed on both sides.

    It keeps its own list of pages, as adding to pikepdf's takes longer the more there are.
    """

    def __init__(self) -> None:
        self.pdf = Pdf.new()
        self._pages: list[Object] = []
        self._bookmarks: list[OutlineItem] = []

    def add(self, name: str, originals: Iterable[Page]) -> list[Object]:
        """Add pages under a bookmark, and return them. Links and tags stay behind, as they refer to their own file."""
        pages = list(map(self._copy, originals))
        self._pages += pages
        self._bookmarks.append(OutlineItem(name, Array([pages[0], Name.Fit])))
        return pages

    def _copy(self, original: Page) -> Object:
        """A new page, which shares its drawing and fonts with any other copy of the original."""
        tree = self.pdf.Root.Pages
        kept = {key: original.obj[key].with_same_owner_as(tree) for key in ("/Contents", "/Resources")}
        size = Array(list(original.obj.MediaBox))
        return self.pdf.make_indirect(Dictionary({"/Type": Name.Page, "/Parent": tree, "/MediaBox": size, **kept}))

    def bound(self) -> bytes:
        """The file, which has the same bytes for the same pages."""
        root = self.pdf.Root
        root.Pages.Kids, root.Pages.Count = Array(self._pages), len(self._pages)
        root.ViewerPreferences = Dictionary(Duplex=Name.DuplexFlipLongEdge)
        with self.pdf.open_outline() as outline:
            outline.root.extend(self._bookmarks)
        self.pdf.save(out := BytesIO(), min_version="1.7", deterministic_id=True)
        return out.getvalue()


def bind_sheets(sheets: Iterable[PrintedSheet], typeset_spares: Callable[[Sequence[str]], bytes]) -> bytes:
    """The sheets as one PDF. A spare page follows an odd number of pages, so that each starts on fresh paper."""
    binder, waiting = Binder(), iter(sheets)
    while opened := [(sheet, Pdf.open(BytesIO(sheet.pdf))) for sheet in islice(waiting, _OPEN_TOGETHER)]:
        odd = [sheet.spare for sheet, pdf in opened if len(pdf.pages) % 2]
        with Pdf.open(BytesIO(typeset_spares(odd))) as spares:
            unused = iter(list(spares.pages))  # pikepdf's own iterator starts afresh in each `islice`
            for sheet, pdf in opened:
                with pdf:
                    binder.add(sheet.name, [*pdf.pages, *islice(unused, len(pdf.pages) % 2)])
    return binder.bound()
