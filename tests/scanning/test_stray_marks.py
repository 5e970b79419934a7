"""Ink in or by a part that has no answer in its proper place reaches staff, and print and dirt do not."""

import math

import pytest
from exam_hall import EXERCISE, MM, ExamRoom, Pen, printed_pages, scanned, seeded

from grader.scanning.images import PageImage
from grader.scanning.reader import read_picture

# Options whose print looks most like a line drawn by hand.
FORMULAS = r"""['$\sqrt{\beta_1 + x}$', '$\frac{1}{2} - x$ — or so', '$\overline{xy} - \hat\beta_{\mathrm{income}}$']"""
SCANNERS = ["grey", "bitonal", "phone"]


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    exercise = EXERCISE.replace("It falls., It is level., It is a curve.]", FORMULAS[1:])
    room = ExamRoom(tmp_path_factory.mktemp("stray"), 1, exercise=exercise)
    room.pages = list(printed_pages(room.folder / "out/staff/class.pdf"))
    return room


def option(box, index):
    """Where an option's text begins and ends, and its baseline."""
    letter, text = sorted(area for area in box.printed if 0 < box.circles[index][1] - area.y < 2.3)[:2]
    return text.x, text.x + text.width, letter.y + letter.height


def underline(box):
    left, right, base = option(box, 1)
    return [(left, base + 0.7), (min(right, left + 12), base + 0.9)]


def ring(box):
    left, right, base = option(box, 0)
    half = min(right - left, 12) / 2
    return [(left + half + (half + 1) * math.cos(n / 3), base - 1 + 2.4 * math.sin(n / 3)) for n in range(21)]


def strike(box):
    left, right, base = option(box, 1)
    return [(left - 0.8, base - 1.1), (min(right, left + 30) + 0.8, base - 0.9)]


def dash_inside_the_edge(box):
    x, y = box.area.corners[3]
    return [(x + 9, y - 0.8), (x + 11.2, y - 0.8)]


def stroke_outside_the_edge(box):
    x, y = box.area.corners[1]
    return [(x + 0.8, y + 4), (x + 0.8, y + 7)]


def stroke_beside_the_question(box):
    return [(170, box.room.y + 0.5), (169.5, box.room.y + 4)]


def in_doubt(room, page, chance, kind):
    printing = room.printing(1)
    image = scanned(page, chance, kind, dpi=200).convert("L")
    ((reading, _),) = read_picture(PageImage("", image), 1, {printing.id: printing})
    assert not any(box.chosen for box in reading.boxes.values())
    return {label for label, box in reading.boxes.items() if box.doubt}


@pytest.mark.parametrize("kind", ["bitonal", "phone"])
@pytest.mark.parametrize(
    ("in_circles", "in_box"),
    [(underline, dash_inside_the_edge), (ring, stroke_outside_the_edge), (strike, stroke_beside_the_question)],
)
def test_a_mark_in_a_fine_pen_goes_to_staff(room, in_circles, in_box, kind):
    boxes = room.printing(1).on_page(2)
    page, chance = room.pages[1].copy(), seeded(in_circles.__name__, kind)
    marked = [box for box in boxes if box.label != "1d"]
    for box in marked:
        Pen(page, chance, shade=40).line((in_circles if box.circles else in_box)(box), width=0.2)
    assert {bool(box.circles) for box in marked} == {True, False}
    assert in_doubt(room, page, chance, kind) == {box.label for box in marked}


@pytest.mark.parametrize("kind", SCANNERS)
def test_a_page_with_only_dust_and_a_streak_gives_staff_nothing(room, kind):
    for page in room.pages:
        pen = Pen(page := page.copy(), chance := seeded(kind), shade=40)
        pen.line([(150, 0), (152, 297)], shade=215, width=0.15)
        for x, y in ((chance.uniform(40, 190), chance.uniform(0, 297)) for _ in range(80)):
            pen.draw.rectangle([(x * MM, y * MM), (x * MM + 1, y * MM + 1)], 40)
        assert in_doubt(room, page, chance, kind) == set()
