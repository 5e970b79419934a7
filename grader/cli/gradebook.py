"""The `gradebook` command, which adds up the term's grades."""

from pathlib import Path

import click

from grader.cli.output import say
from grader.course.course import SETTINGS, load_course
from grader.errors import Place, UserError
from grader.text import counted
from grader.workflows.gradebook import write_gradebook


@click.command()
@click.argument("course", default=".", type=click.Path(exists=True, file_okay=False, path_type=Path))
def command(course: Path) -> None:
    """Add up the results of COURSE's assignments, as `gradebook` in its course.yaml says."""
    loaded = load_course(course)
    if not loaded.has_settings and not loaded.issued.is_dir():
        raise UserError(f"is not a course, as it has no {SETTINGS}. Name the course's folder.", Place(course))
    written = write_gradebook(loaded)
    totals = sum(row.total is not None for row in written.rows)
    click.echo(f"{counted(len(written.rows), 'student')}, {totals:,} with a total.")
    for note in written.notes:
        say(note)
    click.echo(f"Gradebook: {written.path}")
