"""Files to upload to a Moodle assignment: the filled-in grading worksheet, and zips of feedback and of sheets."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from grader.course.worksheet import Participant, Worksheet
from grader.export.archive import zipped
from grader.files import csv_text, encoded
from grader.grading.grade import Grade

RETURNED_FILES = WORKSHEET, FEEDBACK_ZIP = "moodle-worksheet.csv", "moodle-feedback.zip"
SHEETS_ZIP = "moodle-sheets.zip"

# Any column of comments is left out, since Moodle would put its old text back over newer comments.
_COLUMNS = ("identifier", "fullname", "emailaddress", "email", "grade", "maximumgrade", "lastmodifiedgrade")
_PLACES = 5  # as Moodle stores a grade


def returned_files(worksheet: Worksheet, grades: Sequence[Grade], pages: Mapping[str, bytes]) -> dict[str, str | bytes]:
    """The worksheet and the feedback zip, by file name. `pages` has the feedback that may be seen now, by id.

    There is no worksheet if it has an `obstacle`, such as a scale of grades, and no zip if nobody has a page.
    """
    made: dict[str, str | bytes] = {}
    if not worksheet.obstacle:
        made[WORKSHEET] = _filled_in(worksheet, {grade.student.id: grade for grade in grades})
    if feedback := _by_participant(worksheet, {id: {"feedback.html": page} for id, page in pages.items()}):
        made[FEEDBACK_ZIP] = zipped(feedback)
    return made


def sheets_zip(worksheet: Worksheet, folders: Mapping[str, Mapping[str, str | bytes]]) -> bytes:
    """A feedback zip that gives each student the files of their folder. `folders` is by id, then by file name."""
    return zipped(_by_participant(worksheet, folders))


def _by_participant(worksheet: Worksheet, folders: Mapping[str, Mapping[str, str | bytes]]) -> dict[str, bytes]:
    """Students' files under the paths by which Moodle finds their owners.

    The paths have the participant's number alone: a name with an underscore in it would hide the number.
    """
    return {
        f"Participant_{row.number}_assignfeedback_file/{name}": encoded(content)
        for row in worksheet.participants.values()
        for name, content in folders.get(row.student or "", {}).items()
    }


def _filled_in(worksheet: Worksheet, grades: Mapping[str, Grade]) -> str:
    """The worksheet as CSV, with each total in its grade column. Moodle passes over a row whose grade is empty."""
    keys = [key for key in _COLUMNS if key in worksheet.headings]
    rows = (
        {**row.cells, "grade": _grade(row, grades.get(row.student or ""))} for row in worksheet.participants.values()
    )
    cells = (["" if row.get(key) == "-" else row.get(key) for key in keys] for row in rows)
    return csv_text([[worksheet.headings[key] for key in keys], *cells])


def _grade(row: Participant, grade: Grade | None) -> str:
    """The total on the scale of Moodle's maximum, which bonus points may not pass: Moodle would drop the row."""
    if grade is None or grade.percent is None:
        return ""
    scaled = round(min(grade.percent / 100, Fraction(1)) * row.maximum, _PLACES)
    return f"{float(scaled):.{_PLACES}f}".rstrip("0").rstrip(".")
