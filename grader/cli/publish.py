"""The `publish` command, which lays out sheets and feedback for a static host."""

import re
from pathlib import Path

import click

from grader.cli.output import progress, say
from grader.course.assignment import load_assignment
from grader.text import counted, listing
from grader.workflows.publish import PublishFolders, publish

_FOLDER = click.Path(file_okay=False, path_type=Path)


def _address(context: click.Context, parameter: click.Parameter, text: str | None) -> str:
    if text and not re.fullmatch(r"https?://[^\s/?#][^\s?#]*", text, re.IGNORECASE):
        raise click.BadParameter("give the folder's whole address, such as https://example.edu/regression.")
    return text or ""


@click.command()
@click.argument("assignment")
@click.option("--out", required=True, type=_FOLDER, help="The folder to upload.")
@click.option("--base-url", metavar="URL", callback=_address, help="Where that folder will be on the web.")
@click.option(
    "--links",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Where to write the students' links; by default staff/links.csv in --sheets.",
)
@click.option("--sheets", type=_FOLDER, help="What `generate` wrote; by default sheets/NAME in the course.")
@click.option("--results", type=_FOLDER, help="What `grade` wrote; by default results/NAME in the course.")
@click.option("--release", is_flag=True, help="Publish feedback even for students who can still submit.")
def command(
    assignment: str,
    out: Path,
    base_url: str,
    links: Path | None,
    sheets: Path | None,
    results: Path | None,
    release: bool,
) -> None:
    """Put each student's sheet and feedback for ASSIGNMENT in a folder whose name cannot be guessed."""
    loaded = load_assignment(assignment)
    if results and not results.is_dir():
        raise click.BadParameter(f"there is no folder {results}.", param_hint="--results")
    sheets, results = sheets or loaded.sheets_folder, results or loaded.results_folder
    places = PublishFolders(sheets, results, out, links or sheets / "staff" / "links.csv")
    done = publish(loaded, places, base_url=base_url, release=release, progress=progress)

    click.echo(
        f"Laid out the files of {counted(len(done.students), 'student')}, {len(done.with_feedback):,} with feedback."
    )
    if done.withheld:
        when = "until staff release it" if loaded.terms.on_paper else "until it opens (see `opens`) or is released"
        when = "until it closes, since its clock runs only in the web app" if loaded.terms.time_limit else when
        say(f"The sheet is kept back {when}: {listing(done.withheld)}")
    if done.waiting:
        say(f"Feedback waits until the assignment closes, or for --release: {listing(done.waiting)}")
    if done.edited:
        mend = "Delete them, and run `generate` or `grade` again."
        say(f"Left out, as they have been edited: {listing(list(map(str, done.edited)))}. {mend}")
    click.echo(f"To upload: {out}\nLinks, for staff only: {places.links}")
    if not base_url:
        click.echo("Add --base-url to make them whole addresses.")
