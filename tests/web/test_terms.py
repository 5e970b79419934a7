"""The server enforces an assignment's terms."""

import csv
import io
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from web.harness import NO_INTERCEPT, SOLVER, hours


def receipts(visitor, assignment):
    return len(visitor.get(f"/work/{assignment}/").page.select(".history li"))


def staff_scores(server, assignment):
    table = server.visitor().when_ready(f"/staff/work/{assignment}/grades.csv").body
    return {row["id"]: row["score"] for row in csv.DictReader(io.StringIO(table))}


def test_attempts_run_out_but_unreadable_blank_and_repeated_work_is_free(server):
    ada = server.visitor("ada")
    assert "not answered anything" in ada.submit("plain", {"1a": ""}).text
    refused = ada.submit("plain", {"1a": "3 or 4", "1b": "A"})
    assert "Not submitted" in refused.text
    assert refused.page.select_one("#answer-1a")["value"] == "3 or 4"
    assert "2 of 2 left" in refused.text

    first = ada.submit("plain", {"1a": "3"})
    again = ada.submit("plain", {"1a": " 3 "})
    assert again.receipt == first.receipt
    assert "1 of 2 left" in again.text

    second = ada.submit("plain", {"1a": "3 or 5"}, "submit-anyway")
    assert "0 of 2 left" in second.text
    assert ada.submit("plain", {"1a": "3 or 5"}).receipt == second.receipt
    third = ada.submit("plain", {"1a": "987654"})
    assert third.status == 403
    assert "no attempts left" in third.text
    assert "1a: 987654" in third.text
    assert receipts(ada, "plain") == 2


def test_submissions_at_the_same_moment_cannot_exceed_the_attempts(server):
    ben = server.visitor("ben")
    ben.get("/work/plain/")
    with ThreadPoolExecutor(8) as pool:
        replies = pool.map(lambda n: ben.post("/work/plain/", {"1a": n, "action": "submit"}, follow=False), range(8))
    assert sorted(reply.status for reply in replies) == [303] * 2 + [403] * 6
    assert receipts(ben, "plain") == 2


def test_before_closing_a_right_and_a_wrong_answer_look_the_same(server):
    cleo, key = server.visitor("cleo"), server.keys("plain", "cleo")["1a"]
    wrong = cleo.submit("plain", {"1a": "1 + 1", "1b": "B"})
    assert "read as 2" in wrong.text
    for reply in wrong, cleo.get("/work/plain/"), cleo.get("/"):
        assert not [word for word in (key, "secret method", "Two positives", "Not right") if word in reply.body]
    right = cleo.submit("plain", {"1a": f"{key} + 0", "1b": "A"})
    assert [box["class"] for box in right.page.select(".marked")] == [["marked"], ["marked"]]
    assert [box["class"] for box in wrong.page.select(".marked")] == [["marked"], ["marked"]]
    assert "Correct" not in right.body


def test_the_best_attempt_counts_and_feedback_at_once_shows_no_key(server):
    ada, key = server.visitor("ada"), server.keys("best", "ada")["1a"]
    half = ada.submit("best", {"1a": "1", "1b": "A"})
    assert "1 of 2 points" in half.text
    assert key not in half.body
    assert "secret method" not in half.body
    best = ada.submit("best", {"1a": key})
    assert "0 of 2 points" in ada.submit("best", {"1a": "1", "1b": "B"}).text
    counted = ada.get("/work/best/")
    assert "2 of 2 points" in counted.text
    assert counted.receipt == best.receipt
    assert staff_scores(server, "best")["ada"] == "2"


def test_going_back_to_earlier_work_makes_it_count_and_is_free(server):
    ben = server.visitor("ben")
    first = ben.submit("best", {"1a": "1"})
    ben.submit("best", {"1a": "2"})
    back = ben.submit("best", {"1a": "1"})
    assert back.receipt != first.receipt
    assert "1 of 3 left" in back.text


def test_a_later_attempt_loses_neither_code_nor_answers(server):
    ben, keys = server.visitor("ben"), server.keys("hw", "ben")
    starter = ben.get("/work/hw/solver.py").body
    assert "NotImplementedError" in starter
    ben.submit("hw", {"1c": keys["1c"], "2": SOLVER})
    stale_tab = {"1a": keys["1a"], "1b": "", "1c": "", "1d": "", "2": starter.replace("\n", "\r\n")}
    assert "matrix_rank" in ben.submit("hw", stale_tab).text
    assert staff_scores(server, "hw")["ben"] == "6"


def test_code_that_is_not_python_uses_no_attempt(server):
    cleo = server.visitor("cleo")
    refused = cleo.submit("hw", {"2": NO_INTERCEPT + "def broken(:\n"})
    assert "SyntaxError" in refused.text
    assert receipts(cleo, "hw") == 0


def test_nothing_of_an_assignment_is_served_before_it_opens(server):
    ada = server.visitor("ada")
    door = ada.get("/work/later/")
    assert "not open yet" in door.text
    assert "Let n be" not in door.text
    assert ada.get("/work/later/residuals.csv").status == 404
    sheet = server.visitor().get("/staff/work/later/student?id=ada").text.split("· sheet ")[1].split()[0]
    assert ada.post("/work/later/", {"sheet": sheet, "1a": "1", "action": "submit"}).status == 403


def test_a_quiz_is_hidden_until_started_and_its_draft_is_taken_when_time_is_up(server):
    dev, key = server.visitor("dev"), server.keys("quiz", "dev")["1a"]
    assert "Let n be" not in dev.get("/work/quiz/").text
    assert "Let n be" in dev.post("/work/quiz/start").text
    dev.post("/work/quiz/", {"1a": key})
    with closing(sqlite3.connect(server.folder / ".betahat/web.sqlite3")) as database, database:
        database.execute("UPDATE starts SET at = at - 601 WHERE student = 'dev'")

    late = dev.post("/work/quiz/", {"1b": "A", "action": "submit"})
    assert late.status == 403
    assert "time is up" in late.text
    for _ in range(100):  # the student need not come back for this to happen
        if score := staff_scores(server, "quiz")["dev"]:
            break
        time.sleep(0.2)
    assert score == "1"
    after = dev.post("/work/quiz/start")
    assert "Your time is up" in after.text
    assert after.receipt


def test_extra_minutes_lengthen_one_students_quiz(server):
    server.edit("quiz.policy.yaml", "extra_minutes: {ada: 5}")
    ada = server.visitor("ada")
    assert "15 minutes" in ada.get("/work/quiz/").text
    ada.post("/work/quiz/start")
    with closing(sqlite3.connect(server.folder / ".betahat/web.sqlite3")) as database, database:
        database.execute("UPDATE starts SET at = ? WHERE student = 'ada'", [time.time() - 840])
    assert ada.post("/work/quiz/", {"1a": "1", "action": "submit"}).receipt


def test_extensions_lateness_and_release_follow_the_files(server, changing):
    ada, ben, key = server.visitor("ada"), server.visitor("ben"), server.keys("changing", "ada")["1a"]
    ben.get("/work/changing/")
    changing(f"due: {hours(-1)}\nsolutions: on-release", f"extensions: {{ada: {hours(1)}}}")
    assert ben.post("/work/changing/", {"1a": "1", "action": "submit"}).status == 403
    assert "secret method" not in ben.get("/work/changing/").text
    assert ada.submit("changing", {"1a": key, "1b": "A"}).receipt

    changing(f"due: {hours(-30)}\nlate: {{per_day: 0.1}}")
    assert "loses 20% of its score" in ada.get("/work/changing/").text
    assert staff_scores(server, "changing")["ada"] == "1.6"

    changing(f"due: {hours(-1)}\nfeedback: on-release")
    assert not [word for word in ("secret method", "Correct") if word in ada.get("/work/changing/").text]

    changing("", "release: true")
    assert "secret method" in ada.get("/work/changing/").text
    assert ada.post("/work/changing/", {"1a": "1", "action": "submit"}).status == 403


def test_a_broken_edit_leaves_the_last_good_version_up(server, changing):
    changing("attempts: many")
    assert "Let n be" in server.visitor("ben").get("/work/changing/").text
    assert "changing.yaml:3" in server.visitor().get("/staff/").text
    changing()
    assert "not in use" not in server.visitor().get("/staff/").text


def test_an_assignment_is_served_once_issued_and_a_new_sheet_refuses_old_answers(make_world):
    world = make_world()
    world.write("new.yaml", "exercises: [sum]")
    assert world.get("ada", "/work/new/").status_code == 404
    world.run("generate", "new.yaml")
    assert world.get("ada", "/work/new/").status_code == 200
    post = world.form()
    world.generate("--reissue", "ada")
    assert post({"1a": "1", "action": "submit"}).status_code == 409
    assert "Receipt" in world.submit("ada", {"1a": "1"}).text
