from collections import Counter

import pytest

from grader.answers.choice import ChoiceQuestion
from grader.course.assignment import load_assignment
from grader.generate.check import check
from grader.generate.exercise import Exercise
from grader.render import terminal
from grader.spec import bank
from grader.workflows.init import ready_assignments

BANK = [Exercise.at(path) for path in bank.specs_in(bank.BUNDLED).values()]
TYPED = [exercise for exercise in BANK if "code" not in exercise.types]
ANALYSIS = {"summaries", "model-choice", "diagnostics", "log-responses", "ridge", "data-analysis"}
"""Topics whose draws fit whole data sets or take logarithms, and so cost ten times as much as the others'."""


def draws_of(exercise):
    return 20 if exercise.topic in ANALYSIS else 200


def by_id(exercises):
    return pytest.mark.parametrize("bundled", exercises, ids=lambda exercise: exercise.id)


@by_id(BANK)
def test_check_passes_and_guessing_does_not_pay(bundled):
    findings = check(bundled, draws_of(bundled) if bundled in TYPED else 1)  # test_code_contracts.py varies the code
    assert list(map(str, findings.faults.values())) == []
    if bundled in TYPED:
        # 200 draws from 1,000 variants would give about 181 different ones.
        assert len(findings.fingerprints) > 0.95 * findings.draws
        commonest = max(max(answers.values()) for answers in findings.answers.values())
        assert commonest < findings.draws / 2 + 1.7 * findings.draws**0.5  # 62% of 200


@by_id([exercise for exercise in TYPED if "choice" in exercise.types])
def test_the_longest_option_is_not_right_as_a_habit(bundled):
    longest, by_chance = Counter(), Counter()
    draws = min(100, draws_of(bundled))
    for variant in map(bundled.draw, range(draws)):
        for name, question in variant.questions.items():
            if isinstance(question, ChoiceQuestion):
                lengths = list(map(len, question.form.options))
                longest[name] += lengths.index(max(lengths)) in question.right
                by_chance[name] += len(question.right) / len(lengths)
    assert {name: count for name, count in longest.items() if count > by_chance[name] + 2.5 * draws**0.5} == {}


@by_id(TYPED)
def test_the_terminal_shows_no_latex(bundled):
    variant = bundled.draw(1)
    shown = [terminal.statement(variant), *(terminal.part(variant, name) for name in variant.parts)]
    assert variant.solution
    assert not set("\\$\x02\x03\x1e\x1f\ue000") & set("".join([*shown, terminal.text(variant.solution)]))


def test_any_exercises_can_share_an_assignment():
    names = Counter(name for exercise in TYPED for name in exercise.spec.files)
    assert [name for name, count in names.items() if count > 1] == []


def test_the_ready_assignments_cover_every_topic_and_every_exercise_that_varies():
    ready = ready_assignments()
    assert ready.keys() == {*bank.TOPICS, "stage-test"}
    used = {id for path in ready.values() for id in load_assignment(path).exercises}
    assert used == {exercise.id for exercise in BANK if exercise.spec.variables}
