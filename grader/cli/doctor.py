"""The `doctor` command, which reports whether this machine can confine students' code."""

from pathlib import Path

import click

from grader.sandbox.selftest import METHODS, confine, refusal
from grader.solver.records import Limits


@click.command()
def command() -> None:
    """Show whether students' code can be confined on this machine, by letting a worker try to get out."""
    sandbox, trials = confine(Limits(), [Path.cwd()])
    for trial in trials:
        click.echo(f"{METHODS[trial.method]}: {trial.obstacle}".rstrip())
        for promise, held in trial.promises.items():
            click.echo(f"  {click.style('ok  ', fg='green') if held else click.style('FAIL', fg='red')}  {promise}")
    if not sandbox:
        raise refusal(trials)
    sandbox.close()
    click.echo("Students' code is confined on this machine.")
