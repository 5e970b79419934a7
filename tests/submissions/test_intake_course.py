"""What students hand in, from `generate` through `precheck` and `grade`. The students are made up."""

import json

import pytest
from classroom import Classroom

from grader.course.assignment import load_assignment
from grader.course.roster import Student
from grader.issuing.record import issued_record
from grader.submissions.collecting import collect
from grader.submissions.expecting import expected_work

WRITTEN = """\
title: Meaning
prompt: A slope is 2.
parts:
  why: {type: text, ask: Say what it means., answer: It rises.}
  twice: {type: number, ask: Double it., key: 4}
"""


def intake_of(room, *sources, roster=None):
    assignment = load_assignment(room.folder / "hw.yaml")
    expected = expected_work(assignment, issued_record(assignment))
    return collect([room.folder / name for name in sources], roster or assignment.course.roster().students, expected)


def test_answers_at_the_end_of_the_comments_earn_their_marks(tmp_path):
    room = Classroom(tmp_path, students=["ada", "ben"])
    room.generate()
    keys = room.keys()["ada"]
    room.edit("out/students/ada/answers.txt", "Add them.", f"Add them. {keys['1a']}")
    room.edit("out/students/ada/answers.txt", "\n1b: ", f" {keys['1b']}\n1b: ")
    assert f"Read as {keys['1b']}" in room.run("precheck", "out/students/ada", "--strict").stdout
    room.grade(sources=["out/students"])
    assert (room.scores(), room.attention()) == ({"ada": 4, "ben": 0}, [("blank", "ben")])


def test_a_written_on_pdf_holds_the_total_and_an_untouched_one_does_not(tmp_path):
    room = Classroom(tmp_path, students=["ada", "ben"])
    room.generate("--format", "pdf")
    with (tmp_path / "out/students/ada/sheet.pdf").open("ab") as pdf:
        pdf.write(b"% what a viewer appends on saving an annotation")
    room.edit("out/students/ben/answers.txt", "1a: ", "1a: no idea")
    assert "2 parts not answered" in room.run("precheck", "out/students/ben", "--strict").stdout
    room.grade(sources=["out/students"])
    assert (room.scores(), room.attention()) == (
        {"ada": None, "ben": 0},
        [("unreadable-file", "ada"), ("blank", "ada")],
    )


def test_a_written_on_sheet_holds_the_total_only_beside_a_blank_answer(tmp_path):
    room = Classroom(tmp_path)
    room.generate("--format", "md")
    for student, keys in room.keys().items():
        room.hand_in(student, "out/students", q1b=keys["1b"] if student == "cleo" else "")
        if student != "ben":
            room.edit(f"out/students/{student}/sheet.md", "Double the first.", f"Double the first. {keys['1b']}")
    room.grade(sources=["out/students"])
    assert (room.scores(), room.attention()) == ({"ada": None, "ben": 3, "cleo": 4}, [("unreadable-file", "ada")])


def test_a_sheet_that_went_out_before_stamps_were_kept_does_not_count_as_written_on(tmp_path):
    room = Classroom(tmp_path, students=["ada"])
    room.generate("--format", "md")
    (tmp_path / "issued/hw.handouts.txt").unlink()
    room.write("in/ada/sheet.md", room.read("out/students/ada/sheet.md"))
    room.hand_in("ada", q1b="")
    room.write("hw.yaml", "title: Laid out anew\nexercises: [sum]")
    room.generate("--format", "md")
    room.grade()
    assert (room.scores(), room.attention()) == ({"ada": 3}, [])


def test_a_date_with_no_time_raises_an_item_only_where_the_time_matters(tmp_path):
    room = Classroom(tmp_path, assignment="exercises: [sum]\ndue: 2020-03-05 17:00\nlate: {per_day: 25%}")
    room.generate()
    sent = {"ada": "2020-03-05,", "ben": "2020-03-04,", "cleo": "2020-03-05,23:59:59"}
    rows = "".join(f"{id},{sent[id]},{keys['1a']},{keys['1b']}\n" for id, keys in room.keys().items())
    room.write("form.csv", f"id,Submitted,Time,1a,1b\n{rows}")
    room.grade(sources=["form.csv"])
    assert (room.scores(), room.attention()) == ({"ada": 3, "ben": 4, "cleo": 3}, [("no-time", "ada")])


def test_printed_coefficients_get_the_mark_that_mark_gives(tmp_path):
    room = Classroom(tmp_path, students=["ada", "ben"], assignment="exercises: [line]")
    part = "{type: vector, ask: Fit., key: '[7.7, -1.2]', labels: [intercept, x]}"
    room.write("exercises/line.yaml", f"title: Line\nprompt: Fit.\nparts:\n  beta: {part}\n")
    room.generate()
    room.write("in/ada/answers.txt", "1:\nx           -1.2\nintercept    7.7\ndtype: float64\n")
    room.write("in/ben/answers.txt", "1: > coef(fit)\n(Intercept)     x \n        7.7  -1.2 \n")
    room.grade()
    assert (room.scores(), room.attention()) == ({"ada": 1, "ben": 1}, [])


def test_a_written_answer_in_a_file_a_table_and_precheck(tmp_path):
    room = Classroom(tmp_path, students=["ada", "ben"], assignment="exercises: [meaning]")
    room.write("exercises/meaning.yaml", WRITTEN)
    room.generate()
    prose = "The # of points rises.\n1 more hour adds 2."
    room.edit("out/students/ada/answers.txt", "1a: ", f"1a: {prose}")
    room.write("form.csv", f'id,1a,1b\nben,"{prose}",4\n')
    assert "1 more hour adds 2." in room.run("precheck", "out/students/ada", "--strict").stdout
    intake = intake_of(room, "out/students/ada", "form.csv")
    assert ([work.answers["1a"] for work in intake.submissions.values()], intake.attention) == ([prose] * 2, ())


@pytest.fixture(scope="module")
def coding(tmp_path_factory):
    names = ["ada", "ben", "cleo"]
    room = Classroom(tmp_path_factory.mktemp("coding"), students=names, assignment="exercises: [sum, fit-ols]")
    room.generate()
    solution = room.read("out/staff/code/fit-ols/solver.py")
    for student, file in zip(names, ["Copy of solver.py", "ben_solver.py", "final.py"], strict=True):
        room.hand_in(student, "out/students", student_id=f"{student.title()} Sample")
        room.write(f"out/students/{student}/{file}", solution)
    return room


def test_precheck_takes_what_grade_takes(coding):
    for student in "ada", "ben":
        assert coding.run("precheck", f"out/students/{student}", "--strict").stdout.count("✓") == 3
    printed = coding.run("precheck", "out/students/cleo", "--strict", status=1).stdout
    assert "final.py will not be taken for solver.py" in printed
    coding.grade(sources=["out/students"])
    assert [row["percent"] for row in coding.rows().values()] == ["100", "100", ""]
    assert ("misnamed", "cleo") in coding.attention()


def test_a_folder_of_the_first_format_is_read_the_same_way(coding):
    sheet = json.loads(coding.read("out/students/ada/sheet.json"))
    old = {name: sheet[name] for name in ("assignment", "student", "sheet", "decimal", "parts")} | {"format": 1}
    del old["parts"]["2"]["defines"]
    coding.write("out/students/ada/sheet.json", json.dumps(old))
    assert coding.run("precheck", "out/students/ada", "--strict").stdout.count("✓") == 3


@pytest.fixture(scope="module")
def versions(tmp_path_factory):
    room = Classroom(tmp_path_factory.mktemp("versions"))
    room.generate("--versions", 2)
    return room, json.loads(room.read("out/students/v002/sheet.json"))["sheet"]


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("a.csv", "id,sheet,1a\nada,CODE,5\n"),
        ("b.csv", "Student ID,Version,1a\nada,2,5\n"),
        ("c.csv", "id,name,1a\nv002,Ada Sample,5\n"),
        ("d/ada/answers.txt", "student: v002\nsheet: CODE\n1a: 5\n"),
        ("e/ada/answers.txt", "student: v002\n1a: 5\n"),
        ("f/answers.txt", "student: ada\nsheet: CODE\n1a: 5\n"),
        ("g/v002/answers.txt", "student: ada\nsheet: CODE\n1a: 5\n"),
    ],
)
def test_a_shared_version_is_the_work_of_whoever_answers_it(versions, file, text):
    room, code = versions
    room.write(file, text.replace("CODE", code))
    intake = intake_of(
        room, file.split("/")[0], roster=[Student("ada", "Ada Sample"), Student("v001"), Student("v002")]
    )
    assert {id: (work.sheet, work.answers) for id, work in intake.submissions.items()} == {"ada": (code, {"1a": "5"})}
    assert intake.attention == ()


def test_a_class_that_shares_versions_is_graded_from_a_table(versions):
    room, code = versions
    keys = room.keys()
    room.write("all.csv", f"id,sheet,1a\nada,{code},{keys['v002']['1a']}\nben,v001,{keys['v002']['1a']}\ncleo,,1\n")
    room.grade(sources=["all.csv"])
    assert [room.scores()[id] for id in ("ada", "ben", "cleo")] == [3, 0, None]
    room.edit("out/students/v002/answers.txt", "student: v002", "student: ada")
    room.run("precheck", "out/students/v002", "--strict")
