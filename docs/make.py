"""Writes the pages that are made from the code and the specs: `python docs/make.py`."""

import inspect
from pathlib import Path

from grader.generate.exercise import load_all
from grader.spec import bank
from grader.spec.functions import GROUPS, functions_of

DOCS = Path(__file__).parent


def _call(name: str, function: object) -> str:
    assert callable(function)
    parameters = [p.replace(annotation=p.empty) for p in inspect.signature(function).parameters.values()]
    written = ", ".join(str(parameter) for parameter in parameters if not parameter.name.startswith("_"))
    return f"{name}({written})".replace("True", "true").replace("False", "false").replace("=()", "=[]")


def functions() -> str:
    lines = ["# Functions in specs", "", "`docs/make.py` writes this page from the code."]
    for group in GROUPS:
        lines += ["", f"## {group.__doc__}", "", "| Function | Gives |", "|---|---|"]
        for name, function in functions_of(group).items():
            lines.append(f"| `{_call(name, function)}` | {' '.join(str(function.__doc__).split())} |")
    return "\n".join(lines) + "\n"


def exercises() -> str:
    lines = [
        "# The bundled bank",
        "",
        "`docs/make.py` writes this page from the specs. The bank is open, like a textbook with answers at the back.",
        "What stays private is each student's draw, the hidden cases' data and a course's own exercises.",
    ]
    bundled = load_all(DOCS)
    for topic, heading in bank.TOPICS.items():
        lines += ["", f"## {heading} (`{topic}`)", "", "| Id | Title | Answers | Points |", "|---|---|---|---|"]
        for exercise in (exercise for exercise in bundled if exercise.topic == topic):
            lines.append(f"| `{exercise.id}` | {exercise.title} | {', '.join(exercise.types)} | {exercise.points} |")
    return "\n".join(lines) + "\n"


PAGES = {"functions.md": functions, "bank.md": exercises}

if __name__ == "__main__":
    for page, content in PAGES.items():
        (DOCS / page).write_text(content(), encoding="utf-8")
