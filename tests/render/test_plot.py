import math
import random
import re
from xml.etree import ElementTree

import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.errors import UserError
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


@pytest.fixture
def plotted(exercise):
    def figure(call):
        spec = f"symbols: [t]\nprompt: |\n  << {call} >>\nparts: {{a: {{type: number, ask: a, key: 1}}}}"
        return exercise(spec).draw(1).prompt.pieces[0]

    return figure


def test_groups_differ_in_shape_and_are_marked_alike_whatever_their_order(plotted):
    def markers(groups):
        root = ElementTree.fromstring(svg(plotted(f"plot([1, 2, 3], [1, 2, 3], groups={groups}, alt='a')")))
        shapes = [(key[0].tag, re.sub("M[^m]*", "", key[0].get("d", ""))) for key in root[-1].findall("{*}g")]
        return dict(zip([text.text for text in root[-1].findall("{*}text")], shapes, strict=True)), root

    legend, root = markers([10, 2, 1])
    assert list(legend) == ["1", "2", "10"]
    assert len(set(legend.values())) == 3
    assert markers([1, 10, 2])[0] == legend
    assert dots(root)[0] == (ticks(root, "x")[3], ticks(root, "y")[3])


@pytest.mark.parametrize("curve", ["curve([4, 0, 2], [16, 0, 4])", "curve([0, 4], t**2)"])
def test_a_curve_runs_through_its_values_from_left_to_right(plotted, curve):
    root = ElementTree.fromstring(svg(plotted(f"plot(lines=[{curve}], alt='a')")))
    path = [tuple(map(float, pair.split(","))) for pair in root.find(".//{*}polyline").get("points").split()]
    x, y = ticks(root, "x"), ticks(root, "y")
    assert (path[0], path[len(path) // 2][0], path[-1][0]) == ((x[0], y[0]), x[2], x[4])
    assert path[len(path) // 2][1] == pytest.approx(y[0] + (y[10] - y[0]) * 0.4, abs=0.2)


@pytest.mark.parametrize("bins", [None, 4, [-40, 0, 1, 40]])
@pytest.mark.parametrize("size", [1, 7, 60])
def test_a_histogram_counts_as_numpy_does(plotted, size, bins):
    rng = random.Random(size)
    values = [rng.randint(-40, 40) for _ in range(size)]
    plot = plotted(f"histogram({values}, {f'bins={bins},' if bins else ''} alt='a')")
    counts, _ = numpy.histogram(values, [plot.bars[0].low, *(bar.high for bar in plot.bars)])
    assert ([bar.height for bar in plot.bars], counts.sum()) == (list(counts), size)
    root = ElementTree.fromstring(svg(plot))
    assert len(root.findall("{*}path[@class='bar']")) == len(counts)
    assert all(tick == int(tick) for tick in ticks(root, "y"))


@pytest.mark.parametrize(("size", "offset"), [(6, 3 / 8), (25, 1 / 2)])
def test_a_quantile_plot_has_normal_quantiles_and_a_line_through_the_quartiles(plotted, size, offset):
    norm = pytest.importorskip("scipy.stats").norm
    values = random.Random(size).sample(range(100), size)
    plot = plotted(f"qq_plot({values}, alt='a')")
    expected = norm.ppf((numpy.arange(1, size + 1) - offset) / (size + 1 - 2 * offset))
    assert numpy.array(plot.points) == pytest.approx(numpy.c_[expected, sorted(values)], abs=1e-6)
    through = plot.lines[0].intercept + plot.lines[0].slope * norm.ppf([0.25, 0.75])
    assert through == pytest.approx(numpy.percentile(values, [25, 75]), abs=1e-4)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("plot([1, 2], [1], alt='a')", "of one length"),
        ("plot([1, 2], [1, 2], groups=['a'], alt='a')", "an entry for each point"),
        ("plot(range(9), range(9), groups=range(9), alt='a')", "at most 8 groups"),
        ("plot(lines=[curve([0, 1], 1/t)], alt='a')", "no value at 0"),
        ("histogram([1, 9], bins=[0, 5], alt='a')", "reach from 1 to 9"),
        ("histogram([1, 9], bins=0, alt='a')", "whole number from 1"),
        ("qq_plot([1], alt='a')", "at least two"),
    ],
)
def test_a_plot_that_cannot_be_drawn_says_why(plotted, call, message):
    with pytest.raises(UserError, match=message):
        plotted(call)
