"""Progress, as several commands print it."""

import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

import click

T = TypeVar("T")

_LONG_RUN = 100


def progress(items: Iterable[T], count: int) -> Iterator[T]:
    """A bar on a terminal. In a log, a long run gets a line at each tenth."""
    if sys.stderr.isatty() and count > 1:
        with click.progressbar(items, count, file=sys.stderr, show_pos=True, update_min_steps=count // 200 + 1) as bar:
            yield from bar
        return
    for done, item in enumerate(items, 1):
        yield item
        if count >= _LONG_RUN and done * 10 // count > (done - 1) * 10 // count:
            click.echo(f"{done:,} of {count:,}", err=True)
