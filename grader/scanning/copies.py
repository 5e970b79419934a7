"""Sorting scanned pages into the copies that they came from, and working out whose each copy is."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from grader.files import fingerprint
from grader.scanning.layout import NAME, AnswerBox, Printing
from grader.scanning.readings import BoxReading, PageReading

_EMPTY = BoxReading()
_NOT_READ = BoxReading(doubt="its page was not read")


def copy_name(serial: int) -> str:
    """What items and staff's decisions call a printed copy."""
    return f"copy {serial}"


class ScannedPage(NamedTuple):
    """A page that was read, and the name of its file."""

    file: str
    reading: PageReading

    @property
    def place(self) -> str:
        return f"{self.file} page {self.reading.number}"

    @property
    def name(self) -> str:
        """What staff's decisions call it. A decision by this name does not pass to a new file of the same name."""
        return f"{self.place} ({self.reading.stamp[:6]})"


class ScannedBox(NamedTuple):
    """One answer's box on one copy. `stamp` stands for the scan of its page."""

    box: AnswerBox
    stamp: str
    reading: BoxReading


@dataclass
class ExamCopy:
    """One printed copy. `scans` has, by page number, every scan that carries that page's code.

    `given` are pages that could not be read, and that staff say are this copy's.
    """

    printing: Printing
    serial: int
    scans: defaultdict[int, list[ScannedPage]] = field(default_factory=lambda: defaultdict(list))
    given: list[ScannedPage] = field(default_factory=list)

    @property
    def name(self) -> str:
        return copy_name(self.serial)

    @property
    def numbers(self) -> range:
        return range(1, self.printing.pages + 1)

    def read(self, number: int) -> list[ScannedPage]:
        """The scans of a page that could be read. There should be one."""
        return [page for page in self.scans.get(number, ()) if page.reading.boxes is not None]

    @property
    def lacking(self) -> list[int]:
        return [number for number in self.numbers if not self.read(number)]

    @property
    def repeated(self) -> list[int]:
        return [number for number in self.numbers if len(self.read(number)) > 1]

    @property
    def stamps(self) -> tuple[str, ...]:
        """The stamps of the pages that were read, in order, and then of those that staff gave it."""
        pages = (*(page for number in self.numbers for page in self.read(number)), *self.given)
        return tuple(dict.fromkeys(page.reading.stamp for page in pages))

    def boxes(self) -> Iterator[ScannedBox]:
        """Every box, in the order of the sheet. On a page with no single good scan, each is left for staff."""
        stand_ins = (
            dict(zip(self.lacking, self.given, strict=False)) if len(self.given) == 1 == len(self.lacking) else {}
        )
        for box in self.printing.boxes:
            scans = self.read(box.page)
            if len(scans) == 1:
                yield ScannedBox(box, scans[0].reading.stamp, (scans[0].reading.boxes or {})[box.label])
            elif box.page in stand_ins:
                yield ScannedBox(box, stand_ins[box.page].reading.stamp, _NOT_READ)
            else:
                facts = self.printing.id, self.serial, box.page, [page.reading.stamp for page in (*scans, *self.given)]
                yield ScannedBox(box, fingerprint(repr(facts).encode()), _NOT_READ)

    def answer_boxes(self) -> Iterator[ScannedBox]:
        return (each for each in self.boxes() if each.box.kind != "digit" and each.box.label != NAME)

    @property
    def is_blank(self) -> bool:
        """Whether every page was read, and every box is empty."""
        return all(each.reading == _EMPTY for each in self.boxes()) and not self.lacking

    def id_digits(self) -> set[str | None]:
        """What each scan of the id grid says. None stands for one that is unclear, or has a gap."""
        rows = [box for box in self.printing.boxes if box.kind == "digit"]
        found: set[str | None] = set()
        for page in self.read(rows[0].page) if rows else ():
            readings = [(page.reading.boxes or {})[row.label] for row in rows]
            digits = "".join(str(each.chosen[0]) if each.chosen else "?" if each.doubt else " " for each in readings)
            found.add(digits.strip() if digits.strip().isdigit() else None)
        return found


def sort_pages(
    pages: Sequence[ScannedPage], printings: Mapping[str, Printing]
) -> tuple[list[ExamCopy], list[ScannedPage]]:
    """The copies, by serial, and the pages that belong to none that is known."""
    copies: dict[tuple[int, str], ExamCopy] = {}
    loose = []
    for page in pages:
        if (code := page.reading.page) and (printing := printings.get(code.printing)):
            copy = copies.setdefault((code.serial, code.printing), ExamCopy(printing, code.serial))
            copy.scans[code.page].append(page)
        else:
            loose.append(page)
    return [copies[key] for key in sorted(copies)], loose
