"""The `serve` command, which runs the web app and manages its sign-in links."""

import logging
import signal
import sys
from contextlib import closing
from pathlib import Path

import click

from grader.cli import options
from grader.course.course import SETTINGS
from grader.course.people import People
from grader.course.roster import Student
from grader.errors import Place, UserError, suggestion
from grader.submissions.database import Database
from grader.web.classroom import open_database
from grader.web.links import STAFF, holder_of, link, write_links
from grader.web.live_course import CourseFiles, CourseSnapshot
from grader.web.server import listening


@click.command()
@click.argument("course", required=False, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes any free one.")
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--url", callback=options.origin, help="The address that students use, such as an HTTPS proxy's.")
@click.option("--links", is_flag=True, help="Write the sign-in links, and stop.")
@click.option("--revoke", metavar="PERSON", multiple=True, help="Replace a student's or named staff's link, and stop.")
@click.option("--revoke-staff", is_flag=True, help="Replace the shared staff link, and stop.")
@options.unconfined
def command(
    course: Path | None,
    port: int,
    host: str,
    url: str | None,
    links: bool,
    revoke: tuple[str, ...],
    revoke_staff: bool,
    unconfined: bool,
) -> None:
    """Serve the issued assignments of COURSE to its students. With no COURSE, serve practice alone."""
    logging.basicConfig(format="%(asctime)s %(message)s")
    if course and not (course / SETTINGS).is_file():
        raise UserError(f"is not a course, as it has no {SETTINGS}. `betahat init` starts one.", Place(course))
    if links or revoke or revoke_staff:
        if not course:
            raise UserError("links belong to a course. Name its folder, as in `betahat serve . --links`.")
        snapshot = CourseFiles(course).now()
        holders = dict(_holder(snapshot, name) for name in revoke) | ({STAFF: "the staff"} if revoke_staff else {})
        with closing(open_database(snapshot.course.private)) as database:
            for holder, who in holders.items():
                database.revoke(holder)
                click.echo(f"The old link of {who} no longer works.")
            _announce(database, url or database.setting("address", f"http://{host}:{port}"), snapshot)
        return

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with listening(course, host, port, url, "unconfined" if unconfined else "others") as server:
        site = server.site
        if site.classroom:
            snapshot = site.classroom.files.now()
            site.classroom.database.set("address", site.address)
            _announce(site.classroom.database, site.address, snapshot)
            _list_assignments(snapshot)
        if not server.is_loopback and not site.address.startswith("https:"):
            click.echo("Warning: this is plain HTTP, which others can read. Put an HTTPS proxy in front.", err=True)
        click.echo(f"Serving {'the class' if course else 'practice'} at {server.local_address}/ (Ctrl+C stops it)")
        server.run()


def _holder(snapshot: CourseSnapshot, name: str) -> tuple[str, str]:
    """The holder of the link of the one student or member of staff who is called this, and their id."""
    members = snapshot.staff.members
    staff = People([Student(each.id, each.name, each.email) for each in members.values()]).find(name)
    found = [(id, id) for id in People(list(snapshot.people.values())).find(name)]
    found += [(holder_of(members[id]), id) for id in staff]
    if len(found) != 1:
        near = "" if found else suggestion(name, [*snapshot.people, *members])
        mend = near or " Give their id or email, or use the Links page."
        raise UserError(f"'{name}' is not exactly one student or member of staff.{mend}")
    return found[0]


def _announce(database: Database, address: str, snapshot: CourseSnapshot) -> None:
    written = write_links(database, address, snapshot)
    click.echo(f"Students' links: {written.students}")
    if snapshot.staff.members:
        click.echo(f"Named staff's links: {written.named}")
    # Output that is not a terminal is likely to be a log.
    click.echo(f"Staff link: {link(database, address, STAFF) if sys.stdout.isatty() else f'in {written.shared}'}")


def _list_assignments(snapshot: CourseSnapshot) -> None:
    served = [name for name, each in snapshot.assignments.items() if not each.issued.is_withheld]
    click.echo(f"Assignments: {', '.join(served) or 'none yet; `betahat generate` issues one'}")
    for name, each in snapshot.assignments.items():
        if each.issued.waits_in_subfolder:
            click.echo(f"{name} lies in a subfolder, so only staff see it until `betahat grade --release` releases it.")
        elif each.assignment.terms.on_paper and name not in served:
            click.echo(f"{name} is an exam on paper, so it is not served until you release it.")
        elif name not in served:
            click.echo(
                f"{name} was first issued as PDF alone, so it is not served until it has `opens` or is released."
            )
