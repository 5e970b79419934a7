import threading
from fractions import Fraction

from rulebook.world import World

from grader.solver.grading import CodeGrader
from grader.solver.records import CodeResult
from grader.web import marks
from grader.web.code_queue import CodeQueue


def test_a_student_whose_code_waits_is_graded_once_before_it_runs_and_once_after(tmp_path, monkeypatch):
    may_run, graded, grade_student = threading.Event(), [], marks.grade_student
    monkeypatch.setattr(CodeGrader, "prove", lambda self: None)
    monkeypatch.setattr(CodeQueue, "_run", lambda self, job: may_run.wait() and CodeResult("correct", Fraction(1), ""))
    monkeypatch.setattr(marks, "grade_student", lambda *args: graded.append(1) or grade_student(*args))
    world = World(tmp_path, exercises="[fit-ols]", students=["ada"])
    world.write("submissions/hw/ada/solver.py", "def fit_ols(X, y): return [0]\n")
    world.visitor("ada")
    room = world.site.classroom
    served = room.files.now().assignments["hw"]
    try:
        assert [room.marks.of_class(served)["ada"].is_waiting for _ in range(3)] == [True] * 3
        assert len(graded) == 1
    finally:
        may_run.set()
    while (ada := room.marks.of_class(served)["ada"]).is_waiting:
        pass
    world.stop()
    assert (ada.grade.total, len(graded)) == (4, 2)
