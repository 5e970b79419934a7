"""The files that one sheet becomes: the student's folder, and the staff's solutions."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import TYPE_CHECKING

from grader.course.assignment import Assignment
from grader.course.decisions import StudentDecisions
from grader.course.roster import Student, folder_name
from grader.generate.exercise import Exercise
from grader.issuing.drawing import SheetOrder, VariantsInUse, draw_sheets
from grader.issuing.issued_assignment import with_voids
from grader.issuing.record import IssuedRecord, IssuedSheet
from grader.issuing.sheet import Problem, Sheet, SheetPart, open_sheet
from grader.parallel.running import Parallelism, run_all
from grader.parallel.tasks import Task
from grader.render.sheets import Heading, answers_template, heading, prepare_html, sheet_html
from grader.workflows.sheet_json import FORMS, forms_json

if TYPE_CHECKING:
    from grader.render.pdf.source import Sources

FORMATS = ("html", "pdf", "md")

_MADE_TOGETHER = 50
# A second process saves less here than in grading, since one process still writes all the files.
_SECONDS_SAVED = 0.0007


@dataclass(slots=True)
class Handout:
    """The files of one sheet.

    `given` and `to_fill` go in the student's `folder`, by name, and `solutions` are for staff, by suffix.
    `typst` is what its PDFs are still to be made from.
    """

    issued: IssuedSheet
    folder: str
    given: dict[str, str | bytes]
    to_fill: dict[str, str]
    solutions: dict[str, str | bytes]
    keys: Mapping[str, Mapping[str, str]]
    typst: "Sources | None" = None


KeptSheet = tuple[Student, IssuedSheet]


@dataclass(frozen=True, slots=True)
class HandoutTask(Task[Sequence[SheetOrder | KeptSheet], list[Handout]]):
    """The task of making handouts, many at a time. `void` has the parts that staff have withdrawn."""

    assignment: Assignment
    secret: bytes = field(repr=False)
    formats: tuple[str, ...] = ("html",)
    void: frozenset[str] = frozenset()

    def __call__(self, jobs: Sequence[SheetOrder | KeptSheet], taken: VariantsInUse | None = None) -> list[Handout]:
        """The handouts of the sheets that were issued, and then of the new ones, which avoid any `taken` variant."""
        sheets = [(job[1], open_sheet(self.assignment, *job)) for job in jobs if isinstance(job, tuple)]
        if orders := [job for job in jobs if isinstance(job, SheetOrder)]:
            sheets += draw_sheets(self.assignment, self.secret, orders, taken)
        if "html" in self.formats:
            prepare_html([sheet for _, sheet in sheets])
        decisions = StudentDecisions(void=self.void)
        return [self._handout(issued, with_voids(sheet, decisions)) for issued, sheet in sheets]

    def _handout(self, issued: IssuedSheet, sheet: Sheet) -> Handout:
        top = heading(self.assignment, sheet)
        handout = Handout(
            issued,
            folder_name(issued.student),
            given={FORMS: forms_json(self.assignment, sheet)},
            to_fill={"answers.txt": answers_template(self.assignment, sheet)},
            solutions={},
            keys={item.label: _key(item) for item in sheet.items},
        )
        if "html" in self.formats:
            handout.given["sheet.html"] = sheet_html(top, sheet)
            handout.solutions[".html"] = sheet_html(top, sheet, solved=True)
        if "md" in self.formats:
            _add_markdown(handout, top, sheet)
        if "pdf" in self.formats:
            from grader.render.pdf.source import sources

            handout.typst = sources(top, sheet)
        for problem in sheet.problems:
            handout.given |= problem.variant.files
            if problem.variant.code_parts:
                _add_code(handout, problem, self.assignment.exercises[problem.variant.id])
        return handout


def make_handouts(
    task: HandoutTask, kept: Sequence[KeptSheet], orders: Sequence[SheetOrder], record: IssuedRecord, where: Parallelism
) -> Iterator[Handout]:
    """The handouts of the kept sheets and then of the new ones, which are the same however many processes are used.

    Other processes draw ahead, and a new sheet that repeats a variant is drawn again here.
    """
    jobs: list[SheetOrder | KeptSheet] = [*kept, *orders]
    taken = VariantsInUse(issued for sheets in record.sheets.values() for issued in sheets)
    processes = where.processes(len(jobs), _SECONDS_SAVED)
    size = max(1, min(_MADE_TOGETHER, len(jobs) // processes))
    batches = [jobs[start : start + size] for start in range(0, len(jobs), size)]
    if processes == 1:
        for batch in batches:
            yield from task(batch, taken)
        return
    drafts = chain.from_iterable(run_all(task, batches, Parallelism(processes), size * _SECONDS_SAVED))
    for job, draft in zip(jobs, drafts, strict=True):
        yield draft if isinstance(job, tuple) or taken.admit(draft.issued) else task([job], taken)[0]


def _add_markdown(handout: Handout, top: Heading, sheet: Sheet) -> None:
    from grader.render.markdown import sheet_markdown

    handout.given["sheet.md"], plots = sheet_markdown(top, sheet, "sheet-plot-")
    handout.given |= {f"sheet-plot-{name}": plot for name, plot in plots.items()}
    handout.solutions[".md"], plots = sheet_markdown(top, sheet, f"{handout.folder}/", solved=True)
    handout.solutions |= {f"/{name}": plot for name, plot in plots.items()}


def _add_code(handout: Handout, problem: Problem, exercise: Exercise) -> None:
    """Add each code part's starter and public tests, and its model solution if that is the student's own."""
    everyones = [part.solution for part in exercise.spec.code_parts]
    asked = {item.name for item in problem.items if not item.void}
    for part in (part for name, part in problem.variant.code_parts.items() if name in asked):
        files = dict(part.handouts)
        handout.to_fill[part.file] = files.pop(part.file)
        handout.given |= files
        if part.solution and part.solution not in everyones:
            handout.solutions[f"/{part.file}"] = part.solution.text


def _key(item: SheetPart) -> dict[str, str]:
    entry = {"exercise": item.variant.id, "part": item.name}
    if item.question:
        entry["key"] = item.question.key
    return entry
