"""The `generate` command, which issues an assignment's sheets."""

from pathlib import Path

import click

from grader.cli import options
from grader.cli.output import progress
from grader.course.assignment import load_assignment
from grader.errors import suggestion
from grader.parallel.running import Parallelism
from grader.text import counted, listing, without_controls
from grader.workflows.generate import IssueSummary, issue
from grader.workflows.handouts import FORMATS


def _formats(context: click.Context, parameter: click.Parameter, text: str | None) -> tuple[str, ...]:
    if text is None:
        return ()
    names = tuple(dict.fromkeys(text.lower().replace(",", " ").split()))
    for name in names or [""]:
        if name not in FORMATS:
            raise click.BadParameter(f"'{name}' is not one of {', '.join(FORMATS)}.{suggestion(name, FORMATS)}")
    return names


@click.command()
@click.argument("assignment")
@click.argument("ids", nargs=-1, metavar="[--reissue [ID]...]")
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder to write; by default sheets/NAME in the course.",
)
@click.option(
    "--format",
    "formats",
    callback=_formats,
    help=f"Any of {','.join(FORMATS)}; html by default, or pdf for an exam on paper.",
)
@click.option(
    "--versions", type=click.IntRange(1, 100_000), help="Issue this many anonymous sheets for students to share."
)
@click.option(
    "--copies",
    type=click.IntRange(1, 20_000),
    help="For an exam with --versions: how many copies to print in all, each with its own serial.",
)
@click.option(
    "--worksheet",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Moodle's grading worksheet, for a zip that hands the sheets out there.",
)
@click.option(
    "--reissue", is_flag=True, help="Draw again for the ids that follow, or for everyone. Old draws are kept."
)
@options.jobs
def command(
    assignment: str,
    ids: tuple[str, ...],
    out: Path | None,
    formats: tuple[str, ...],
    versions: int | None,
    copies: int | None,
    worksheet: Path | None,
    reissue: bool,
    jobs: int | None,
) -> None:
    """Issue each student's sheet for ASSIGNMENT. Running it again changes nobody's numbers."""
    if ids and not reissue:
        raise click.UsageError(f"unexpected '{ids[0]}'. Ids go after --reissue.")
    loaded = load_assignment(assignment)
    out = out or loaded.course.folder / "sheets" / loaded.name
    done = issue(
        loaded,
        out,
        formats=formats or (("pdf",) if loaded.terms.on_paper else ("html",)),
        copies=copies,
        worksheet=worksheet,
        versions=versions,
        reissue=ids if reissue else None,
        where=Parallelism(jobs),
        progress=progress,
    )
    report(done, "version" if versions else "student")
    if not loaded.terms.on_paper:
        click.echo(f"To hand out: {out / 'students'}")
    click.echo(f"For staff only: {out / 'staff'}")
    if done.added or done.reissued:
        click.echo(f"Commit {loaded.record_path} and the rest of {loaded.course.issued}: grading needs them.")


def report(done: IssueSummary, holder: str) -> None:
    """Print whose sheets were added, reissued or kept. `holder` is what a sheet is issued to."""
    for verb, ids in ("Added", done.added), ("Reissued", done.reissued), ("No longer on the roster:", done.left):
        if ids:
            click.echo(without_controls(f"{verb} {counted(len(ids), holder)}: {listing(ids)}"))
    if done.kept:
        click.echo(f"Kept the numbers of {counted(len(done.kept), holder)}.")
    for note in done.notes:
        click.echo(without_controls(note))
