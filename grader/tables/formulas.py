"""Finds the formulas of an xlsx file that no spreadsheet program has worked out, which calamine reads as empty."""

import io
import re
import zipfile
from xml.etree import ElementTree

Position = tuple[int, int]
"""A cell's row and column, counted from 0."""

_FORMULA_TAG = re.compile(rb"<(?:\w+:)?f[ >]")


def uncomputed_formulas(data: bytes) -> dict[str, dict[Position, str]]:
    """Each formula with no stored value, such as `=B2*2`, by the title of its tab."""
    found: dict[str, dict[Position, str]] = {}
    if not data.startswith(b"PK"):
        return found
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = set(archive.namelist())
        if not {"xl/workbook.xml", "xl/_rels/workbook.xml.rels"} <= members:
            return found
        links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
        paths = {link.get("Id"): "xl/" + link.get("Target", "").removeprefix("/xl/") for link in links}
        for tab in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
            path = paths.get(next((value for key, value in tab.items() if key.endswith("}id")), None))
            if path and path in members and _FORMULA_TAG.search(xml := archive.read(path)):
                found[tab.get("name", "")] = _in_tab(xml)
    return found


def column_number(letters: str) -> int:
    """The number of a column from its letters: 1 for A, and 27 for AA."""
    number = 0
    for letter in letters:
        number = 26 * number + ord(letter) - ord("A") + 1
    return number


def _in_tab(xml: bytes) -> dict[Position, str]:
    found = {}
    for _, cell in ElementTree.iterparse(io.BytesIO(xml)):
        if cell.tag.endswith("}c"):
            formula, value = cell.find("{*}f"), cell.find("{*}v")
            # A formula that gave empty text has an empty value, and says that it is text.
            is_stored = value is not None and (value.text or cell.get("t") == "str")
            place = re.fullmatch(r"([A-Z]+)(\d+)", cell.get("r", ""))
            if formula is not None and not is_stored and place:
                found[int(place[2]) - 1, column_number(place[1]) - 1] = f"={formula.text or '…'}"
            cell.clear()
    return found
