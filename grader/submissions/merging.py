"""Joining what a student sent at different times."""

from grader.submissions.records import Submission


def merge(earlier: Submission, later: Submission) -> Submission:
    """Two submissions as one. Later answers replace earlier ones as a whole, and a code file the one of its name.

    What came back blank or untouched replaces nothing. Earlier work decides lateness only if some of it still counts.
    """
    answered = later if later.answered or later.pages else earlier
    replaced = modules_worked_on(later)
    kept = {name: code for name, code in earlier.files.items() if module_name(name) not in replaced}
    standing = set(map(module_name, kept))
    new = {name: code for name, code in later.files.items() if module_name(name) not in standing}
    still_counts = bool(kept.keys() - earlier.untouched or (answered is earlier and earlier.answered))
    is_empty = answered is earlier and not replaced
    timed = [earlier] if still_counts and is_empty else [earlier, later] if still_counts else [later]
    return Submission(
        student=later.student,
        answers=answered.answers,
        unclear=answered.unclear,
        awaiting=answered.awaiting,
        pages=answered.pages,
        sheet=answered.sheet or (later.sheet if answered is earlier and not earlier.answers else None),
        files=kept | new,
        submitted=max((work.submitted for work in timed if work.submitted), default=None),
        late=any(work.late for work in timed),
        on_time=all(work.on_time for work in timed),
        origins=tuple(dict.fromkeys(earlier.origins + later.origins)),
        unsettled=earlier.unsettled or later.unsettled,
        untouched=earlier.untouched.intersection(kept) | later.untouched.intersection(new),
    )


def modules_worked_on(work: Submission) -> set[str]:
    return {module_name(name) for name in work.files if name not in work.untouched}


def module_name(file: str) -> str:
    """The name without its extension, which solver.py and solver.ipynb share."""
    return file.rpartition(".")[0] or file
