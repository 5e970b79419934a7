"""The web app inside an LMS. Nothing of it is loaded unless the course has registered one."""

from flask import Flask

from grader.lti.platforms import read_platforms, require_extra
from grader.web.site import Site


def install(app: Flask, site: Site) -> None:
    """Add the LTI pages to the app, and start sending totals, if the course has registered an LMS."""
    if site.classroom and (platforms := read_platforms(site.classroom.files.now().course.private)):
        require_extra()
        from grader.web.lti.framing import allow_framing
        from grader.web.lti.launches import launches
        from grader.web.lti.served_lms import ServedLms
        from grader.web.lti.staff_page import staff_page

        served = app.extensions["lti"] = ServedLms(site.classroom, platforms)
        site.closing.callback(served.close)
        allow_framing(app, platforms)
        app.register_blueprint(launches)
        app.register_blueprint(staff_page)
