"""Pages in Chromium: sheets on a phone 360 pixels wide, and the staff report on a laptop and on paper."""

import io
import shutil
from fractions import Fraction

import pytest
from bs4 import BeautifulSoup
from classroom import Classroom

from grader.answers.results import PartResult
from grader.course.assignment import load_assignment
from grader.course.roster import Student
from grader.generate.exercise import load_all
from grader.grading.grade import Grade, MarkedPart
from grader.issuing.sheet import Sheet, lone_problem
from grader.maths.figures import Maths
from grader.maths.mathml import mathml
from grader.render.formulas import breakable
from grader.render.report import report_html
from grader.render.sheets import Heading, sheet_html

playwright = pytest.importorskip("playwright.sync_api")

SUM = r"\hat y = 1.5 + 2.25 \times 3 - 4.125 \times 7 + 12.5 \times 3 + 0.125 \times 8 = 3.5 + 7.8 = 11.3"
SCROLLING = "[...document.querySelectorAll('main *')].filter(e => e.scrollWidth > e.clientWidth + 2 && getComputedStyle(e).overflowX == 'auto')"


@pytest.fixture(scope="module")
def browser():
    if not (chromium := next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)):
        pytest.skip("Chromium is not on PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="module")
def show(browser):
    page = browser.new_page(viewport={"width": 360, "height": 740})

    def solutions(*exercises):
        sheet = Sheet(Student("ada"), "1a2b3c", tuple(lone_problem(each.draw(1)) for each in exercises))
        page.set_content(sheet_html(Heading("", "Title", ()), sheet, solved=True).decode())
        page.evaluate("document.fonts.ready")
        return page

    return solutions


def with_prompt(exercise, prompt):
    return exercise(f"prompt: |\n  {prompt}\nparts: {{a: {{type: number, ask: a, key: 1}}}}")


def test_the_whole_bank_fits_and_what_scrolls_can_be_reached_and_says_so(show):
    page = show(*load_all())
    beyond = "[...document.querySelectorAll('math')].filter(e => !e.closest('.scroll') && e.getBoundingClientRect().right > 352)"
    assert page.evaluate(f"{beyond}.map(e => e.textContent)") == []
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    unsigned = "e => e.tabIndex < 0 || !getComputedStyle(e).backgroundImage.includes('gradient')"
    assert page.evaluate(f"{SCROLLING}.filter({unsigned}).map(e => e.textContent)") == []
    sizes = "[...document.querySelectorAll('svg text')].map(e => parseFloat(getComputedStyle(e).fontSize) * Math.hypot(e.getScreenCTM().a, e.getScreenCTM().b))"
    assert min(page.evaluate(sizes)) >= 11


@pytest.mark.parametrize("dollars", ["$", "$$"])
def test_a_long_calculation_is_seen_to_its_end(show, exercise, dollars):
    page = show(with_prompt(exercise, f"{dollars}{SUM}{dollars}"))
    first, last = (page.locator("mn", has_text=text).bounding_box() for text in ("1.5", "11.3"))
    assert last["y"] > first["y"] and last["x"] + last["width"] < 360
    assert page.evaluate(f"{SCROLLING}.length") == 0


def test_a_wide_table_keeps_its_first_column_in_view(show, exercise):
    page = show(with_prompt(exercise, "<< table(['df', 't'], range(30), range(30), across=True) >>"))
    before = page.locator("th").first.bounding_box()
    assert page.evaluate(f"{SCROLLING}.map(e => (e.scrollLeft = 200, e.scrollLeft))") == [200]
    assert page.locator("th").first.bounding_box() == before


@pytest.mark.parametrize(
    "latex",
    [
        SUM,
        r"12\% + 3456789 \hspace{2.5em} = {\color{red} 90.5} + 1000 + 2000 + 3000 \quad \text{\%c, \%s}",
        r"\sum_{i=1}^{n} \frac{a = b + c}{d, e} = \left(1 + 2 = 3 + 40000 + 50000\right) \qquad x < 1,",
        r"\begin{aligned} a &= 1000 + 2000 \\ &= 3000 + 4000 + 5000 \end{aligned} = 1 \text{ if a = b + c}",
    ],
)
def test_breaking_a_formula_keeps_its_structure(latex):
    def elements(html):
        formulas = BeautifulSoup(html, "html.parser")("math")
        return [str(child).replace(' form="infix"', "") for math in formulas for child in math.children]

    maths = Maths(latex, display=True)
    assert breakable(maths).count("<math") > 1
    assert elements(breakable(maths)) == elements(mathml(maths))


LONG_NAME = "Wolfeschlegelsteinhausenbergerdorff" * 4 + " Maria de los Angeles" * 4


@pytest.fixture
def assignment(tmp_path):
    return load_assignment(Classroom(tmp_path).folder / "hw.yaml")


def wide_report(assignment, parts, students):
    """Each of the first student's marks is a number that stands nowhere else, such as 7.03."""

    def row(number):
        results = (PartResult("partial", Fraction(701 + part if number == 0 else 100, 1000), Fraction(10), (), "9" * 150, "9" * 150, mistake="Slipped_" * 20) for part in range(parts))  # fmt: skip
        marked = {f"{part + 1}a": MarkedPart("sum", "plus", result, "8" * 150) for part, result in enumerate(results)}
        student = (
            Student(f"s{number}", LONG_NAME)
            if number
            else Student("someone.with.a.long.address@students.example.org", "Ada")
        )
        return Grade(student if number < 2 else Student(f"s{number}", "Sam"), "sheet", "graded", marked, Fraction(5))

    return report_html(assignment, list(map(row, range(students))), [])


@pytest.mark.parametrize(("parts", "students"), [(2, 501), (39, 3)])
def test_printed_on_a4_every_mark_and_column_is_on_the_paper(assignment, browser, parts, students):
    pypdf = pytest.importorskip("pypdf")
    with browser.new_page(viewport={"width": 680, "height": 900}) as page:  # A4 with margins of 15 mm
        page.set_content(wide_report(assignment, parts, students))
        page.emulate_media(media="print")
        assert page.evaluate(HIDDEN_CELLS) == []
        pdf = page.pdf(format="A4", margin=dict.fromkeys(("left", "right"), "15mm"), page_ranges="1-4")
    words = " ".join(each.extract_text() for each in pypdf.PdfReader(io.BytesIO(pdf)).pages).split()
    assert {"Blank", *(f"{(701 + part) / 100:g}" for part in range(parts))} <= set(words)


HIDDEN_CELLS = """[...document.querySelectorAll("td, th")]
    .filter(cell => cell.getBoundingClientRect().right > innerWidth + 1 || cell.scrollWidth > cell.clientWidth + 1)
    .map(cell => cell.textContent).slice(0, 5)"""


def test_on_a_laptop_a_long_name_pushes_no_part_out_of_view(assignment, browser):
    with browser.new_page(viewport={"width": 1024, "height": 700}) as page:
        page.set_content(wide_report(assignment, 11, 3))
        assert page.evaluate(HIDDEN_CELLS) == []
