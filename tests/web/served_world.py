"""A made-up course served on loopback from this process, for a browser. It can be restarted and edited at will."""

import threading

from bs4 import BeautifulSoup
from rulebook.world import World
from werkzeug.serving import WSGIRequestHandler, make_server

from grader.web.app import create_app
from grader.web.site import Site


class _Quiet(WSGIRequestHandler):
    def log(self, *_):
        pass


class ServedWorld(World):
    """With `is_class` false the server offers practice alone."""

    def __init__(self, *args, is_class=True, **options):
        super().__init__(*args, **options)
        self.is_class, self._one_at_a_time = is_class, threading.RLock()
        self._server = make_server("127.0.0.1", 0, self._answer, threaded=True, request_handler=_Quiet)
        self.address = f"http://127.0.0.1:{self._server.port}"
        self.restart()
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()

    def _answer(self, environ, start_response):
        with self._one_at_a_time:
            if self.site and self.is_class:
                self.site.classroom.files.now(at_once=True)
            return self.app(environ, start_response)

    def restart(self):
        with self._one_at_a_time:
            self.stop()
            self.site = Site(self.folder if self.is_class else None, self.address, "others")
            self.app, self.visitors = create_app(self.site, None), {}

    def close(self):
        self._server.shutdown()
        self._server.server_close()
        with self._one_at_a_time:
            self.stop()

    def link(self, student):
        return f"{self.address}/link/{self.site.classroom.database.token(student)}"

    def open(self, page, student="ada", path="/work/hw/"):
        """Signs the page in, and goes to the path."""
        page.goto(self.link(student))
        page.goto(self.address + path)
        return page

    def another_tab(self, page):
        """A second tab that learns nothing until it posts, as when two windows stand side by side."""
        tab = page.context.new_page()
        tab.add_init_script(
            "for (const kind of ['focus', 'visibilitychange']) addEventListener(kind, (event) => event.stopImmediatePropagation(), true)"
        )
        tab.goto(page.url)
        return tab

    def form(self, student="ada"):
        """A page fetched with scripts off, as a function that posts fields with its hidden ones."""
        page = BeautifulSoup(self.get(student).text, "html.parser")
        hidden = {each["name"]: each["value"] for each in page.select("form.answers > input[type=hidden]")}
        return lambda fields: self.visitor(student).post("/work/hw/", data=hidden | fields, follow_redirects=True)

    def state(self, student="ada"):
        classroom = self.site.classroom
        return classroom.standing(classroom.files.now(at_once=True).assignments["hw"], student)

    def draft(self, student="ada"):
        return self.site.classroom.database.draft(self.state(student).seat).work

    def submitted(self, student="ada"):
        return [dict(attempt.work.answers) for attempt in self.state(student).attempts]
