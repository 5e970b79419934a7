"""Practice, and what it must not give away."""

import re

import pytest
from web.harness import Visitor, hours

from grader.generate.exercise import load_all

FEW = """\
title: Few
variables:
  n: between(1, 3)
prompt: The number is << n >>.
parts:
  n: {type: number, ask: Repeat it.}
solution: It was << n >>.
"""


def number(reply):
    return re.search(r"The number is (\d)", reply.text)[1]


def test_every_bundled_exercise_can_be_practised(practice, tmp_path):
    visitor = Visitor(practice)
    assert visitor.get("/").path == "/practice/"
    assert visitor.get("/staff/").status == 403
    for exercise in load_all(tmp_path):
        variant, path = exercise.draw(5), f"/practice/{exercise.id}/5/"
        labels = re.findall(r'data-part="(\w+)"', visitor.get(path).body)
        keys = {label: variant.keys.get(name, "") for label, name in zip(labels, variant.parts, strict=True)}
        marked = visitor.post(path, keys | {"action": "check"})
        written = [each for each in variant.questions.values() if each.marked_by_staff]
        assert marked.body.count('class="marked correct"') == len(variant.keys) - len(written), exercise.id


def test_open_homework_is_never_practised(make_world):
    files = {"exercises/few.yaml": FEW, "past.yaml": f"due: {hours(-1)}\nexercises: [few]"}
    world = make_world(f"due: {hours(-1)}", "[few, sum]", files=files)
    world.policy(f"extensions: {{ben: {hours(1)}}}")
    world.run("generate", "past.yaml")
    homework = {keys["1"] for keys in world.keys().values()}

    def practised():
        return {number(world.get("ada", f"/practice/few/{seed}/")) for seed in range(25)}

    assert practised() == {"1", "2", "3"} - homework
    assert world.get("ada", "/practice/sum/1/").status_code == 404

    world.edit("exercises/few.yaml", "<< n >>.\nparts", "<< n >>, not << -n >>.\nparts")
    assert practised() == {"1", "2", "3"} - homework

    world.policy("release: true")
    assert practised() == {"1", "2", "3"}
    assert world.get("ada", "/practice/sum/1/").status_code == 200


@pytest.mark.parametrize("path", ["/practice/fit-ols/", "/practice/fit-ols/3/", "/practice/fit-ols/3/solver.py"])
def test_code_that_is_open_homework_is_withheld(server, path):
    ada = server.visitor("ada")
    assert "/practice/fit-ols/" not in ada.get("/practice/").body
    assert ada.get(path).status == 404
    assert ada.post("/practice/fit-ols/3/", {"action": "check"}).status == 404


def test_no_model_answer_or_method_of_open_homework_is_shown(make_world):
    essay = "title: Essay\nvariables: {n: 'between(1, 999)'}\nprompt: It is << n >>.\nparts: {why: {type: text, ask: Explain., answer: Because.}}"
    world = make_world(f"due: {hours(1)}", "[essay, own-solver]", files={"exercises/essay.yaml": essay})
    world.write("past.yaml", f"due: {hours(-1)}\nexercises: [essay]")
    world.run("generate", "past.yaml", "--out", "out")

    def solved(id):
        return world.post("ada", {"action": "solve"}, f"/practice/{id}/1/")

    assert [solved(id).status_code for id in ("essay", "own-solver", "fit-ols")] == [404, 404, 200]
    assert "column of ones in front of" not in solved("fit-ols").text
    world.policy("release: true")
    for id, words in ("essay", "Because."), ("fit-ols", "column of ones in front of"):
        assert words in solved(id).text
