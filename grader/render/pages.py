"""Whole pages, each one file that needs nothing from outside."""

import base64
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from grader.course.assignment import Assignment
from grader.maths.text import Text
from grader.render.code_feedback import code_feedback
from grader.render.markup import HTML
from grader.render.problems import directions, problem
from grader.render.wording import points, worth
from grader.text import counted

TEMPLATES = Path(__file__).with_name("templates")
STATIC = Path(__file__).with_name("static")


def boxed(text: Text) -> Markup:
    """The text set apart in a box, or nothing if it is empty."""
    return Markup(f'<div class="box">{HTML.of(text, block=True)}</div>' if text else "")


def instructions(assignment: Assignment) -> Markup:
    return boxed(assignment.instructions)


FILTERS = {"block": HTML.block, "inline": HTML.inline, "points": points, "worth": worth, "counted": counted}
FUNCTIONS = {"problem": problem, "directions": directions, "instructions": instructions, "code_feedback": code_feedback}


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
    environment.globals.update(FUNCTIONS)
    return environment


@cache
def _style() -> bytes:
    return f"<style>{stylesheet()}".encode()


def page_bytes(template: str, **context: Any) -> bytes:
    """The page in UTF-8. Its style, which is most of it, is put in last so that it is copied and encoded only once."""
    html = _environment().get_template(template).render(context)
    return html.encode(errors="replace").replace(b"<style>", _style(), 1)


@lru_cache(maxsize=16)
def frame(title: str) -> tuple[bytes, bytes]:
    """What stands before and after the content of a page, for pages that are made by the thousand."""
    before, end, after = page_bytes("page.html", title=title).partition(b"</main>")
    return before, end + after


def page(template: str, **context: Any) -> str:
    return page_bytes(template, **context).decode()
