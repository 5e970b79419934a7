"""A made-up course whose web app is registered with the small platform."""

from urllib.parse import parse_qsl, urlsplit

from bs4 import BeautifulSoup
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
from flask import g
from lti.small_lms import CLIENT, INSTRUCTOR, OTHER_KEY
from rulebook.world import World

from grader.web.app import create_app
from grader.web.links import STAFF
from grader.web.site import Site

_TOOL_KEY = OTHER_KEY.key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()).decode()


def words(response):
    return " ".join(BeautifulSoup(response.text, "html.parser").get_text().split())


class Campus(World):
    """Ada is user 1 in the LMS, Ben is user 2, and Tess, who teaches, is user 9."""

    def __init__(self, folder, lms, terms="feedback: at-once", address="http://localhost", connect=True, **options):
        super().__init__(folder, terms, **options)
        self.lms, self.address, lms.tool = lms, address, address
        lms.enrol("1", "Ada Sample", "ada@example.org")
        lms.enrol("2", "Ben Sample", "ben@example.org")
        lms.enrol("9", "Tess Sample", "tess@example.org", roles=[INSTRUCTOR])
        lms.columns["hw"] = {"resourceId": "hw"}
        self.write(".betahat/lti-key.pem", _TOOL_KEY)
        self.run("lti", "register", "--url", address, "--moodle", lms.address, "--client-id", CLIENT, "--deployment", 1)
        self.restart()
        if connect:
            self.run("lti", "connect", BeautifulSoup(self.launch("9").text, "html.parser").code.text.split()[-1])

    def restart(self):
        self.stop()
        self.site = Site(self.folder, self.address, "others")
        self.app, self.visitors = create_app(self.site, None), {}
        self.sender = self.app.extensions["lti"].sender
        self.lms.tool_keys = self.app.test_client().get("/lti/keys").json

    def begin(self, user, link="hw", browser=None):
        """Takes a browser as far as the LMS's authentication request, and returns that."""
        self.site.classroom.files.now(at_once=True)
        self.browser = browser or self.app.test_client()
        step = self.browser.post("/lti/login", data=self.lms.login(user, link))
        while step.location.startswith("/"):
            step = self.browser.get(step.location)
        assert step.location.startswith(f"{self.lms.address}/mod/lti/auth.php?")
        return dict(parse_qsl(urlsplit(step.location).query))

    def answer(self, asked, token):
        return self.browser.post(
            "/lti/launch", data={"state": asked["state"], "id_token": token}, follow_redirects=True
        )

    def launch(self, user, link="hw", context="stat101", changes=None, browser=None):
        asked = self.begin(user, link, browser)
        return self.answer(asked, self.lms.signed(self.lms.claims(asked, context) | (changes or {})))

    def who(self):
        """Whom the last launch's browser is signed in as."""
        with self.browser:
            self.browser.get("/")
            return g.staff or g.person

    def press(self, path, **fields):
        """A button on the instructor's LMS page."""
        token = BeautifulSoup(self.get(STAFF, "/staff/lms").text, "html.parser").select_one("[name=csrf]")["value"]
        return self.visitor(STAFF).post(f"/staff/lms/{path}", data={"csrf": token, **fields}, follow_redirects=True)

    def lms_page(self):
        return self.text(STAFF, "/staff/lms")

    def sent(self):
        """The LMS's column for hw, by user, after a round of sending."""
        self.site.classroom.files.now(at_once=True)
        self.sender.hurry()
        self.sender.send_round()
        return {user: total for (name, user), total in self.lms.grades.items() if name == "hw"}
