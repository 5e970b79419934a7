"""`betahat lti register`, and the addresses that it takes."""

import sys

import pytest
from classroom import Classroom

from grader.lti.platforms import origin_of, read_platforms

URL, MOODLE = ("--url", "https://quiz.example.org"), ("--moodle", "https://lms.example.org/moodle/")
IDS = ("--client-id", "abc", "--deployment", "3")


def test_registering_prints_the_settings_and_keeps_one_private_key(tmp_path):
    course = Classroom(tmp_path)
    printed = course.run("lti", "register", *URL).output
    assert all(f"https://quiz.example.org/lti/{path}" in printed for path in ("login", "launch", "keys", "choose"))
    key = course.read(".betahat/lti-key.pem")
    for deployment in "2", "3":
        printed += course.run("lti", "register", *URL, *MOODLE, *IDS[:-1], deployment).output
    (platform,) = read_platforms(tmp_path / ".betahat")
    assert (platform.issuer, platform.deployments) == ("https://lms.example.org/moodle", ("3",))
    assert platform.token_url == "https://lms.example.org/moodle/mod/lti/token.php"
    assert course.read(".betahat/lti-key.pem") == key
    assert key.splitlines()[1] not in printed
    assert sys.platform == "win32" or (tmp_path / ".betahat/lti-key.pem").stat().st_mode & 0o077 == 0
    assert "client id abc" in course.run("lti", "list").output
    assert "no LMS course has the code" in course.run("lti", "connect", "guess", status=2).output
    assert "no LMS course is connected" in course.run("lti", "roster", status=2).output


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ((*URL, *MOODLE), "also give --client-id, --deployment"),
        ((*URL, *IDS), "--moodle stands for the first four"),
        ((*URL, "--moodle", "http://lms.example.org", *IDS), "plain HTTP"),
        (("--url", "http://quiz.example.org", *MOODLE, *IDS), "plain HTTP"),
        ((*URL, *MOODLE, *IDS, "--site", "https://*.example.org"), "not a web address"),
    ],
)
def test_a_faulty_registration_is_explained_and_not_kept(tmp_path, args, message):
    assert message in Classroom(tmp_path).run("lti", "register", *args, status=2).output
    assert read_platforms(tmp_path / ".betahat") == []


@pytest.mark.parametrize(
    ("url", "origin"),
    [
        ("HTTPS://LMS.example.org:443/a?b", "https://lms.example.org"),
        ("http://[::1]:8000", "http://[::1]:8000"),
        ("https://lms.example.org@other.example.org/", ""),
        ("https://lms.example.org\\@other.example.org/", ""),
        ("https://lms.example.org; script-src *", ""),
        ("javascript:alert(1)", ""),
    ],
)
def test_an_origin_is_read_strictly(url, origin):
    assert origin_of(url) == origin
