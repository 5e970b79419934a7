import base64
import pickle
import zipfile
from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup
from classroom import Classroom
from PIL import Image

from grader.errors import UserError
from grader.generate.check import check
from grader.generate.exercise import load
from grader.render.markup import HTML

SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="90" height="40"><text y="20">Confounder</text>%s</svg>'
SPEC = """\
title: Graphs
variables: {k: "between(1, 2)"}
prompt: |
  Look at the graph.

  %s
parts:
  a: {type: number, ask: "How many arrows?", key: k}
"""


def raster(kind, size=(40, 20), **options):
    Image.new("RGB", size, "red").save(out := BytesIO(), kind, **options)
    return out.getvalue()


def embedded(html):
    images = BeautifulSoup(html, "html.parser")("img")
    return {image["alt"]: base64.b64decode(image["src"].partition(";base64,")[2]) for image in images}


@pytest.fixture
def shown(tmp_path):
    def exercise(markdown, **files):
        for name, content in files.items():
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        (tmp_path / "graphs.yaml").write_text(SPEC % markdown.replace("\n", "\n  "))
        return load(tmp_path / "graphs.yaml")

    return exercise


def test_pictures_show_in_every_format(tmp_path):
    pypdf = pytest.importorskip("pypdf")
    room = Classroom(tmp_path, students=["ada"], assignment="exercises: [graphs]")
    room.write("exercises/graphs.yaml", SPEC % "![A chain](dag.png) ![A photo](art/b.JPG) ![A fork](c.svg)")
    room.write("exercises/c.svg", SVG % "")
    (tmp_path / "exercises/art").mkdir()
    (tmp_path / "exercises/dag.png").write_bytes(png := raster("png"))
    (tmp_path / "exercises/art/b.JPG").write_bytes(jpeg := raster("jpeg"))
    room.generate("--format", "html,md,pdf")
    room.hand_in("ada")
    room.grade()
    folder = tmp_path / "out/students/ada"
    for page in folder / "sheet.html", *(tmp_path / "res").rglob("ada*.html"):
        images = embedded(page.read_text(encoding="utf-8"))
        assert (images["A chain"], images["A photo"], b"Confounder" in images["A fork"]) == (png, jpeg, True)
    assert "![A chain](sheet-plot-1.png)" in (folder / "sheet.md").read_text(encoding="utf-8")
    assert (folder / "sheet-plot-1.png").read_bytes() == png
    page = pypdf.PdfReader(folder / "sheet.pdf").pages[0]
    assert [each.image.size for each in page.images] == [(40, 20)] * 2
    assert "Confounder" in page.extract_text()
    assert "[Picture: A chain]" in room.run("show", "graphs").stdout
    room.run("export", "hw.yaml", "--to", "moodle", "--out", "quiz.xml")
    assert png in [base64.b64decode(file.text) for file in ElementTree.parse(tmp_path / "quiz.xml").iter("file")]
    room.run("export", "hw.yaml", "--to", "canvas", "--out", "quiz.zip")
    with zipfile.ZipFile(tmp_path / "quiz.zip") as archive:
        assert {png, jpeg} <= set(map(archive.read, archive.namelist()))


@pytest.mark.parametrize(
    "markdown",
    [
        "![A $x^2$](my%20dag.png)",
        "![A $x^2$](my dag.png)",
        '![A $x^2$](<./my dag.png> "Title")',
        "![A $x^2$][graph]\n\n[Graph]: my%20dag.png",
    ],
)
def test_every_way_of_naming_a_file_works(shown, markdown):
    exercise = shown(markdown, **{"my dag.png": raster("png")})
    assert embedded(HTML.block(exercise.draw(1).prompt)) == {"A x²": raster("png")}


def test_the_draw_can_choose_the_picture_and_a_copy_needs_no_disk(shown, tmp_path):
    files = {"dag-1.png": raster("png", (1, 1)), "dag-2.png": raster("png", (2, 2))}
    exercise = shown("![Graph << k >>](dag-<< k >>.png)", **files)
    assert exercise.spec.prompt.images == [tmp_path / name for name in files]
    packed = pickle.dumps(exercise)
    for name in files:
        (tmp_path / name).unlink()
    variants = [pickle.loads(packed).draw(seed) for seed in range(8)]
    assert {variant.keys["a"] for variant in variants} == {"1", "2"}
    for variant in variants:
        k = variant.keys["a"]
        assert embedded(HTML.block(variant.prompt)) == {f"Graph {k}": files[f"dag-{k}.png"]}


@pytest.mark.parametrize(
    ("markdown", "content", "message"),
    [
        ("![A](dog.png)", raster("png"), "no picture 'dog.png'.*Did you mean 'dag.png'"),
        ("![](dag.png)", raster("png"), "needs a description"),
        ("![A](dag.png)", raster("png")[:50], "damaged"),
        ("![A](dag.png)", raster("gif"), "not a PNG, JPEG or SVG"),
        ("![A](dag.png)", b"", "not a PNG, JPEG or SVG"),
        ("![A](dag.png)", "<html></html>", "not a PNG, JPEG or SVG"),
        ("![A](dag.png)", SVG % '<image href="other.png"/>', "needs another file, 'other.png'"),
        ("![A](/home/me/dag.png)", b"", "only on one machine"),
        ("<< '![A](dag.png)' >>", raster("png"), "cannot be part of a value"),
    ],
    ids=range(9),
)
def test_a_missing_or_wrong_picture_is_a_fault_with_its_line(shown, markdown, content, message):
    with pytest.raises(UserError, match=rf"graphs.yaml:6: .*{message}"):
        shown(markdown, **{"dag.png": content}).draw(1).prompt  # noqa: B018


def test_an_svg_keeps_only_what_draws(shown):
    active = (
        '<script>run()</script><a href="javascript:run()"><rect width="5" onclick="run()"/></a>'
        '<set attributeName="href" to="javascript:run()"/><foreignObject>run()</foreignObject>'
        '<x:script xmlns:x="http://www.w3.org/1999/xhtml">run()</x:script>'
        '<use xmlns:l="http://www.w3.org/1999/xlink" l:href="#r"/>'
    )
    data = embedded(HTML.block(shown("![A](a.svg)", **{"a.svg": SVG % active}).draw(1).prompt))["A"]
    assert b"run()" not in data
    root = ElementTree.fromstring(data)
    assert [each.tag.rpartition("svg}")[2] for each in root.iter()] == ["svg", "text", "a", "rect", "use"]
    assert root[-1].attrib == {"href": "#r"}


def test_a_large_photograph_is_turned_upright_and_scaled_down(shown):
    (exif := Image.Exif())[0x0112] = 6
    exercise = shown("![A](a.jpg)", **{"a.jpg": raster("jpeg", (3200, 400), exif=exif)})
    assert Image.open(BytesIO(embedded(HTML.block(exercise.draw(1).prompt))["A"])).size == (200, 1600)


def test_a_web_address_stays_a_link_and_code_stays_code(shown):
    html = HTML.block(shown("![Graph << k >>](https://example.org/a.png) `![A](a.png)`").draw(1).prompt)
    page = BeautifulSoup(html, "html.parser")
    assert (page.img, page.a["href"], page.code.text) == (None, "https://example.org/a.png", "![A](a.png)")
    assert page.a.text in ("Graph 1", "Graph 2")


def test_the_guides_example_passes_check(exercise, tmp_path):
    guide = (Path(__file__).parents[2] / "docs/figures.md").read_text(encoding="utf-8")
    (tmp_path / "paths.png").write_bytes(raster("png"))
    findings = check(exercise(guide.partition("```yaml\n")[2].partition("```")[0]), 10)
    assert (findings.draws, findings.faults) == (10, {})
