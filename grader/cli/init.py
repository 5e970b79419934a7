from pathlib import Path

import click

from grader.workflows.init import ready_assignments, start_course


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--assignment",
    "-a",
    "assignments",
    multiple=True,
    help=f"Also add a ready assignment: {', '.join(ready_assignments())} or all. May be repeated.",
)
def command(folder: Path, assignments: tuple[str, ...]) -> None:
    """Start a course in DIR. In a course that exists, it adds only what is asked for."""
    made = start_course(folder, assignments)
    click.echo("\n".join(f"Wrote {path}" for path in made) or f"{folder} is already a course. Nothing was changed.")
    if folder / "course.yaml" in made:
        click.echo("\nThe roster's students are made up: replace the file with your own, as your LMS exports it.")
        click.echo("Keep a copy of the secret, and keep it from students.")
        click.echo(f"Next: betahat generate {folder / 'hw1.yaml'}")
    if not assignments:
        click.echo(f"\nReady assignments: {', '.join(ready_assignments())}.")
        click.echo(f"Add one with: betahat init {folder} --assignment NAME")
