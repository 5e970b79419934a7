"""The PDFs of a class: each sheet, its solutions, and all the sheets in one file for the printer."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from itertools import cycle, islice

from grader.course.assignment import Assignment
from grader.course.roster import Student, folder_name
from grader.errors import UserError
from grader.issuing.record import IssuedSheet
from grader.issuing.sheet import open_sheet
from grader.output import OutputFolder
from grader.parallel.running import Parallelism
from grader.render.pdf.exam import exam_source
from grader.render.pdf.source import Sources, spare_pages
from grader.render.pdf.typesetting import can_print, require_extra, typeset
from grader.render.sheets import heading, who
from grader.scanning.identity import IdDigits
from grader.scanning.layout import Printing, printings_path, read_printings, record_copies
from grader.scanning.privacy import keep_folder_out_of_git
from grader.text import counted
from grader.workflows.handouts import Handout
from grader.workflows.sheets_folder import CLASS_PDF

_AHEAD = 4
_SECONDS_EACH = 0.1


def unfit_for_paper(assignment: Assignment) -> Iterator[UserError]:
    """A fault for each exercise of an exam that needs more than pen and paper."""
    for slot in assignment.slots if assignment.terms.on_paper else ():
        for id in slot.choices:
            spec = assignment.exercises[id].spec
            if needs := "a computer, for its code" if spec.code_parts else spec.files and "a data file":
                yield UserError(f"{id} needs {needs}, but the exam is `on_paper`. Use another exercise.", slot.place)


class PdfPrinter:
    """Makes the PDFs of a class, in threads of this process.

    Typst keeps threads of its own, which a forked worker would wait on.
    """

    def __init__(self, where: Parallelism, assignment: Assignment) -> None:
        require_extra()
        self._where, self._assignment = where, assignment
        self._sheets: dict[str, tuple[bytes, str]] = {}

    def with_pdfs(self, handouts: Iterable[Handout], count: int) -> Iterator[Handout]:
        stream, threads = iter(handouts), self._where.processes(count, _SECONDS_EACH)
        with ThreadPoolExecutor(threads) as pool:
            while batch := list(islice(stream, _AHEAD * threads)):
                yield from pool.map(self._with_pdfs, batch)

    def _with_pdfs(self, handout: Handout) -> Handout:
        assert handout.typst
        handout.solutions[".pdf"] = typeset(handout.typst.solutions)
        self._add_sheet(handout, handout.typst)
        return handout

    def _add_sheet(self, handout: Handout, typst: Sources) -> None:
        handout.given["sheet.pdf"] = sheet = typeset(typst.sheet)
        self._sheets[handout.issued.student] = sheet, typst.spare

    def bind(self, students: Sequence[Student], folder: OutputFolder) -> None:
        """Write the sheets that have passed through as one file, in this order."""
        folder.put(CLASS_PDF, self._bound(students, folder))
        if lacking := [student.id for student in students if not (who(student).isascii() or can_print(who(student)))]:
            mend = "Install a font for their script, such as one of the Noto fonts, and run this again."
            folder.notes.append(f"The PDFs have boxes for some letters in the names of {', '.join(lacking)}. {mend}")
        folder.notes.append(f"To print, on both sides: {folder.root / CLASS_PDF}")

    def _bound(self, students: Sequence[Student], folder: OutputFolder) -> bytes:
        from grader.render.pdf.binding import PrintedSheet, bind_sheets

        sheets = (PrintedSheet(who(student), *self._sheets.pop(student.id)) for student in students)
        paper = self._assignment.course.settings.paper
        return bind_sheets(sheets, lambda spares: typeset(spare_pages(paper, spares)))


class ExamPrinter(PdfPrinter):
    """Makes the PDFs of an exam. The places of a copy's boxes are recorded before the copy reaches a file."""

    def __init__(self, where: Parallelism, assignment: Assignment, copies: int | None) -> None:
        super().__init__(where, assignment)
        if not find_spec("zxingcpp"):
            raise UserError("An exam's codes need all of betahat's extra `pdf`. Run `pip install zxing-cpp`.")
        if assignment.has_code:
            raise UserError("\n".join(map(str, unfit_for_paper(assignment))))
        self._copies = copies
        self._id_rows = IdDigits(assignment.course.roster().students).rows()
        self._issued: dict[str, IssuedSheet] = {}

    def _add_sheet(self, handout: Handout, typst: Sources) -> None:
        """An exam's sheet waits for its serial, and has no file to fill in."""
        self._issued[handout.issued.student] = handout.issued
        handout.to_fill.clear()

    def _bound(self, students: Sequence[Student], folder: OutputFolder) -> bytes:
        from grader.render.pdf.exam_boxes import measure
        from grader.render.pdf.exam_stamps import CopyBinder

        with ThreadPoolExecutor(self._where.processes(len(students), _SECONDS_EACH)) as pool:
            pdfs = dict(zip(students, pool.map(typeset, map(self._source, students)), strict=True))
        printings = {s: measure(self._assignment.name, self._issued[s.id], pdf) for s, pdf in pdfs.items()}
        versions = [student for student in students if printings[student].anonymous]
        count = self._count([printings[version] for version in versions])
        order = [*(s for s in students if not printings[s].anonymous), *islice(cycle(versions), count)]
        path = printings_path(self._assignment)
        serials = record_copies(path, [printings[student] for student in order])
        keep_folder_out_of_git(self._assignment)
        binder = CopyBinder()
        for place, (student, serial) in enumerate(zip(order, serials, strict=True)):
            copy = f"Copy {serial}: {who(student)}", pdfs[student], printings[student], serial
            binder.add_copy(*copy)
            if place < len(students):
                (alone := CopyBinder()).add_copy(*copy)
                folder.put(f"students/{folder_name(student.id)}/sheet.pdf", alone.bound())
        if versions:
            copies = "1 copy" if count == 1 else f"{count:,} copies"
            made = f"{copies} of {counted(len(versions), 'version')}, each with its own serial."
            folder.notes.append(f"{made} Do not photocopy them: `--copies N` makes more.")
        folder.notes += map(str, unfit_for_paper(self._assignment))
        folder.notes.append(f"Scans go in {self._assignment.submissions_folder}, and need {path}. Commit that file.")
        return binder.bound()

    def _source(self, student: Student) -> str:
        assignment, issued = self._assignment, self._issued[student.id]
        sheet = open_sheet(assignment, student, issued)
        id_rows = self._id_rows if issued.anonymous else None
        return exam_source(heading(assignment, sheet), sheet, id_rows)

    def _count(self, versions: Sequence[Printing]) -> int:
        """How many copies to print: by default as many as before, and at least one of each version."""
        if self._copies is None:
            known = read_printings(printings_path(self._assignment))
            return sum(len(known[each.id].serials) if each.id in known else 1 for each in versions)
        if not versions:
            raise UserError("`--copies` is for shared versions, and each student has their own. Add `--versions N`.")
        if self._copies < len(versions):
            raise UserError(f"`--copies` is the number in all, so it must be at least {len(versions)}, one a version.")
        return self._copies
