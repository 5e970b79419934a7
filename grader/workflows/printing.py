"""The PDFs of a class: each sheet, its solutions, and all the sheets in one file for the printer."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import islice

from grader.course.roster import Student
from grader.output import OutputFolder
from grader.parallel.running import Parallelism
from grader.render.pdf.typesetting import Binder, can_print, require_extra, typeset
from grader.render.sheets import who
from grader.workflows.handouts import Handout

CLASS_PDF = "staff/class.pdf"

_AHEAD = 4
_SECONDS_EACH = 0.1


class PdfPrinter:
    """Typesets in threads of this process. Typst keeps threads of its own, which a forked worker would wait on."""

    def __init__(self, where: Parallelism) -> None:
        require_extra()
        self._where = where
        self._sheets: dict[str, tuple[bytes, str]] = {}

    def with_pdfs(self, handouts: Iterable[Handout], count: int) -> Iterator[Handout]:
        stream, threads = iter(handouts), self._where.processes(count, _SECONDS_EACH)
        with ThreadPoolExecutor(threads) as pool:
            while batch := list(islice(stream, _AHEAD * threads)):
                yield from pool.map(self._with_pdfs, batch)

    def _with_pdfs(self, handout: Handout) -> Handout:
        assert handout.typst
        sheet, solutions = typeset(handout.typst.sheet), typeset(handout.typst.solutions)
        self._sheets[handout.issued.student] = sheet, handout.typst.spare
        return replace(
            handout, given={**handout.given, "sheet.pdf": sheet}, solutions={**handout.solutions, ".pdf": solutions}
        )

    def bind(self, students: Sequence[Student], folder: OutputFolder) -> None:
        """Write the sheets that have passed through as one file, in this order."""
        binder = Binder()
        for student in students:
            sheet, spare = self._sheets.pop(student.id)
            binder.add(who(student), sheet, partial(typeset, spare))
        folder.put(CLASS_PDF, binder.bound())
        if lacking := [student.id for student in students if not (who(student).isascii() or can_print(who(student)))]:
            mend = "Install a font for their script, such as one of the Noto fonts, and run this again."
            folder.notes.append(f"The PDFs have boxes for some letters in the names of {', '.join(lacking)}. {mend}")
        folder.notes.append(f"To print, on both sides: {folder.root / CLASS_PDF}")
