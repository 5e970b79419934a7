"""Options that several commands share."""

from urllib.parse import urlsplit

import click

seed = click.option("--seed", type=int, default=1, show_default=True, help="Which variant.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
unconfined = click.option(
    "--unconfined", is_flag=True, help="Run students' code with no sandbox. It can then do all that you can."
)
jobs = click.option(
    "--jobs", type=click.IntRange(1, 256), help="How many processes to use. A large run takes one for each core."
)


def origin(context: click.Context, parameter: click.Parameter, text: str | None) -> str | None:
    """Reads an option that gives the address of the web app."""
    if text is None:
        return None
    try:
        parts = urlsplit(text.strip())
    except ValueError:
        parts = urlsplit("")
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.path.strip("/") or parts.query:
        raise click.BadParameter("give a scheme and a host with no path, such as https://quiz.example.org.")
    return f"{parts.scheme}://{parts.netloc}"
