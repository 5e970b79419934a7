"""Marking written answers on the staff pages."""

import pytest
from staff.office import HW, INES, MAX, MIA, QUEUE

from grader.web.staff import claims

BOTH = ["size", "average"]


def answer_on(page):
    return page.soup.select_one("#marking .written").text


def test_identical_answers_with_one_model_answer_are_marked_once(make_office):
    students = [f"sample{number}" for number in range(8)]
    office = make_office("feedback: at-once", students)
    for id in students[1:]:
        office.answer(id, q2="It  goes up." if id == students[1] else "It goes up.")
    office.answer(students[0], q2="no idea")
    models = {office.keys()[id]["2"] for id in students[1:]}
    page, shown = office.page(MAX, QUEUE), []
    while "All marked" not in page.text:
        assert "sample" not in page.html
        shown.append(page.soup.select_one(".marking section .box").text.strip())
        page = page.press("Save", item=["size"], comment="Say <b>on average</b>.")
    assert sorted(shown) == sorted(models)
    assert len(models) == 2
    assert office.marks() == dict.fromkeys(students, 5) | {students[0]: 4}
    receipt = office.page(students[1], "/work/hw/").follow("Receipt").text
    assert "✓ Gives the size ✗ Says on average Say <b>on average</b>." in receipt


def test_two_markers_get_different_answers_and_cannot_overwrite_each_other(make_office, monkeypatch):
    office = make_office()
    office.answer("ada", q2="First.")
    office.answer("ben", q2="Second.")
    his, hers = office.page(MAX, QUEUE), office.page(MIA, QUEUE)
    assert {answer_on(his), answer_on(hers)} == {"First.", "Second."}
    assert answer_on(office.page(MAX, QUEUE)) == answer_on(his.follow("Skip")) == answer_on(his)
    office.stop()  # claims outlast a restart
    assert "being marked by Max Sample and Mia Sample" in office.page(INES, QUEUE).text
    assert office.page(INES, f"{QUEUE}?answer={his.soup.select_one('[name=answer]')['value']}").status == 409

    monkeypatch.setattr(claims, "CLAIM_MINUTES", 0)
    his = office.page(MAX, QUEUE)
    taken_over = office.page(INES, QUEUE)
    assert answer_on(taken_over) == answer_on(his)
    taken_over.press("Save", item=BOTH)
    assert taken_over.press("Save", item=BOTH).status == 200
    refusal = his.press("Save", item=["size"])
    assert (refusal.status, "size + average" in refusal.text, "by Ines Sample" in refusal.text) == (409, True, True)
    whose = "ada" if answer_on(his) == "First." else "ben"
    assert office.marks()[whose] == 6
    refusal.press("Save mine")
    assert office.marks()[whose] == 5


def test_a_mark_belongs_to_its_text_and_sheet(make_office):
    office = make_office("counts: best")
    office.answer("ada", q2="Old.")
    stale = office.page(MAX, QUEUE)
    office.answer("ada", q2="New.")
    assert stale.press("Save", item=BOTH).status == 409
    office.page(MAX, QUEUE).press("Save", item=[]).press("Save", item=["size"])
    assert office.marks()["ada"] == 5
    office.about("ada").press("Issue a new sheet")
    office.submit("ada", {"2": "Old."})
    assert "All marked" in office.page(MAX, QUEUE).press("Save", item=BOTH).text
    assert office.marks()["ada"] == 5


def test_a_rubric_items_points_change_every_mark_that_used_it(make_office):
    office = make_office(exercises="[sum, {use: essay, points: 4}]")
    for id, given in ("ada", {"item": ["size"]}), ("ben", {"item": BOTH}), ("cleo", {"score": "1,5"}):
        office.answer(id, q2=f"From {id}.")
        office.page(MAX, QUEUE).press("Save", **given)
    assert office.marks() == {"ada": 6, "ben": 8, "cleo": 5.5}
    office.page(INES, f"{QUEUE}all").press("Change the points", **{"points-size": "1.5"})
    assert office.marks() == {"ada": 7, "ben": 8, "cleo": 5.5}
    assert "add up to only 1," in office.page(INES, f"{QUEUE}all").press("Change", **{"points-size": "0"}).text
    assert office.marks() == {"ada": 4, "ben": 6, "cleo": 5.5}
    office.page(INES, f"{HW}decisions").press("Undo this")
    assert office.marks()["ada"] == 7
    office.edit("exercises/essay.yaml", "size, points: 1", "size, points: 3")
    assert office.marks() == {"ada": 7, "ben": 8, "cleo": 5.5}


@pytest.mark.parametrize("score", ["3", "-1", "50%", "two"])
def test_a_score_that_cannot_be_had_is_refused_and_the_comment_is_shown(make_office, score):
    office = make_office()
    office.answer("ada", q2="Words.")
    refusal = office.page(MAX, QUEUE).press("Save", score=score, comment="A long comment.")
    assert (refusal.status, "A long comment." in refusal.text) == (400, True)
    assert office.staff_scores()["ada"] is None


def test_a_student_queries_a_part_and_sees_the_reply(make_office):
    office = make_office()
    office.answer("ada", q2="Words.")
    office.page(MAX, QUEUE).press("Save", item=[])
    form = office.page("ada", "/work/hw/queries")
    fields = {"csrf": form.soup.select_one("[name=csrf]")["value"], "part": "2", "reason": "Early."}
    assert form.client.post("/work/hw/queries", data=fields).status_code == 422
    office.page(INES, f"{HW}decisions").press("Release")

    reason, form = '<img src=x onerror="alert(1)"> {{ 7 * 7 }}', office.page("ada", "/work/hw/queries")
    statuses = [form.press("Send", part=part, reason=text).status for part, text in [("2", reason)] * 2]
    statuses += [
        form.press("Send", part=part, reason=text).status for part, text in (("2", "More"), ("9", "x"), ("1a", ""))
    ]
    assert statuses == [200, 200, 422, 422, 422]
    queue = office.page(MAX, f"{HW}requests")
    assert (queue.text.count(reason), queue.soup.select("main img")) == (1, [])
    queue.follow("Mark it again").press("Save", item=["size"])
    queue.press("Send the reply", reply="One more point.")
    assert "No request is waiting" in office.page(MIA, f"{HW}requests").text
    assert "One more point." in office.text("ada", "/work/hw/queries")
    assert "One more point." not in office.text("ben", "/work/hw/queries")
    assert office.marks()["ada"] == 5
