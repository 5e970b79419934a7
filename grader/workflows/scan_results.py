"""What a grading run writes about an exam's scans."""

from collections.abc import Sequence

from grader.course.assignment import Assignment
from grader.course.attention import Attention
from grader.grading.grade import Grade
from grader.output import OutputFolder

_PAGE, _PICTURES = "scans.html", "scans/"


def write_scans(
    folder: OutputFolder, assignment: Assignment, grades: Sequence[Grade], attention: Sequence[Attention]
) -> None:
    """Write the page of scans that wait for staff, and keep every file that shows a scan out of git."""
    if not assignment.terms.on_paper:
        return
    from grader.render.scans import scans_html
    from grader.scanning.readings import WHOLE_PAGE
    from grader.scanning.store import ScanStore

    store, stale = ScanStore(assignment), {name for name in folder.names() if name.startswith(_PICTURES)}

    def address(stamp: str, label: str = WHOLE_PAGE) -> str | None:
        if not (picture := store.picture(stamp, label)):
            return None
        folder.put(name := f"{_PICTURES}{stamp}-{label}.jpg", picture)
        stale.discard(name)
        return name

    folder.put(".gitignore", f"/feedback/\n/{_PICTURES}\n/{_PAGE}\n", theirs=True)
    if page := scans_html(assignment, grades, attention, address):
        folder.put(_PAGE, page)
        folder.notes.append(f"Scans that wait for you: {folder.root / _PAGE}, or the staff pages of `betahat serve`.")
    for name in stale if page else (*stale, _PAGE):
        folder.withdraw(name)
