"""Listening for requests."""

import gc
import logging
import os
import socket
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from ipaddress import ip_address
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import waitress
from flask import Flask

from grader.errors import UserError
from grader.solver.records import Trust
from grader.submissions.attempts import Work
from grader.web import limits, readings
from grader.web.app import create_app
from grader.web.site import Site
from grader.web.staff.large_bodies import allow_uploads

_THREADS = 8


@dataclass(frozen=True, slots=True)
class WebServer:
    """A site with a socket that is listening for it."""

    site: Site
    local_address: str
    is_loopback: bool
    _waitress: Any

    def run(self) -> None:
        """Answer requests until the process is interrupted."""
        self._waitress.run()


@contextmanager
def listening(course: Path | None, host: str, port: int, url: str | None, trust: Trust) -> Iterator[WebServer]:
    """Listen on a port, or on any free one if it is 0. `url` is the address of a proxy that stands in front."""
    with _bind(host, port) as listener:
        bound, port = listener.getsockname()[:2]
        name = socket.gethostname() if ip_address(bound).is_unspecified else host
        local = f"http://{f'[{name}]' if ':' in name else name}:{port}"
        is_loopback = ip_address(bound).is_loopback
        # Naming the hosts stops another site from reaching this one through a name that it points here.
        hosts = [*{"localhost", "127.0.0.1", host, urlsplit(url or local).hostname or host}]
        with closing(Site(course, url or local, trust)) as site:
            app = create_app(site, hosts if is_loopback and ":" not in bound else None)
            _warm_up(site, app)
            logging.getLogger("waitress.queue").setLevel(logging.ERROR)
            proxy = {"trusted_proxy": bound, "trusted_proxy_headers": "x-forwarded-for"} if url and is_loopback else {}
            server = waitress.create_server(
                app,
                sockets=[listener],
                ident="betahat",
                threads=_THREADS,
                url_scheme=urlsplit(site.address).scheme,
                connection_limit=_most_connections(),
                asyncore_use_poll=True,
                channel_timeout=30,
                cleanup_interval=5,
                max_request_body_size=limits.REFUSED_BYTES,
                max_request_header_size=32_000,
                **proxy,
            )
            allow_uploads(server)
            yield WebServer(site, local, is_loopback, server)


def _bind(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "there is no such address"
        raise UserError(f"cannot listen on {host}, port {port}: {cause}. Choose another --host or --port.") from error


def _most_connections() -> int:
    if sys.platform == "win32":
        return 500  # all that select() can watch there
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 2 * limits.CONNECTIONS), hard))
    return min(limits.CONNECTIONS, resource.getrlimit(resource.RLIMIT_NOFILE)[0] // 2)


def _warm_up(site: Site, app: Flask) -> None:
    """Load a class's templates, the parsers and what a reissue draws with, or the first requests would wait."""
    for name in ("base", "fields", "terms", "home", "work", "review") if site.classroom else ():
        app.jinja_env.get_template(f"{name}.html")
    for served in site.classroom.files.now().assignments.values() if site.classroom else ():
        for student in list(served.issued.holders)[:1]:
            items = served.sheet(student).items
            readings.echoes(items, Work({item.label: "1 + 1" for item in items}), "point")
        for exercise in served.assignment.exercises.values():
            with suppress(UserError):
                exercise.draw("warm-up")
    gc.freeze()
    # A request gives up the interpreter at each query, and must not wait long for it behind a busy thread.
    sys.setswitchinterval(0.001)
