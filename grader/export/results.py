"""The file results.json: writing it, and learning from the last one what has changed."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any

from grader.answers.results import json_mark, json_number
from grader.course.attention import Attention
from grader.errors import Place, UserError
from grader.grading.grade import Grade

FORMAT = 1
NAME = "results.json"


def _student(grade: Grade) -> dict[str, Any]:
    parts = {
        label: marked.result.as_json()
        | {"exercise": marked.exercise, "part": marked.name, "answer": marked.result.typed}
        for label, marked in grade.parts.items()
    }
    extras = {
        "late_penalty": float(grade.penalty),
        "submitted": grade.submitted and grade.submitted.isoformat(),
        "overridden": {label: json_mark(mark) for label, mark in grade.replaced.items()},
    }
    head = {"score": json_mark(grade.total), "max_score": json_number(grade.points), "status": grade.status}
    return head | {"sheet": grade.sheet, "work": grade.work, **{k: v for k, v in extras.items() if v}, "parts": parts}


def results_json(assignment: str, grades: Sequence[Grade], attention: Sequence[Attention]) -> str:
    """The text of results.json, with one student a line so that a person can read it and git can compare it."""
    students = ",\n".join(f"{json.dumps(grade.student.id)}: {json.dumps(_student(grade))}" for grade in grades)
    items = ",\n".join(
        json.dumps({"id": i.id, "kind": i.kind, "student": i.student, "file": i.file, "message": i.message})
        for i in attention
    )
    head = f'"format": {FORMAT}, "assignment": {json.dumps(assignment)}'
    return f'{{{head},\n"students": {{\n{students}\n}},\n"attention": [\n{items}\n]}}\n'


@dataclass(frozen=True, slots=True)
class EarlierResult:
    """What the last run gave one student."""

    score: float | None
    max_score: float
    status: str
    work: tuple[str, ...]
    parts: Mapping[str, float | None]
    overridden: Mapping[str, Fraction | None]


def read_earlier(path: Path, assignment: str) -> dict[str, EarlierResult]:
    """Each student's result in the last run's file, by id. Empty if there was no earlier run."""
    if not path.exists():
        return {}
    try:
        data = json.loads(path.read_bytes())
        if data["format"] > FORMAT:
            raise UserError(
                "was written by a newer betahat. Upgrade, or choose another folder with --out.", Place(path)
            )
        if data["assignment"] != assignment:
            raise UserError(
                f"holds the results of {data['assignment']}. Choose another folder with --out.", Place(path)
            )
        return {id: _earlier(entry) for id, entry in data["students"].items()}
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise UserError(
            "is not betahat's results. Move it, or choose another folder with --out.", Place(path)
        ) from error


def _earlier(entry: dict[str, Any]) -> EarlierResult:
    parts = {label: part["score"] for label, part in entry["parts"].items()}
    overridden = {label: mark and Fraction(str(mark)) for label, mark in entry.get("overridden", {}).items()}
    return EarlierResult(entry["score"], entry["max_score"], entry["status"], tuple(entry["work"]), parts, overridden)


def changes(earlier: Mapping[str, EarlierResult], grades: Sequence[Grade]) -> Iterator[str]:
    """A line for each student whose mark is not what it was."""

    def shown(score: float | None, otherwise: str = "none") -> str:
        return otherwise if score is None else f"{score:g}"

    for grade in grades:
        if before := earlier.get(grade.student.id):
            moved = [
                f"{label} {shown(before.parts[label])} → {shown(marked.result.score)}"
                for label, marked in grade.parts.items()
                if label in before.parts and before.parts[label] != marked.result.score
            ]
            if before.score is not None and before.max_score != (most := json_number(grade.points)):
                moved.append(f"maximum {before.max_score:g} → {most:g}")
            was, now = shown(before.score, before.status), shown(json_mark(grade.total), grade.status)
            detail = f" ({', '.join(moved)})" if moved and before.work else ""
            if was != now or detail:
                yield f"{grade.student.id}: {was} → {now}{detail}"
    for id in sorted(earlier.keys() - {grade.student.id for grade in grades}):
        if (score := earlier[id].score) is not None:
            yield f"{id}: {score:g} → no longer on the roster"
