"""What a sheet says, in each format."""

from dataclasses import replace
from fractions import Fraction
from io import BytesIO

import pytest
from bs4 import BeautifulSoup
from classroom import Classroom
from markdown_it import MarkdownIt

from grader.answers.results import PartResult
from grader.course.roster import Student
from grader.grading.grade import MarkedPart
from grader.issuing.sheet import Sheet, lone_problem
from grader.maths.figures import Printout
from grader.maths.text import MARK, Text
from grader.render import terminal
from grader.render.code_feedback import code_feedback
from grader.render.markdown import sheet_markdown
from grader.render.pdf.source import sources
from grader.render.pdf.typesetting import typeset
from grader.render.problems import problem
from grader.render.sheets import Heading, sheet_html
from grader.solver.records import CaseResult, CodeResult, PublicExample

SPEC = """
parts:
  pick: {type: choice, ask: Pick., shuffle: false, options: [One, {text: Two, correct: true}, Three]}
  say: {type: text, ask: Explain., answer: It **rises**., points: 2}
  gone: {type: number, ask: Count., key: 7319, places: 2}
"""


def soup(html):
    return BeautifulSoup(html, "html.parser")


def read(kind, top, sheet, solved):
    if kind == "html":
        return soup(sheet_html(top, sheet, solved)).main.text
    if kind == "md":
        return soup(MarkdownIt().render(sheet_markdown(top, sheet, "", solved)[0])).text
    made = sources(top, sheet)
    pages = pytest.importorskip("pypdf").PdfReader(BytesIO(typeset(made.solutions if solved else made.sheet))).pages
    return "\n".join(page.extract_text() for page in pages)


@pytest.fixture
def posed(exercise):
    return lone_problem(exercise(SPEC).draw(1))


@pytest.mark.parametrize("kind", ["html", "md", "pdf"])
def test_every_format_words_a_sheet_alike(posed, kind):
    *kept, gone = posed.items
    sheet = Sheet(Student("ada"), "1a2b3c", (replace(posed, items=(*kept, gone._replace(void=True))),))
    top = Heading("", "Title", (), instructions=Text("Work *alone*."))
    asked, solved = (" ".join(read(kind, top, sheet, solved).split()) for solved in (False, True))
    for text in asked, solved:
        assert all(words in text for words in ("Work alone.", "1 point", "2 points", "This part was withdrawn"))
        assert not any(words in text for words in ("1 points", "7319", gone.instruction))
    assert "Key: B" in solved and "Model answer: It rises." in solved
    assert not any(words in asked for words in ("Key", "rises", "Right"))


def test_instructions_head_the_issued_sheet(tmp_path):
    room = Classroom(tmp_path, students=["ada"], assignment="instructions: Work **alone**.\nexercises: [sum]")
    room.generate("--format", "html,md")
    assert soup(room.read("out/students/ada/sheet.html")).select_one(".box strong").text == "alone"
    assert "Work **alone**." in room.read("out/students/ada/sheet.md").partition("## 1.")[0]


@pytest.mark.parametrize("kind", ["html", "md", "pdf", "terminal"])
def test_a_printout_keeps_its_columns(kind):
    lines = ["x1    <b>  0.25 ***", "", "      ```  " + "9" * 120]
    text = Text(f"Output:\n\n{MARK % 0}", (Printout("\n".join(lines)),))
    top, sheet = Heading("", "Title", (), instructions=text), Sheet(Student("ada"), "1a2b3c", ())
    shown = terminal.text(text) if kind == "terminal" else read(kind, top, sheet, solved=False)
    assert lines[0] in shown and lines[2] in shown


@pytest.mark.parametrize("solved", [False, True])
def test_feedback_shows_picks_and_written_work_but_no_key_before_release(posed, solved):
    essay = "First <line>.\n\n" + "word " * 900
    results = [
        PartResult("incorrect", Fraction(0), Fraction(1), typed="three", read_as="C"),
        PartResult("unmarked", Fraction(0), Fraction(2), typed=essay),
        PartResult("blank", Fraction(0), Fraction(1)),
    ]
    marks = {item.label: MarkedPart("sample", item.name, each) for item, each in zip(posed.items, results, strict=True)}
    page = soup(problem(posed, marks, solved))
    assert [item.text for item in page.select(".options li")] == ["One", "Two" + " Right" * solved, "Three Your choice"]
    assert page.select_one(".unmarked .written").text == essay
    assert [each.text for each in page.select(".points")] == ["0 / 1", "– / 2", "0 / 1"]
    assert ("rises" in page.text) == solved


def test_code_feedback_gives_the_diagnosis_then_the_cases_then_the_example():
    outcomes = [("passed", ""), ("failed", "a wrong <shape>"), ("failed", "a wrong <shape>"), ("skipped", "")]
    cases = tuple(CaseResult("secret", "Fits a line.", Fraction(1), *outcome, "secret") for outcome in outcomes)
    example = PublicExample("Four points.", False, (("input", "fit([<1>])"),))
    result = CodeResult("partial", Fraction(1, 3), "", cases, diagnosis="Flatten it.", examples=(example,))
    text = " ".join(soup(code_feedback(result)).get_text(" ").split())
    assert (
        text
        == "Flatten it. Failed Fits a line. (1 of 3) a wrong <shape> A public example: Four points. input fit([<1>])"
    )
