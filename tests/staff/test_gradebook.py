"""The term's grades, in the file, on the staff's page and on each student's. The totals were worked out on paper."""

import csv
import json

import pytest
from classroom import Classroom
from rulebook.world import FUTURE, PAST
from staff.office import INES, Office

PLAN = """\
gradebook:
  - {name: Homework, assignments: [hw, hw2, hw3], weight: 40, drop_lowest: 1}
  - {name: Exam, assignments: [exam], weight: 60}
"""
# Each student's marks in hw, hw2, hw3 and exam. A sum is out of 4, and the exam out of 10.
WORK = {"ada": (4, 3, 1, 7.5), "ben": (3, None, None, 10), "cleo": (1, None, 4, "words"), "dev": (None, 1, 3, None)}


@pytest.fixture(scope="module")
def term(tmp_path_factory):
    office = Office(tmp_path_factory.mktemp("term"), f"due: {PAST}", WORK, "[sum]")
    office.write("hw2.yaml", f"due: {PAST}\nexercises: [sum]")
    office.write("hw3.yaml", f"due: {PAST}\nexercises: [sum]")
    office.write("exam.yaml", f"due: {PAST}\nfeedback: on-release\nexercises: [{{use: essay, points: 10}}]")
    office.write("hw2.policy.yaml", "excused: [ben]")
    office.write("hw.policy.yaml", f"extensions: {{dev: {FUTURE}}}")
    office.write("exam.policy.yaml", "marks: marks.csv")
    office.write("marks.csv", "id,part,score\nada,1,7.5\nben,1,10\n")
    for place, name in enumerate(["hw", "hw2", "hw3", "exam"]):
        office.run("generate", name, "--out", "out" if name == "hw" else f"out-{name}", "--jobs", 1)
        keys = json.loads(office.read(f"{'out' if name == 'hw' else f'out-{name}'}/staff/keys.json"))
        for id, marks in WORK.items():
            if (mark := marks[place]) is not None:
                right = {4: ["1a", "1b"], 3: ["1a"], 1: ["1b"]}[mark] if name != "exam" else ["1"]
                text = "".join(f"{label}: {keys[id][label].get('key', 'Words.')}\n" for label in right)
                office.write(f"submissions/{name}/{id}/answers.txt", text)
        office.run("grade", name, "--jobs", 1)
    yield office
    office.stop()


def gradebook(office, plan):
    office.write("course.yaml", f"timezone: Europe/London\n{plan}")
    office.run("gradebook")
    return office.read("results/gradebook.csv").splitlines()


def test_groups_drops_excuses_and_missing_work(term):
    lines = gradebook(term, PLAN)
    assert lines == [
        "id,name,email,hw,hw2,hw3,exam,Homework,Exam,total",
        "ada,ada Sample,ada@example.org,100,75,25,75,87.5,75,80",
        "ben,ben Sample,ben@example.org,75,,0,100,75,100,90",
        "cleo,cleo Sample,cleo@example.org,25,0,100,,62.5,,",
        "dev,dev Sample,dev@example.org,,25,75,0,75,0,30",
    ]
    assert term.get(INES, "/staff/gradebook.csv").data.decode("utf-8-sig").splitlines() == lines
    assert "cleo Sample (cleo) 62.5 25 0 missing 100 unmarked" in term.page(INES, "/staff/gradebook").text


def test_with_no_groups_each_assignment_counts_by_its_points(term):
    totals = {row["id"]: row["total"] for row in csv.DictReader(gradebook(term, ""))}
    assert totals == {"ada": "70.45", "ben": "72.22", "cleo": "", "dev": "22.22"}


def test_in_mid_term_the_weights_are_rescaled_and_the_only_mark_is_not_dropped(term):
    plan = PLAN.replace("[hw, hw2, hw3]", "[HW2.yaml, hw4]") + "  - {name: Rest, assignments: [hw, hw3], weight: 0}\n"
    plan += "  - {name: Final, assignments: [final], weight: 100}\n"
    row = next(csv.DictReader(gradebook(term, plan.replace("weight: 60", "weight: 10").replace("[exam]", "exam"))))
    assert (row["hw4"], row["Homework"], row["Final"], row["total"]) == ("", "75", "", "75")


def test_a_student_sees_released_marks_only(term):
    gradebook(term, PLAN)
    page = term.page("ada", "/term").text
    assert "87.5% so far" in page
    assert "exam not released" in page
    assert "Exam:" not in page
    assert "62.5% so far" in term.page("cleo", "/term").text


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("hw3]", "hw33]", "course.yaml:2: there is no assignment 'hw33'. Did you mean 'hw3'?"),
        ("[exam]", "[exam, hw]", "hw is in the gradebook twice"),
        ("Exam,", "total,", "course.yaml:3: another column is called 'total'"),
        ("drop_lowest: 1", "drop_lowest: 3", "would drop all"),
        ("weight: 40", "weight: 40%", "in one way"),
        ("weight: 40", "weight: lots", "should be a number"),
    ],
)
def test_a_faulty_plan_is_refused(term, old, new, message):
    term.write("course.yaml", PLAN.replace(old, new))
    assert message in term.run("gradebook", status=2).stderr


def test_stale_results_and_a_student_with_no_sheet_have_no_total(tmp_path):
    room = Classroom(tmp_path, assignment=f"due: {PAST}\nexercises: [sum]", students=["ada"])
    room.generate()
    assert "Run `betahat grade`" in room.run("gradebook", status=2).stderr
    room.hand_in("ada")
    room.run("grade", "hw", "in")
    room.enrol(["ada", "new"])
    room.write("hw.policy.yaml", "void: [1b]")
    told = room.run("gradebook").output
    assert "ada (hw: changed since it was graded), new (hw: no sheet)" in told
    assert room.read("results/gradebook.csv").splitlines()[1] == "ada,Ada Sample,,,"
    room.write("hw.policy.yaml", "release: true")  # which changes no mark
    room.run("gradebook")
    assert room.read("results/gradebook.csv").splitlines()[1:] == ["ada,Ada Sample,,100,100", "new,New Sample,,,"]


def test_the_pages_use_stored_results_for_work_that_only_grade_was_given(make_office):
    office = make_office(f"due: {PAST}", exercises="[sum]")
    assert "no total until" in office.text("ada", "/term")
    office.hand_in("ada", q1b="1")
    office.run("grade", "hw", "in")
    assert "75% so far" in office.text("ada", "/term")
    assert "0% so far" in office.text("ben", "/term")
