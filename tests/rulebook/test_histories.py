"""Random histories of a class, after each step of which every front end must agree with a plain model of it."""

import random
import re
from dataclasses import dataclass, field

import pytest
from rulebook.world import FUTURE, LATER, PAST

POINTS = {"1a": 3, "1b": 1, "2a": 3, "2b": 1}
STEPS = 14


@dataclass
class Model:
    """What ought to be so for one student. `right` says, by label, whether the answer that counts is right."""

    right: dict = field(default_factory=dict)
    sent_on_sheet: dict = field(default_factory=dict)
    carried: dict = field(default_factory=dict)
    last_sent: dict = field(default_factory=dict)
    extended: bool = False
    saw_keys: bool = False
    override: int | None = None


class History:
    def __init__(self, world, feedback):
        self.world, self.feedback = world, feedback
        self.models = {student: Model() for student in world.students}
        self.is_past_due = self.is_released = False
        self.void = set()
        self.declare()

    def declare(self):
        extended = ", ".join(f"{id}: {LATER}" for id, model in self.models.items() if model.extended)
        overrides = [
            f"{{student: {id}, score: {m.override}, reason: x}}" for id, m in self.models.items() if m.override
        ]
        self.world.terms(f"due: {PAST if self.is_past_due else FUTURE}\nfeedback: {self.feedback}")
        self.world.policy(f"extensions: {{{extended}}}\nvoid: {sorted(self.void)}\noverrides: [{', '.join(overrides)}]")

    def is_closed(self, model):
        return self.is_released or (self.is_past_due and not model.extended)

    def sees(self, model):
        """Whether the student may see marks, and keys."""
        marks = (
            self.is_released or self.feedback == "at-once" or (self.feedback == "after-close" and self.is_closed(model))
        )
        return marks, marks and self.is_closed(model)

    def is_held(self, model):
        return bool(model.override) and model.override > sum(POINTS[label] for label in POINTS.keys() - self.void)

    def score(self, model):
        if model.override:
            return None if self.is_held(model) else model.override
        return (
            sum(POINTS[label] for label, right in model.right.items() if right and label not in self.void)
            if model.right
            else None
        )

    def visit(self, student):
        """Opening the page is what shows keys, and what brings fresh numbers once they have been shown."""
        model, page = self.models[student], self.world.text(student)
        if model.saw_keys and not self.is_closed(model):
            assert "fresh numbers" in page
            model.saw_keys, model.sent_on_sheet, model.carried = False, {}, dict(model.right)
        return page

    def submit(self, student, chance):
        self.visit(student)
        model, world = self.models[student], self.world
        keys = world.own_keys(student)
        labels = chance.sample(sorted(POINTS.keys() - self.void), 2)
        answers = {label: keys.get(label, "1") if chance.random() < 0.6 else "1" for label in labels}
        reply = world.submit(student, answers)
        assert (reply.status_code == 200) == (not self.is_closed(model))
        if reply.status_code == 200:
            model.sent_on_sheet |= {label: (text, text == keys[label]) for label, text in answers.items()}
            answered = {label[0] for label in model.sent_on_sheet}
            model.right = {label: right for label, right in model.carried.items() if label[0] not in answered}
            model.right |= {label: right for label, (_, right) in model.sent_on_sheet.items()}
            sheet = re.search(r"sheet (\w{6})", reply.text)[1]
            own = {label: text for label, (text, _) in model.sent_on_sheet.items()}
            model.last_sent = {} if model.carried else {"sheet": sheet, **own}

    def step(self, chance):
        student = chance.choice(sorted(self.models))
        model = self.models[student]
        weights = {
            "submit": 8,
            "close": 3,
            "extend": 3,
            "override": 1,
            "void": 1,
            "reissue": 1,
            "release": 0.7,
            "stop": 2,
        }
        [action] = chance.choices(list(weights), list(weights.values()))
        if action == "submit":
            self.submit(student, chance)
        elif action == "close":
            self.is_past_due, model.extended = True, False
        elif action == "extend":
            model.extended = True
        elif action == "override":
            model.override = chance.choice([2, 8])
        elif action == "void" and not any(each.carried for each in self.models.values()):
            self.void = self.void or {chance.choice(["1b", "2b"])}
        elif action == "reissue":
            self.world.generate("--reissue", student)
            model.saw_keys, model.sent_on_sheet, model.carried = False, {}, {}
        elif action == "release":
            self.world.graded("--release")
            self.is_released = True
        elif action == "stop":
            self.world.stop()
        self.declare()

    def check(self):
        world, expected = self.world, {id: self.score(model) for id, model in self.models.items()}
        assert world.graded() == expected
        assert world.staff_scores() == expected
        pages = {student: self.visit(student) for student in self.models}
        world.generate()
        world.graded()
        world.publish()
        for student, model in self.models.items():
            sees_marks, sees_keys = self.sees(model)
            sees_keys = sees_keys and not self.is_held(model)
            feedback = world.published(student, "feedback.html")
            assert (feedback is not None) == sees_marks
            assert ("secret working" in pages[student]) == ("secret working" in (feedback or "")) == sees_keys
            total = f"{expected[student]} of "
            assert (total in (feedback or "")) == (sees_marks and expected[student] is not None)
            if self.is_closed(model):
                assert (total in pages[student]) == (sees_marks and expected[student] is not None)
            if sees_keys:
                model.saw_keys = model.saw_keys or bool(model.sent_on_sheet) or not model.right

    def check_gradescope(self):
        for student, model in self.models.items():
            if model.last_sent and not self.is_held(model):
                results = self.world.on_gradescope(student, model.last_sent)
                assert results["score"] == self.score(model)
                verdicts = [test["visibility"] == "visible" for test in results["tests"] if test["name"] in POINTS]
                assert any(verdicts) == (self.is_released or self.feedback == "at-once")
                assert "secret working" not in str(results)


@pytest.mark.parametrize("seed", range(9))
def test_every_front_end_agrees(make_world, seed):
    chance = random.Random(seed)
    history = History(make_world(exercises="[sum, sum]"), ["after-close", "at-once", "on-release"][seed % 3])
    for _ in range(STEPS):
        history.step(chance)
        history.check()
    history.check_gradescope()
