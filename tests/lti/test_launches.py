"""Launches and deep linking, with every way in which one is refused."""

import json
import time

import jwt
import pytest
import requests
from bs4 import BeautifulSoup
from lti.campus import words
from lti.small_lms import ASSISTANT, CLAIM, CLIENT, DEEP, INSTRUCTOR, LEARNER, OTHER_KEY, ROLE

from grader.lti import client
from grader.lti.messages import LmsLaunch, LmsPerson
from grader.web.links import STAFF


def test_a_student_lands_on_their_own_sheet_and_personal_links_still_work(campus):
    for user, student in ("1", "ada"), ("2", "ben"):
        page = campus.launch(user)
        first = int(campus.keys()[student]["1b"]) // 2
        assert page.request.path == "/work/hw/"
        assert f"Take {first} and" in words(page)
        assert f"Take {first} and" in campus.text(student)
        assert campus.browser.get("/staff/lms").status_code == 403


def test_staff_get_the_role_that_the_course_gives_them(campus, lms):
    lms.enrol("8", "Tom Sample", "tom@example.org", roles=[INSTRUCTOR, ASSISTANT])
    lms.enrol("7", "Mia Sample", "MIA@example.org", roles=[INSTRUCTOR])
    campus.write("staff.csv", "id,name,email,role\nmia,Mia Sample,mia@example.org,marker\n")
    for user, name, role in ("9", "Tess Sample", "instructor"), ("8", "Tom Sample", "marker"), ("7", "Mia Sample", "marker"):  # fmt: skip
        assert campus.launch(user).request.path == "/staff/work/hw/"
        assert (campus.who().name, campus.who().role) == (name, role)
        assert campus.browser.get("/staff/lms").status_code == (200 if role == "instructor" else 403)


@pytest.mark.parametrize(
    ("roles", "role"),
    [
        (["Learner"], "learner"),
        (["Instructor"], "instructor"),
        ([LEARNER, "http://purl.imsglobal.org/vocab/lis/v2/institution/person#Instructor"], "learner"),
        (["http://purl.imsglobal.org/vocab/lis/v2/system/person#Administrator"], ""),
        ([LEARNER, "http://purl.imsglobal.org/vocab/lti/system/person#TestUser"], ""),
        ([f"{ROLE}#Mentor"], ""),
        ([ASSISTANT], "marker"),
        ([], ""),
    ],
)
def test_only_roles_in_the_course_count(roles, role):
    assert LmsPerson.model_validate({"sub": "1", "roles": roles}).role == role


def test_a_real_moodles_launch_and_members_are_read(outside_data):
    claims = json.loads((outside_data / "moodle/lti-launch-claims.json").read_text("utf-8"))
    launch, person = LmsLaunch.model_validate(claims), LmsPerson.model_validate(claims)
    assert (launch.context, launch.assignment, person.number, person.role) == ("3", "hw1", "00123", "learner")
    members = json.loads((outside_data / "moodle/lti-members.json").read_text("utf-8"))
    assert [each.full_name for each in map(LmsPerson.model_validate, members) if each.role != "learner"] == ["Tess Teacher"]  # fmt: skip


def test_a_faulty_launch_signs_nobody_in(campus, lms):
    now = int(time.time())
    for changes, reason in [
        ({"exp": now - 120, "iat": now - 180}, "It has expired"),
        ({"iat": now + 600, "exp": now + 660}, "clocks"),
        ({"exp": None}, "It has no `exp`"),
        ({"sub": None}, "It has no `sub`"),
        ({"aud": "another"}, "addressed to another tool"),
        ({"aud": [CLIENT, "another"]}, "addressed to another tool"),
        ({"aud": [CLIENT, "another"], "azp": "another"}, "addressed to another tool"),
        ({"iss": lms.address[:-1]}, "comes from another site"),
        ({"nonce": "another"}, "answers another sign-in"),
        ({f"{CLAIM}deployment_id": "2"}, "Its deployment, 2, is not registered"),
        ({f"{CLAIM}target_link_uri": "http://localhost:1/lti/launch"}, "addressed to another site"),
        ({f"{CLAIM}version": "1.1"}, "`version`"),
        ({f"{CLAIM}message_type": "LtiSubmissionReviewRequest"}, "`message_type`"),
        ({f"{CLAIM}context": None}, "not an LTI 1.3 launch from a course"),
        ({f"{CLAIM}resource_link": {}}, "which link"),
        ({f"{CLAIM}roles": []}, "you are not a student"),
    ]:
        page = campus.launch("1", changes=changes)
        assert (page.status_code, campus.who()) == (403, None), changes
        assert reason in words(page)
    assert campus.launch("1", changes={"aud": [CLIENT, "another"], "azp": CLIENT}).status_code == 200


def test_a_launch_that_the_lms_did_not_sign_is_refused(campus, lms):
    for sign in [
        lambda claims: jwt.encode(claims, None, "none", {"kid": lms.kid}),
        lambda claims: jwt.encode(claims, jwt.PyJWK({"kty": "oct", "k": "guessed0" * 8}), "HS256", {"kid": lms.kid}),
        lambda claims: jwt.encode(claims, OTHER_KEY, "RS256", {"kid": lms.kid}),
        lambda claims: jwt.encode(claims, OTHER_KEY, "RS256", {"kid": "unknown"}),
        lambda claims: lms.signed(claims).rpartition(".")[0] + ".",
        lambda claims: "not a token é",
    ]:
        asked = campus.begin("1")
        assert "It is not signed by the LMS" in words(campus.answer(asked, sign(lms.claims(asked))))
        assert campus.who() is None
    assert "did not sign you in" in words(campus.answer(campus.begin("1"), ""))


def test_a_launch_works_once_and_in_one_browser_even_across_restarts(campus, lms):
    asked = campus.begin("1")
    token, cookies = lms.signed(lms.claims(asked)), dict(campus.browser._cookies)

    def again(cookies):
        campus.restart()
        campus.browser = campus.app.test_client()
        campus.browser._cookies.update(cookies)
        return campus.answer(asked, token)

    assert again(cookies).request.path == "/work/hw/"
    assert "It has been used already" in words(again(cookies))
    assert campus.browser.get("/lti/enter", query_string={"state": asked["state"]}).status_code == 403
    assert campus.who() is None

    asked = campus.begin("1")
    token = lms.signed(lms.claims(asked))
    assert "another browser" in words(again({}))
    assert "did not begin here" in words(campus.answer({"state": "made up"}, token))
    assert campus.who() is None


def test_a_login_from_an_unregistered_site_calls_nobody(campus, lms):
    lms.calls.clear()
    for changes in {"iss": f"{lms.address}/other"}, {"client_id": "another"}, {"login_hint": ""}:
        assert campus.app.test_client().post("/lti/login", data=lms.login("1") | changes).status_code == 403
    assert lms.calls == []


def test_another_course_of_the_site_gets_nowhere_until_it_is_connected(campus, lms):
    for user, link in ("1", "hw"), ("9", "hw"), ("9", ""):
        page = campus.launch(user, link, context="pottery")
        assert (page.status_code, campus.who()) == (403, None)
        assert ("betahat lti connect" in page.text) == (user == "9")
        assert "JWT" not in page.text
    code = BeautifulSoup(page.text, "html.parser").code.text.split()[-1]
    assert "Tess Sample tess@example.org opened the tool there" in campus.lms_page()
    campus.press("course", code=code, action="connect")
    assert campus.launch("9", context="pottery").status_code == 200
    campus.press("course", code=code, action="forget")
    assert campus.who() is None


def test_whoever_is_turned_away_is_not_left_in_the_last_students_session(campus, lms):
    lms.enrol("3", "Cleo Sample", "cleo@example.org")
    campus.launch("1")
    campus.launch("3", browser=campus.browser)
    assert campus.who() is None


def test_a_new_key_of_the_lms_is_fetched_and_a_dead_lms_is_explained(campus, lms, monkeypatch):
    monkeypatch.setattr(client, "_SECONDS_BETWEEN_FETCHES", -1)
    lms.key, lms.kid = OTHER_KEY, "second"
    assert campus.launch("1").status_code == 200
    lms.stop()
    campus.restart()
    page = campus.launch("1")
    assert (page.status_code, campus.who()) == (502, None)
    assert "could not be reached" in words(page)


def test_deep_linking_makes_a_link_and_a_column(campus, lms):
    lms.columns.clear()
    page = campus.launch("9", link="")
    form = BeautifulSoup(page.text, "html.parser").form
    item = requests.post(form["action"], {"JWT": form.input["value"]}, timeout=10).json()
    assert (item["type"], item["url"]) == ("ltiResourceLink", "http://localhost/lti/launch")
    assert (item["lineItem"]["scoreMaximum"], item["custom"]) == (4, {"assignment": "hw"})
    assert f"form-action {lms.address};" in page.headers["Content-Security-Policy"]
    assert campus.who() is None

    campus.submit("ada", campus.own_keys("ada"))
    assert campus.sent() == {"1": (4, 4)}  # though nobody has followed the link
    assert campus.launch("1", link="").status_code == 403
    elsewhere = {f"{DEEP}deep_linking_settings": {"deep_link_return_url": "http://localhost/elsewhere"}}
    assert "not registered" in words(campus.launch("9", link="", changes=elsewhere))


def test_only_the_registered_platform_may_frame_pages(make_campus, lms):
    campus = make_campus(address="https://localhost")
    for path in "/work/hw/", "/nothing":
        assert f"frame-ancestors {lms.address};" in campus.get("ada", path).headers["Content-Security-Policy"]
    assert f"frame-ancestors {lms.address};" in campus.get(STAFF, "/staff/work/hw/report").headers["Content-Security-Policy"]  # fmt: skip
    page = campus.launch("1")
    cookies = [text for step in page.history for text in step.headers.getlist("Set-Cookie")]
    assert len(cookies) == 2
    assert all({"Secure", "HttpOnly", "SameSite=None", "Partitioned"} <= {*text.split("; ")} for text in cookies)
    assert campus.browser.post("/work/hw/", data={"action": "submit", "1a": "1"}).status_code == 403

    campus.launch("9")
    campus.run("lti", "remove", CLIENT)
    assert campus.who() is None
    campus.stop()
    assert "frame-ancestors 'none'" in campus.get("ada").headers["Content-Security-Policy"]
    assert campus.get("ada", "/lti/keys").status_code == 404
