"""The practice pages."""

import secrets
from collections.abc import Iterable

from flask import Blueprint, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from grader.answers.question import Decimal
from grader.answers.results import Result
from grader.generate.exercise import Exercise
from grader.grading.grade import MarkedPart
from grader.issuing.sheet import Problem, lone_problem
from grader.spec.bank import TOPICS
from grader.submissions.database import Work
from grader.web import forms, replies
from grader.web.access import csrf
from grader.web.code_queue import QueuedGrader
from grader.web.site import PracticeWork, site

_SEEDS = 10**6
_VARIANT = f"/<id>/<int(max={_SEEDS}):seed>/"
_WITHHELD = "This exercise is not open for practice. It may be part of homework that is still open."

practice = Blueprint("practice", __name__, url_prefix="/practice")


@practice.get("/")
def topics() -> ResponseReturnValue:
    by_topic: dict[str, list[Exercise]] = {}
    for exercise in site().drills.offered().values():
        by_topic.setdefault(exercise.topic, []).append(exercise)
    return render_template("topics.html", by_topic=by_topic, headings=TOPICS)


@practice.get("/topic/<path:topic>")
def from_topic(topic: str) -> ResponseReturnValue:
    exercises = [exercise for exercise in site().drills.offered().values() if exercise.topic == topic]
    return _drawn_from([each for each in exercises if each.id != request.args.get("not")] or exercises)


@practice.get("/<id>/")
def draw(id: str) -> ResponseReturnValue:
    return _drawn_from(filter(None, [site().drills.offered().get(id)]))


def _drawn_from(exercises: Iterable[Exercise]) -> ResponseReturnValue:
    if not (ids := [exercise.id for exercise in exercises]):
        raise NotFound(_WITHHELD)
    return redirect(url_for(".variant", id=secrets.choice(ids), seed=secrets.randbelow(_SEEDS)), 303)


def _open(id: str, seed: int) -> tuple[Exercise, Problem]:
    drills = site().drills
    exercise = drills.offered().get(id)
    variant = drills.draw(exercise, seed) if exercise else None
    if not (exercise and variant):
        raise NotFound(_WITHHELD)
    return exercise, lone_problem(variant)


def _decimal() -> Decimal:
    snapshot = site().drills.snapshot
    return snapshot.course.settings.decimal if snapshot else "point"


@practice.get(_VARIANT)
def variant(id: str, seed: int) -> ResponseReturnValue:
    exercise, problem = _open(id, seed)
    desk = site().desks.get(csrf(), request.path)
    work = desk.work.handed_in()
    code = QueuedGrader(site().practice_code, csrf(), "practice", trial=True)
    result = _mark(problem, work, code) if desk.is_checked and not desk.unreadable else None
    return render_template(
        "drill.html",
        exercise=exercise,
        topic=TOPICS.get(exercise.topic, exercise.topic),
        drill=problem,
        work=desk.work,
        echoes=forms.echoes(problem.items, desk.work, _decimal()),
        unreadable=desk.unreadable,
        result=result,
        marks=_by_label(problem, result) if result else None,
        is_waiting=code.is_waiting,
    )


def _mark(problem: Problem, work: Work, code: QueuedGrader) -> Result:
    typed = {item.name: work.answers[item.label] for item in problem.items if item.label in work.answers}
    return problem.variant.mark(typed, files=work.code, decimal=_decimal(), code=code)


def _by_label(problem: Problem, result: Result) -> dict[str, MarkedPart]:
    id, keys = problem.variant.id, problem.variant.keys
    return {
        item.label: MarkedPart(id, item.name, result.parts[item.name], keys.get(item.name)) for item in problem.items
    }


@practice.post(_VARIANT)
def answer(id: str, seed: int) -> ResponseReturnValue:
    _, problem = _open(id, seed)
    work = forms.posted(request, problem.items, site().desks.get(csrf(), request.path).work)
    is_checked = request.form.get("action") == "check"
    if is_checked and work.files:
        site().submissions.spend(g.caller)
    unreadable = forms.unreadable(problem.items, work, _decimal()) if is_checked else {}
    site().desks.put(csrf(), request.path, PracticeWork(work, is_checked, unreadable))
    if replies.is_from_script():
        return replies.saved(problem.items, work, _decimal())
    return redirect(url_for(".variant", id=id, seed=seed), 303)


@practice.get(f"{_VARIANT}<name>")
def handout(id: str, seed: int, name: str) -> ResponseReturnValue:
    return replies.handout(_open(id, seed)[1].items, name)
