"""The practice pages. A wrong first try gets feedback, and the second gets the keys and the worked solution."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from flask import Blueprint, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from grader.answers.question import Decimal
from grader.answers.results import Result
from grader.generate.exercise import Exercise
from grader.grading.grade import MarkedPart
from grader.issuing.sheet import Problem, lone_problem
from grader.spec.bank import TOPICS
from grader.submissions.attempts import Work
from grader.web import entries, forms, progress, replies
from grader.web.access import csrf
from grader.web.answer_form import AnswerForm
from grader.web.code_queue import QueuedGrader
from grader.web.desks import PracticeDesk
from grader.web.public_tests import public_results
from grader.web.site import site

TRIES = 2
_SEEDS = 10**6
_VARIANT = f"/<id>/<int(max={_SEEDS}):seed>/"
_WITHHELD = "This exercise is not open for practice. It may be part of homework that is still open."

practice = Blueprint("practice", __name__, url_prefix="/practice")


@practice.get("/")
def topics() -> ResponseReturnValue:
    offered, by_topic = site().drills.offered(), dict[str, list[Exercise]]()
    for exercise in offered.values():
        by_topic.setdefault(exercise.topic, []).append(exercise)
    done = progress.outcomes(list(offered.values()))
    again = [offered[id] for id in progress.to_try_again(done)]
    return render_template("topics.html", by_topic=by_topic, headings=TOPICS, done=done, again=again)


@practice.get("/topic/<path:topic>")
def from_topic(topic: str) -> ResponseReturnValue:
    exercises = [exercise for exercise in site().drills.offered().values() if exercise.topic == topic]
    return _first_drawn(progress.in_order(exercises, request.args.get("not")))


@practice.get("/<id>/")
def draw(id: str) -> ResponseReturnValue:
    return _first_drawn([exercise for exercise in site().drills.offered().values() if exercise.id == id])


def _first_drawn(exercises: Sequence[Exercise]) -> ResponseReturnValue:
    seed = secrets.randbelow(_SEEDS)
    for exercise in exercises:
        if site().drills.draw(exercise, seed):
            return redirect(url_for(".variant", id=exercise.id, seed=seed), 303)
    raise NotFound(_WITHHELD)


@dataclass(frozen=True)
class _PractisedVariant:
    """One variant, as the current visitor practises it."""

    exercise: Exercise
    problem: Problem

    @staticmethod
    def open(id: str, seed: int) -> "_PractisedVariant":
        drills = site().drills
        exercise = drills.offered().get(id)
        variant = drills.draw(exercise, seed) if exercise else None
        if not (exercise and variant):
            raise NotFound(_WITHHELD)
        return _PractisedVariant(exercise, lone_problem(variant))

    @cached_property
    def key(self) -> tuple[str, str]:
        """The key of the visitor's desk for this variant."""
        return csrf(), f"{self.exercise.id} {self.problem.variant.fingerprint} {(request.view_args or {})['seed']}"

    @cached_property
    def decimal(self) -> Decimal:
        snapshot = site().drills.snapshot
        return snapshot.course.settings.decimal if snapshot else "point"

    def form(self, desk: PracticeDesk) -> AnswerForm:
        return AnswerForm(self.problem.items, desk.draft, self.decimal)

    def mark(self, work: Work, code: QueuedGrader) -> dict[str, MarkedPart]:
        """The marks by label. A written part has none, as the student compares it with the model answer."""
        variant, items = self.problem.variant, self.problem.items
        typed = {item.name: work.answers[item.label] for item in items if item.label in work.answers}
        results = variant.mark(typed, files=work.code, decimal=self.decimal, code=code).parts
        marked = (item for item in items if not (item.question and item.question.marked_by_staff))
        return {item.label: MarkedPart(variant.id, item.name, results[item.name]) for item in marked}

    def conclude(self, desk: PracticeDesk, result: Result) -> PracticeDesk:
        """Take the latest try into the visitor's progress, once. A fault of ours uses no try."""
        if desk.is_over or desk.recorded == desk.tries:
            return desk
        if result.earned is None and not desk.gave_up:
            return site().desks.update(self.key, lambda now: replace(now, tries=now.recorded))
        is_right = not desk.gave_up and all(part.verdict == "correct" for part in result.parts.values())
        progress.record(self.exercise, "missed" if not is_right else "right" if desk.tries == 1 else "second")
        is_over = is_right or desk.gave_up or desk.tries >= TRIES
        return site().desks.update(self.key, lambda now: replace(now, recorded=desk.tries, is_over=is_over))


@practice.get(_VARIANT)
def variant(id: str, seed: int) -> ResponseReturnValue:
    drill = _PractisedVariant.open(id, seed)
    desk, code = site().desks.get(drill.key), QueuedGrader(site().practice_code, csrf(), "practice", trial=True)
    marks = drill.mark(desk.checked, code) if desk.tries and not desk.is_editing else {}
    result = Result({label: marked.result for label, marked in marks.items()})
    desk = desk if code.is_waiting else drill.conclude(desk, result)
    form, items = drill.form(desk), drill.problem.items
    is_solved = desk.is_over and not desk.is_editing
    stale = [
        item.label
        for item in items
        if not (is_solved or item.question) and entries.given(item, form.work) != entries.given(item, desk.checked)
    ]
    page = render_template(
        "drill.html",
        exercise=drill.exercise,
        topic=TOPICS.get(drill.exercise.topic, drill.exercise.topic),
        drill=drill.problem,
        desk=desk,
        form=form,
        result=result,
        marks={item.label: None if item.label in stale else marks.get(item.label) for item in items},
        public=public_results(site().practice_code, csrf(), "practice", items, form.work, run=False),
        is_held="held" in request.args and bool(form.unreadable),
        is_waiting=code.is_waiting,
        is_solved=is_solved,
        will_return=is_solved and id in progress.to_try_again(progress.outcomes([drill.exercise])),
        may_solve=site().drills.may_solve(drill.exercise),
    )
    return page, {"Refresh": "1"} if code.is_waiting else {}


@practice.post(_VARIANT)
def answer(id: str, seed: int) -> ResponseReturnValue:
    drill, action = _PractisedVariant.open(id, seed), request.form.get("action", "save")
    desks, items = site().desks, drill.problem.items
    if action == "cells":
        return replies.cells(items, drill.decimal)
    posted = forms.posted(items)
    change = replace(posted.change, version=None)  # a restart empties the desk, and the page must fill it again
    desk = desks.update(drill.key, lambda now: replace(now, draft=now.draft.merged(change).draft))
    form, here = drill.form(desk), url_for(".variant", id=id, seed=seed)
    if replies.is_from_script():
        return form.reply(posted)
    posted.raise_refusal()
    if form.work.files and action not in ("save", "edit"):
        site().submissions.spend(g.caller)
    if action.startswith("test-"):
        public_results(site().practice_code, csrf(), "practice", items, form.work, run=True, trial=True)
        return redirect(url_for(".variant", id=id, seed=seed, _anchor=action), 303)
    if action == "check" and form.unreadable:
        return redirect(f"{here}?held", 303)
    if action in ("check", "solve"):
        tried = replace(desk, checked=form.work, tries=desk.tries + 1, gave_up=action == "solve", is_editing=False)
        desks.update(drill.key, lambda _: tried)
    elif action == "edit":
        desks.update(drill.key, lambda now: replace(now, is_editing=now.is_over))
    return redirect(here, 303)


@practice.get(f"{_VARIANT}notebook/<label>")
def notebook(id: str, seed: int, label: str) -> ResponseReturnValue:
    drill = _PractisedVariant.open(id, seed)
    return replies.notebook(drill.form(site().desks.get(drill.key)), label)


@practice.get(f"{_VARIANT}<name>")
def handout(id: str, seed: int, name: str) -> ResponseReturnValue:
    return replies.handout(_PractisedVariant.open(id, seed).problem.items, name)
