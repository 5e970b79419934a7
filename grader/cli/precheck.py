"""The `precheck` command, which shows a student how their work will be read."""

from collections import Counter
from pathlib import Path

import click

from grader.text import counted, without_controls
from grader.workflows.precheck import precheck

_SIGNS = {"ok": ("✓", "green"), "blank": ("–", None), "note": ("!", "yellow"), "problem": ("✗", "red")}


@click.command()
@click.argument("folder", metavar="[DIR]", default=".", type=click.Path(exists=True, path_type=Path))
@click.option("--strict", is_flag=True, help="Exit with 1 if an answer is unreadable or a public test fails, for CI.")
@click.pass_context
def command(context: click.Context, folder: Path, strict: bool) -> None:
    """Show how your answers.txt in DIR (by default, here) will be read, and run the public tests on your code."""
    states: Counter[str] = Counter()
    for line in precheck(folder if folder.is_dir() else folder.parent):
        states[line.state] += 1
        sign, colour = _SIGNS[line.state]
        text = without_controls(line.text).replace("\n", "\n       ")
        click.echo(f"{click.style(sign, fg=colour)} {without_controls(line.label):<4} {text}")
    click.echo(f"\n{counted(states['problem'], 'problem')} to mend, {counted(states['blank'], 'part')} not answered.")
    click.echo("This shows how your work is read, not whether it is right.")
    context.exit(1 if strict and states["problem"] else 0)
