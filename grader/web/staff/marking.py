"""Marking written answers, one question at a time."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from grader.answers.written import WrittenPart
from grader.course.journal import JournalEntry
from grader.grading.staff_marks import can_be_had, mark_basis, rubric_points
from grader.maths.values import total
from grader.render.wording import points
from grader.web.access import for_markers
from grader.web.live_assignment import LiveAssignment
from grader.web.site import classroom
from grader.web.staff import typed
from grader.web.staff.claims import MarkingQueue
from grader.web.staff.recording import record
from grader.web.staff.shared import done, labelled, served_assignment, staff
from grader.web.staff.typed import FormRefused
from grader.web.staff.written_answers import SameAnswers, WrittenAnswer, written_answers

_QUESTION = "/work/<name>/mark/<exercise>/<part>/"
_GONE = "This answer has been changed, overridden or withdrawn since, so it needs no mark."


def _written_parts(served: LiveAssignment) -> dict[tuple[str, str], WrittenPart]:
    return {
        (id, name): part
        for id, exercise in served.assignment.exercises.items()
        for name, part in exercise.spec.parts.items()
        if isinstance(part, WrittenPart)
    }


def _written_part(served: LiveAssignment, exercise: str, part: str) -> WrittenPart:
    if not (written := _written_parts(served).get((exercise, part))):
        raise NotFound("This assignment has no such written question.")
    return written


def _question(name: str, exercise: str, part: str) -> tuple[LiveAssignment, WrittenPart, dict[str, SameAnswers]]:
    served = served_assignment(name)
    written = _written_part(served, exercise, part)
    return served, written, written_answers(classroom().marks.of_class(served), exercise, part)


def _rubric(served: LiveAssignment, exercise: str, part: str) -> dict[str, Fraction]:
    changes = served.issued.decisions.for_class("rubric")
    return rubric_points(_written_parts(served)[exercise, part], f"{exercise}/{part}", changes)


@staff.get("/work/<name>/mark/")
@for_markers
def questions(name: str) -> ResponseReturnValue:
    """The list of written questions. Coming here is leaving the queue, so it frees whatever the marker held."""
    served, rows = served_assignment(name), []
    everyone = classroom().marks.of_class(served)
    for exercise, part in _written_parts(served):
        markers = MarkingQueue(name, exercise, part).leave()
        groups = written_answers(everyone, exercise, part).values()
        labels = sorted({answer.label for group in groups for answer in group.answers})
        rows.append((exercise, part, labels, len(groups), sum(bool(group.unmarked) for group in groups), markers))
    return render_template("staff/questions.html", served=served, rows=rows)


@staff.get(_QUESTION)
@for_markers
def mark(name: str, exercise: str, part: str) -> ResponseReturnValue:
    """The answer that the address names, or else the next that no other marker holds."""
    served, written, groups = _question(name, exercise, part)
    queue = MarkingQueue(name, exercise, part)
    waiting = [key for key, group in groups.items() if group.unmarked]
    if key := request.args.get("answer"):
        if key not in groups:
            raise NotFound(_GONE)
        if key in waiting:
            queue.take(key)
    else:
        after = request.args.get("after", "")
        key = queue.take_next(sorted(waiting, key=lambda key: key <= after), moving_on=bool(after))
    context = {"served": served, "exercise": exercise, "part": part, "left": len(waiting), "count": len(groups)}
    if not key:
        return render_template("staff/marked.html", markers=queue.leave(), **context)
    answers = _meant(groups[key], request.args)
    shown = answers[0]
    problem, item = labelled(served.sheet(shown.student, shown.marked.sheet), shown.label)
    parts = classroom().marks.of(served, classroom().standing(served, shown.student)).grade.parts
    others = [each for each in problem.items if each is not item and each.question and each.label in parts]
    scale = item.points / written.points if written.points else 1
    return render_template(
        "staff/mark.html",
        key=key,
        answers=answers,
        others=len(groups[key].answers) - len(answers),
        problem=problem,
        item=item,
        other_parts=[(each, parts[each.label]) for each in others] if len(answers) == 1 else [],
        rubric={each: worth * scale for each, worth in _rubric(served, exercise, part).items()},
        earlier=shown.marked.mark or groups[key].example.marked.mark,
        **context,
    )


def _meant(group: SameAnswers, fields: Mapping[str, str]) -> Sequence[WrittenAnswer]:
    """The answers that a mark goes to: one student's if they are named, else those with no mark, else all."""
    if "student" not in fields:
        return group.unmarked or group.answers
    if not (own := [answer for answer in group.answers if answer.student == fields["student"]]):
        raise FormRefused(_GONE, 409)
    return own


@staff.post(_QUESTION)
@for_markers
def save_mark(name: str, exercise: str, part: str) -> ResponseReturnValue:
    served, written, groups = _question(name, exercise, part)
    if not (group := groups.get(request.form.get("answer", ""))):
        raise FormRefused(_GONE, 409)
    value: dict[str, Any] = {"comment": typed.text("comment")}
    if written.rubric:
        value["items"] = [each for each in written.rubric if each in request.form.getlist("item")]
    if typed.text("score") or not written.rubric:
        value["score"], most = typed.points("score"), group.example.marked.result.points
        if not can_be_had(value["score"], most):
            raise FormRefused(f"{points(value['score'])} is more than the {points(most)} that can be had.")
    entries = []
    for student, label, marked in _meant(group, request.form):
        basis = mark_basis(served.issued.decisions.about(student).own, label, marked.sheet, marked.result.typed)
        entries.append(JournalEntry("mark", value | {"sheet": marked.sheet}, student, label, basis))
    record(served, entries)
    if "back" in request.form:
        MarkingQueue(name, exercise, part).leave()
        return done("The mark is saved.")
    names = request.form.get("names")
    following = url_for(".mark", name=name, exercise=exercise, part=part, after=group.key, last=group.key, names=names)
    return redirect(following, 303)


@staff.get(f"{_QUESTION}all")
@for_markers
def all_answers(name: str, exercise: str, part: str) -> ResponseReturnValue:
    served, written, groups = _question(name, exercise, part)
    rubric = _rubric(served, exercise, part)
    return render_template(
        "staff/answers.html",
        served=served,
        exercise=exercise,
        part=part,
        written=written,
        rubric=rubric,
        rubric_total=total(list(rubric.values())),
        groups=groups.values(),
    )


@staff.post(f"{_QUESTION}rubric")
def change_rubric(name: str, exercise: str, part: str) -> ResponseReturnValue:
    served = served_assignment(name)
    written, entries = _written_part(served, exercise, part), []
    for item in written.rubric:
        if typed.text(f"points-{item}") != typed.text(f"shown-{item}"):
            value = {"points": typed.points(f"points-{item}"), "was": written.rubric[item].points}
            entries.append(JournalEntry("rubric", value, part=f"{exercise}/{part}/{item}"))
    record(served, entries)
    return done("Every mark that uses the rubric now has these points." if entries else "Nothing was changed.")
