"""Options that several commands share."""

import click

seed = click.option("--seed", type=int, default=1, show_default=True, help="Which variant.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
unconfined = click.option(
    "--unconfined", is_flag=True, help="Run students' code with no sandbox. It can then do all that you can."
)
jobs = click.option(
    "--jobs", type=click.IntRange(1, 256), help="How many processes to use. A large run takes one for each core."
)
