"""Typing in what students wrote on paper, one question at a time."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from grader.answers.reading import UnreadableAnswer
from grader.answers.registry import read
from grader.course.journal import JournalEntry, Matter
from grader.grading.grade import all_labels
from grader.issuing.sheet import Problem, SheetPart
from grader.scanning.readings import scan_of
from grader.web.access import for_markers
from grader.web.live_assignment import LiveAssignment
from grader.web.marks import StudentMarks
from grader.web.site import classroom
from grader.web.staff import typed
from grader.web.staff.claims import MarkingQueue
from grader.web.staff.recording import record
from grader.web.staff.shared import labelled, served_assignment, staff
from grader.web.staff.typed import FormRefused

_QUESTION = "/work/<name>/scans/<label>/"
_GONE = "This scan has been replaced or left out since, or its answer is settled in another way."


class BoxToRead(NamedTuple):
    """One student's box, with the journal's entry if it has been typed in."""

    student: str
    sheet: str
    entry: JournalEntry | None


def _boxes(served: LiveAssignment, everyone: Mapping[str, StudentMarks], label: str) -> dict[str, BoxToRead]:
    """The boxes that staff must read or have read, by the stamp of the scan."""
    typed_in, boxes = served.issued.decisions.journal.in_force(), {}
    for student, marks in everyone.items():
        grade = marks.grade
        for stamp in grade.pages:
            if entry := typed_in.get(Matter("typed-in", label, stamp)):
                boxes[stamp] = BoxToRead(student, grade.sheet, entry)
        if label in grade.parts and grade.parts[label].result.verdict == "unmarked":
            awaited = (work.awaiting[label] for work in marks.case.attempts if label in work.awaiting)
            boxes |= dict.fromkeys(awaited, BoxToRead(student, grade.sheet, None))
    return boxes


def _progress(
    served: LiveAssignment, everyone: Mapping[str, StudentMarks]
) -> Iterator[tuple[str, int, int, list[str]]]:
    """Each label that has boxes to read, with how many there are, how many are left, and who is at them."""
    for label in all_labels(marks.grade for marks in everyone.values()):
        if boxes := _boxes(served, everyone, label).values():
            yield label, len(boxes), sum(not box.entry for box in boxes), MarkingQueue(served.name, label).leave()


@staff.get("/work/<name>/scans/")
@for_markers
def scans(name: str) -> ResponseReturnValue:
    """The list of questions to type in. Coming here is leaving the queue, so it frees whatever the marker held."""
    served = served_assignment(name)
    everyone, received = classroom().marks.of_class(served), classroom().marks.offline(served)
    results = (part.result for marks in everyone.values() for part in marks.grade.parts.values())
    return render_template(
        "staff/scans.html",
        served=served,
        exams=sum(bool(marks.grade.pages) for marks in everyone.values()),
        items=Counter(item.kind for item in received.attention if item.holds),
        written=sum(result.verdict == "unmarked" and bool(scan_of(result.typed)) for result in results),
        rows=list(_progress(served, everyone)),
    )


@staff.get(_QUESTION)
@for_markers
def type_in(name: str, label: str) -> ResponseReturnValue:
    """The box that the address names, or else the next that no other marker holds. Those with one key come together."""
    served = served_assignment(name)
    boxes = _boxes(served, classroom().marks.of_class(served), label)
    queue, places = MarkingQueue(served.name, label), {stamp: (box.sheet, stamp) for stamp, box in boxes.items()}
    waiting = [stamp for stamp, box in boxes.items() if not box.entry]
    if stamp := request.args.get("scan"):
        if stamp not in boxes:
            raise NotFound(_GONE)
        if stamp in waiting:
            queue.take(stamp)
    else:
        after = places.get(request.args.get("after", ""), ())
        waiting.sort(key=lambda stamp: (places[stamp] <= after, places[stamp]))
        stamp = queue.take_next(waiting, moving_on=bool(after))
    last = boxes.get(request.args.get("after", ""))
    context = {"served": served, "label": label, "left": len(waiting), "count": len(boxes), "last": last and last.entry}
    if not stamp:
        return render_template("staff/typed_in.html", markers=queue.leave(), **context)
    problem, item = _asked(served, boxes[stamp], label)
    entry = boxes[stamp].entry
    return render_template("staff/type_in.html", stamp=stamp, problem=problem, item=item, entry=entry, **context)


def _asked(served: LiveAssignment, box: BoxToRead, label: str) -> tuple[Problem, SheetPart]:
    return labelled(served.sheet(box.student, box.sheet), label)


@staff.post(_QUESTION)
@for_markers
def save_typed_in(name: str, label: str) -> ResponseReturnValue:
    """Record what a marker typed in. Text that cannot be read would earn nothing, so they must first confirm it."""
    served, stamp = served_assignment(name), request.form.get("scan", "")
    if not (box := _boxes(served, classroom().marks.of_class(served), label).get(stamp)):
        raise FormRefused(_GONE, 409)
    problem, item = _asked(served, box, label)
    if "same" in request.form or "blank" in request.form:
        text = typed.text("same")
    else:
        text = typed.text("text", needed="Type what is written, or say that the box is blank.")
        try:
            if item.question and text != request.form.get("confirmed"):
                read(item.question.form, text, served.assignment.course.settings.decimal)
        except UnreadableAnswer as error:
            context = {"stamp": stamp, "problem": problem, "item": item, "entry": box.entry, "label": label}
            return render_template("staff/type_in.html", served=served, unreadable=error, text=text, **context), 422
    record(served, [JournalEntry("typed-in", text, part=label, basis=stamp)])
    return redirect(url_for(".type_in", name=name, label=label, after=stamp), 303)
