"""Pages that are made from Jinja templates, and the filters and functions that the web app's templates share."""

from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from grader.course.assignment import Assignment
from grader.render.code_feedback import code_feedback
from grader.render.frame import STATIC, framed
from grader.render.markup import HTML, boxed
from grader.render.problems import directions, problem
from grader.render.wording import points, worth
from grader.text import counted


def instructions(assignment: Assignment) -> Markup:
    return Markup(boxed(assignment.instructions))


FILTERS = {"block": HTML.block, "inline": HTML.inline, "points": points, "worth": worth, "counted": counted}
FUNCTIONS = {"problem": problem, "directions": directions, "instructions": instructions, "code_feedback": code_feedback}


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        optimized=False,  # a command fills a template once, so folding its constants costs more than it saves
    )
    environment.filters.update(FILTERS)
    environment.globals.update(FUNCTIONS)
    return environment


def page(template: str, **context: Any) -> str:
    """A whole page. The template gives its content, sets its `title` and may name a `stylesheet` of its own."""
    made: Any = _environment().get_template(template).make_module(context)
    style = (STATIC / made.stylesheet).read_text(encoding="utf-8") if hasattr(made, "stylesheet") else ""
    return framed(made.title, [str(made)], style).decode()
