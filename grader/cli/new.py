"""The `new` command, which starts an exercise's spec."""

import click

from grader.workflows.new import new_exercise


@click.command()
@click.argument("id")
@click.option("--like", metavar="EXERCISE", help="Start from a copy of this exercise.")
def command(id: str, like: str | None) -> None:
    """Start the spec exercises/ID.yaml, with a JSON Schema beside it for your editor."""
    path = new_exercise(id, like)
    click.echo(f"Wrote {path}. Try it with `betahat show {id} --solution` and `betahat check {id}`.")
