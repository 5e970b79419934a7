"""Whole pages, each one file that needs nothing from outside."""

import base64
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from grader.answers.results import json_number
from grader.render.markup import HTML

TEMPLATES = Path(__file__).with_name("templates")
STATIC = Path(__file__).with_name("static")


def points(value: Fraction) -> str:
    """A number of points, to at most two places."""
    return f"{round(json_number(value), 2):g}"


FILTERS = {"block": HTML.block, "inline": HTML.inline, "points": points}


@cache
def stylesheet() -> str:
    """The style of every page, with the maths font inside it."""
    font = base64.b64encode((STATIC / "maths.woff2").read_bytes()).decode()
    face = f'@font-face {{ font-family: "betahat maths"; src: url(data:font/woff2;base64,{font}); }}'
    rules = (STATIC / "page.css").read_text(encoding="utf-8")
    return f"/* The font is STIX Two Math, under the SIL Open Font License. */\n{face}\n{rules}"


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(FILTERS)
    environment.globals["style"] = Markup(stylesheet())
    return environment


def page(template: str, **context: Any) -> str:
    return _environment().get_template(template).render(context)
