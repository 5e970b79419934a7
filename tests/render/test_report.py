import re
from dataclasses import replace
from fractions import Fraction

import pytest
from bs4 import BeautifulSoup
from classroom import Classroom

from grader.answers.results import PartResult
from grader.course.assignment import load_assignment
from grader.course.attention import Attention
from grader.course.roster import Student
from grader.grading.grade import Grade, MarkedPart
from grader.render.report import report_html

POLICY = """\
overrides:
  - {student: ada, part: 1b, score: 0.5, reason: Shown <i>on paper</i>}
  - {student: ben, score: 2, reason: Oral resit}
void: [2]
"""


def section(page, id):
    """The text from a heading to the next."""
    html = str(page).partition(f'<h2 id="{id}">')[2].partition("<h2")[0]
    return " ".join(BeautifulSoup(html, "html.parser").get_text(" ").split())


def test_the_report_of_a_class(tmp_path):
    students = ("ada", "ben", "cleo", "dev", "elif", "finn", "gita")
    room = Classroom(tmp_path, students=students, assignment="exercises: [sum, predict-sales]")
    room.edit("exercises/sum.yaml", "points: 3", "points: 3, mistakes: [{name: Took away, key: a - b, feedback: No.}]")
    room.edit("roster.csv", "Finn Sample", "<script>alert(1)</script>")
    room.generate()
    keys = room.keys()
    room.hand_in("ada")
    room.hand_in("ben", q1b="<img src=x>")
    for student in "cleo", "dev":
        room.hand_in(student, q1a=int(keys[student]["1b"]) - int(keys[student]["1a"]))
    for student in "elif", "finn":
        room.hand_in(student, q1b="77777")
    room.write("hw.policy.yaml", POLICY)
    room.grade()

    html = room.read("res/report.html")
    page = BeautifulSoup(html, "html.parser")
    assert page.h2["id"] == "attention"
    assert not page.select("script, img, link, [src]") and "http" not in page.main.decode()
    (item,) = room.results()["attention"]
    assert f"{item['id']} unreadable-answer {item['message']}" in section(html, "attention")
    # Of 4 points: 3.5, 2, 1, 1, 3 and 3.
    assert "Of 6 with a total: mean 56.2%, median 62.5%" in section(html, "marks")
    assert re.search(r"1a sum/plus 6 67% \S+ 4 0 2 0 0 1b sum/first 6 42% \S+ 2 1 2 1 0$", section(html, "parts"))
    assert "1a sum/plus Took away 2 33%" in section(html, "mistakes")
    assert "1b sum/first 77777 2 different keys 2" in section(html, "wrong")
    students = section(html, "students")
    assert (
        "ada Ada Sample 3.5 / 4 3 0.5 void Notes on 1b 1b: Override: Shown <i>on paper</i> (in place of 1)" in students
    )
    assert "total: Override: Oral resit (in place of 3)" in students
    assert students.endswith("gita Gita Sample no submission")
    assert all((tmp_path / "res" / link["href"]).is_file() for link in page.select(".marks a"))
    assert "on paper" not in room.read("res/feedback/ada.html")


@pytest.fixture
def assignment(tmp_path):
    return load_assignment(Classroom(tmp_path).folder / "hw.yaml")


def grade(number, status="graded", notes=""):
    result = PartResult("incorrect", Fraction(0), Fraction(3), (), "7", "7", staff_notes=notes)
    parts = {"1a": MarkedPart("sum", "plus", result, str(number))}
    return Grade(Student(f"s{number}"), "sheet", status, parts, Fraction(0) if status == "graded" else None)


@pytest.mark.parametrize("grades", [[], [grade(1, "no submission")], [replace(grade(1), parts={})]])
def test_a_class_with_no_marks_has_a_report(assignment, grades):
    html = report_html(assignment, grades, [])
    assert "Nobody has a total yet" in html and "Nothing needs your attention" in html


def test_a_large_class_with_long_notes_gives_a_small_page_that_omits_nobody(assignment):
    grades = [grade(number, notes="A long traceback. " * 500) for number in range(3000)]
    attention = [Attention("code", f"Item {number}.") for number in range(200)]
    html = report_html(assignment, grades, attention)
    assert len(html) < 3_000_000
    assert len(re.findall(r"<tr><th>s\d+<", html)) == 3000
    assert all(item.id in html for item in attention)


def test_unmarked_answers_are_no_zeros_and_the_marked_parts_still_have_statistics(tmp_path):
    room = Classroom(tmp_path, assignment="exercises: [sum, say]")
    room.write("exercises/say.yaml", "title: Say\nprompt: P\nparts: {why: {type: text, ask: Why?, answer: Because.}}")
    room.generate()
    for student in "ada", "ben", "cleo":
        room.hand_in(student, q2="My own words.", **{"q1b": "1"} if student == "ben" else {})
    room.grade()
    html = room.read("res/report.html")
    assert "ada Ada Sample unmarked 3 1 … ben Ben Sample unmarked 3 0 …" in section(html, "students")
    assert section(html, "parts").endswith("1b sum/first 3 67% – 2 0 1 0 0 0 2 say/why 3 – – 0 0 0 0 0 3")
    assert "Nobody has a total yet" in section(html, "marks")
