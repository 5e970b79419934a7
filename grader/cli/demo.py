from pathlib import Path

import click

from grader import files
from grader.cli import grade
from grader.cli.output import progress
from grader.course.assignment import load_assignment
from grader.errors import Place, UserError
from grader.text import counted
from grader.workflows import demo as sample
from grader.workflows.generate import issue
from grader.workflows.grade import grade_into
from grader.workflows.init import start_course

_MARKER = ".betahat/demo"


@click.command()
@click.argument("folder", metavar="[DIR]", default="betahat-demo", type=click.Path(file_okay=False, path_type=Path))
def command(folder: Path) -> None:
    """Make a sample course in DIR, issue it to a made-up class of 30, and grade their work."""
    if not (folder / _MARKER).exists():
        if folder.exists() and any(folder.iterdir()):
            raise UserError("is not empty, and is not a demo. Name a new folder.", Place(folder))
        start_course(folder)
        files.write(folder / "roster.csv", sample.roster_csv())
        files.write(folder / _MARKER, "")
    assignment = load_assignment(folder / "hw1.yaml")
    sheets, submissions, results = folder / "sheets" / "hw1", folder / "submissions" / "hw1", folder / "results" / "hw1"

    done = issue(assignment, sheets)
    click.echo(f"Issued {assignment.title} to {counted(len(done.added + done.kept), 'made-up student')}: {sheets}")
    sample.write_submissions(assignment, submissions)
    click.echo(f"Grading their answers and solvers, one of which never ends: {submissions}\n")
    # The solvers are betahat's own, so they may run where there is no confinement.
    grade.report(grade_into(assignment, [submissions], results, release=True, trust="own", progress=progress), results)
