"""Totals going back to the gradebook. The exercise has a part of 3 points and one of 1."""

import threading
from dataclasses import replace

import pytest
from flask import abort, redirect
from lti.small_lms import Loopback
from rulebook.world import FUTURE, PAST

from grader.lti import transport
from grader.web.links import STAFF


@pytest.fixture
def handed_in(campus):
    """Ada has 3 of 4, and Ben has sent nothing."""
    campus.submit("ada", campus.own_keys("ada") | {"1b": "1"})
    return campus


def test_a_total_follows_every_change_and_no_total_is_never_zero(handed_in, lms):
    campus = handed_in
    assert campus.sent() == campus.sent() == {"1": (3, 4)}
    assert len(lms.scores) == 1
    for policy, expected in [
        ("overrides: [{student: ada, score: 2.5, reason: Oral}]", {"1": (2.5, 4)}),
        ("void: [1b]", {"1": (3, 3)}),
        ("void: [1a]", {"1": (0, 1)}),
        ("void: [1a, 1b]", {}),
        ("release: false", {"1": (3, 4)}),
        ("excused: [ada]", {}),
        ("release: true", {"1": (3, 4)}),
        ("overrides: [{student: ada, part: 1b, score: 9, reason: Held for being too high}]", {}),
    ]:
        campus.policy(policy)
        assert campus.sent() == expected, policy
    assert {score["userId"] for score in lms.scores} == {"1"}
    assert [score.get("scoreGiven") for score in lms.scores] == [3, 2.5, 3, 0, None, 3, None, 3, None]


def test_a_total_goes_only_while_the_student_may_see_it(make_campus, lms):
    campus = make_campus(f"due: {FUTURE}\nfeedback: on-release")
    campus.submit("ada", campus.own_keys("ada"))
    assert (campus.sent(), lms.scores) == ({}, [])
    campus.policy("release: true")
    assert campus.sent() == {"1": (4, 4)}
    campus.policy("release: false")
    assert campus.sent() == {}


def test_an_exams_totals_wait_for_its_release_and_need_no_launch(make_campus):
    campus = make_campus(f"due: {PAST}\non_paper: true")
    campus.hand_in("ben", source="submissions/hw")
    assert campus.sent() == {}
    campus.policy("release: true")
    assert campus.sent() == {"2": (4, 4)}


def test_a_faulty_policy_changes_nothing_in_the_lms(handed_in):
    campus = handed_in
    campus.sent()
    campus.submit("ben", campus.own_keys("ben"))
    campus.policy("excused: [nobody]")
    assert campus.sent() == {"1": (3, 4)}
    assert "Nothing is sent to this column for now" in campus.lms_page()
    campus.policy("release: false")
    assert campus.sent() == {"1": (3, 4), "2": (4, 4)}


def test_a_total_stands_while_newer_code_waits_to_be_run(handed_in, monkeypatch):
    campus, marks = handed_in, handed_in.site.classroom.marks
    campus.sent()
    campus.submit("ada", campus.own_keys("ada"))
    final = marks.of_class
    with monkeypatch.context() as patch:
        patch.setattr(marks, "of_class", lambda hw: {id: replace(m, awaited=["code"]) for id, m in final(hw).items()})
        assert campus.sent() == {"1": (3, 4)}
    assert campus.sent() == {"1": (4, 4)}


def test_the_queue_outlasts_an_lms_that_is_down_and_two_restarts(handed_in, lms):
    campus = handed_in
    campus.launch("1")
    lms.stop()
    assert campus.sent() == {}
    assert "3 of 4 Will be tried again: the LMS could not be reached" in campus.lms_page()
    assert "1 not sent" in campus.text(STAFF, "/staff/")
    campus.restart()
    assert "0 sent, 1 waiting" in campus.lms_page()
    lms.start()
    assert campus.sent() == {"1": (3, 4)}
    campus.restart()
    campus.sent()
    assert len(lms.scores) == 1
    assert "1 sent, 0 waiting" in campus.lms_page()
    campus.press("totals", action="all")
    campus.sent()
    assert len(lms.scores) == 2


@pytest.mark.parametrize("status", [400, 401, 409, 429, 500])
def test_a_refused_total_waits_and_holds_up_no_other(handed_in, lms, status):
    campus = handed_in
    campus.submit("ben", campus.own_keys("ben"))
    lms.on_score = lambda score: score["userId"] == "1" and abort(status)
    assert campus.sent() == {"2": (4, 4)}
    assert f"the LMS answered {status}" in campus.lms_page()
    lms.on_score = lambda score: None
    assert campus.sent() == {"1": (3, 4), "2": (4, 4)}


def test_a_total_that_a_slow_lms_stored_unheard_is_still_withdrawn(handed_in, lms, monkeypatch):
    campus, stored, go_on = handed_in, threading.Event(), threading.Event()

    def dawdle(score):
        stored.set()
        go_on.wait(30)

    campus.policy("excused: [ada]")
    campus.sent()
    campus.policy("release: false")
    lms.after_score = dawdle
    with monkeypatch.context() as patch:
        patch.setattr(transport, "SECONDS_TO_ANSWER", 1)
        campus.sent()
    assert stored.wait(30)
    go_on.set()
    assert lms.grades == {("hw", "1"): (3, 4)}
    assert "did not answer within" in campus.lms_page()
    campus.policy("excused: [ada]")
    campus.restart()
    assert campus.sent() == {}


def test_a_token_that_the_lms_has_forgotten_is_replaced(handed_in, lms):
    handed_in.sent()
    lms.tokens.clear()
    handed_in.policy("void: [1b]")
    handed_in.sent()
    assert handed_in.sent() == {"1": (3, 3)}


def test_a_deleted_column_is_forgotten(handed_in, lms):
    lms.columns.clear()
    assert handed_in.sent() == {}
    assert "No gradebook column is known" in handed_in.lms_page()


def test_no_unregistered_address_is_called(handed_in, lms):
    calls = []
    stranger = Loopback(lambda environ, respond: (calls.append(environ), respond("200 OK", []), [])[-1])
    try:
        lms.on_score = lambda score: abort(redirect(stranger.address, 307))
        endpoint = {"lineitem": f"{stranger.address}/column"}
        handed_in.launch("1", changes={"https://purl.imsglobal.org/spec/lti-ags/claim/endpoint": endpoint})
        assert (handed_in.sent(), calls) == ({}, [])
    finally:
        stranger.stop()
    assert f"the LMS named {stranger.address}, which is not registered" in handed_in.lms_page()
    assert "answered with a redirect" in handed_in.lms_page()


def test_the_server_sends_by_itself(make_campus, lms):
    campus, arrived = make_campus(thread=True), threading.Event()
    lms.after_score = lambda score: arrived.set()
    campus.submit("ada", campus.own_keys("ada"))
    campus.restart()
    assert arrived.wait(60)
    assert lms.grades == {("hw", "1"): (4, 4)}
