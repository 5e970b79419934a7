import re
import runpy
import shlex
from itertools import pairwise
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from classroom import Classroom, in_process
from markdown_it import MarkdownIt

from grader.generate.check import check

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MADE = runpy.run_path(str(ROOT / "docs/make.py"))["PAGES"]
MARKDOWN = MarkdownIt().enable("table")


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


def anchors(text):
    """The anchors that GitHub gives a page's headings."""
    found, tokens = [], MARKDOWN.parse(text)
    for opening, inline in pairwise(tokens):
        if opening.type == "heading_open":
            words = "".join(child.content for child in inline.children)
            found.append(re.sub(r"[^\w -]", "", words.lower()).replace(" ", "-"))
    return {f"{name}-{before}" if (before := found[:at].count(name)) else name for at, name in enumerate(found)}


def broken_links(page):
    """The links and pictures of a page that lead to no file of ours, or to no heading in it."""
    children = [child for token in MARKDOWN.parse(page.read_text("utf-8")) for child in token.children or ()]
    broken = []
    for link in filter(None, (child.attrGet("href") or child.attrGet("src") for child in children)):
        address = urlsplit(link)
        target, anchor = page.parent / (unquote(address.path) or page.name), unquote(address.fragment)
        if not address.scheme and (
            not target.exists() or (anchor and anchor not in anchors(target.read_text("utf-8")))
        ):
            broken.append(link)
    return broken


def test_a_missing_file_or_heading_is_found(tmp_path):
    (tmp_path / "b.md").write_text("# What `check` tries, in A.B\n## Twice\n## Twice\n```sh\n# comment\n```\n")
    good = ["b.md#what-check-tries-in-ab", "b.md#twice-1", "#top", "https://example.org/#x"]
    bad = ["c.md", "b.md#twice-2", "b.md#comment", "#twice"]
    (tmp_path / "a.md").write_text("# Top\n`[code](no.md)` " + " ".join(f"[x]({link})" for link in good + bad))
    assert broken_links(tmp_path / "a.md") == bad


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    assert broken_links(page) == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []


@pytest.mark.parametrize("page", ["docs/answers.md", "docs/marking.md"])
def test_a_command_prints_what_the_page_shows(tmp_path, page):
    command, printed = blocks(page, "console")[0].split("\n", 1)
    assert in_process(*shlex.split(command)[2:], cwd=tmp_path).stdout == printed


@pytest.mark.parametrize("code", blocks("docs/marking.md", "python"), ids=["marking"])
def test_the_python_example_runs(code):
    exec(code, {})


@pytest.mark.parametrize(
    ("policy", "status"),
    [(blocks("docs/teaching.md", "yaml")[1], "unmarked"), (blocks("docs/decisions.md", "yaml")[0], "graded")],
    ids=["short", "whole"],
)
def test_the_teaching_guides_files_work(tmp_path, policy, status):
    assignment = blocks("docs/teaching.md", "yaml")[0]
    room = Classroom(tmp_path, students=["ada", "ben", "cleo", "dev", "elif"], assignment=assignment)
    room.generate()
    room.write("hw.policy.yaml", policy)
    room.write("times.csv", "id,submitted\nada,2027-02-03 12:00\n")
    room.write("marks.csv", "id,part,score\nada,4g,3\n")
    room.hand_in("ada")
    room.grade()
    assert [room.rows()[id]["status"] for id in ("ada", "ben")] == [status, "excused"]
    assert room.scores()["dev"] == 8
