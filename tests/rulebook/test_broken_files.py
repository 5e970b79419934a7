"""While a file is faulty, students go on working on what they were issued, and no mark or key goes out."""

import pytest
from classroom import SUM
from rulebook.world import FUTURE, LATER, PAST

from grader.web.links import STAFF

SPEC = "week1/sum.yaml"
FAULTS = {
    "the assignment is not YAML": lambda world: world.terms("due: ["),
    "an exercise is dropped": lambda world: world.edit("hw.yaml", SPEC, "predict-sales"),
    "the exercise is not YAML": lambda world: world.write(SPEC, "parts: ["),
    "the exercise is deleted": lambda world: (world.folder / SPEC).unlink(),
    "its solution divides by 0": lambda world: world.edit(SPEC, "gives << a + b", "gives << b / (a - a)"),
    "a question and its key change": lambda world: world.edit(SPEC, "Double the first., key: 2", "Treble it., key: 3"),
}


def is_key_free(world, student):
    pages = [world.get(student, path) for path in ("/", "/work/hw/", "/term", "/work/hw/queries", "/practice/")]
    return all(page.status_code == 200 and "secret working" not in page.text for page in pages)


@pytest.mark.parametrize("fault", FAULTS)
def test_homework_stays_up_through_a_fault_and_a_restart(make_world, fault):
    world = make_world(f"due: {PAST}\nfeedback: at-once", f"[{SPEC}]", files={SPEC: SUM})
    assignment = world.read("hw.yaml")
    world.get("ada", "/")
    FAULTS[fault](world)
    world.stop()
    world.policy(f"extensions: {{ada: {LATER}}}")
    assert "Double the first" in world.text("ada")
    receipt = world.submit("ada", world.own_keys("ada")).text
    assert ("Receipt" in receipt, "of 4 points" in receipt) == (True, False)
    assert is_key_free(world, "ben")
    assert world.get(STAFF, "/staff/work/hw/grades.csv").status_code == 409
    if world.read("hw.yaml") == assignment:
        world.write(SPEC, SUM)
    else:
        world.write("hw.yaml", assignment)
    assert world.staff_scores()["ada"] == 4


def test_an_edit_that_changes_the_question_on_one_sheet_withholds_everyones_keys(make_world):
    world = make_world(f"due: {FUTURE}", students=("ada", "ben", "cleo"))
    keys = world.own_keys("ben")
    world.terms(f"due: {PAST}")
    world.policy(f"extensions: {{ben: {LATER}}}")
    only_for_ben = f"'2 * a + (1 if 2 * a == {keys['1b']} else 0)'"
    world.edit("exercises/sum.yaml", "Double the first., key: 2 * a", f"Twice the first?, key: {only_for_ben}")
    assert "has changed since it was issued" in world.grade(sources=["out/staff"], status=2).stderr
    assert all(is_key_free(world, student) for student in world.students)
    assert "Double the first" in world.text("ben")
    assert "Receipt" in world.submit("ben", keys).text
    world.policy(f"extensions: {{ben: {LATER}}}\naccept_edits: [sum/first]")
    assert world.staff_scores()["ben"] == 3


def test_fresh_numbers_come_from_the_issued_copy_if_the_exercise_cannot_be_drawn(make_world):
    world = make_world(f"due: {PAST}")
    old = world.own_keys("ada")
    world.edit("exercises/sum.yaml", "prompt:", "require: b / (a - a) > 0\nprompt:")
    world.policy(f"extensions: {{ada: {LATER}}}")
    new = world.own_keys("ada")
    assert "Receipt" in world.submit("ada", new).text
    assert (new != old, world.graded()["ada"]) == (True, 4)
