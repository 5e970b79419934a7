"""Letting uploads past the server's limit on a request's size, which stays low at every other address."""

import copy
import re
from typing import Any

from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser

from grader.web.access import UPLOAD_BYTES

_UPLOADS = re.compile(r"/staff/work/[^/]+/uploads")


class _UploadParser(HTTPRequestParser):  # type: ignore[misc]
    """A parser of requests that raises the limit on size for an upload that comes with a cookie."""

    adj: Any

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if _UPLOADS.fullmatch(self.path) and "COOKIE" in self.headers:
            self.adj = copy.copy(self.adj)
            self.adj.max_request_body_size = 2 * UPLOAD_BYTES  # a little over our limit gets a page of ours


class _UploadChannel(HTTPChannel):  # type: ignore[misc]
    """A connection whose requests are read by `_UploadParser`."""

    parser_class = _UploadParser


def allow_uploads(server: Any) -> None:
    """Have a waitress server take large requests at the address for uploads."""
    server.channel_class = _UploadChannel
