import re
import subprocess
import sys
from functools import lru_cache
from io import BytesIO

import pytest
from classroom import betahat_in_process  # noqa: F401
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.course.roster import Student
from grader.errors import UserError
from grader.generate.exercise import load_all
from grader.issuing.sheet import Sheet, lone_problem
from grader.maths.figures import Maths, Table
from grader.maths.text import MARK, Text
from grader.render.pdf.markup import expression
from grader.render.pdf.source import sources
from grader.render.pdf.typesetting import typeset
from grader.render.sheets import Heading

pytest.importorskip("typst")
pypdf = pytest.importorskip("pypdf")

MARKUP = r'#panic("x") <a> @b // c /* \ " ] } ; _d_'
SPEC = """
title: A sum
variables:
  a: between(100000, 499999)
  total: a + 500000
prompt: Add 500000 to << a >>.
parts:
  total: {type: number, ask: What is the sum?}
solution: Carry nothing.
"""


@lru_cache(maxsize=2)
def read(pdf):
    """Each page's text, and where the rightmost run of text starts, as a share of the page's width."""
    texts, starts = [], []
    for page in pypdf.PdfReader(BytesIO(pdf)).pages:
        texts.append(page.extract_text(visitor_text=lambda text, cm, tm, *_: starts.append(cm[4] + cm[0] * tm[4])))
    return texts, max(starts) / float(page.mediabox.width)


def pages(pdf):
    return read(pdf)[0]


def right_edge(pdf):
    return read(pdf)[1]


def squeezed(text):
    return "".join(text.split())


def alone(piece):
    return typeset(f'#sheet("","","",{expression(piece)})')


def printed(piece):
    return re.sub(r"^sheet·page1of\d", "", squeezed("".join(pages(alone(piece)))))


@pytest.fixture
def course(betahat, tmp_path):
    betahat("init", ".")
    (tmp_path / "exercises" / "sum.yaml").write_text(SPEC)
    (tmp_path / "hw1.yaml").write_text("exercises: [sum]")
    (tmp_path / "roster.csv").write_text("id,name\nada,Zoë Ада\nben,Ben #panic() $x$\n", encoding="utf-8")
    return tmp_path / "sheets" / "hw1"


@pytest.mark.parametrize("exercise", load_all(), ids=lambda exercise: exercise.id)
def test_every_bank_exercise_compiles(exercise):
    variant = exercise.draw(1)
    problem = lone_problem(variant)
    made = sources(Heading("Course", "Title", ()), Sheet(Student("ada"), "1a2b3c", (problem,)))
    sheet, solutions = typeset(made.sheet), typeset(made.solutions)
    asked, solved = (squeezed("".join(pages(pdf))) for pdf in (sheet, solutions))
    assert all(item.label in asked for item in problem.items)
    assert "Key:" not in asked
    assert "Workedsolution" not in asked
    for question in variant.questions.values():
        assert ("Modelanswer:" if question.marked_by_staff else f"Key:{squeezed(question.key)}") in solved
    assert max(right_edge(sheet), right_edge(solutions)) < 0.92


@pytest.mark.parametrize(
    ("latex", "shown"),
    [
        (r"\frac{1,5}{2;3}", "1,52;3"),
        (r"\begin{pmatrix}1,2&3\\4&\end{pmatrix}", "(1,243)"),
        (r"\begin{aligned}1&=2\\&=3\end{aligned}", "1=2=3"),
        (r"\begin{array}{l|r}1&2\\\hline 3&4\end{array}", "1324"),
        (r"\begin{cases}1&\text{if so}\\0\end{cases}", "{10ifso"),
        (r"\text{\#panic() // \$ \_}", "#panic()//$_"),
        (r"\underbrace{12}_{3}", "12"),
        (r"\sqrt[3]{27} \boxed{8} \binom{5}{2}", "27"),
        (r"\left. 7 \right| {}_1^2 [0, 1)", "[0,1)"),
        (r"\textbf{RSS} = \color{red}{5}\%", "𝐑𝐒𝐒=5%"),
    ],
)
@pytest.mark.parametrize("display", [False, True])
def test_formulas_keep_their_characters(latex, shown, display):
    """A PDF holds a matrix column by column."""
    assert shown in printed(Maths(latex, display))


def test_broken_latex_is_refused():
    with pytest.raises(UserError, match="broken LaTeX"):
        expression(Maths(r"\frac{1"))


@settings(max_examples=25)
@given(st.text('#$*_@<>[](){}\\"/=+-;,.~`a1 ', max_size=30))
def test_values_are_printed_as_they_are(text):
    assert printed(Text(f"A {MARK % 0} Z", (text,))) == squeezed(f"A{text}Z")


def test_markdown_is_set_and_typst_markup_is_not():
    skeleton = (
        f'# Head\n\n*a* **b** `c {MARK % 0}` <i>\n\n3. d\n\n| e |\n|---|\n| f |\n\n> #panic("g") @h\n\n```\nx\n```'
    )
    assert printed(Text(skeleton, (MARKUP,))) == squeezed(f'Head a b c {MARKUP} <i> 3. d e f #panic("g") @h x')


@pytest.mark.parametrize(
    "piece",
    [
        Table(("x",), tuple((str(n),) for n in range(1000, 1150)), across=True),
        Table(("x",), tuple((str(n),) for n in range(1000, 1150))),
        Maths(" + ".join(map(str, range(1000, 1150))), display=True),
        Maths(f"({', '.join(map(str, range(1000, 1150)))})"),
    ],
    ids=["wide table", "long table", "sum", "vector"],
)
def test_long_things_stay_on_the_page(piece):
    text = printed(piece)
    assert all(str(n) in text for n in range(1000, 1150))
    assert right_edge(alone(piece)) < 0.92


@pytest.mark.parametrize(("copies", "length"), [(1, 1), (8, 2), (14, 3)])
def test_each_student_starts_on_fresh_paper_and_is_named_on_every_page(betahat, course, tmp_path, copies, length):
    (tmp_path / "hw1.yaml").write_text(f"exercises: [{', '.join(['sum'] * copies)}]")
    betahat("generate", "hw1", "--format", "pdf", "--jobs", 2)
    own = pages((course / "students/ada/sheet.pdf").read_bytes())
    bound = pages((course / "staff/class.pdf").read_bytes())
    each = length + length % 2
    assert (len(own), len(bound)) == (length, 2 * each)
    assert bound[:length] == own
    assert all("ZoëАда(ada)" in squeezed(page) for page in bound[:each])
    assert all("Ben#panic()$x$(ben)" in squeezed(page) for page in bound[each:])
    assert f"page 1 of {length}" in bound[each]
    reader = pypdf.PdfReader(course / "staff/class.pdf")
    bookmarks = [(mark.title, reader.get_destination_page_number(mark)) for mark in reader.outline]
    assert bookmarks == [("Zoë Ада (ada)", 0), ("Ben #panic() $x$ (ben)", each)]
    assert reader.viewer_preferences["/Duplex"] == "/DuplexFlipLongEdge"


@pytest.mark.parametrize(("setting", "size"), [("", (595, 842)), ("paper: Letter", (612, 792))])
def test_the_paper_is_the_courses(betahat, course, tmp_path, setting, size):
    (tmp_path / "course.yaml").write_text(setting)
    betahat("generate", "hw1", "--format", "pdf")
    boxes = [page.mediabox for path in course.rglob("*.pdf") for page in pypdf.PdfReader(path).pages]
    assert {(round(box.width), round(box.height)) for box in boxes} == {size}


def test_keys_are_only_in_the_solutions(betahat, course):
    betahat("generate", "hw1", "--format", "pdf")
    sheet = pages((course / "students/ada/sheet.pdf").read_bytes())[0]
    key = str(int(sheet.partition("Add 500000 to ")[2][:6]) + 500000)
    assert f"Key: {key}" in pages((course / "staff/solutions/ada.pdf").read_bytes())[0]
    assert key not in "".join([sheet, *pages((course / "staff/class.pdf").read_bytes())])


def test_a_second_run_gives_the_same_files_and_none_outlives_its_numbers(betahat, course):
    betahat("generate", "hw1", "--format", "pdf")
    first = {path: path.read_bytes() for path in course.rglob("*.pdf")}
    betahat("generate", "hw1", "--format", "pdf")
    assert len(first) == 5
    assert {path: path.read_bytes() for path in course.rglob("*.pdf")} == first
    betahat("generate", "hw1", "--reissue")
    assert not list(course.rglob("*.pdf"))


def test_a_name_that_no_font_has_is_reported(betahat, course, tmp_path):
    (tmp_path / "roster.csv").write_text("id,name\nada,Zoë Ада\nben,Ben \U0003fffd\n", encoding="utf-8")
    assert "in the names of ben." in betahat("generate", "hw1", "--format", "pdf").stdout
    assert "(ben)" in pages((course / "students/ben/sheet.pdf").read_bytes())[0]


def test_without_the_extra_nothing_is_issued(course, tmp_path):
    program = "import sys; sys.modules['typst'] = None; from grader.cli import main; main()"
    command = [sys.executable, "-P", "-c", program, "generate", "hw1", "--format", "html,pdf"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 2
    assert "extra `pdf`" in done.stderr
    assert not course.exists()
    assert not (tmp_path / "issued" / "hw1.jsonl").exists()
