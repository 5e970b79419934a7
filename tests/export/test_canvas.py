"""The export is read and marked here by Canvas's rules, with none of the exporter's code."""

from decimal import Decimal
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup
from classroom import betahat_in_process  # noqa: F401
from export.quiz_samples import (
    ATTACHED,
    HEAD,
    RULES,
    UNMARKABLE,
    UNMARKABLE_PARTS,
    edges,
    intervals,
    k_of,
    left_out,
    write_course,
)

from grader.generate.exercise import load_all

QTI = {"": "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"}


class CanvasItem:
    def __init__(self, item):
        self.item = item
        self.type = item.findtext(".//fieldentry", namespaces=QTI)
        self.page = BeautifulSoup(item.findtext("presentation/material/mattext", namespaces=QTI), "html.parser")
        (self.scoring,) = [c for c in item.iterfind(".//respcondition", QTI) if c.find("setvar", QTI) is not None]

    def mark(self, typed):
        """Canvas keeps the key and the distance to the upper end as floats, and compares in decimals."""
        key, upper = (Decimal(self.scoring.findtext(f".//{tag}", namespaces=QTI)) for tag in ("varequal", "varlte"))
        key, margin = Decimal(repr(float(key))), Decimal(repr(float(upper - key)))
        return int(key - margin <= Decimal(typed) <= key + margin)

    def options(self):
        """Whether each option is right, by its text."""
        paths = "conditionvar/varequal", "conditionvar/and/varequal"
        right = {node.text for path in paths for node in self.scoring.iterfind(path, QTI)}
        labels = self.item.iterfind(".//render_choice/response_label", QTI)
        return {label.findtext(".//mattext", namespaces=QTI): label.get("ident") in right for label in labels}


class Quiz:
    def __init__(self, path, report):
        with ZipFile(path) as archive:
            self.files = {name: archive.read(name) for name in archive.namelist()}
        self.report = report
        manifest = ElementTree.fromstring(self.files["imsmanifest.xml"])
        assert {file.get("href") for file in manifest.iterfind(".//{*}file")} == self.files.keys() - {"imsmanifest.xml"}
        items = manifest.find(".//{*}resource[@type='imsqti_xmlv1p2']/{*}file").get("href")
        root = ElementTree.fromstring(self.files[items])
        ids = [node.get("ident") for tag in ("item", "section") for node in root.iterfind(f".//{tag}", QTI)]
        assert len(set(ids)) == len(ids)
        sections = root.findall("assessment/section/section", QTI)
        assert all(section.findtext(".//selection_number", namespaces=QTI) == "1" for section in sections)
        self.points = [float(section.findtext(".//points_per_item", namespaces=QTI)) for section in sections]
        self.groups = [[CanvasItem(item) for item in section.iterfind("item", QTI)] for section in sections]


@pytest.fixture
def export(betahat, tmp_path):
    def run(*options, variants=3):
        done = betahat("export", "hw1", "--to", "canvas", "--out", "q.zip", "--variants", variants, *options)
        return Quiz(tmp_path / "q.zip", done.stdout)

    return run


def test_tolerances_are_those_of_the_marking_rule(betahat, tmp_path, export):
    write_course(betahat, tmp_path, "[{use: rules, points: 3.5}]", rules=RULES)
    quiz = export(variants=8)
    assert quiz.points == [0.5, 1, 0.5, 0.5, 0.5, 0.5]
    for index, group in enumerate(quiz.groups):
        assert len({k_of(question.page.text) for question in group}) == 8
        for question in group:
            expected = list(edges(*intervals(k_of(question.page.text))[index]))
            assert question.type == "numerical_question"
            assert [(typed, question.mark(typed)) for typed, _ in expected] == expected


def test_parts_that_canvas_would_mark_differently_are_named_and_left_out(betahat, tmp_path, export):
    more = """
  small: {type: number, ask: Small., key: k / 10**9, figures: 1}
  long: {type: number, ask: Long., key: k + 0.00001, exact: true}
  five: {type: number, ask: Five., key: k + 1/3, places: 5}
  varying: {type: vector, ask: Varying., key: '[1 for i in range(2 + k % 2)]', partial: entries}
  ticks: {type: choice, ask: Ticks., multiple: true, options: [{text: a, correct: true}, b, c]}
  four: {type: number, ask: Four., key: k + 1/3, places: 4}
"""
    write_course(betahat, tmp_path, "[hard]", hard=UNMARKABLE + more)
    quiz = export(variants=30)
    assert left_out(quiz.report) == [*UNMARKABLE_PARTS, "small", "long", "five", "varying", "ticks"]
    assert len(quiz.groups) == 2
    quiz = export("--lms-partial-credit", variants=30)
    assert quiz.points == [1, 0.5, 0.5, 1, 1]
    assert "Changed hard, part ticks" in quiz.report


def test_a_mistake_is_never_exported(betahat, tmp_path, export):
    parts = "parts: {k: {type: number, ask: Give it., mistakes: [{key: -k, feedback: Sign., credit: 0.5}]}}"
    write_course(betahat, tmp_path, "[slips]", slips=HEAD + parts)
    quiz = export()
    assert [len(question.item.findall(".//varequal", QTI)) for question in quiz.groups[0]] == [1, 1, 1]
    assert "Changed slips, part k: its listed mistakes earn no credit" in quiz.report


def test_each_entry_and_choice_is_a_question_that_stands_alone(betahat, tmp_path, export):
    parts = """parts:
      pair: {type: vector, ask: Now m is 7., key: '[k, 7]', labels: [West, East], partial: entries}
      one: {type: choice, ask: One., options: [a, {text: b, correct: true, feedback: Yes.}, c]}
      many: {type: choice, ask: Many., multiple: true, options: [{text: a, correct: true}, b]}
    """
    write_course(betahat, tmp_path, "[mixed]", mixed=HEAD + parts)
    quiz = export()
    assert quiz.points == [0.5, 0.5, 1, 1]
    for west, east, one, many in zip(*quiz.groups, strict=True):
        assert "only this: West" in west.page.text
        assert "only this: East" in east.page.text
        assert (west.mark(k_of(west.page.text)), west.mark(7), east.mark(7)) == (1, 0, 1)
        assert (one.type, one.options()) == ("multiple_choice_question", {"a": False, "b": True, "c": False})
        assert (many.type, many.options()) == ("multiple_answers_question", {"a": True, "b": False})
        assert "Now m is 7." in many.page.text


def test_plots_and_data_are_attached_and_text_stays_text(betahat, tmp_path, export):
    write_course(betahat, tmp_path, "[attached]", attached=ATTACHED)
    quiz = export()
    files = {f"%24IMS-CC-FILEBASE%24/{name}": data.decode() for name, data in quiz.files.items()}
    for page in (question.page for question in quiz.groups[0]):
        assert files[page.a["href"]].split() == ["k", str(k_of(page.text))]
        assert "Two points." in files[page.img["src"]]
        assert r"\(\displaystyle a<b\) <script>" in page.text


def test_a_pick_holds_the_exercises_whose_parts_match(betahat, tmp_path, export):
    one = HEAD + "parts:\n  k: {type: number, ask: Give it.}\n"
    two = one + "  again: {type: number, ask: Again., key: k}"
    write_course(betahat, tmp_path, "[{pick: 1, from: [a, b, c]}]", a=one, b=two, c=one.replace("Sample", "Other"))
    quiz = export()
    assert quiz.points == [2]
    assert [question.page.h4.text for question in quiz.groups[0]] == ["Sample"] * 3 + ["Other"] * 3
    assert "Left out b:" in quiz.report


def test_only_an_untouched_export_is_replaced(betahat, tmp_path, export):
    write_course(betahat, tmp_path, "[rules]", rules=RULES)
    assert export().files == export().files
    with ZipFile(tmp_path / "q.zip", "a") as archive:
        archive.writestr("notes.txt", "Mine.")
    before = (tmp_path / "q.zip").read_bytes()
    betahat("export", "hw1", "--to", "canvas", "--out", "q.zip", status=2)
    assert (tmp_path / "q.zip").read_bytes() == before


def test_the_whole_bank_exports(betahat, tmp_path, export):
    exercises = [exercise for exercise in load_all() if "code" not in exercise.types]
    write_course(betahat, tmp_path, f"[{', '.join(exercise.id for exercise in exercises)}]")
    quiz = export("--lms-partial-credit", variants=1)
    kept = [
        part.points
        for exercise in exercises
        for name, part in exercise.spec.parts.items()
        if f"Left out {exercise.id}, part {name}:" not in quiz.report
    ]
    assert sum(quiz.points) == pytest.approx(float(sum(kept)))
