"""Reading an author's PNG, JPEG or SVG file into a form that is safe to hand out."""

import re
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree

from grader.errors import Place, UserError
from grader.files import MEGABYTE, read_bytes
from grader.maths.figures import Picture

LARGEST_FILE = 10 * MEGABYTE
MOST_PIXELS = 60_000_000
LONGEST_SIDE = 1600
"""A larger picture is scaled down, since every student's page carries a copy."""

_SVG = "http://www.w3.org/2000/svg"
_XLINK = "{http://www.w3.org/1999/xlink}"
_XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_ACTIVE = re.compile("script|foreignobject|handler|listener|set|discard|animate.*|iframe|embed|object", re.IGNORECASE)
_INSIDE = re.compile(r"#|data:image/(?:png|jpe?g|gif)[;,]")
_ORIENTATION = 0x0112


def read_picture(path: Path, place: Place) -> Picture:
    """The picture in this file, with no alt text yet. Its content decides its kind. `place` is where it is named."""
    try:
        return _picture(read_bytes(path, LARGEST_FILE))
    except UserError as error:
        raise UserError(f"the picture '{path.name}' {error.message}", place) from error


@lru_cache(maxsize=32)
def _picture(data: bytes) -> Picture:
    try:
        return _raster(data) if data.startswith((b"\x89PNG", b"\xff\xd8")) else _vector(data)
    except (OSError, SyntaxError, ValueError, LookupError, RecursionError) as error:
        raise UserError("is damaged, or is not a PNG, JPEG or SVG file. Save it again as one of those.") from error


def _raster(data: bytes) -> Picture:
    from PIL import ImageOps, JpegImagePlugin, PngImagePlugin

    is_png = data.startswith(b"\x89PNG")
    kind = "png" if is_png else "jpeg"
    opened = PngImagePlugin.PngImageFile(BytesIO(data)) if is_png else JpegImagePlugin.JpegImageFile(BytesIO(data))
    if opened.width * opened.height > MOST_PIXELS:
        raise UserError(f"has more than {MOST_PIXELS:,} pixels. Save it at a smaller size.")
    opened.load()
    if max(opened.size) <= LONGEST_SIDE and opened.getexif().get(_ORIENTATION, 1) == 1 and opened.mode != "CMYK":
        return Picture(kind, data, opened.size)
    image = ImageOps.exif_transpose(opened).convert("RGBA" if is_png else "RGB")
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    image.save(out := BytesIO(), kind, quality=88)
    return Picture(kind, out.getvalue(), image.size)


def _vector(data: bytes) -> Picture:
    root = ElementTree.fromstring(data.lstrip())
    if _name(root) != "svg":
        raise ValueError("not an SVG")
    _make_inert(root)
    root.set("xmlns", _SVG)
    return Picture("svg", ElementTree.tostring(root, encoding="utf-8"))


def _name(element: ElementTree.Element) -> str:
    return element.tag.removeprefix(f"{{{_SVG}}}")


def _make_inert(element: ElementTree.Element) -> None:
    """Keep only what draws: no script, handler, link, animation or element of another language."""
    element.tag = _name(element)
    attributes = {name.removeprefix(_XLINK): value for name, value in element.items()}
    if not _INSIDE.match(target := attributes.get("href", "#").strip()):
        if element.tag in ("image", "use"):
            raise UserError(f"needs another file, '{target[:60]}'. Embed that in it, or save it as a PNG.")
        del attributes["href"]
    element.attrib = {
        name: value
        for name, value in attributes.items()
        if name == _XML_SPACE or not name.lower().startswith(("on", "{"))
    }
    element[:] = [child for child in element if "{" not in _name(child) and not _ACTIVE.fullmatch(_name(child))]
    for child in element:
        _make_inert(child)
