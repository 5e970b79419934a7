"""Joining what a student sent at different times."""

from grader.course.intake.records import Submission


def merge(earlier: Submission, later: Submission) -> Submission:
    """The later answers replace the earlier ones as a whole, and each later code file the one of its name.

    Earlier work decides lateness only if some of it still counts.
    """
    answered = later if later.answers or later.unclear else earlier
    replaced = {module_name(name) for name in later.files}
    kept = {name: code for name, code in earlier.files.items() if module_name(name) not in replaced}
    still_counts = bool(kept or (answered is earlier and (earlier.answers or earlier.unclear)))
    is_empty = answered is earlier and not later.files
    timed = [earlier] if still_counts and is_empty else [earlier, later] if still_counts else [later]
    return Submission(
        student=later.student,
        answers=answered.answers,
        unclear=answered.unclear,
        sheet=answered.sheet or (later.sheet if answered is earlier and not earlier.answers else None),
        files={**kept, **later.files},
        submitted=max((work.submitted for work in timed if work.submitted), default=None),
        late=any(work.late for work in timed),
        origins=tuple(dict.fromkeys(earlier.origins + later.origins)),
        unsettled=earlier.unsettled or later.unsettled,
    )


def module_name(file: str) -> str:
    """What solver.py and solver.ipynb have in common."""
    return file.rpartition(".")[0] or file
