"""The `demo` command, which runs a small course for a made-up class, from its sheets to its gradebook."""

import shlex
import shutil
import sys
from pathlib import Path

import click

from grader.cli import grade
from grader.cli.output import progress
from grader.course.assignment import load_assignment
from grader.text import counted
from grader.workflows.demo import record_decisions, start_demo, write_submissions
from grader.workflows.generate import issue
from grader.workflows.grade import grade_into
from grader.workflows.gradebook import write_gradebook


@click.command()
@click.argument("folder", metavar="[DIR]", default="betahat-demo", type=click.Path(file_okay=False, path_type=Path))
def command(folder: Path) -> None:
    """Run a sample course for a made-up class of 30: issue two assignments, grade them and add up the term.

    DIR is betahat-demo by default. Afterwards, `betahat serve DIR` shows the staff's and the students' pages.
    """
    start_demo(folder)
    homework, project = load_assignment(folder / "hw1.yaml"), load_assignment(folder / "project.yaml")
    for assignment in homework, project:
        done = issue(assignment, sheets := assignment.sheets_folder)
        click.echo(f"Issued {assignment.title} to {counted(len(done.added + done.kept), 'made-up student')}: {sheets}")
        write_submissions(assignment, assignment.submissions_folder)
    record_decisions(homework, project)

    _heading(f"{homework.title}: everyone has their own numbers, and a solver of their own to write.")
    click.echo("One solver never ends, and one is a copy. Staff have excused hugo, and overridden a mark of finn's.\n")
    results = homework.results_folder
    # The solvers are betahat's own, so they may run where there is no confinement.
    grade.report(grade_into(homework, [], results, release=True, trust="own", progress=progress), results)

    _heading(f"{project.title}: everyone has their own data set, and writes a report that staff mark by rubric.")
    results = project.results_folder
    click.echo(grade.summary(grade_into(project, [], results, trust="own", progress=progress).grades))
    click.echo(f"Report: {results / 'report.html'}")

    _heading("The term")
    gradebook = write_gradebook(homework.course)
    click.echo("\n".join([*gradebook.notes, f"Gradebook: {gradebook.path}"]))

    _heading("To see it all in the browser, and mark the last reports, run")
    click.echo(f"  {shlex.join([_program(), 'serve', str(folder)])}")
    click.echo(f"Open the staff link that it prints. For a student's pages, use a link in {folder}/.betahat/links.csv.")


def _heading(text: str) -> None:
    click.secho(f"\n{text}", bold=True)


def _program() -> str:
    """What to type to run betahat, which `make demo` installs without putting it on the PATH."""
    return sys.argv[0] if Path(sys.argv[0]).stem == "betahat" and not shutil.which("betahat") else "betahat"
