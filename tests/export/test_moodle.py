"""The export is read and marked here by Moodle's rules for cloze questions, with none of the exporter's code."""

import base64
import html
import re
from fractions import Fraction
from itertools import combinations
from xml.etree import ElementTree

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


class Gap:
    def __init__(self, weight, kind, body):
        self.weight, self.kind, self.alternatives = int(weight), kind, []
        for alternative in re.split(r"(?<!\\)~", body):
            share, rest = re.fullmatch(r"(=|%-?[\d.]+%)(.+)", alternative, re.DOTALL).groups()
            answer, feedback = [*re.split(r"(?<![\\&])#", rest, maxsplit=1), ""][:2]
            texts = (html.unescape(text).replace(r"\}", "}").replace(r"\#", "#") for text in (answer, feedback))
            self.alternatives.append((1 if share == "=" else float(share.strip("%")) / 100, *texts))

    def match(self, typed):
        """The credit and feedback of the first alternative that holds the number, in floats with Moodle's slack."""
        for credit, answer, feedback in self.alternatives:
            key, tolerance = map(float, re.fullmatch(r"(-?[\d.]+):([\d.]+)", answer).groups())
            tolerance += 1e-14 * max(1, abs(key))
            if key - tolerance <= float(typed) <= key + tolerance:
                return credit, feedback
        return 0, ""

    def tick(self, indexes):
        right = sum(credit for credit, _, _ in self.alternatives if credit > 0)
        credits = [self.alternatives[index][0] for index in indexes]
        return max(0, sum(credit / right if credit > 0 else credit for credit in credits))


def text_of(question):
    return question.findtext("questiontext/text")


def gaps(question):
    return [Gap(*found) for found in re.findall(r"\{(\d*):([A-Z_]+):(.*?)(?<!\\)\}", text_of(question), re.DOTALL)]


@pytest.fixture
def export(betahat, tmp_path):
    """Gives the questions by category, and what the command printed."""

    def run(*options, variants=3, **keywords):
        done = betahat(
            "export", "hw1", "--to", "moodle", "--out", "q.xml", "--variants", variants, *options, **keywords
        )
        categories = {}
        for question in ElementTree.parse(tmp_path / "q.xml").getroot():
            if question.get("type") == "category":
                current = categories[question.findtext("category/text")] = []
            else:
                current.append(question)
        return categories, done.stdout

    return run


def test_tolerances_are_those_of_the_marking_rule(betahat, tmp_path, export):
    write_course(betahat, tmp_path, "[rules]", rules=RULES)
    categories, report = export(variants=8)
    questions = categories["$course$/top/hw1/1 rules"]
    assert len({k_of(text_of(question)) for question in questions}) == 8
    for question in questions:
        assert [gap.weight for gap in gaps(question)] == [1, 2, 1, 1, 1, 1]
        for gap, interval in zip(gaps(question), intervals(k_of(text_of(question))), strict=True):
            assert [(typed, gap.match(typed)[0]) for typed, _ in edges(*interval)] == list(edges(*interval))
    assert "no follow-through" in report


def test_parts_that_moodle_would_mark_differently_are_named_and_left_out(betahat, tmp_path, export):
    write_course(betahat, tmp_path, "[hard, fit-ols]", hard=UNMARKABLE)
    categories, report = export()
    assert left_out(report) == [*UNMARKABLE_PARTS, "code"]
    assert [len(gaps(question)) for questions in categories.values() for question in questions] == [1, 1, 1]
    _, report = export("--lms-partial-credit")
    assert "whole" not in left_out(report)
    assert "Changed hard, part whole" in report


def test_an_assignment_with_nothing_to_mark_is_an_error(betahat, tmp_path):
    write_course(betahat, tmp_path, "[fit-ols]")
    assert "part code" in betahat("export", "hw1", "--to", "moodle", "--out", "q.xml", status=2).stderr
    assert not (tmp_path / "q.xml").exists()


def test_weights_are_whole_numbers_in_proportion_to_scaled_points(betahat, tmp_path, export):
    parts = """parts:
      one: {type: number, ask: One., key: k, points: 0.5}
      grid: {type: matrix, ask: Grid., key: '[[k, 2, 3], [4, 5, 6]]', partial: entries, points: 2}
    """
    write_course(betahat, tmp_path, "[{use: mixed, points: 7}]", mixed=HEAD + parts)
    categories, report = export()
    for question in categories["$course$/top/hw1/1 mixed"]:
        found, k = gaps(question), k_of(text_of(question))
        total = sum(gap.weight for gap in found)
        assert [Fraction(gap.weight, total) for gap in found] == [Fraction(1, 5), *[Fraction(2, 15)] * 6]
        assert all(gap.match(key)[0] == 1 for gap, key in zip(found, [k, k, 2, 3, 4, 5, 6], strict=True))
    assert "1 mixed: 7\n" in report


def test_mistakes_keep_their_credit_and_feedback(betahat, tmp_path, export):
    parts = r"""parts:
      k:
        type: number
        ask: Give it.
        mistakes:
          - {key: -k, feedback: 'Sign ~ #1 & <b> $\frac{a}{b}\{\}$', credit: 0.37}
          - {key: 1/3, feedback: A third.}
    """
    write_course(betahat, tmp_path, "[slips]", slips=HEAD + parts)
    (question,) = export(variants=1)[0]["$course$/top/hw1/1 slips"]
    (gap,) = gaps(question)
    credit, feedback = gap.match(-k_of(text_of(question)))
    assert (credit, BeautifulSoup(feedback, "html.parser").text) == (0.37, r"Sign ~ #1 & <b> \(\frac{a}{b}\{\}\)")
    assert gap.match("0.333") == (0, "A third.")


def test_choices_earn_what_they_earn_on_a_sheet(betahat, tmp_path, export):
    parts = r"""parts:
      one: {type: choice, ask: One., shuffle: false, options: ['=a \', {text: '%50%b}', correct: true}, c &]}
      many:
        type: choice
        ask: Many.
        multiple: true
        shuffle: false
        options: [{text: a, correct: true}, {text: b, correct: true}, c, d, e]
      drawn: {type: choice, ask: Drawn., options: [{text: '<< plot([1, 2], [1, k], alt="Up.") >>', correct: true}, No]}
    """
    write_course(betahat, tmp_path, "[picks]", picks=HEAD + parts)
    (question,) = export(variants=1)[0]["$course$/top/hw1/1 picks"]
    one, many, drawn = gaps(question)
    shown = [(credit, html.unescape(text).strip()) for credit, text, _ in one.alternatives]
    assert (one.kind, shown) == ("MCV", [(0, "=a \\"), (1, "%50%b}"), (0, "c &")])
    assert many.kind == "MR"
    for ticks in (ticks for size in range(1, 6) for ticks in combinations(range(5), size)):
        right = sum(index < 2 for index in ticks)
        assert many.tick(ticks) == pytest.approx(max(0, right / 2 - (len(ticks) - right) / 3), abs=1e-6)
    listed = BeautifulSoup(text_of(question), "html.parser").ol("li")
    assert [(credit, text) for credit, text, _ in drawn.alternatives] == [
        (bool(item.img), letter) for item, letter in zip(listed, "AB", strict=True)
    ]


def test_plots_and_data_are_attached_and_text_stays_text(betahat, tmp_path, export):
    write_course(betahat, tmp_path, "[attached]", attached=ATTACHED)
    for question in export()[0]["$course$/top/hw1/1 attached"]:
        page = BeautifulSoup(text_of(question), "html.parser")
        files = {
            f"@@PLUGINFILE@@{file.get('path')}{file.get('name')}": base64.b64decode(file.text).decode()
            for file in question.iterfind("questiontext/file")
        }
        assert files[page.a["href"]].split() == ["k", str(k_of(page.text))]
        assert "Two points." in files[page.img["src"]]
        assert r"\(\displaystyle a<b\) <script> {1:NM:=3} {#1}" in page.text
        assert len(gaps(question)) == 1
        assert "{#1}" not in text_of(question)


def test_a_pick_never_gives_one_exercise_twice(betahat, tmp_path, export):
    spec = HEAD + "parts: {k: {type: number, ask: Give it.}}"
    write_course(betahat, tmp_path, "[{pick: 2, from: [a, b, c], points: 3}]", a=spec, b=spec, c=spec)
    categories, report = export()
    ids = [{question.findtext("name/text").split()[0] for question in found} for found in categories.values()]
    assert ids == [{"a", "c"}, {"b"}]
    assert "split into 2 pools" in report
    assert "6 of the sheet's 6 points" in report


def test_draws_depend_on_the_secret_and_avoid_issued_sheets(betahat, tmp_path, export):
    def drawn(**keywords):
        categories, report = export(variants=4, **keywords)
        return [k_of(text_of(question)) for question in categories["$course$/top/hw1/1 few"]], report

    spec = HEAD + "parts: {k: {type: number, ask: Give it.}}"
    write_course(betahat, tmp_path, "[few]", few=spec)
    assert drawn()[0] == drawn()[0] != drawn(env={"BETAHAT_SECRET": "another"})[0]

    (tmp_path / "exercises" / "few.yaml").write_text(spec.replace("9999", "1004"))
    betahat("generate", "hw1")
    issued = {k_of(path.read_text(encoding="utf-8")) for path in tmp_path.glob("sheets/hw1/students/*/sheet.html")}
    ks, report = drawn()
    assert sorted(ks) == sorted(set(range(1000, 1005)) - issued)
    assert "Only 2 of 4 variants of few" in report

    betahat("generate", "hw1", "--reissue")
    assert "Warning: every variant of few" in drawn()[1]


def test_only_an_untouched_export_is_replaced(betahat, tmp_path, export):
    write_course(betahat, tmp_path, "[rules]", rules=RULES)
    export()
    export(variants=2)
    edited = tmp_path / "q.xml"
    edited.write_bytes(edited.read_bytes().replace(b"Sample", b"Simple"))
    for path in edited, tmp_path / "hw1.yaml":
        before = path.read_bytes()
        assert "not replaced" in betahat("export", "hw1", "--to", "moodle", "--out", path, status=2).stderr
        assert path.read_bytes() == before


def test_the_whole_bank_exports(betahat, tmp_path, export):
    exercises = [exercise for exercise in load_all() if "code" not in exercise.types]
    write_course(betahat, tmp_path, f"[{', '.join(exercise.id for exercise in exercises)}]")
    categories, report = export("--lms-partial-credit", variants=1)
    questions = [question for found in categories.values() for question in found]
    asked = sum(len(re.findall(r"\[[\d.]+ points?\]</em>", text_of(question))) for question in questions)
    assert asked + len(left_out(report)) == sum(len(exercise.spec.parts) for exercise in exercises)
    for gap in (gap for question in questions for gap in gaps(question)):
        assert gap.weight > 0
        assert any(credit == 1 for credit, _, _ in gap.alternatives)
        assert gap.kind != "NUMERICAL" or gap.match(gap.alternatives[0][1].partition(":")[0])[0] == 1
