"""An exam from its scans to its release, on the staff pages."""

import re

import pytest
from exam_hall import ExamRoom
from web.conftest import audit, browser, page  # noqa: F401
from web.harness import Server

ADA, BEN, CLEO = "s2700000", "s2700037", "s2700074"
SCANS = "/staff/work/hw/scans/"


def served_exam(tmp_path):
    """Ada filled in her id, Ben did not, and Cleo was absent."""
    room = ExamRoom(tmp_path, 3, "--versions", 2, "--copies", 2)
    room.scan([*room.answered(1, ADA), *room.answered(2)], "submissions/hw/scans.pdf")
    with Server(tmp_path) as server:
        yield room, server
    assert "Traceback" not in server.log, server.log


@pytest.fixture
def exam(tmp_path):
    yield from served_exam(tmp_path)


@pytest.fixture(scope="module")
def matched(tmp_path_factory):
    """The same exam once staff have matched Ben's copy, for tests that do not disturb each other."""
    for room, server in served_exam(tmp_path_factory.mktemp("matched")):
        match_ben(server.visitor())
        yield room, server


def send(visitor, reply, form, **fields):
    """Submit the form that the selector picks out of a page."""
    hidden = {each["name"]: each["value"] for each in reply.page.select_one(form).select("[type=hidden]")}
    return visitor.post(reply.path.partition("?")[0], hidden | fields)


def match_ben(staff):
    return send(staff, staff.get(f"{SCANS}copies"), ".items form", student="S2700037 Sample")


def shown_key(reply):
    return reply.page.select_one(".their-key").text


def test_staff_match_a_name_and_type_in_and_grade_gives_the_same_marks(exam):
    room, server = exam
    staff = server.visitor()
    assert "unmatched copy (1)" in staff.get(SCANS).text
    assert "Scanned page 1" in staff.get("/staff/work/hw/attention").body
    assert "Copy 2 now counts for S2700037 Sample" in match_ben(staff).text
    first = staff.get(f"{SCANS}1a/")
    assert "2 of 2 left" in first.text and ADA not in first.body and BEN not in first.body
    second = send(staff, first, ".marking form", same=shown_key(first))
    assert {shown_key(first), shown_key(second)} == {room.key(1, "1a"), room.key(2, "1a")}
    refused = send(staff, second, "form.fields", text="1 +* 2")
    assert refused.status == 422 and "1 of 2 typed in" in staff.get(SCANS).text
    assert "All typed in" in send(staff, refused, "form.fields", text="7").text
    send(staff, send(staff, staff.get(f"{SCANS}1b/"), ".marking form", blank="yes"), "form.fields", text="14")

    room.grade(sources=[])
    right, wrong = (ADA, BEN) if shown_key(first) == room.key(1, "1a") else (BEN, ADA)
    assert [room.parts(right)[label]["verdict"] for label in ("1a", "1b")] == ["correct", "blank"]
    assert [room.parts(wrong)[label]["verdict"] for label in ("1a", "1b")] == ["incorrect", "partial"]
    assert room.statuses() == ["unmarked", "unmarked", "no submission"]


def test_two_markers_get_different_boxes_and_neither_overwrites_the_other(matched):
    _, server = matched
    one, other = server.visitor(), server.visitor()
    first, second = one.get(f"{SCANS}1a/"), other.get(f"{SCANS}1a/")
    assert shown_key(first) != shown_key(second)
    stamp = first.page.select_one("[name=scan]")["value"]
    assert server.visitor().get(f"{SCANS}1a/?scan={stamp}").status == 409
    assert "Nothing left for you" in send(one, first, "form.fields", text="1").text
    assert send(other, second, "form.fields", scan=stamp, text="2").status == 409
    assert one.get(f"{SCANS}1a/?scan={stamp}").page.select_one("[name=text]")["value"] == "1"


def test_a_student_sees_nothing_until_release_and_then_only_their_own_pages(matched):
    room, server = matched
    staff, ada = server.visitor(), server.visitor(ADA)
    picture = staff.get("/staff/work/hw/mark/line/meaning/").page.select_one("img.scan")["src"]
    assert ada.get(picture).status == ada.get(SCANS).status == 403
    assert not re.search("fitted line|data:image/jpeg", ada.get("/work/hw/").body)
    room.grade("--release", sources=[])
    seen = [re.findall(r"data:image/jpeg[^\"]+", server.visitor(id).get("/work/hw/").body) for id in (ADA, BEN, CLEO)]
    assert list(map(len, seen)) == [2, 2, 0] and not {*seen[0]} & {*seen[1]}


def test_an_exam_is_uploaded_and_marked_by_keyboard(tmp_path, page, audit):  # noqa: F811
    room = ExamRoom(tmp_path, 1, "--versions", 1)
    room.scan(room.answered(1), "pile.pdf")

    def press(keys):
        page.wait_for_load_state()
        with page.expect_navigation():
            page.keyboard.type(keys)

    with Server(tmp_path) as server:
        page.goto(server.link())
        page.goto(f"{server.address}/staff/work/hw/uploads")
        page.set_input_files("[type=file]", tmp_path / "pile.pdf")
        page.click("form:has([type=file]) button")
        page.wait_for_selector("[role=status]")
        audit(f"{server.address}{SCANS}copies")
        page.get_by_label("Id or full name").focus()
        press(f"{ADA}\n")
        audit(f"{server.address}{SCANS}")
        page.goto(f"{server.address}{SCANS}1a/")
        page.keyboard.press("p")
        page.wait_for_function("() => document.querySelector('details[open] img')?.naturalWidth > 600")
        audit()
        press("s")
        page.goto(f"{server.address}{SCANS}1b/")
        press("-1\n")
        press("r")
        press(f"{room.key(1, '1b')}\n")
        page.goto(f"{server.address}/staff/work/hw/mark/line/meaning/")
        press("1\n")
    room.grade(sources=[])
    assert [part["score"] for part in room.parts(ADA).values()] == [1] * 6
    assert room.scores() == {ADA: 6}
