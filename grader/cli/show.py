"""The `show` command, which prints one variant of an exercise or previews its page."""

from fractions import Fraction
from pathlib import Path

import click

from grader import files
from grader.answers.written import WrittenQuestion
from grader.cli import options
from grader.cli.output import say
from grader.generate.exercise import load
from grader.generate.variant import Variant
from grader.render import terminal
from grader.text import counted


@click.command()
@click.argument("exercise")
@options.seed
@click.option("--solution", is_flag=True, help="Also show the keys, the worked solution and any model code.")
@click.option(
    "--html",
    type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
    is_flag=False,
    flag_value="-",
    help="Make the page that a student would see, in this file or on standard output.",
)
def command(exercise: str, seed: int, solution: bool, html: Path | None) -> None:
    """Show one variant of EXERCISE, which is an id or a path."""
    variant = load(exercise).draw(seed)
    if html is None:
        _print(variant, seed, solution)
        return
    from grader.render.sheets import preview

    page = preview(variant, seed, solution)
    if str(html) == "-":
        click.echo(page)
    elif html.exists() and b'name="generator" content="betahat"' not in html.read_bytes()[:1000]:
        raise click.UsageError(f"{html} is not a preview, and would be overwritten. Name another file.")
    else:
        files.write(html, page)
        click.echo(f"Wrote {html}")


def _print(variant: Variant, seed: int, solution: bool) -> None:
    click.echo(terminal.statement(variant))
    for name, content in variant.files.items():
        say(f"\n{name}:\n{content.rstrip()}")
    for name, part in variant.parts.items():
        click.secho(f"\n{name} ({_points(part.points)})", bold=True)
        click.echo(terminal.part(variant, name))
        if solution and name in variant.questions:
            say(f"  Key: {variant.questions[name].key}", fg="green")
        if solution and isinstance(written := variant.questions.get(name), WrittenQuestion):
            for item, text in written.rubric_texts.items():
                click.echo(f"  - {terminal.text(text)} ({_points(written.part.rubric[item].points)})")
    if solution and variant.solution:
        click.secho("\nSolution", bold=True)
        click.echo(terminal.text(variant.solution))
    for part in variant.code_parts.values():
        if source := part.solution if solution else part.starter:
            click.secho(f"\n{part.file}", bold=True)
            say(source.text.rstrip())
    click.secho(f"\n{variant.id}, seed {seed}", dim=True)


def _points(points: Fraction) -> str:
    return counted(f"{float(points):g}", "point")
