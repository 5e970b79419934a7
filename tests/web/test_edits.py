"""Students go on working while the server takes in an edit to an exercise."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from grader.web import folder_work, standby
from grader.web.links import STAFF


def visit(client, path="/work/hw/"):
    """A page, without the fresh look at the files that `World.get` takes first."""
    return client.get(path).text


def test_only_staff_wait_while_an_edit_is_tried_on_a_large_class(make_world, monkeypatch):
    world, may_finish, try_out = make_world(), threading.Event(), standby._try_out
    world.submit("ben", world.own_keys("ben"))
    ada, staff = world.visitor("ada"), world.visitor(STAFF)
    monkeypatch.setattr(standby, "_SHEETS_TRIED_QUICKLY", 1)
    monkeypatch.setattr(standby, "_try_out", lambda *args, **how: may_finish.wait(60) and try_out(*args, **how))
    world.edit("exercises/sum.yaml", "key: 2 * a", "key: 3 * a")
    world.site.classroom.files.look_soon()
    with ThreadPoolExecutor(1) as pool:
        try:
            assert "Double the first" in visit(ada)
            grades = pool.submit(visit, staff, "/staff/work/hw/grades.csv")
            with pytest.raises(TimeoutError):
                grades.result(0.1)
            assert "Double the first" in visit(ada)
        finally:
            may_finish.set()
        assert "ben@example.org,graded,3,4" in grades.result()


def test_a_rewording_reaches_each_student_without_loading_the_assignment_again(make_world, monkeypatch):
    world, loads = make_world(students=["ada", "ben", "cleo"]), []
    world.hand_in("cleo", "submissions/hw", q1b="1")
    world.edit("exercises/sum.yaml", "Add them.", "Find their sum.")
    assert "Find their sum." in world.text("ada")
    for module, name in (standby, "load_assignment"), (folder_work, "offline_sources"):
        real = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *args, real=real: loads.append(real) or real(*args))
    assert "Find their sum." in world.text("ben")
    assert "handed in elsewhere" in world.text("cleo")
    assert (loads, world.read("issued/hw.jsonl").count('"reworded"')) == ([], 3)
    world.submit("ben", world.own_keys("ben"))
    world.grade(sources=[])
    assert world.staff_scores() == world.scores() == {"ada": None, "ben": 4, "cleo": 3}


def test_a_damaged_record_withholds_marks_and_keeps_no_student_from_working(make_world):
    world = make_world()
    sound = world.read("issued/hw.jsonl")
    world.visitor("ada")
    world.write("issued/hw.jsonl", f"{sound}<<<<<<< HEAD\n")
    assert "Receipt" in world.submit("ada", world.own_keys("ada")).text
    assert "hw.jsonl:3" in world.text(STAFF, "/staff/work/hw/grades.csv")
    world.write("issued/hw.jsonl", sound)
    assert world.staff_scores()["ada"] == 4
