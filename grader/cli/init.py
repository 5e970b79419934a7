"""The `init` command, which starts a course or a new term."""

from pathlib import Path

import click

from grader.cli.output import say
from grader.workflows.init import check_ready, ready_assignments, start_course


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--assignment",
    "-a",
    "assignments",
    metavar="NAME",
    multiple=True,
    help=f"Also add a ready assignment: {', '.join(ready_assignments())} or all. May be repeated.",
)
@click.option(
    "--from",
    "old",
    metavar="OLD",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Start a new term: copy this course's settings, assignments and exercises, and nothing about its students.",
)
def command(folder: Path, assignments: tuple[str, ...], old: Path | None) -> None:
    """Start a course in DIR. In a course that exists, it adds only what is asked for."""
    if old:
        _next_term(folder, old, assignments)
        return
    made = start_course(folder, assignments)
    click.echo("\n".join(f"Wrote {path}" for path in made) or f"{folder} is already a course. Nothing was changed.")
    if folder / "course.yaml" in made:
        click.echo("\nThe roster's students are made up: replace the file with your own, as your LMS exports it.")
        click.echo("Keep a copy of the secret, and keep it from students.")
        click.echo(f"Next: betahat generate {folder / 'hw1.yaml'}")
    if not assignments:
        click.echo(f"\nReady assignments: {', '.join(ready_assignments())}.")
        click.echo(f"Add one with: betahat init {folder} --assignment NAME")


def _next_term(folder: Path, old: Path, assignments: tuple[str, ...]) -> None:
    from grader.workflows.next_term import start_term

    check_ready(assignments)
    term = start_term(folder, old)
    written = [*term.written, *start_course(folder, assignments)]
    lines = [
        *(f"Wrote {path}" for path in written),
        "",
        "No roster, sheet, submission, decision or mark was copied. Now:",
    ]
    say("\n".join([*lines, *(f"- {step}" for step in term.to_do)]))
