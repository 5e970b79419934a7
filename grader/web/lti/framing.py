"""Letting the registered platforms, and no other site, show our pages in a frame."""

from collections.abc import Sequence

from flask import Flask, Response

from grader.lti.platforms import LmsPlatform


def allow_framing(app: Flask, platforms: Sequence[LmsPlatform]) -> None:
    """Let the platforms frame our pages and, over HTTPS, let the cookie work there. Forms still need their token."""
    if app.config["SESSION_COOKIE_SECURE"]:
        # Under the old name, a browser would send an unpartitioned cookie from before, and it would be read first.
        name = f"{app.config['SESSION_COOKIE_NAME']}-lms"
        app.config.update(SESSION_COOKIE_NAME=name, SESSION_COOKIE_SAMESITE="None", SESSION_COOKIE_PARTITIONED=True)
    origins = " ".join(sorted({origin for platform in platforms for origin in platform.page_origins}))

    def name_platforms(response: Response) -> Response:
        policy = response.headers.get("Content-Security-Policy", "")
        response.headers["Content-Security-Policy"] = policy.replace("ancestors 'none'", f"ancestors {origins}")
        return response

    # These run from last to first, and this one must follow the one that sets the policy.
    app.after_request_funcs.setdefault(None, []).insert(0, name_platforms)
