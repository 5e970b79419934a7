"""The `grade` command, which marks submissions and prints the outcome."""

import re
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path

import click

from grader.cli import options
from grader.cli.output import progress, say
from grader.course.assignment import load_assignment
from grader.errors import UserError
from grader.grading.grade import Grade
from grader.parallel.running import Parallelism
from grader.render.terminal import columns
from grader.render.wording import points
from grader.text import counted, listing, without_controls
from grader.workflows.grade import TO_MARK, GradingOutcome, grade_into

_MOST_ROWS = 60
_MOST_ITEMS = 12


def _percent(context: click.Context, parameter: click.Parameter, text: str | None) -> Fraction | None:
    if text is None:
        return None
    number = text.rstrip("% ")
    if not re.fullmatch(r"\d{1,3}(\.\d{1,9})?", number) or Fraction(number) > 100:
        raise click.BadParameter("give a percentage from 0 to 100.")
    return Fraction(number)


@click.command()
@click.argument("assignment")
@click.argument("submissions", nargs=-1, type=click.Path(path_type=Path))
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder to write; by default results/NAME in the course.",
)
@click.option("--min-score", metavar="PERCENT", callback=_percent, help="Exit with 1 if a score is under this.")
@click.option(
    "--release/--unrelease",
    default=None,
    help="Show marks, keys and solutions everywhere and end submitting; or undo that.",
)
@click.option(
    "--drop", is_flag=True, help="Go ahead even if work that was marked before is no longer among the sources."
)
@options.jobs
@click.option("--cluster", metavar="ADDRESS", help="Grade on the workers of this dask.distributed scheduler.")
@options.unconfined
@click.pass_context
def command(
    context: click.Context,
    assignment: str,
    submissions: tuple[Path, ...],
    out: Path | None,
    min_score: Fraction | None,
    release: bool | None,
    drop: bool,
    jobs: int | None,
    cluster: str | None,
    unconfined: bool,
) -> None:
    """Grade SUBMISSIONS for ASSIGNMENT: folders, files, LMS zips, tables or scans. The one named later counts.

    What was submitted in the web app is always read too. With no SUBMISSIONS, so is the course's submissions/NAME.
    """
    loaded = load_assignment(assignment)
    out = out or loaded.results_folder
    outcome = grade_into(
        loaded,
        submissions,
        out,
        release=release,
        drop=drop,
        trust="unconfined" if unconfined else "others",
        where=Parallelism(jobs, cluster),
        progress=progress,
    )
    report(outcome, out)
    if failed := [grade.student.id for grade in outcome.grades if grade.status == "error"]:
        raise UserError(f"some parts could not be marked, so there is no total for {listing(failed)}.")
    if min_score is not None:
        handed_in = [grade for grade in outcome.grades if grade.status in ("graded", "held", "unmarked")]
        under = [grade.student.id for grade in handed_in if grade.points and (grade.percent or 0) < min_score]
        if under or (min_score and not handed_in):
            say(f"Under {float(min_score):g}%: {listing(under) or 'no work was found'}")
            context.exit(1)


def report(outcome: GradingOutcome, out: Path) -> None:
    """Print the marks, what changed, what needs attention and where the files are."""
    grades = outcome.grades
    handed_in = [grade for grade in grades if grade.status != "no submission"]
    shown = handed_in if len(handed_in) == 1 or len(grades) > _MOST_ROWS else grades
    if 0 < len(shown) <= _MOST_ROWS:
        _table(shown)
    if len(handed_in) == 1:
        for label, marked in handed_in[0].parts.items():
            say(f"  {label}: {marked.result.feedback}".replace("\n", "\n      "))
    click.echo(f"\n{summary(grades)}")

    if outcome.changes:
        click.secho(f"\nChanged since the last run ({len(outcome.changes):,}):", bold=True)
        say("\n".join(f"  {line}" for line in outcome.changes))
    if outcome.attention:
        click.secho(f"\nFor your attention ({len(outcome.attention):,}):", bold=True, fg="yellow")
        for item in outcome.attention[:_MOST_ITEMS]:
            say(f"  [{item.id}] {item.message}")
        if len(outcome.attention) > _MOST_ITEMS:
            click.echo("  The rest are in the report.")
    for note in outcome.notes:
        say(note)
    click.echo(f"\nReport: {out / 'report.html'}\nGrades: {out / 'grades.csv'}")
    if (out / TO_MARK).exists() and any(grade.status == "unmarked" for grade in grades):
        click.echo(f"To mark: fill in a copy of {out / TO_MARK}, and name it as `marks:` in the policy file.")
    for name in outcome.gradebooks:
        click.echo(f"To import into {Path(name).stem.partition('-')[0].title()}: {out / name}")


def summary(grades: Sequence[Grade]) -> str:
    """One line that counts the students by status, and gives their mean."""
    statuses = ", ".join(f"{count:,} {status}" for status, count in Counter(g.status for g in grades).most_common())
    percents = [percent for grade in grades if (percent := grade.percent) is not None]
    mean = f" The mean is {sum(map(float, percents)) / len(percents):.0f}%." if len(percents) > 1 else ""
    return f"{counted(len(grades), 'student')}: {statuses}.{mean}"


def _table(grades: Sequence[Grade]) -> None:
    def mark(grade: Grade) -> tuple[str, str]:
        if grade.total is None:
            return grade.status, ""
        return f"{points(grade.total)} / {points(grade.points)}", f"{float(grade.percent or 0):.0f}%"

    rows = [
        (without_controls(grade.student.id), without_controls(grade.student.name), *mark(grade)) for grade in grades
    ]
    click.echo("\n".join(line.rstrip() for line in columns(rows, "<<>")))
