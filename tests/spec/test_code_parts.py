import pytest

import grader

SPEC = "parts:\n  code: {type: code, ask: a, file: solver.py, tests: hidden.py, solution: model.py, mistakes: [%s]}"


@pytest.fixture(autouse=True)
def files(tmp_path):
    contents = {
        "hidden.py": "import os, helper\ndef test_it(student, three): assert student.f(three) == helper.expected()",
        "conftest.py": "import pytest\n@pytest.fixture\ndef three(): return 3",
        "helper.py": "def expected(): return int(open('six.txt').read())",
        "six.txt": "6",
        "unrelated.txt": "x",
        "model.py": "def f(x): return 2 * x",
    }
    for name, text in contents.items():
        (tmp_path / name).write_text(text)


def test_tests_get_the_files_that_they_use_and_a_mistake_may_be_an_edit(exercise):
    variant = exercise(SPEC % "{replace: 2 * x, by: x * x, feedback: That squares.}").draw(1)
    assert {source.name for source in variant.parts["code"].suite.support} == {"conftest.py", "helper.py", "six.txt"}
    assert variant.mark({"code": "def f(x): return x + x"}).score == 1
    assert "That squares." in variant.mark({"code": "def f(x): return x ** 2"}).parts["code"].feedback


def test_a_test_that_imports_the_students_module_is_an_error(exercise, tmp_path):
    (tmp_path / "solver.py").write_text("def f(x): return 2 * x")
    (tmp_path / "hidden.py").write_text("import solver\ndef test_it(student): assert solver.f(3) == 6")
    assert exercise(SPEC % "").draw(1).mark({"code": "def f(x): return 0"}).parts["code"].verdict == "error"


@pytest.mark.parametrize("text", ["x", "absent"])
def test_an_edit_must_fit_one_place(exercise, text):
    with pytest.raises(grader.UserError, match=r"sample.yaml:2: .*exactly once"):
        exercise(SPEC % f"{{replace: {text}, by: y, feedback: z}}")
