import json

import pytest
from classroom import Classroom
from submissions.intake_samples import WORD, answers, folder, items, take

from grader.submissions.handed_out import handout_stamps

STARTER = "def fit(x):\n    raise NotImplementedError\n"
WORK = "def fit(x):\n    return x\n"
SCRATCH = "print(4 * 14 - 36)\n"


def notebook(*cells):
    return json.dumps({"cells": [{"cell_type": "code", "source": cell.splitlines(True)} for cell in cells]})


def returned(path, files):
    """The whole folder that was handed out, with answers filled in and these files changed or added."""
    whole = {"answers.txt": "1: 5", "solver.py": STARTER.replace("\n", "\r\n"), "sheet.html": "", **files}
    return folder(path, {f"ada/{name}": content for name, content in whole.items()})


def taken(*sources):
    return take(*sources, code=("solver.py",), starters={"solver": STARTER})


@pytest.mark.parametrize(
    ("files", "counts"),
    [
        ({"solver (1).py": WORK}, {"solver.py": WORK}),
        ({"ada_solver.py": WORK}, {"solver.py": WORK}),
        ({"solver.ipynb": notebook(WORK)}, {"solver.ipynb": notebook(WORK)}),
        ({"solver.py": WORK, "solver.ipynb": notebook(WORK, SCRATCH)}, {"solver.py": WORK}),
        ({"solver.py": WORK, "Untitled.ipynb": notebook(SCRATCH)}, {"solver.py": WORK}),
        ({"solver.py": WORK, "sums.py": SCRATCH}, {"solver.py": WORK, "sums.py": SCRATCH}),
        ({"solver.py": WORK, "test_mine.py": "", "sheet-plot-1.svg": ""}, {"solver.py": WORK}),
    ],
)
def test_the_work_in_a_returned_folder_counts_and_nothing_is_reported(tmp_path, files, counts):
    intake = taken(returned(tmp_path, files))
    assert {name: code.decode() for name, code in intake.submissions["ada"].files.items()} == counts
    assert items(intake) == []


@pytest.mark.parametrize(
    ("files", "kind", "held"),
    [
        ({"homework.ipynb": notebook(WORK)}, "misnamed", True),
        ({"solver.docx": WORD}, "unreadable-file", True),
        ({"sums.py": SCRATCH}, "unused-file", False),
        ({"working.jpg": b"\xff\xd8\xff"}, "unused-file", False),
        ({"solver.py": WORK, "solver.ipynb": notebook(WORK.replace("n x", "n -x"))}, "unused-file", False),
    ],
)
def test_only_what_may_be_the_missing_code_holds_a_total(tmp_path, files, kind, held):
    intake = taken(returned(tmp_path, files))
    assert [item.kind for item in intake.attention] == [kind]
    assert (answers(intake)["ada"] == "held") == held


def test_a_starter_sent_later_replaces_no_work(tmp_path):
    first = returned(tmp_path / "first", {"solver.ipynb": notebook(WORK)})
    work = taken(first, returned(tmp_path / "second", {"answers.txt": "1: 6"})).submissions["ada"]
    assert (work.answers, work.files) == ({"1": "6"}, {"solver.ipynb": notebook(WORK).encode()})


def test_a_helper_comes_along_though_another_module_was_not_attempted(tmp_path):
    root = returned(tmp_path, {"solver.py": f"import algebra\n{WORK}", "algebra.py": SCRATCH})
    intake = take(root, code=("solver.py", "other.py"), starters={"solver": STARTER, "other": "def other(): ..."})
    assert (set(intake.submissions["ada"].files), items(intake)) == ({"solver.py", "algebra.py"}, [])


def test_a_notebook_beside_the_starter_earns_its_marks(tmp_path):
    room = Classroom(tmp_path, students=["ada", "ben"], assignment="exercises: [{use: fit-ols, points: 10}]")
    room.generate()
    room.write("out/students/ada/solver.ipynb", notebook(room.read("out/staff/code/fit-ols/solver.py")))
    room.run("precheck", "out/students/ben", "--strict", status=1)
    room.run("precheck", "out/students/ada", "--strict")
    room.grade(sources=["out/students"])
    assert (room.scores(), room.attention()) == ({"ada": 10, "ben": 0}, [])
    assert "starter" in room.results()["students"]["ben"]["parts"]["1"]["feedback"]


def test_a_renamed_notebook_is_held_however_its_cells_are_stored(tmp_path):
    cells = {"cells": [{"cell_type": "code", "source": f"import numpy\n{WORK}"}]}
    intake = taken(returned(tmp_path, {"Untitled.ipynb": json.dumps(cells)}))
    assert (answers(intake), intake.attention[0].kind) == ({"ada": "held"}, "misnamed")


def test_code_in_another_language_is_called_what_it_is(tmp_path):
    (item,) = taken(returned(tmp_path, {"solver.R": "fit <- function(x) x\n"})).attention
    assert item.holds and "is a .R file" in item.message


GIVEN = {"sheet.pdf": b"%PDF as printed", "sheet.html": "<p>", "sales.csv": "x,y\n", "test_solver.py": SCRATCH}


@pytest.mark.parametrize(
    ("changes", "typed", "kinds", "held"),
    [
        ({}, "1:", ["blank"], False),
        ({"sheet.pdf": b"%PDF with ink"}, "1:", ["unreadable-file", "blank"], True),
        ({"sales.csv": "x,y\n1: 5"}, "1:", ["unreadable-file", "blank"], True),
        ({"sheet.pdf": b"%PDF with ink"}, "1: 5", ["unreadable-file"], True),
        ({"sheet.pdf": b"%PDF with ink", "test_solver.py": "x = 1", "conftest-1.py": ""}, "1: 5\n2a: 6", [], False),
    ],
)
def test_a_handout_that_was_written_on_is_noticed(tmp_path, changes, typed, kinds, held):
    root = returned(tmp_path, {**GIVEN, **changes, "answers.txt": typed, "solver.py": WORK})
    intake = take(root, code=["solver.py"], starters={"solver": STARTER}, stamps=handout_stamps(GIVEN))
    assert ([item.kind for item in intake.attention], intake.submissions["ada"].unsettled) == (kinds, held)


def test_with_no_stamps_a_returned_pdf_may_hold_the_missing_answers(tmp_path):
    assert answers(taken(returned(tmp_path, {**GIVEN, "answers.txt": "1:", "solver.py": WORK}))) == {"ada": "held"}
