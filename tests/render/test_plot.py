import math
import random
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.maths.figures import Plot, PlotLine
from grader.render.plot import svg


def draw(points=(), lines=(), text="text", x_range=None):
    return ElementTree.fromstring(svg(Plot(tuple(points), tuple(lines), text, text, text, x_range)))


def ticks(root, axis):
    """Each tick's pixel, by its value."""
    texts = root.find(f"{{*}}g[@class='{axis}-ticks']")
    return {float(text.text.replace("−", "-")): float(text.get(axis)) for text in texts}


def dots(root):
    return [(float(dot.get("cx")), float(dot.get("cy"))) for dot in root.iterfind(".//{*}circle")]


def test_points_sit_at_their_ticks_with_y_upwards():
    root = draw([(0, -2), (3, 1), (8, 4)])
    x, y = ticks(root, "x"), ticks(root, "y")
    assert dots(root) == [(x[0], y[-2]), (x[3], y[1]), (x[8], y[4])]
    assert x[0] < x[8] and y[4] < y[-2]


def test_a_line_runs_through_its_values():
    root = draw(lines=[PlotLine(10, 2)], x_range=(0, 5))
    line, x, y = root.find(".//{*}line"), ticks(root, "x"), ticks(root, "y")
    assert [float(line.get(name)) for name in ("x1", "y1", "x2", "y2")] == [x[0], y[10], x[5], y[20]]


def test_tick_labels_are_round():
    labels = [text.text for text in draw([(0.1, 0), (0.7, 1)]).find("{*}g[@class='x-ticks']")]
    assert labels == ["0.1", "0.2", "0.3", "0.4", "0.5", "0.6", "0.7"]


def test_lines_differ_without_colour_and_the_legend_matches_them():
    root = draw(lines=[PlotLine(0, 1, "East"), PlotLine(1, 1), PlotLine(2, 1, "West")], x_range=(0, 1))
    group = root[-1]
    dashes = [line.get("stroke-dasharray") for line in group.findall("{*}line")]
    assert len(set(dashes)) == 3
    assert [key.get("stroke-dasharray") for key in group.findall("{*}path")] == [dashes[0], dashes[2]]
    assert [text.text for text in group.findall("{*}text")] == ["East", "West"]


def test_text_stays_text_and_nothing_needs_inline_style():
    text = '"><script>&\x00x'
    root = draw([(1, 1)], [PlotLine(0, 1, text)], text)
    assert (root.get("role"), root.get("aria-label")) == ("img", '"><script>& x')
    assert not [item for item in root.iter() if item.tag.endswith(("script", "style")) or "style" in item.attrib]


def test_many_points_give_a_small_file_that_keeps_the_outlier():
    rng = random.Random(1)
    root = draw([(rng.random(), rng.random()) for _ in range(100_000)] + [(0.4, 1.2)])
    assert len(ElementTree.tostring(root)) < 500_000
    assert (ticks(root, "x")[0.4], ticks(root, "y")[1.2]) in dots(root)


@given(st.lists(st.tuples(st.floats(), st.floats()), max_size=4), st.floats(-1e9, 1e9))
def test_any_points_land_inside_the_picture(points, slope):
    root = draw(points, [PlotLine(0, slope)])
    assert len(dots(root)) == sum(math.fabs(x) < 1e300 and math.fabs(y) < 1e300 for x, y in points)
    assert all(0 < x < float(root.get("width")) and 0 < y < float(root.get("height")) for x, y in dots(root))


def test_typst_draws_it(tmp_path):
    typst = pytest.importorskip("typst")
    (tmp_path / "plot.svg").write_text(svg(Plot(((1, -2), (2, 3)), (PlotLine(0, 1, "a"),), "x", "y", "alt")), "utf-8")
    (tmp_path / "page.typ").write_text('#image("plot.svg")')
    assert typst.compile(str(tmp_path / "page.typ")).startswith(b"%PDF")
