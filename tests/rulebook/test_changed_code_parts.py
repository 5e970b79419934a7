"""Code that was written before a reissue or an edit of the starter, in the terminal and in the web app."""

import io
import json
import shutil
import time

import pytest
from bs4 import BeautifulSoup
from rulebook.world import FUTURE, PAST

from grader.web.links import STAFF

STARTER = 'def scale(x):\n    """Return << k >> times x."""\n'
FILES = {
    "exercises/scale.yaml": """
        title: Scale
        variables: {k: 'between(100, 999)'}
        prompt: Multiply by << k >>.
        parts:
          code: {type: code, ask: Write it., file: scale.py, points: 2, tests: hidden.py, public_tests: public.py,
                 starter: starter.py}
        """,
    "exercises/hidden.py": """
        def test_one(student, variant):
            assert student.scale(1) == variant.k

        def test_three(student, variant):
            assert student.scale(3) == 3 * variant.k
        """,
    "exercises/public.py": "def test_two(student):\n    assert student.scale(2) == << 2 * k >>\n",
    "exercises/starter.py": STARTER,
}


@pytest.fixture
def course(make_world):
    return lambda terms="", exercises="[scale]", **more: make_world(terms, exercises, **{"files": FILES} | more)


def sheets(world, student="ada"):
    """The id and the factor of each sheet that the student was issued."""
    lines = (line for line in map(json.loads, world.read("issued/hw.jsonl").splitlines()) if line["student"] == student)
    return [(line["sheet"], line["problems"][0]["variant"]["draws"].get("k", [0])[0]) for line in lines]


def solver(factor):
    return f"def scale(x):\n    return {factor} * x\n"


def notebook(code):
    return json.dumps({"cells": [{"cell_type": "code", "source": code}]})


def outcome(world):
    """Ada's score, on which the terminal and the web app agree, and the kinds of her items."""
    world.grade(sources=[])
    for _ in range(300):
        if world.get(STAFF, "/staff/work/hw/grades.csv").status_code == 200:
            break
        time.sleep(0.1)
    assert world.staff_scores() == world.scores()
    return world.scores()["ada"], [kind for kind, student in world.items() if student == "ada"]


@pytest.mark.parametrize("body", ["return {k} * x", "return {k}"], ids=["right", "half right"])
def test_code_for_the_sheet_before_a_reissue_is_held_until_staff_say_which_counts(course, body):
    world = course()
    ((old, k),) = sheets(world)
    world.write("submissions/hw/ada/scale.py", f"def scale(x):\n    {body.format(k=k)}\n")
    earned = 2 if "x" in body else 1
    assert outcome(world) == (earned, [])
    world.generate("--reissue", "ada")
    assert outcome(world) == (None, ["which-sheet"])
    assert f"sheets: {{ada: {old}}}" in world.results()["attention"][0]["message"]
    for policy, expected in (
        (f"sheets: {{ada: {old}}}", (earned, [])),
        (f"sheets: {{ada: {sheets(world)[1][0]}}}", (0, [])),
        ("overrides: [{student: ada, part: '1', score: 1.5, reason: Seen}]", (1.5, ["which-sheet"])),
    ):
        world.policy(policy)
        assert outcome(world) == expected


def test_code_for_the_new_sheet_is_marked_and_an_untouched_starter_is_no_doubt(course):
    world = course()
    world.write("submissions/hw/ada/scale.py", world.read("out/students/ada/scale.py"))
    world.generate("--reissue", "ada")
    assert outcome(world) == (0, [])
    world.write("submissions/hw/ada/scale.py", solver(sheets(world)[1][1]))
    assert outcome(world) == (2, ["which-sheet"])


def test_old_code_in_a_folder_that_names_the_new_sheet_is_held(course):
    world = course()
    world.write("out/students/ada/scale.py", solver(sheets(world)[0][1]))
    world.generate("--reissue", "ada")
    shutil.copytree(world.folder / "out/students/ada", world.folder / "submissions/hw/ada")
    score, kinds = outcome(world)
    assert score is None and "which-sheet" in kinds


def test_a_fixed_exercise_is_the_same_on_both_sheets(course):
    world = course(exercises="[fit-ols, sum]")
    world.write("submissions/hw/ada/solver.py", world.read("out/staff/code/fit-ols/solver.py"))
    world.generate("--reissue", "ada")
    assert outcome(world) == (4, [])


@pytest.mark.parametrize("action", ["submit-anyway", "save"])
def test_a_timed_quiz_stays_on_the_sheet_that_it_was_taken_on(course, action):
    world = course("time_limit: 10")
    world.post("ada", {}, "/work/hw/start")
    world.post("ada", {"1": solver(sheets(world)[0][1]), "action": action})
    world.generate("--reissue", "ada")
    assert outcome(world) == (2, [])


def with_fresh_numbers(world):
    """Ada sees the keys of work that has closed, and then gets an extension. This gives her new sheet."""
    world.get("ada")
    world.policy(f"extensions: {{ada: {FUTURE}}}")
    assert "fresh numbers" in world.text("ada")
    return sheets(world)[1]


def test_code_in_a_folder_may_answer_the_fresh_numbers_of_an_extension(course):
    world = course(f"due: {PAST}\nfeedback: after-close")
    world.write("submissions/hw/ada/scale.py", solver(sheets(world)[0][1]))
    assert outcome(world)[0] == 2
    fresh, k = with_fresh_numbers(world)
    assert outcome(world) == (2, [])
    world.write("submissions/hw/ada/scale.py", solver(k))
    score, kinds = outcome(world)
    assert score is None and "which-sheet" in kinds
    world.policy(f"extensions: {{ada: {FUTURE}}}\nsheets: {{ada: {fresh}}}")
    assert outcome(world)[0] == 2


def test_code_from_before_the_keys_is_not_tried_on_fresh_numbers(course):
    lenient = "def test_large(student, variant):\n    assert student.scale(1) > variant.k\n"
    world = course(f"due: {PAST}\nfeedback: after-close", files=FILES | {"exercises/hidden.py": lenient})
    ((_, old),) = sheets(world)
    world.write("submissions/hw/ada/scale.py", solver(old))
    assert outcome(world)[0] == 0
    assert with_fresh_numbers(world)[1] < old
    assert outcome(world) == (0, [])


@pytest.mark.parametrize("starter", [STARTER, "def scale(x):\n    ...\n"], ids=["varying", "fixed"])
@pytest.mark.parametrize("version", [0, 1, 2], ids=["issued", "edited", "edited again"])
def test_every_starter_that_went_out_is_untouched(course, starter, version):
    world = course(files=FILES | {"exercises/starter.py": starter})
    given = [world.read("out/students/ada/scale.py")]
    for library in "math", "json":
        world.write("exercises/starter.py", f"import {library}\n{starter}")
        world.generate()
        given.append(world.read("out/students/ada/scale.py"))
    world.write("exercises/starter.py", f"import numpy\n{starter}")
    assert len(set(given)) == 3

    folder = shutil.copytree(world.folder / "out/students/ada", world.folder / "submissions/hw/ada")
    (folder / "scale.py").write_text(given[version], newline="\r\n")
    assert outcome(world) == (0, [])
    assert world.results()["students"]["ada"]["parts"]["1"]["verdict"] == "blank"
    (folder / "scale.ipynb").write_text(notebook(solver(sheets(world)[0][1])))
    assert outcome(world) == (2, [])
    world.run("precheck", folder, "--strict")


@pytest.mark.parametrize(
    ("script", "score"),
    [
        ("# Ada\nimport math\n" + STARTER, 2),
        ("def scale(x):\n    raise NotImplementedError\n", 2),
        ("def scale(x):\n    return x\ndef unused():\n    pass\n", 0),
    ],
)
def test_a_script_with_nothing_written_in_it_does_not_count_over_a_notebook(course, script, score):
    world = course()
    world.write("submissions/hw/ada/scale.py", script)
    world.write("submissions/hw/ada/scale.ipynb", notebook(solver(sheets(world)[0][1])))
    assert outcome(world) == (score, ["unused-file"])


def test_a_page_that_still_shows_an_earlier_starter_replaces_no_work(course):
    world = course()
    world.edit("exercises/starter.py", "def", "import math\ndef")
    shown = BeautifulSoup(world.get("ada").text, "html.parser").textarea.text
    assert "import math" in shown
    world.submit("ada", {"1": solver(sheets(world)[0][1])})
    world.edit("exercises/starter.py", "math", "numpy")
    world.submit("ada", {"1": shown})
    assert outcome(world) == (2, [])
    upload = io.BytesIO(world.read("out/students/ada/scale.py").encode()), "scale.py"
    assert "starter code unchanged" in world.post("ada", {"upload-1": upload}).text


def test_the_lines_of_an_earlier_starter_are_no_sign_of_copying(course):
    helper = "def helper(x):\n" + "".join(f"    x = abs(x[{n}] + x[{n + 1}] * {n}) / len(x)\n" for n in range(20))
    world = course(files=FILES | {"exercises/starter.py": helper + STARTER})
    for id in world.students:
        world.write(f"submissions/hw/{id}/scale.py", helper + solver(sheets(world, id)[0][1]))
    world.write("exercises/starter.py", STARTER)
    assert outcome(world) == (2, [])
