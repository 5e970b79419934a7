"""The page of everyone's links."""

from flask import g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from grader.render.sheets import who
from grader.web import replies
from grader.web.access import begin_session
from grader.web.links import holder_of, link, links_csv, login_of, write_links
from grader.web.site import classroom, site
from grader.web.staff.shared import staff

staff.add_app_template_filter(login_of)


@staff.get("/links")
def links() -> ResponseReturnValue:
    database, address = classroom().database, site().address
    student = g.snapshot.people.get(request.args.get("renewed"))
    return render_template(
        "staff/links.html",
        renewed=(who(student), link(database, address, student.id)) if student else None,
        members=[(each, link(database, address, holder_of(each))) for each in g.snapshot.staff.members.values()],
    )


@staff.get("/links.csv")
def links_file() -> ResponseReturnValue:
    return replies.download("links.csv", links_csv(classroom().database, site().address, g.snapshot.people.values()))


@staff.post("/links")
def revoke() -> ResponseReturnValue:
    member, id = g.snapshot.staff.members.get(request.form.get("member")), request.form.get("student", "")
    if not member and id not in g.snapshot.people:
        raise NotFound("No such person is in the course.")
    classroom().database.revoke(holder_of(member) if member else id)
    write_links(classroom().database, site().address, g.snapshot)
    if member == g.staff:
        begin_session(holder_of(member))
    return redirect(url_for(".links", _anchor="staff") if member else url_for(".links", renewed=id), 303)
