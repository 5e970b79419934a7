from fractions import Fraction

import numpy as np
import pytest
from classroom import Classroom

from grader.analysis.comparable import comparable, parts_of
from grader.analysis.statistics import distribution, part_statistics
from grader.answers.results import PartResult, verdict_for
from grader.course.assignment import load_assignment
from grader.course.roster import Student
from grader.grading.grade import Grade, MarkedPart
from grader.solver.records import CaseResult, CodeResult

KINDS = """\
title: Kinds
prompt: None.
symbols: [x1, x2]
parts:
  exact: {type: number, ask: A, key: 1}
  places: {type: vector, ask: B, key: '[1, 2]', places: 2}
  figures: {type: number, ask: C, key: 1, figures: 3}
  near: {type: number, ask: D, key: 1, tolerance: 0.05}
  formula: {type: expression, ask: E, key: x1}
  pick: {type: choice, ask: F, options: [{text: a, correct: true}, {text: b}]}
"""


@pytest.fixture(scope="module")
def assignment(tmp_path_factory):
    room = Classroom(tmp_path_factory.mktemp("course"), None, assignment="exercises: [sum, kinds]")
    room.write("exercises/kinds.yaml", KINDS)
    return load_assignment(room.folder / "hw.yaml")


def mark(part, credit, points=1, answer="", key="1", void=False, **more):
    result = PartResult(verdict_for(Fraction(credit)), Fraction(credit), Fraction(points), (), answer, answer, **more)
    return MarkedPart(*part.split("/"), result, key, void)


def graded(parts, status="graded"):
    total = sum(marked.result.earned for marked in parts.values()) if status == "graded" else None
    return Grade(Student("s"), "sheet", status, parts, total)


def test_the_distribution_counts_only_totals_and_puts_each_in_its_band():
    credits = ["0", "0.0999", "0.1", "0.7", "0.9", "1"]
    grades = [graded({"1": mark("sum/plus", credit, 3)}) for credit in credits]
    found = distribution([*grades, graded({"1": mark("sum/plus", 0)}, "no submission")])
    percents = [100 * float(credit) for credit in credits]
    assert (found.students, found.bands) == (6, (2, 1, 0, 0, 0, 0, 0, 1, 0, 2))
    assert (found.mean, found.median, found.deviation, *found.quartiles) == pytest.approx(
        (np.mean(percents), 40, np.std(percents, ddof=1), *np.percentile(percents, [25, 75]))
    )
    assert distribution(grades[3:4]).quartiles == (70, 70)
    assert distribution([]) is None


def test_difficulty_and_discrimination_agree_with_numpy_whatever_the_labels(assignment):
    names, points = ["sum/plus", "sum/first", "kinds/exact"], np.array([3, 1, 2])
    credits = np.random.default_rng(1).integers(0, 3, size=(40, 3)) / 2
    grades = [
        graded(
            {f"{(i + n) % 3 + 1}": mark(names[i], row[i], int(points[i])) for i in range(3)}
            | {"4": mark("kinds/near", 0, 0, void=True)}
        )
        for n, row in enumerate(credits)
    ]
    held = graded({"1": mark("sum/plus", 0, 3)}, "held")
    found = part_statistics(assignment, [*grades, held])
    assert [f"{part.exercise}/{part.name}" for part in found] == names
    for i, part in enumerate(found):
        rest = credits @ points - credits[:, i] * points[i]
        assert (part.students, part.labels) == (40, ("1", "2", "3"))
        assert part.mean == pytest.approx(credits[:, i].mean())
        assert part.discrimination == pytest.approx(np.corrcoef(credits[:, i], rest)[0, 1])


@pytest.mark.parametrize(
    "rows",
    [[(1, 0), (0, 1), (1, 1), (0, 0)], [(1, 0), (1, 1)] * 4, [("1/3", "1/10"), ("2/7", "1/10")] * 4, [(1,), (0,)] * 4],
    ids=["few students", "one mark on the part", "one mark on the rest", "no other part"],
)
def test_there_is_no_discrimination_without_spread(assignment, rows):
    names = ["sum/plus", "sum/first"]
    grades = [graded({str(i): mark(names[i], credit) for i, credit in enumerate(row)}) for row in rows]
    assert part_statistics(assignment, grades)[0].discrimination is None


def wrong_answers(assignment, marks):
    (part,) = part_statistics(assignment, [graded({"1": marked}) for marked in marks])
    return [(wrong.relation or wrong.answer, wrong.students, wrong.keys) for wrong in part.wrong_answers]


def test_wrong_answers_are_grouped_by_value_and_by_how_they_miss_each_key(assignment):
    marks = [
        *(mark("sum/plus", 0, answer="0", key=str(key)) for key in (11, 23, 37, 41, 59)),
        *(mark("sum/plus", 0, answer=str(2 * key), key=str(key)) for key in (13, 17, 19, 29)),
        *(mark("sum/plus", 0, answer=str(key - 1), key=str(key)) for key in (4, 6, 8)),
        *(mark("sum/plus", 0, answer="700", key=str(key)) for key in (2, 5)),
        *(mark("sum/plus", 0, answer=str(3 * key), key=str(key), mistake="Tripled") for key in (50, 60, 70)),
        *(mark("sum/plus", "1/2", answer="8", key=str(key), followed=True) for key in (150, 260, 370)),
    ]
    assert wrong_answers(assignment, marks) == [("0", 5, 5), ("about 2 × the key", 4, 4), ("the key − 1", 3, 3)]


def test_one_entry_that_is_often_wrong_is_named(assignment):
    marks = [mark("kinds/places", 0, answer=f"[{n}, {n * n}]", key=f"[{n}.00, 1.50]") for n in (2, 3, 4)]
    assert wrong_answers(assignment, marks) == [("the key but for entry 2", 3, 3)]


def test_shuffled_letters_are_not_compared(assignment):
    assert wrong_answers(assignment, [mark("kinds/pick", 0, answer="B", key="A")] * 5) == []


def test_cases_are_listed_hardest_first_and_skipped_ones_do_not_count(assignment):
    def code(*outcomes):
        cases = tuple(CaseResult(name, "", Fraction(1), outcome) for name, outcome in zip("ab", outcomes, strict=True))
        return graded({"1": mark("sum/plus", 0, code=CodeResult("incorrect", Fraction(0), "", cases))})

    grades = [code("passed", "failed"), code("passed", "passed"), code("skipped", "not run")]
    (part,) = part_statistics(assignment, grades)
    assert [(case.name, case.passed, case.students) for case in part.cases] == [("b", 1, 3), ("a", 2, 2)]


@pytest.mark.parametrize(
    ("name", "key", "same", "other"),
    [
        ("exact", "7/3", "2.333333333333", "2.33"),
        ("exact", "1.5e-9", "0.0000000015", "-1.5e-9"),
        ("places", "[2.33, -0.50]", "level 1 = 7/3, x2 = -0.5", "[2.33, 0.5]"),
        ("figures", "12300", "12345.6", "12400"),
        ("near", "1.234", "1.23", "1.4"),
        ("formula", "3 - 2*x1 + x1*x2", "x1*x2 + 3 - 2x1", "3 + 2*x1 + x1*x2"),
        ("exact", "1e999", "1e999", "2e999"),
    ],
)
def test_spellings_of_one_value_compare_equal(assignment, name, key, same, other):
    part = parts_of(assignment)["kinds", name]
    assert comparable(part, key) == comparable(part, same) != comparable(part, other)
