import json
import re
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import jsonschema
import pytest
import yaml
from classroom import Classroom, in_process

import grader
from grader.spec import bank

SOLUTION = bank.BUNDLED / "code/fit-ols/solution.py"


@pytest.fixture
def run(tmp_path):
    """Runs a command in this process. The fixture `betahat` starts a new one."""
    return partial(in_process, cwd=tmp_path)


def test_the_demo_runs_twice(betahat, tmp_path):
    first = betahat("demo", "d").stdout
    assert "30 students: 28 graded, 1 excused, 1 no submission" in first
    assert (tmp_path / re.search("Report: (.*)", first)[1]).is_file()
    students = json.loads((tmp_path / "d/results/hw1/results.json").read_text())["students"]
    assert students["ada"]["score"] == students["ada"]["max_score"]
    verdicts = {part["verdict"] for student in students.values() for part in student["parts"].values()}
    assert verdicts == {"correct", "partial", "incorrect", "invalid", "blank"}
    assert students["finn"]["overridden"]
    assert re.search(r"sami.*arlo|arlo.*sami", first, re.IGNORECASE)
    assert "30 students: 25 graded, 3 unmarked, 2 no submission" in first
    project = json.loads((tmp_path / "d/results/project/results.json").read_text())["students"]
    assert [project[id]["parts"]["1g"]["score"] for id in ("ada", "ben", "cleo")] == [3, 2, 1]
    assert "ada@example.org,100,100,100,100,100" in (tmp_path / "d/results/gradebook.csv").read_text("utf-8")
    assert "betahat serve d\n" in first

    # A solver that fails at once earns what the endless one did, without the wait.
    (solver,) = tmp_path.glob("d/submissions/hw1/pia/*.py")
    solver.write_text("def fit(*arguments, **options):\n    return None\n")
    second = betahat("demo", "d").stdout
    (before,), (after,) = (set(a.splitlines()) - set(b.splitlines()) for a, b in ((first, second), (second, first)))
    assert "pia's 5: The code kept being stopped" in before
    assert "pia's work came, or changed, after its keys" in after


def test_a_misspelt_command_gets_a_suggestion(run):
    assert "Did you mean 'grade'?" in run("grad", status=2).stderr


def test_the_demo_leaves_a_real_course_alone(run):
    run("init", "c")
    assert "not a demo" in run("demo", "c", status=2).stderr


def test_init_makes_a_course_that_works_and_touches_nothing_again(run, tmp_path):
    run("init", "c")
    (tmp_path / "c/hw1.yaml").write_text("exercises: [predict-sales]")
    secret = (tmp_path / "c/.betahat/secret").read_text()
    run("init", "c", "--assignment", "dummies")
    assert (tmp_path / "c/hw1.yaml").read_text() == "exercises: [predict-sales]"
    assert (tmp_path / "c/.betahat/secret").read_text() == secret
    run("generate", "c/dummies")
    assert (tmp_path / "c/sheets/dummies/students/ada/sheet.html").is_file()
    run("export", "c/dummies", "--to", "gradescope", "--out", "c")
    run("publish", "c/dummies", "--out", "c/site")
    subprocess.run(["git", "init", "-q"], cwd=tmp_path / "c", check=True)
    seen = subprocess.check_output(["git", "ls-files", "-o", "--exclude-standard"], cwd=tmp_path / "c", text=True)
    assert "issued/dummies.jsonl" in seen
    assert not re.search("secret|keys.json|lock|autograder|site/", seen)


def test_list_puts_a_courses_own_exercise_first(run, tmp_path):
    (tmp_path / "exercises").mkdir()
    (tmp_path / "exercises/predict-sales.yaml").write_text(
        "title: Mine\nprompt: p\nparts: {a: {type: number, ask: a, key: 1}}"
    )
    rows = {row["id"]: row for row in json.loads(run("list", "--json").stdout)}
    assert rows["predict-sales"] == {"id": "predict-sales", "title": "Mine", "topics": [], "types": ["number"]}
    assert rows["fit-ols"]["types"] == ["code"]


def test_show_gives_keys_only_when_asked(run, tmp_path):
    key = grader.load("normal-equations").draw(7).keys["beta"]
    plain = run("show", "normal-equations", "--seed", 7).stdout
    assert key not in plain
    assert "\\" not in plain
    assert key in run("show", "normal-equations", "--seed", 7, "--solution").stdout
    assert "<math" in run("show", "normal-equations", "--html").stdout
    (tmp_path / "mine.html").write_text("mine")
    run("show", "normal-equations", "--html", "mine.html", status=2)
    assert (tmp_path / "mine.html").read_text() == "mine"


def test_mark_takes_answers_or_a_file(run, tmp_path):
    keys = grader.load("normal-equations").draw(7).keys
    (tmp_path / "a.txt").write_text(f"gram: {keys['gram']}\n1d: {keys['beta']}\n")
    marked = json.loads(run("mark", "normal-equations", "--seed", 7, "--json", "a.txt", "d=-1").stdout)
    assert (marked["score"], marked["max_score"]) == (3, 5)
    assert [part["verdict"] for part in marked["parts"].values()] == ["correct", "blank", "incorrect", "correct"]
    assert "no part 'x'" in run("mark", "normal-equations", "x=1", status=2).stderr


def test_mark_takes_code_under_any_name(betahat):
    marked = json.loads(betahat("mark", "fit-ols", "--json", SOLUTION).stdout)
    assert marked["score"] == marked["max_score"]


@pytest.mark.parametrize("like", [[], ["--like", "fit-ols"]])
def test_new_starts_a_spec_that_passes_check(run, tmp_path, like):
    run("new", "mine", *like)
    assert "mine: ok" in run("check").stdout
    assert "already there" in run("new", "mine", status=2).stderr
    spec = next(tmp_path.glob("exercises/**/mine.yaml"))
    assert (spec.parent / spec.read_text().partition("$schema=")[2].split("\n")[0]).is_file()


def test_the_schema_accepts_the_bank_and_refuses_a_misspelling(run, tmp_path):
    run("new", "mine")
    validator = jsonschema.Draft202012Validator(json.loads((tmp_path / "exercises/exercise.schema.json").read_text()))
    for path in bank.specs_in(bank.BUNDLED).values():
        validator.validate(yaml.safe_load(path.read_text("utf-8")))
    assert not validator.is_valid(
        {"title": "t", "prompt": "p", "parts": {"a": {"type": "number", "ask": "a", "plases": 1}}}
    )


def test_precheck_needs_only_the_students_folder(run, tmp_path):
    room = Classroom(tmp_path / "course", run, assignment="exercises: [sum, singular-design, fit-ols]")
    room.generate()
    key = room.keys()["ada"]["1b"]
    folder = (room.folder / "out/students/ada").rename(tmp_path / "ada")
    room.folder.rename(tmp_path / "gone")
    (folder / "answers.txt").write_text("student: ben\n1a: 1 1/2\n1b: 1.2.3\n2b: a\n7: 1\n")
    (folder / "solver.py").write_text(SOLUTION.read_text())
    printed = run("precheck", cwd=folder).stdout
    for expected in (
        "✓ 1a +Read as 1.5",
        "✗ 1b .*could not be read",
        "– 2a",
        r"✓ 2b +Read as A \(",
        "✓ 3 ",
        "student: ben",
        "line 5",
    ):
        assert re.search(expected, printed), printed
    assert key not in printed
    run("precheck", folder, "--strict", status=1)


def test_practice_gives_another_try_and_fresh_numbers(run):
    first, second = (grader.load("predict-sales").draw(seed).keys["sales"] for seed in (5, 6))
    printed = run("practice", "predict-sales", "--seed", 5, stdin=f"banana\n-1\n{first}\n{second}\n").stdout
    assert re.findall(r"Unreadable|Not right|Correct|Worked solution|fresh numbers", printed) == [
        *("Unreadable", "Not right", "Correct", "Worked solution", "fresh numbers", "Correct", "Worked solution")
    ]
    assert re.search(r"prediction +2 +1 +1 +0", printed)


def test_practice_writes_a_plot_to_a_file_and_leaves_at_the_end_of_input(betahat, tmp_path):
    printed = betahat("practice", "residual-plots", "--seed", 1, stdin="", env={"TMPDIR": str(tmp_path)}).stdout
    assert Path(re.search(r"\S+\.svg", printed)[0]).read_text("utf-8").lstrip().startswith("<svg")
    assert "Nothing was answered" in printed


def test_practice_leaves_cleanly_on_ctrl_c(tmp_path):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [sys.executable, "-u", "-m", "grader", "practice", "predict-sales"]
    # A job in the background inherits an ignored SIGINT.
    listen = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, cwd=tmp_path, preexec_fn=listen, **pipes) as quiz:
        printed = b""
        while not printed.endswith(b"  > "):
            printed += quiz.stdout.read(1) or pytest.fail(printed.decode())
        quiz.send_signal(signal.SIGINT)
        summary, errors = quiz.communicate(b"skip\n")
    assert (quiz.returncode, summary.strip(), errors) == (0, b"Nothing was answered.", b"")
