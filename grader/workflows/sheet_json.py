"""sheet.json, the file in a student's folder that tells `precheck` how to read their work. It holds no key."""

import json
from dataclasses import asdict
from functools import lru_cache
from typing import Any

from grader.answers.code import CodeQuestion
from grader.answers.question import Form
from grader.course.assignment import Assignment
from grader.issuing.sheet import Sheet, SheetPart
from grader.solver.records import Limits
from grader.submissions.starters import Starter

FORMS = "sheet.json"
FORMAT = 2

_encode = json.JSONEncoder(check_circular=False).encode


def forms_json(assignment: Assignment, sheet: Sheet) -> str:
    """The file's text: whose sheet it is, the form of each answer, and how to run the public tests."""
    student = sheet.student
    return _encode(
        {
            "format": FORMAT,
            "assignment": assignment.name,
            "student": student.id,
            "sheet": sheet.id,
            "known_as": {"name": student.name, "email": student.email, "columns": dict(student.columns)},
            "decimal": assignment.course.settings.decimal,
            "data": [name for problem in sheet.problems for name in problem.variant.files],
            "wording": {item.label: item.comments for item in sheet.items if item.question},
            "parts": {item.label: _part(item) for item in sheet.items},
        }
    )


def _part(item: SheetPart) -> dict[str, Any]:
    return _code(item.task) if item.task else _stated(item.variant.questions[item.name].form)


@lru_cache(maxsize=1024)
def _stated(form: Form) -> dict[str, Any]:
    """The form's fields, without those that have their default."""
    defaults = Form._field_defaults
    return {name: value for name, value in zip(Form._fields, form, strict=True) if value != defaults.get(name, ...)}


def _code(task: CodeQuestion) -> dict[str, Any]:
    part, starter = task.part, Starter.of(*task.starters)
    code: dict[str, Any] = {"file": part.file, "tests": part.public_tests_name, "starter": starter.stamps[0]}
    if others := starter.stamps[1:]:
        code["other_starters"] = others
    return {"type": "code", **code, "defines": starter.defines, "forbid": part.forbid, "limits": _limits(part.limits)}


@lru_cache(maxsize=64)
def _limits(limits: Limits) -> dict[str, Any]:
    return asdict(limits)
