"""A launch in real Chromium, from a page of another site."""

from lti.small_lms import Loopback
from web.browsing import chromium


def test_where_a_frames_cookies_are_blocked_a_new_window_works(make_campus, lms):
    tool = Loopback(lambda environ, respond: campus.app(environ, respond))
    campus = make_campus(address=f"http://localhost:{tool.port}")  # over HTTP, no cookie is kept in a frame
    try:
        with chromium() as browser:
            page = browser.new_page()
            page.goto(f"{lms.address}/page?user=9&link=")
            lms.columns.clear()
            page.frame_locator("iframe").get_by_role("button", name="Link to this").click()
            page.frame_locator("iframe").get_by_text("ltiResourceLink").wait_for()

            page.goto(f"{lms.address}/page?user=1")
            with page.context.expect_page() as opened:
                page.frame_locator("iframe").get_by_role("link", name="Open in a new window").click()
            opened.value.get_by_label("Answer to 1a").fill(campus.keys()["ada"]["1a"])
            opened.value.get_by_label("Answer to 1b").fill("1")
            opened.value.click('button:text-is("Submit")')
            opened.value.wait_for_url("**/receipt-*")
    finally:
        tool.stop()
    assert campus.sent() == {"1": (3, 4)}
