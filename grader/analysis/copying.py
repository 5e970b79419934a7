"""The attention item for a student whose wrong answers are repeatedly one classmate's keys. It changes no mark."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import count
from textwrap import shorten

from grader.analysis.coincidence import AnswerScript, Coincidence, Values, coincidences
from grader.analysis.comparable import PartId, comparable, parts_of
from grader.course.assignment import Assignment
from grader.course.attention import Attention
from grader.errors import UserError
from grader.grading.grade import Grade
from grader.spec.parts import Part

_LONGEST_ANSWER = 60
_RAREST_STATED = 1e-6


def copying_notices(assignment: Assignment, grades: Sequence[Grade]) -> list[Attention]:
    """An item for each student whose wrong answers are one classmate's keys more often than chance explains."""
    parts = parts_of(assignment)
    marked = [grade for grade in grades if any(marked.key for marked in grade.parts.values())]

    def draws(exercise: str) -> Iterator[Values]:
        # A spec that can no longer be drawn leaves only the class to judge by, which flags less.
        with suppress(UserError):
            for seed in count():
                keys = assignment.exercises[exercise].draw(seed).keys
                yield {(exercise, name): comparable(parts[exercise, name], key) for name, key in keys.items()}

    found = coincidences([_script(grade, parts) for grade in marked], draws)
    return [_notice(marked[each.student], marked[each.classmate], each) for each in found]


def _script(grade: Grade, parts: Mapping[PartId, Part]) -> AnswerScript:
    keys, wrong, named = {}, {}, set()
    for marked in grade.parts.values():
        id, result = (marked.exercise, marked.name), marked.result
        if marked.key and id not in keys and parts[id].type != "text":
            keys[id] = comparable(parts[id], marked.key)
            is_wrong = result.read_as and (result.verdict in ("incorrect", "partial") or result.followed)
            if is_wrong and (answer := comparable(parts[id], result.read_as)) != keys[id]:
                wrong[id] = answer
            if result.mistake:
                named.add(id)
    # Honest students share a known mistake, or a 0 typed everywhere.
    times = Counter(wrong.values())
    return AnswerScript(
        keys, wrong, {id: answer for id, answer in wrong.items() if id not in named and times[answer] == 1}
    )


def _notice(grade: Grade, other: Grade, found: Coincidence) -> Attention:
    student, classmate = grade.student.id, other.student.id
    labels = {(marked.exercise, marked.name): label for label, marked in reversed(list(grade.parts.items()))}

    def quoted(ids: Sequence[PartId]) -> str:
        answers = ((labels[id], grade.parts[labels[id]].result.read_as) for id in ids)
        return "; ".join(f"{label}: {shorten(answer, _LONGEST_ANSWER, placeholder=' …')}" for label, answer in answers)

    evidence = f"{len(found.matched)} of {student}'s wrong answers are {classmate}'s keys ({quoted(found.matched)})."
    shared = f" They also give the same wrong answers ({quoted(found.shared)})." if found.shared else ""
    students = float(f"{1 / max(found.chance, _RAREST_STATED):.1g}")
    odds = f"In a class of this size, chance would do this to at most about 1 student in {students:,.0f}."
    advice = "A mixed-up sheet would do it too. No mark was changed: ask the students, and dismiss this."
    return Attention("classmate-keys", f"{evidence}{shared} {odds} {advice}", student, evidence=evidence)
