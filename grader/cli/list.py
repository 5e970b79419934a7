"""The `list` command, which prints the exercises that are available."""

import json
from itertools import groupby

import click

from grader.cli import options
from grader.cli.output import say
from grader.generate.exercise import load_all
from grader.render.terminal import columns
from grader.text import without_controls


@click.command()
@options.as_json
def command(as_json: bool) -> None:
    """List the exercises: the bundled bank, and those in ./exercises."""
    exercises = load_all()
    if as_json:
        rows = [{"id": e.id, "title": e.title, "topics": list(e.topics), "types": e.types} for e in exercises]
        click.echo(json.dumps(rows, indent=2))
        return
    lines = iter(columns([(e.id, without_controls(e.title), ", ".join(e.types)) for e in exercises], "<"))
    for number, (topic, group) in enumerate(groupby(exercises, lambda exercise: exercise.topic)):
        say(f"\n{topic}" if number else topic, bold=True)
        for _ in group:
            click.echo(f"  {next(lines).rstrip()}")
