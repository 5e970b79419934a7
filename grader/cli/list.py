"""The `list` command, which prints the exercises that are available."""

import json

import click

from grader.cli import options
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
    lines = columns([(e.id, without_controls(e.title), ", ".join(e.types)) for e in exercises], "<")
    topic = None
    for exercise, line in zip(exercises, lines, strict=True):
        if exercise.topic != topic:
            click.secho(f"{chr(10) if topic else ''}{without_controls(exercise.topic)}", bold=True)
            topic = exercise.topic
        click.echo(f"  {line.rstrip()}")
