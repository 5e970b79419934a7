"""The `lti` commands, which register an LMS, connect its course and take its roster."""

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli import options
from grader.course.course import SETTINGS, Course, load_course
from grader.errors import Place, UserError
from grader.lti import platforms
from grader.lti.platforms import LmsPlatform, check_address, read_platforms, write_platforms

if TYPE_CHECKING:
    from grader.lti.connection import LmsConnection

_MOODLE_SCRIPTS = {"auth_url": "auth.php", "token_url": "token.php", "keys_url": "certs.php"}
_RESTART = "If `betahat serve` is running, restart it."


def _course(context: click.Context, parameter: click.Parameter, folder: Path) -> Course:
    platforms.require_extra()
    course = load_course(folder)
    if not course.has_settings:
        raise UserError(f"is not a course, as it has no {SETTINGS}. Name one with --course.", Place(folder.resolve()))
    return course


in_course = click.option(
    "--course",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    default=".",
    callback=_course,
    help="The course's folder, if it is not this one.",
)


@click.group()
def command() -> None:
    """Connect a course to an LMS by LTI 1.3, for sign-in, the roster and grades. Begin with `register`."""


@command.command()
@click.option("--url", required=True, callback=options.origin, help="The web app's address, as for `serve`.")
@click.option("--moodle", metavar="URL", help="A Moodle site's address, which gives the issuer and the three URLs.")
@click.option("--client-id", help="The id that the LMS gave the tool.")
@click.option("--deployment", multiple=True, help="The LMS's deployment id. It may be repeated.")
@click.option("--issuer", help="The platform's id.")
@click.option("--auth-url", help="Its authentication request URL.")
@click.option("--token-url", help="Its access token URL.")
@click.option("--keys-url", help="Its public keyset URL.")
@click.option("--site", multiple=True, metavar="URL", help="Where its pages and services are, if not at the issuer.")
@click.option("--token-audience", help="The audience of token requests, if it is not the token URL.")
@in_course
def register(
    course: Course,
    url: str,
    moodle: str | None,
    deployment: tuple[str, ...],
    site: tuple[str, ...],
    **named: str | None,
) -> None:
    """Register an LMS, and print what its administrator must enter. With --url alone, only print."""
    check_address(url)
    given = {name: text.strip() for name, text in named.items() if text and text.strip()}
    if moodle:
        issuer = moodle.strip().rstrip("/")
        given = {"issuer": issuer, **{n: f"{issuer}/mod/lti/{script}" for n, script in _MOODLE_SCRIPTS.items()}} | given
    platform = _platform(given, deployment, site) if given or deployment or site else None
    platforms.make_key(course.private)
    click.echo(_settings(url))
    if not platform:
        click.echo("The LMS then shows a client id and a deployment id. Run this again, and add:")
        click.echo("  --moodle https://moodle.example.org --client-id ID --deployment ID")
        return
    others = [each for each in read_platforms(course.private) if each.key != platform.key]
    write_platforms(course.private, [*others, platform])
    click.echo(f"Registered {platform.issuer}. {_RESTART}")
    click.echo("Then add the tool to your LMS course as a teacher, and it will say how to connect that course.")


def _platform(given: dict[str, str], deployments: tuple[str, ...], sites: tuple[str, ...]) -> LmsPlatform:
    deployments = tuple(filter(None, map(str.strip, deployments)))
    needed = {name: given.get(name) for name in ("issuer", *_MOODLE_SCRIPTS, "client_id")} | {"deployment": deployments}
    if missing := [f"--{name.replace('_', '-')}" for name, value in needed.items() if not value]:
        short = " For Moodle, --moodle stands for the first four." if len(missing) >= 4 else ""
        raise UserError(f"also give {', '.join(missing)}. The LMS shows them once it has the tool.{short}")
    for address in (*(sites or [given["issuer"]]), *(given[name] for name in _MOODLE_SCRIPTS)):
        check_address(address)
    return LmsPlatform(deployments=deployments, sites=sites, **given)


def _settings(url: str) -> str:
    settings = {
        "LTI version": "LTI 1.3",
        "Tool URL": url + platforms.LAUNCH_PATH,
        "Public keyset": url + platforms.KEYS_PATH,
        "Initiate login URL": url + platforms.LOGIN_PATH,
        "Redirection URI": url + platforms.LAUNCH_PATH,
        "Deep linking": "supported",
        "Content selection URL": url + platforms.CHOOSE_PATH,
        "Assignment and Grade Services": "grade sync and column management",
        "Names and Role Provisioning": "retrieve members' information",
        "Share name, share email": "always",
        "Accept grades": "as specified in deep linking",
    }
    lines = (f"  {name:31}{value}" for name, value in settings.items())
    return "\n".join(["The LMS's administrator adds an external tool with these settings:", "", *lines, ""])


def _connection(course: Course) -> "closing[LmsConnection]":
    from grader.lti.connection import LmsConnection

    if not (registered := read_platforms(course.private)):
        raise UserError("no LMS is registered. Begin with `betahat lti register`.")
    return closing(LmsConnection(course, registered))


@command.command()
@click.argument("code")
@in_course
def connect(course: Course, code: str) -> None:
    """Let in the LMS course that showed you CODE. Its teachers become instructors here."""
    with _connection(course) as connection:
        if not (found := connection.courses().get(code.strip().lower())):
            raise UserError(f"no LMS course has the code '{code}'. Open the tool there as a teacher, to be shown it.")
        connection.store.connect(found.code)
    click.echo(f"Connected {found.title}, course {found.context} at {found.issuer}.")


@command.command()
@in_course
def roster(course: Course) -> None:
    """Add the LMS's students to the roster. `betahat serve` must be running, as the LMS fetches our key from it."""
    with _connection(course) as connection:
        click.echo(connection.take_roster())


@command.command(name="list")
@in_course
def list_(course: Course) -> None:
    """List the registered platforms and their courses."""
    with _connection(course) as connection:
        for key, client in connection.clients.items():
            click.echo(f"{client.platform.issuer}, client id {client.platform.client_id}")
            for each in (each for each in connection.courses().values() if each.platform == key):
                state = "connected" if each.is_connected else f"not connected; asked for by {each.asked_by}"
                click.echo(f"  {each.code}  {each.title} (course {each.context}): {state}")


@command.command()
@click.argument("client_id")
@in_course
def remove(course: Course, client_id: str) -> None:
    """Remove the platform with this CLIENT_ID, and sign out the staff who came from it."""
    from grader.web.classroom import open_database
    from grader.web.lti.served_lms import disconnect

    with _connection(course) as connection, closing(open_database(course.private)) as database:
        registered = [client.platform for client in connection.clients.values()]
        if not (gone := {each.key for each in registered if each.client_id == client_id}):
            raise UserError(f"no platform has the client id '{client_id}'. `betahat lti list` shows them.")
        for each in connection.courses().values():
            if each.platform in gone:
                disconnect(connection, database, each.code)
        write_platforms(course.private, [each for each in registered if each.key not in gone])
    click.echo(f"Removed. {_RESTART}")
