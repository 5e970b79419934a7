"""The pages of a PDF or an image file, one at a time, in shades of grey."""

import warnings
from collections.abc import Iterator
from contextlib import closing
from io import BytesIO
from itertools import filterfalse
from pathlib import Path
from typing import Any, NamedTuple

import pypdfium2 as pdfium
from PIL import Image

from grader.errors import Place, UserError
from grader.files import fingerprint
from grader.scanning.formats import MOST_PAGES

MOST_PIXELS = 70_000_000
"""The most pixels on one page. That is A3 at 600 dpi."""

_IMAGE_FORMATS = ("JPEG", "PNG", "TIFF", "WEBP", "BMP")
_AMPLE = 2200
"""The pixels along a page's longer side that reading needs. A page with twice as many is shrunk."""
_PAGES_KEPT = 16
"""How many pages are read before a PDF is opened afresh, since PDFium holds them all until it is closed."""


class PageImage(NamedTuple):
    """One page of a file. `stamp` stands for this very scan, on any machine. `image` is None if it is damaged."""

    stamp: str
    image: Image.Image | None


def page_images(path: Path, digest: str) -> Iterator[PageImage]:
    """The file's pages, given a digest of its bytes. A file past a limit is refused before any page is read."""
    pages = _pdf_pages if _is_pdf(path) else _frames
    for number, (content, image) in enumerate(pages(path, _count_pages(path))):
        if image and (factor := max(image.size) // _AMPLE) > 1:
            image = image.reduce(factor)
        yield PageImage(fingerprint(content or f"{digest}/{number}".encode()), image)


def _count_pages(path: Path) -> int:
    """How many pages a file has. Raises `UserError` for one that cannot be opened or is past a limit."""
    if _is_pdf(path):
        with closing(_open_pdf(path)) as document:
            count = _within_pages(len(document), path)
        for number, page in enumerate(_each_page(path, count), 1):
            for picture in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE]) if page else ():
                _within_pixels(picture.get_px_size(), number, path)
        return count
    with _open_image(path) as image:
        count = 1
        _within_pixels(image.size, count, path)
        # Only in a TIFF are further frames pages. In a phone's JPEG they are previews.
        while image.format == "TIFF" and _seek(image, count, path):
            count = _within_pages(count + 1, path)
            _within_pixels(image.size, count, path)
        return count


def _is_pdf(path: Path) -> bool:
    with path.open("rb") as file:
        return b"%PDF-" in file.read(1024)


def _within_pages(count: int, path: Path) -> int:
    if count > MOST_PAGES:
        raise UserError(f"has more than the limit of {MOST_PAGES:,} pages. Split it into several files.", Place(path))
    return count


def _within_pixels(size: tuple[int, int], number: int, path: Path) -> None:
    if size[0] * size[1] > MOST_PIXELS:
        raise _too_fine(number, path)


def _too_fine(number: int, path: Path) -> UserError:
    limit = f"the limit of {MOST_PIXELS // 10**6} million pixels"
    return UserError(f"page {number} has more than {limit}. Scan it at 200 or 300 dpi.", Place(path))


def _open_pdf(path: Path) -> Any:
    try:
        return pdfium.PdfDocument(path)
    except pdfium.PdfiumError as error:
        if error.err_code == pdfium.raw.FPDF_ERR_PASSWORD:
            raise UserError("is locked with a password. Save it again without one.", Place(path)) from error
        raise UserError("is a damaged or empty PDF. Copy it from the scanner again.", Place(path)) from error


def _each_page(path: Path, count: int) -> Iterator[Any]:
    """Each page of a PDF, or None for one that cannot be opened."""
    for start in range(0, count, _PAGES_KEPT):
        with closing(_open_pdf(path)) as document:
            for index in range(start, min(count, start + _PAGES_KEPT)):
                try:
                    page = document[index]
                except pdfium.PdfiumError:
                    yield None
                else:
                    with closing(page):
                        yield page


def _pdf_pages(path: Path, count: int) -> Iterator[tuple[bytes, Image.Image | None]]:
    """Each page, with the bytes of its picture if it is just one. Those survive the joining of PDFs."""
    for page in _each_page(path, count):
        picture = page and _only_picture(page)
        content = bytes(picture.get_data()) if picture else b""
        try:
            if picture and picture.get_filters() == ["DCTDecode"]:
                yield content, _grey(Image.open(BytesIO(content), formats=["JPEG"]))
            elif picture:
                yield content, _grey(picture.get_bitmap().to_pil())
            else:
                yield content, page and _grey(page.render(_AMPLE / max(page.get_size()), grayscale=True).to_pil())
        except (pdfium.PdfiumError, OSError, ValueError, Image.DecompressionBombError):
            yield content, None


def _only_picture(page: Any) -> Any:
    """The picture that a scanner put on the page, if nothing else shows. It is quicker to decode than to draw."""
    objects = filterfalse(_is_search_text, page.get_objects(max_depth=1))
    first = next(objects, None)
    if not isinstance(first, pdfium.PdfImage) or next(objects, None) or pdfium.raw.FPDFPage_GetAnnotCount(page):
        return None
    a, b, c, d, _, _ = first.get_matrix().get()
    is_stencil = first.get_metadata().colorspace == pdfium.raw.FPDF_COLORSPACE_UNKNOWN
    return first if a * d > b * c and not is_stencil else None


def _is_search_text(part: Any) -> bool:
    """Whether it is the unseen text that a scanner adds to make a PDF searchable."""
    return bool(pdfium.raw.FPDFTextObj_GetTextRenderMode(part) == pdfium.raw.FPDF_TEXTRENDERMODE_INVISIBLE)


def _open_image(path: Path) -> Image.Image:
    try:
        with warnings.catch_warnings(action="ignore"):
            return Image.open(path, formats=_IMAGE_FORMATS)
    except Image.DecompressionBombError as error:
        raise _too_fine(1, path) from error
    except (OSError, ValueError) as error:
        raise UserError("cannot be read as a scan. Save it as PDF, JPEG, PNG or TIFF.", Place(path)) from error


def _seek(image: Image.Image, index: int, path: Path) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            image.seek(index)
    except EOFError:
        return False
    except (OSError, ValueError, TypeError, SyntaxError) as error:
        raise UserError(f"is damaged after page {index}. Copy it from the scanner again.", Place(path)) from error
    return True


def _frames(path: Path, count: int) -> Iterator[tuple[bytes, Image.Image | None]]:
    with _open_image(path) as image:
        for index in range(count):
            _seek(image, index, path)
            try:
                yield b"", _grey(image)
            except (OSError, ValueError, SyntaxError):
                yield b"", None


def _grey(image: Image.Image) -> Image.Image:
    scale = _AMPLE / max(image.size)
    image.draft("L", (max(1, int(image.width * scale)), max(1, int(image.height * scale))))
    if image.mode.startswith("I"):
        return image.convert("I").point(lambda level: level / 257).convert("L")
    if image.has_transparency_data:
        return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA")).convert("L")
    return image.convert("L")
