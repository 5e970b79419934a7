"""What a grading run writes about an exam's scans."""

from collections.abc import Sequence

from grader.course.assignment import Assignment
from grader.course.attention import Attention
from grader.grading.grade import Grade
from grader.output import OutputFolder
from grader.render.scans import scans_html

_PAGE = "scans.html"


def write_scans(
    folder: OutputFolder, assignment: Assignment, grades: Sequence[Grade], attention: Sequence[Attention]
) -> None:
    """Write the page of scans that wait for staff, and keep every file that shows a scan out of git."""
    if not assignment.terms.on_paper:
        return
    folder.put(".gitignore", f"/feedback/\n/{_PAGE}\n", theirs=True)
    if page := scans_html(assignment, grades, attention):
        folder.put(_PAGE, page)
        folder.notes.append(f"Scans that wait for you: {folder.root / _PAGE}, or the staff pages of `betahat serve`.")
    else:
        folder.withdraw(_PAGE)
