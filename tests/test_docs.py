import re
import runpy
from pathlib import Path

import pytest
from classroom import Classroom

from grader.generate.check import check

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MADE = runpy.run_path(str(ROOT / "docs/make.py"))["PAGES"]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize("name", MADE)
def test_a_generated_page_is_current(name):
    assert (ROOT / "docs" / name).read_text("utf-8") == MADE[name](), "run `make docs`"


@pytest.mark.parametrize("spec", blocks("docs/authoring.md", "yaml"), ids=lambda spec: spec.split("\n")[0])
def test_the_authoring_guides_specs_pass_check(exercise, tmp_path, spec):
    rows = "".join(f"{speed},{speed * speed // 5 + speed % 3}\n" for speed in range(5, 25))
    (tmp_path / "cars.csv").write_text(f"speed,distance\n{rows}")
    findings = check(exercise(spec), 50)
    assert (findings.draws, findings.faults) == (50, {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!http)([^)#]+)", re.sub(r"(?s)(`+).+?\1", "", page.read_text("utf-8"))):
        assert (page.parent / target).exists(), target


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []


@pytest.mark.parametrize("code", blocks("docs/marking.md", "python"), ids=["marking"])
def test_the_python_example_runs(code):
    exec(code, {})


@pytest.mark.parametrize(
    "policy", [blocks("docs/teaching.md", "yaml")[1], blocks("docs/decisions.md", "yaml")[0]], ids=["short", "whole"]
)
def test_the_teaching_guides_files_work(betahat, tmp_path, policy):
    assignment = blocks("docs/teaching.md", "yaml")[0]
    room = Classroom(tmp_path, betahat, ["ada", "ben", "cleo", "dev", "elif"], assignment)
    room.generate()
    room.write("hw.policy.yaml", policy)
    room.write("times.csv", "id,submitted\nada,2027-02-03 12:00\n")
    room.write("marks.csv", "id,part,score\n")
    room.hand_in("ada")
    room.grade()
    assert [room.rows()[id]["status"] for id in ("ada", "ben")] == ["graded", "excused"]
    assert room.scores()["dev"] == 8
