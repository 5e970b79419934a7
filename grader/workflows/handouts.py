"""The files that one sheet becomes: the student's folder, and the staff's solutions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from grader.course.assignment import Assignment
from grader.course.decisions import StudentDecisions
from grader.course.roster import Student, folder_name
from grader.issuing.drawing import SheetOrder, VariantsInUse, draw_sheets
from grader.issuing.issued_assignment import with_voids
from grader.issuing.record import IssuedSheet
from grader.issuing.sheet import Sheet, SheetPart, open_sheet
from grader.parallel.tasks import Task
from grader.render.sheets import answers_template, heading, prepare_html, sheet_html
from grader.workflows.sheet_json import FORMS, forms_json

if TYPE_CHECKING:
    from grader.render.pdf.source import Sources

FORMATS = ("html", "pdf", "md")


@dataclass(frozen=True, slots=True)
class Handout:
    """One sheet's files by name: `given` and `to_fill` for the student's folder, and `solutions`, by suffix, for staff.

    `typst` is what its PDFs are still to be made from.
    """

    issued: IssuedSheet
    given: Mapping[str, str | bytes]
    to_fill: Mapping[str, str]
    solutions: Mapping[str, str | bytes]
    keys: Mapping[str, Mapping[str, str]]
    typst: "Sources | None" = None

    @property
    def folder(self) -> str:
        return folder_name(self.issued.student)


@dataclass(frozen=True, slots=True)
class HandoutTask(Task[SheetOrder | tuple[Student, IssuedSheet], Handout]):
    """The task of making a handout: for a sheet that was issued, or for a new one drawn with no regard to others."""

    assignment: Assignment
    secret: bytes = field(repr=False)
    formats: tuple[str, ...] = ("html",)
    void: frozenset[str] = frozenset()

    def __call__(self, job: SheetOrder | tuple[Student, IssuedSheet]) -> Handout:
        if isinstance(job, SheetOrder):
            return self.new([job], VariantsInUse())[0]
        return self._handout(job[1], open_sheet(self.assignment, *job))

    def new(self, orders: Sequence[SheetOrder], taken: VariantsInUse) -> list[Handout]:
        drawn = draw_sheets(self.assignment, self.secret, orders, taken)
        if "html" in self.formats:
            prepare_html([sheet for _, sheet in drawn])
        return [self._handout(*each) for each in drawn]

    def _handout(self, issued: IssuedSheet, sheet: Sheet) -> Handout:
        sheet = with_voids(sheet, StudentDecisions(void=self.void))
        top = heading(self.assignment, sheet)
        given: dict[str, str | bytes] = {FORMS: forms_json(self.assignment, sheet)}
        to_fill = {"answers.txt": answers_template(self.assignment, sheet)}
        solutions: dict[str, str | bytes] = {}
        typst = None
        if "html" in self.formats:
            given["sheet.html"], solutions[".html"] = sheet_html(top, sheet), sheet_html(top, sheet, solved=True)
        if "md" in self.formats:
            from grader.render.markdown import sheet_markdown

            given["sheet.md"], plots = sheet_markdown(top, sheet, "sheet-plot-")
            given |= {f"sheet-plot-{name}": plot for name, plot in plots.items()}
            solutions[".md"], plots = sheet_markdown(top, sheet, f"{folder_name(issued.student)}/", solved=True)
            solutions |= {f"/{name}": plot for name, plot in plots.items()}
        if "pdf" in self.formats:
            from grader.render.pdf.source import sources

            typst = sources(top, sheet)
        for problem in sheet.problems:
            given |= problem.variant.files
            written = [part.solution for part in self.assignment.exercises[problem.variant.id].spec.code_parts]
            asked = {item.name for item in problem.items if not item.void}
            for part in (part for name, part in problem.variant.code_parts.items() if name in asked):
                given |= {file: text for file, text in part.handouts.items() if file != part.file}
                to_fill[part.file] = part.handouts[part.file]
                if part.solution and part.solution not in written:
                    solutions[f"/{part.file}"] = part.solution.text
        return Handout(issued, given, to_fill, solutions, {item.label: _key(item) for item in sheet.items}, typst)


def _key(item: SheetPart) -> dict[str, str]:
    entry = {"exercise": item.variant.id, "part": item.name}
    return entry | {"key": item.question.key} if item.question else entry
