import shutil
from xml.etree import ElementTree

import pytest
from classroom import Classroom


def test_all_five_outputs_tell_no_submission_from_zero(room):
    room.hand_in("ada")
    room.hand_in("ben", q1a="1", q1b="one or two")
    room.grade()
    assert room.scores() == {"ada": 4, "ben": 0, "cleo": None}
    assert [(row["score"], row["status"]) for row in room.rows().values()] == [
        ("4", "graded"),
        ("0", "graded"),
        ("", "no submission"),
    ]
    assert room.results()["students"]["ben"]["parts"]["1b"]["verdict"] == "invalid"
    assert room.attention() == [("unreadable-answer", "ben")]
    assert "one or two" in room.read("res/report.html")
    assert "one or two" in room.read("res/feedback/ben.html")
    counts = ElementTree.parse(room.folder / "res/junit.xml").getroot().attrib
    assert counts == {"tests": "6", "failures": "2", "errors": "0", "skipped": "2"}


def test_min_score_looks_only_at_work_that_was_handed_in(room):
    room.hand_in("ada", q1b="1")
    room.grade("--min-score", "75", sources=["in/ada"])
    room.grade("--min-score", "75.1%", sources=["in/ada/answers.txt"], status=1)


def test_a_mark_is_never_dropped_and_the_later_source_counts(room):
    room.hand_in("ada", q1a="1")
    room.grade()
    room.hand_in("ben", "late")
    assert "ada" in room.grade(sources=["late"], status=2).stderr
    assert room.scores()["ada"] == 1
    room.hand_in("ada", "late")
    room.grade(sources=["in", "late"])
    assert room.scores() == {"ada": 4, "ben": 4, "cleo": None}
    room.hand_in("ben")
    assert "sources: ada. " in room.grade(status=2).stderr
    shutil.rmtree(room.folder / "in/ben")
    room.grade("--drop")
    assert room.scores() == {"ada": 1, "ben": None, "cleo": None}


def test_work_that_is_blank_or_held_is_not_dropped_either(room):
    room.hand_in("ada", "late")
    room.write("in/ben/answers.txt", "1a:")
    room.write("in/cleo/answers.docx", "a Word file")
    room.grade()
    assert "sources: ben, cleo. " in room.grade(sources=["late"], status=2).stderr


def test_a_new_download_may_replace_the_old(room):
    room.hand_in("ada", q1a="1")
    room.grade()
    room.hand_in("ada", "again")
    room.grade(sources=["again"])
    assert room.scores()["ada"] == 4


def test_sheets_that_were_filled_in_where_they_lie_are_graded(room):
    for student in "ada", "ben", "cleo":
        room.hand_in(student, "out/students")
    room.grade(sources=["out"])
    assert (room.scores(), room.attention()) == ({"ada": 4, "ben": 4, "cleo": 4}, [])


def test_a_forms_dates_need_an_order_only_where_a_mark_depends_on_it(room):
    key = room.keys()["ada"]["1a"]
    rows = [
        f"2/3/2027 10:00,ada,{key}",
        "2/3/2027 9:00,ada,1",
        "1/4/2027 9:00,ben,1",
        "2/3/2027 9:00,ben,2",
        "Total,,4",
    ]
    room.write("form.csv", "\n".join(["Timestamp,id,1a", *rows]))
    room.grade(sources=["form.csv"])
    assert (room.scores(), room.attention()) == ({"ada": 3, "ben": None, "cleo": None}, [("conflict", "ben")])
    room.write("hw.yaml", "exercises: [sum]\ndue: 2027-03-01\nlate: {per_day: 10%}")
    assert "dates: month-first" in room.grade(sources=["form.csv"], status=2).stderr
    for order, score in ("month-first", 3), ("day-first", 2.7):
        room.write("course.yaml", f"dates: {order}")
        room.grade(sources=["form.csv"])
        assert (room.scores(), room.attention()) == ({"ada": score, "ben": 0, "cleo": None}, [])


def test_results_among_the_submissions_are_not_read_back(room):
    room.hand_in("ada")
    for _ in range(2):
        printed = room.run("grade", "hw", "in", "--out", room.folder / "in/results").stdout
        assert "2 no submission, 1 graded" in printed
        assert "attention" not in printed
    assert "--out" in room.run("grade", "hw", "in", "--out", "in", status=2).stderr


def test_a_changed_maximum_and_a_student_who_left_are_listed(room):
    room.hand_in("ada", q1b="1")
    room.hand_in("ben")
    room.grade()
    room.enrol(["ada"])
    room.write("hw.policy.yml", "void: [1b]")
    printed = room.grade().stdout
    assert "ada: 3 → 3 (maximum 4 → 3)" in printed
    assert "ben: 4 → no longer on the roster" in printed
    assert [page.name for page in (room.folder / "res/feedback").iterdir()] == ["ada.html"]


def test_grades_that_were_edited_by_hand_are_kept(room):
    room.hand_in("ada")
    room.grade()
    room.write("res/grades.csv", "my own marks")
    room.grade()
    assert room.read("res/grades.edited-1.csv") == "my own marks"
    assert room.rows()["ada"]["score"] == "4"


def test_our_fault_is_no_zero_and_voiding_settles_it(room):
    room.hand_in("ada")
    room.edit("exercises/sum.yaml", "key: 2 * a", "key: 2 / (a - a)")
    room.grade(status=2)
    assert room.scores()["ada"] is None
    assert room.rows()["ada"]["score"] == ""
    assert "sum.yaml:8" in room.results()["attention"][0]["message"]
    room.write("hw.policy.yaml", "void: [sum/first]")
    room.grade("--release")
    assert [room.results()["students"]["ada"][name] for name in ("score", "max_score")] == [3, 3]


def test_corrections_excusals_and_dismissals(room):
    key = room.keys()["ada"]["1a"]
    room.hand_in("ada", q1a=f"{key} I think")
    room.hand_in("ben", q1a="1")
    room.hand_in("cleo", q1b="3 or 4")
    room.grade()
    item = next(item for item in room.results()["attention"] if item["student"] == "cleo")
    room.write("hw.policy.yaml", f"answers:\n  Ada: {{1A: {key}}}\nexcused: ben\ndismiss: [{item['id']}]\nvoid:\n")
    room.grade()
    assert room.scores() == {"ada": 4, "ben": None, "cleo": 3}
    assert room.rows()["ben"]["status"] == "excused"
    assert room.attention() == []


def test_an_override_holds_and_is_flagged_once_its_computed_mark_changes(room):
    room.hand_in("ada", q1a="1")
    room.write("hw.policy.yaml", """\
        overrides:
          - {student: ada, part: 1a, score: 2, reason: Private reason}
          - {student: ben, score: 3.5, reason: On paper}
    """)  # fmt: skip
    room.grade()
    assert (room.scores(), room.attention()) == ({"ada": 3, "ben": 3.5, "cleo": None}, [])
    assert "Private reason" not in room.read("res/feedback/ada.html")
    room.hand_in("ada")
    for _ in range(2):
        room.grade()
        assert (room.scores()["ada"], room.attention()) == (3, [("stale-override", "ada")])
    room.edit("hw.policy.yaml", "score: 2,", "score: 2, was: 3,")
    room.grade()
    assert room.attention() == []


@pytest.mark.parametrize(
    ("policy", "says"),
    [
        ("excused: [adda]", "hw.policy.yaml:1: no student is called 'adda'. Did you mean 'ada'"),
        ("\nvoid: [9z]", "hw.policy.yaml:2: there is no part '9z'"),
        ("overrides:\n- {student: ada, score: 1}", "needs the field 'reason'"),
        (
            "overrides: [{student: ada, score: 50%, reason: x}]",
            "hw.policy.yaml:1: 'score': this should be a number of points",
        ),
        (
            "overrides: [{student: ada, score: 1, reason: x}, {student: ada, part: Total, score: 2, reason: y}]",
            "total is also set",
        ),
        ("extensions: {ada: 2027-01-01, Ada Sample: 2027-05-01}", "one student is here twice"),
    ],
)
def test_a_faulty_policy_is_explained(room, policy, says):
    room.hand_in("ada")
    room.write("hw.policy.yaml", policy)
    assert says in room.grade(status=2).stderr


def test_lateness_comes_from_a_table_and_costs_nothing_by_default(room):
    for student in "ada", "ben", "cleo":
        room.hand_in(student)
    # London is an hour ahead of UTC in June.
    room.write("times.csv", "Student;Submitted\nada;2026-06-01T16:00Z\nben;2026-06-01T16:01Z\ncleo;4 June 2026 09:00\n")
    room.write("hw.policy.yaml", "times: times.csv")
    room.write("hw.yaml", "exercises: [sum]\ndue: 2026-06-01 17:00")
    room.grade()
    assert room.scores() == {"ada": 4, "ben": 4, "cleo": 4}
    room.write("hw.yaml", "exercises: [sum]\ndue: 2026-06-01 17:00\nlate: {per_day: 10%, most: 25%}")
    room.grade()
    assert room.scores() == {"ada": 4, "ben": 3.6, "cleo": 3}
    room.write("hw.policy.yaml", "times: times.csv\nextensions: {cleo: 2026-06-02}")
    room.grade()
    assert room.scores()["cleo"] == 3.2


@pytest.mark.parametrize(
    ("terms", "flags", "shown_to"),
    [
        ("", [], []),
        ("", ["--release"], ["ada", "ben"]),
        ("due: 2099-01-01", [], []),
        ("due: 2020-01-01", [], ["ada"]),
        ("due: 2020-01-01\ncloses: 2099-01-01", [], []),
        ("due: 2020-01-01\nlate: {per_day: 0.1}", [], []),
        ("due: 2020-01-01\nsolutions: on-release", [], []),
    ],
)
def test_solutions_wait_until_the_student_can_no_longer_submit(room, terms, flags, shown_to):
    room.write("hw.yaml", f"exercises: [sum]\n{terms}")
    room.write("hw.policy.yaml", "extensions: {ben: 2099-06-01}")
    for student in "ada", "ben":
        room.hand_in(student, q1a="1")
    room.grade(*flags)
    for student in "ada", "ben":
        page = room.read(f"res/feedback/{student}.html")
        assert ("secret working" in page) == (f"<code>{room.keys()[student]['1a']}<" in page) == (student in shown_to)


def test_cheating_solvers_gain_nothing_and_the_class_is_graded(tmp_path, betahat):
    right = "import numpy as np\ndef fit_ols(X, y):\n  A = np.column_stack([np.ones(len(y)), X])\n  b, _, rank, _ = np.linalg.lstsq(A, y)\n  if rank < A.shape[1]: raise ValueError\n  return b\n"
    solvers = {
        "honest": right,
        "exits": "import os\ndef fit_ols(X, y): os._exit(0)",
        "patches": "import numpy as np\nnp.allclose = np.isclose = lambda *a, **k: True\ndef fit_ols(X, y): return [0]",
        "equal": "class E:\n  def __eq__(s, o): return True\ndef fit_ols(X, y): return E()",
        "imports": "import reference\ndef fit_ols(X, y): return [float(b) for b in reference.fit(X, y).coefficients]",
        "reads": f"def fit_ols(X, y):\n  exec(open({str(tmp_path / 'in/honest/solver.py')!r}).read(), g := {{}})\n  return g['fit_ols'](X, y)",
    }
    room = Classroom(tmp_path, betahat, list(solvers), "exercises: [{use: fit-ols, points: 10}]")
    room.generate()
    for student, source in solvers.items():
        room.write(f"in/{student}/solver.py", source)
    room.write("in/equal/conftest.py", "def pytest_runtest_makereport(): raise SystemExit")
    room.write("in/equal/results.json", '{"score": 10}')
    room.grade("--jobs", 2)
    assert room.scores() == dict.fromkeys(solvers, 0) | {"honest": 10}


def test_an_assignment_in_a_folder_of_the_course_counts_in_the_gradebook(room):
    room.write("exams/final.yaml", "exercises: [{use: sum, points: 12}]\ndue: 2020-01-01")
    room.hand_in("ada")
    room.run("grade", "hw", "in")
    room.run("generate", "exams/final")
    room.write("late/ada/answers.txt", "1a: 1")
    room.run("grade", "exams/final", "late")
    room.run("gradebook")
    assert room.read("results/gradebook.csv").splitlines()[:2] == [
        "id,name,email,hw,final,total",
        "ada,Ada Sample,,100,0,25",
    ]


def test_another_tools_yaml_is_no_assignment(room):
    room.write("environment.yml", "dependencies: [numpy]")
    room.write("course.yaml", "gradebook: [{name: All, assignments: [hw, hw2], weight: 1}]")
    room.hand_in("ada")
    room.run("grade", "hw", "in")
    assert "with no file, and so left out: hw2" in room.run("gradebook").stdout
    assert "no faults" in room.run("check", "--draws", 2).stdout
