import json
import re

import pytest
from bs4 import BeautifulSoup
from classroom import betahat_in_process  # noqa: F401
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from grader.course.roster import Student
from grader.generate.exercise import load_all
from grader.issuing.sheet import Sheet, lone_problem
from grader.render.markdown import sheet_markdown
from grader.render.sheets import Heading

SPEC = r"""
title: Everything
variables:
  k: between(1000, 9999)
  twice: 2 * k
  odd: r'<b>a|b</b> [x](y) _z_'
files:
  mine.csv: table(['k'], [k])
prompt: |
  It costs $5 or $10. <script>alert(1)</script> ![picture](https://example.org/a.png)
  << table(['$|x|$', 'Odd'], [k], [odd]) >>
  After the table, `f(<< odd >>)`.

  3. Outer

     $$y = << k >>x$$
  4. Next

  << plot([1, 2, 3], [2, 1, k], alt='Three points.') >>
parts:
  twice: {type: number, ask: Double it.}
  pick: {type: choice, ask: Pick., shuffle: false, options: [{text: One, correct: true}, Two]}
solution: |
  Add it to itself. << plot([1, 2], [k, twice], alt='Two points.') >>
"""


def read(markdown):
    """As a reader that allows raw HTML shows it."""
    return BeautifulSoup(MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(markdown), "html.parser")


@pytest.fixture
def out(betahat, tmp_path):
    betahat("init", ".")
    (tmp_path / "exercises" / "everything.yaml").write_text(SPEC)
    (tmp_path / "hw1.yaml").write_text("exercises: [everything]")
    betahat("generate", "hw1", "--format", "md")
    return tmp_path / "sheets" / "hw1"


def test_a_sheet_keeps_its_structure_and_its_text(out):
    k = (out / "students/ada/mine.csv").read_text().split()[1]
    page = read((out / "students/ada/sheet.md").read_text(encoding="utf-8"))
    assert "It costs $5 or $10. <script>alert(1)</script>" in page.text
    assert not page.select("script, b")
    assert [cell.text for cell in page.select("th, td")] == ["$|x|$", "Odd", k, "<b>a|b</b> [x](y) _z_"]
    assert page.code.text == "f(<b>a|b</b> [x](y) _z_)"
    assert page.ol["start"] == "3"
    assert [item.text.split() for item in page.ol("li")] == [["Outer", "$$", "y", "=", f"{k}x", "$$"], ["Next"]]
    assert [item.text for item in page.ul("li")] == ["A. One", "B. Two"]
    assert [image["alt"] for image in page("img")] == ["Three points."]
    assert page.find("a", href="mine.csv")


def test_keys_and_their_plots_are_for_staff_alone(out):
    key = json.loads((out / "staff/keys.json").read_text())["ada"]["1a"]["key"]
    sheet, solutions = out / "students/ada/sheet.md", out / "staff/solutions/ada.md"
    assert f"Key: `{key}`" in solutions.read_text(encoding="utf-8")
    assert not re.search("Key:|Add it to itself", sheet.read_text(encoding="utf-8"))
    for path, count in (sheet, 1), (solutions, 2):
        images = read(path.read_text(encoding="utf-8"))("img")
        assert len(images) == count
        assert all(image["alt"] in (path.parent / image["src"]).read_text(encoding="utf-8") for image in images)
    assert len(list(sheet.parent.glob("*.svg"))) == 1


def test_no_file_outlives_its_numbers(betahat, out):
    betahat("generate", "hw1", "--reissue")
    assert not [path for path in out.rglob("*") if path.suffix in (".md", ".svg")]


@given(st.text("#$*_<>[]()!&;:|~`\\=+-./a1 ", min_size=1, max_size=20).filter(lambda text: text == text.strip()))
def test_a_name_is_never_markup(name):
    text, _ = sheet_markdown(Heading("", "Title", (name, "2 points")), Sheet(Student("ada"), "1a2b3c", ()), "")
    paragraph = read(text).p
    assert (paragraph.text, paragraph.find_all()) == (f"{name} · 2 points", [])


@pytest.mark.parametrize("exercise", load_all(), ids=lambda exercise: exercise.id)
def test_every_bank_exercise_is_written_whole(exercise):
    variant = exercise.draw(1)
    sheet = Sheet(Student("ada"), "1a2b3c", (lone_problem(variant),))
    text, plots = sheet_markdown(Heading("", "Title", ()), sheet, "", solved=True)
    page = read(text)
    assert not re.search("[\ue000-\ue003]", text)
    assert [image["src"] for image in page("img")] == list(plots)
    keys = {question.key for question in variant.questions.values() if not question.marked_by_staff}
    assert keys <= {code.text for code in page("code")}
