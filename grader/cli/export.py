"""The `export` command, which writes an assignment as an LMS's quiz or as an autograder."""

from importlib import import_module
from pathlib import Path

import click

from grader.cli.output import say
from grader.course.assignment import load_assignment
from grader.export.quiz.plan import OPT_IN, QuizSettings

QUIZZES = ("moodle", "canvas")
GRADERS = ("gradescope", "github")
VARIANTS = 20


@click.command()
@click.argument("assignment")
@click.option(
    "--to",
    "target",
    required=True,
    type=click.Choice([*QUIZZES, *GRADERS], case_sensitive=False),
    help="The system that will use it.",
)
@click.option("--out", required=True, type=click.Path(path_type=Path), help="The file or folder to write.")
@click.option(
    "--variants",
    type=click.IntRange(1, 1000),
    help=f"How many variants of each exercise, for Moodle and Canvas; {VARIANTS} by default.",
)
@click.option(OPT_IN, is_flag=True, help="Also export the parts to which Moodle or Canvas gives other part marks.")
def command(assignment: str, target: str, out: Path, variants: int | None, lms_partial_credit: bool) -> None:
    """Write ASSIGNMENT as a quiz for Moodle or Canvas, or as an autograder for Gradescope or GitHub."""
    if (variants or lms_partial_credit) and target not in QUIZZES:
        option = "--variants" if variants else OPT_IN
        raise click.UsageError(f"{option} is for moodle and canvas; {target} grades the sheets that were issued.")
    loaded = load_assignment(assignment)
    export = import_module(f"grader.export.{target}").export
    settings = QuizSettings(variants or VARIANTS, lms_partial_credit)
    for line in export(loaded, out, settings) if target in QUIZZES else export(loaded, out):
        say(line)
