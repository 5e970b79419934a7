"""The decisions that instructors make by button, each read from its form into a journal entry."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

from flask import g, request
from flask.typing import ResponseReturnValue

from grader.course.journal import JournalEntry
from grader.course.policy import TOTAL
from grader.course.roster import Student
from grader.errors import UserError
from grader.grading.staff_marks import can_be_had
from grader.issuing.issued_assignment import policy_names
from grader.issuing.reissuing import reissue
from grader.issuing.sheet import points_of
from grader.maths.values import total
from grader.render import sheets
from grader.render.wording import points
from grader.web.live_assignment import LiveAssignment
from grader.web.site import classroom
from grader.web.staff import typed
from grader.web.staff.recording import check_journal, record
from grader.web.staff.shared import done, named_student, served_assignment, staff
from grader.web.staff.typed import FormRefused
from grader.web.staff.wording import described

_MOST_MINUTES = 100_000


def extension(served: LiveAssignment, student: str) -> JournalEntry:
    due, usual = typed.moment("due", served), served.assignment.terms.due
    if usual and due < usual:
        raise FormRefused(f"{sheets.when(due)} is before everyone's due date, {sheets.when(usual)}. Give a later one.")
    return JournalEntry("extension", {"due": due}, student)


def _extra_minutes(served: LiveAssignment, student: str) -> JournalEntry:
    given = typed.text("minutes")
    if not served.assignment.terms.time_limit:
        raise FormRefused("This assignment has no time limit. Give an extension instead.")
    if not (given.isdecimal() and len(given) < 9 and int(given) <= _MOST_MINUTES):
        raise FormRefused(f"Give a whole number of minutes, at most {_MOST_MINUTES:,}.")
    return JournalEntry("extra-minutes", int(given), student)


def _worth(served: LiveAssignment, student: str) -> dict[str, Fraction]:
    """The points of each part that counts, and their total, on the sheet that the form names or the current one."""
    if not (own := served.issued.sheets(student)):
        raise FormRefused("This student has no sheet. Issue one first.")
    issued = next((each for each in own if each.sheet == request.form.get("sheet")), own[-1])
    decided, worth = served.issued.decisions.about(student), points_of(served.assignment, issued)
    kept = {
        label: worth[label]
        for posed in issued.posed
        for name, label in posed.labels
        if not decided.is_void(label, posed.exercise, name)
    }
    return kept | {TOTAL: total(list(kept.values()))}


def _label(worth: dict[str, Fraction]) -> str:
    if (label := typed.text("part").lower()) not in worth:
        raise FormRefused(f"This student's sheet has no part '{label[:40]}' that counts.")
    return label


def _override(served: LiveAssignment, student: str) -> JournalEntry:
    worth = _worth(served, student)
    label, score, is_bonus = _label(worth), typed.points("score"), "bonus" in request.form
    typed.text("why", needed="Say why the mark is being set. The student does not see the reason.")
    if not (is_bonus or can_be_had(score, worth[label])):
        most = points(worth[label])
        raise FormRefused(f"{points(score)} is more than the {most} that can be had. Lower it, or tick Bonus.")
    if not worth[label] and score and label != TOTAL:
        raise FormRefused(f"{label} is worth no points. Give the bonus on another part, or on the total.")
    value: dict[str, Any] = {"score": score, "bonus": is_bonus, "comment": typed.text("comment")}
    return JournalEntry("override", value | ({"was": typed.points("was")} if typed.text("was") else {}), student, label)


def _correction(served: LiveAssignment, student: str) -> JournalEntry:
    basis = typed.text("basis", needed="This form is out of date. Reload the page.")
    return JournalEntry("answer", typed.text("text"), student, _label(_worth(served, student)), basis)


def which_sheet(served: LiveAssignment, student: str) -> JournalEntry:
    if (sheet := typed.text("sheet")) not in [issued.sheet for issued in served.issued.sheets(student)]:
        raise FormRefused("Choose one of this student's sheets.")
    return JournalEntry("sheet", sheet, student)


def _void(served: LiveAssignment) -> JournalEntry:
    labels, name = policy_names(served.record, served.issued.roster).labels, typed.text("part")
    if len(meanings := sorted(labels.get(name, ()))) > 1:
        raise FormRefused(f"{name} is not the same question on every sheet. Choose {' or '.join(meanings)}.")
    if not meanings and not any(name in parts for parts in labels.values()):
        raise FormRefused("Choose one of the assignment's parts.")
    # A later sheet may pick another exercise for this label, so the part is recorded by its own name.
    picks = {id for slot in served.assignment.slots if slot.pick < len(slot.choices) for id in slot.choices}
    return JournalEntry("void", part=meanings[0] if meanings and meanings[0].partition("/")[0] in picks else name)


_ABOUT_A_STUDENT: dict[str, Callable[[LiveAssignment, str], JournalEntry]] = {
    "extension": extension,
    "extra-minutes": _extra_minutes,
    "excuse": lambda served, student: JournalEntry("excuse", student=student),
    "override": _override,
    "answer": _correction,
    "sheet": which_sheet,
}


@staff.post("/work/<name>/decide")
def decide(name: str) -> ResponseReturnValue:
    served, kind = served_assignment(name), request.form.get("kind", "")
    if kind in ("void", "release"):
        entry = _void(served) if kind == "void" else JournalEntry("release")
        record(served, [entry])
        return done(f"{described(entry)}.")
    student = named_student(served, request.form.get("student", ""))
    if kind == "reissue":
        return done(f"{described(issue_sheets(served, [student], typed.text('sheet'))[0])}.")
    if kind not in _ABOUT_A_STUDENT:
        raise FormRefused("There is no such decision.")
    record(served, [entry := _ABOUT_A_STUDENT[kind](served, student.id)])
    return done(f"{described(entry)}.")


def issue_sheets(served: LiveAssignment, students: Sequence[Student], replacing: str = "") -> list[JournalEntry]:
    """Give each student a new sheet in place of the one with this id, or else their first."""
    entries = []
    with classroom().deciding:
        check_journal(served)
        sheets_now = classroom().files.now(at_once=True).assignments.get(served.name, served).record
        try:
            for student in students:
                current = sheets_now.current(student.id)
                if (current.sheet if current else "") != replacing:
                    raise FormRefused(f"{sheets.who(student)} has had another sheet since this page was made.", 409)
                issued = reissue(served.assignment, student, replacing=replacing)
                entry = JournalEntry(
                    "reissue", replacing, student.id, "", issued.sheet, g.staff.signature, typed.text("why")
                )
                served.issued.decisions.decide(entry)
                entries.append(entry)
        except UserError as error:
            raise FormRefused(str(error), 409) from error
        finally:
            classroom().files.look_soon()
    return entries
