"""The record of what was printed: where every box stands on every page, and which copies exist.

It is one JSON line for each printing, in `issued/`. Lines are only ever added. All lengths are millimetres from the
top left corner of the page.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import TypeAdapter, ValidationError

from grader import files
from grader.course.assignment import Assignment
from grader.errors import Place, UserError

NAME = "name"
"""The label of the box in which a student writes their name."""

BoxKind = Literal["writing", "one", "several", "digit"]
"""A box to write in, circles of which one or several are filled, or one row of the id grid."""


class Area(NamedTuple):
    """A rectangle on a page."""

    x: float
    y: float
    width: float
    height: float

    def grown(self, margin: float) -> "Area":
        return Area(self.x - margin, self.y - margin, self.width + 2 * margin, self.height + 2 * margin)

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def corners(self) -> list[tuple[float, float]]:
        """The four corners, clockwise from the top left."""
        right, bottom = self.x + self.width, self.y + self.height
        return [(self.x, self.y), (right, self.y), (right, bottom), (self.x, bottom)]


def around(areas: Iterable[Area]) -> Area:
    """The smallest area that holds them all."""
    xs, ys = zip(*(corner for area in areas for corner in area.corners), strict=True)
    return Area(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


@dataclass(frozen=True, slots=True)
class AnswerBox:
    """The place for one answer. `circles` has the centre of each option's circle, in the order of the letters.

    `room` is the paper round it where an answer may stray, and `printed` has the places of the text in that room.
    """

    label: str
    kind: BoxKind
    page: int
    area: Area
    circles: tuple[tuple[float, float], ...] = ()
    room: Area | None = None
    printed: tuple[Area, ...] = ()


@dataclass(frozen=True, slots=True)
class Printing:
    """One sheet as it was typeset. A change that moves a box makes another printing, with another `id`.

    `owner` is the student or the version that the sheet was issued to. `codes` has the places of the four page codes,
    and `serials` the numbers of the copies.
    """

    id: str
    sheet: str
    owner: str
    anonymous: bool
    paper: Area
    pages: int
    codes: tuple[Area, ...]
    boxes: tuple[AnswerBox, ...]
    serials: tuple[int, ...] = ()
    format: Literal[1] = 1

    def on_page(self, page: int) -> list[AnswerBox]:
        return [box for box in self.boxes if box.page == page]


@cache
def _line() -> TypeAdapter[Printing]:
    return TypeAdapter(Printing)


def printings_path(assignment: Assignment) -> Path:
    return assignment.record_path.parent / f"{assignment.name}.boxes.ndjson"


def read_printings(path: Path) -> Mapping[str, Printing]:
    """Every printing, by id. A later line for the same printing adds copies to it."""
    return _printings(path.read_bytes(), path) if path.exists() else {}


@lru_cache(maxsize=4)
def _printings(content: bytes, path: Path) -> Mapping[str, Printing]:
    found: dict[str, Printing] = {}
    for printing in _lines(content, path):
        earlier = found.get(printing.id, printing)
        found[printing.id] = replace(earlier, serials=tuple(sorted({*earlier.serials, *printing.serials})))
    return found


def _lines(content: bytes, path: Path) -> Iterator[Printing]:
    for number, line in enumerate(content.decode("utf-8-sig", "replace").splitlines(), 1):
        try:
            if line.strip():
                yield _line().validate_json(line)
        except ValidationError as error:
            mend = "Restore the file from git. After a merge conflict, keep the lines of both sides."
            raise UserError(f"this line is damaged, or from a newer betahat. {mend}", Place(path, number)) from error


def record_copies(path: Path, copies: Sequence[Printing]) -> list[int]:
    """A serial for each of these copies, which is on disk when this returns. Hold the issued record's lock.

    A printing gets the serials that it had before, so the same command prints the same pages again.
    """
    known = read_printings(path)
    unused = {id: iter(printing.serials) for id, printing in known.items()}
    last = max((serial for printing in known.values() for serial in printing.serials), default=0)
    serials, added = [], dict[str, Printing]()
    for printing in copies:
        serial = next(unused.get(printing.id, iter(())), None)
        if serial is None:
            serial = last = last + 1
            added[printing.id] = replace(printing, serials=(*added.get(printing.id, printing).serials, serial))
        serials.append(serial)
    if added:
        earlier = path.read_bytes().splitlines() if path.exists() else []
        files.write(path, b"\n".join([*earlier, *map(_line().dump_json, added.values()), b""]), durable=True)
    return serials
