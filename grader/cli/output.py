"""Printing that several commands share: lines that hold users' text, and progress."""

import sys
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

import click

from grader.text import without_controls

T = TypeVar("T")

_LONG_RUN = 100


def say(text: str, **style: Any) -> None:
    """Print text that may hold what a student or an author wrote, less anything that the terminal would obey."""
    plain = without_controls(text)
    click.echo(click.style(plain, **style) if style else plain)


def progress(items: Iterable[T], count: int) -> Iterator[T]:
    """Pass the items on while showing progress: a bar on a terminal, or a line at each tenth of a long logged run."""
    if sys.stderr.isatty() and count > 1:
        with click.progressbar(items, count, file=sys.stderr, show_pos=True, update_min_steps=count // 200 + 1) as bar:
            yield from bar
        return
    for done, item in enumerate(items, 1):
        yield item
        if count >= _LONG_RUN and done * 10 // count > (done - 1) * 10 // count:
            click.echo(f"{done:,} of {count:,}", err=True)
