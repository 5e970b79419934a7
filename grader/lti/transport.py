"""HTTP to one platform: only to its own addresses, and never for long."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import requests
import urllib3
from pylti1p3.exception import LtiException, LtiServiceException

from grader.errors import UserError
from grader.files import MEGABYTE
from grader.lti.platforms import LmsPlatform, origin_of
from grader.text import printable

SECONDS_TO_ANSWER = 15.0
_MOST_BYTES = 50 * MEGABYTE


class LmsFailure(UserError):
    """A call to the LMS that did not succeed. `status` is that of its answer, or 0 if there was none."""

    def __init__(self, message: str, status: int = 0) -> None:
        super().__init__(message)
        self.status = status


class PlatformSession(requests.Session):
    """A session that calls one platform and nobody else. It follows no redirect, and keeps no cookie."""

    def __init__(self, platform: LmsPlatform) -> None:
        super().__init__()
        self._platform = platform
        self.headers["User-Agent"] = "betahat"
        self.auth = lambda request: request  # or a ~/.netrc entry would replace the access token

    def send(self, request: requests.PreparedRequest, **options: Any) -> requests.Response:
        if not self._platform.may_be_called_at(url := request.url or ""):
            where = origin_of(url) or printable(url[:100])
            raise LmsFailure(f"the LMS named {where}, which is not registered. If it is the LMS's, add it with --site.")
        deadline = time.monotonic() + SECONDS_TO_ANSWER
        options.pop("allow_redirects", None)
        options.update(timeout=SECONDS_TO_ANSWER, stream=True)
        with self.get_adapter(url).send(request, **options) as answer:
            content = bytearray()
            while piece := answer.raw.read1(1 << 16, decode_content=True):
                content += piece
                if time.monotonic() > deadline:
                    raise requests.Timeout
                if len(content) > _MOST_BYTES:
                    raise LmsFailure(f"the LMS's answer is longer than the limit of {_MOST_BYTES // MEGABYTE} MB.")
            answer._content = bytes(content)
        if answer.is_redirect:
            raise LmsFailure("the LMS answered with a redirect. Register its addresses exactly as it gives them.")
        return answer


@contextmanager
def explained(platform: LmsPlatform) -> Iterator[None]:
    """Turn whatever goes wrong in a call into an `LmsFailure` that staff can act on."""
    try:
        yield
    except LtiServiceException as error:
        status = error.response.status_code
        if error.response.url == platform.token_url and status < 500:
            mend = "Check that it can fetch our keys, and that the tool may use grades and members."
            raise LmsFailure(f"the LMS gave no access token ({status}). {mend}") from error
        raise LmsFailure(f"the LMS answered {status} {printable(error.response.reason[:80])}.", status) from error
    except (requests.Timeout, urllib3.exceptions.TimeoutError) as error:
        raise LmsFailure(f"the LMS did not answer within {SECONDS_TO_ANSWER:g} seconds.") from error
    except requests.exceptions.SSLError as error:
        raise LmsFailure("the LMS's certificate could not be verified.") from error
    except (LtiException, ValueError, LookupError, TypeError, AttributeError) as error:
        raise LmsFailure("the LMS's answer was not what LTI describes.") from error
    except (requests.RequestException, urllib3.exceptions.HTTPError) as error:
        raise LmsFailure("the LMS could not be reached.") from error
