"""Random histories of a class, after each step of which every front end must agree with a plain model of it."""

import random
import re
from collections import Counter
from dataclasses import dataclass, field

from rulebook.world import FUTURE, LATER, PAST, World

POINTS = {"1a": 3, "1b": 1, "2a": 3, "2b": 1}
WEIGHTS = {"submit": 4, "save": 1, "close": 1, "extend": 1, "override": 2, "void": 1, "reissue": 1, "stop": 1}
STORY = ("submit", "close", "extend", "submit")
QUIZ_STORY = ("save", "close", "extend", "save", "stop")
FEEDBACK = ("after-close", "at-once", "on-release")
SEEDS, RANDOM_STEPS = range(6), 5
FRESH, STOPPED, GRADESCOPE = "work on fresh numbers", "a draft with the server stopped", "a run on Gradescope"


@dataclass
class SheetModel:
    """What a student has done on their current sheet. An answer is its text and whether that is right.

    `before` says, by label, what was right in the work that counted when this sheet came.
    """

    before: dict = field(default_factory=dict)
    is_fresh: bool = False
    draft: dict = field(default_factory=dict)
    sent: dict = field(default_factory=dict)
    code: str = ""
    started: bool = False
    ran_out: bool = False
    saw_keys: bool = False


@dataclass
class StudentModel:
    sheet: SheetModel = field(default_factory=SheetModel)
    extended: bool = False
    override: int | None = None


class History:
    """Takes steps in the world and in the model alike. `reached` counts the steps and the rarer events."""

    def __init__(self, world, feedback, is_timed):
        self.world, self.feedback, self.is_timed = world, feedback, is_timed
        self.models = {student: StudentModel() for student in world.students}
        self.is_past_due = self.is_released = self.has_new_sheets = False
        self.void, self.reached = set(), Counter()
        self.declare()

    def declare(self):
        extended = ", ".join(f"{id}: {LATER}" for id, model in self.models.items() if model.extended)
        overrides = [
            f"{{student: {id}, score: {m.override}, reason: x}}" for id, m in self.models.items() if m.override
        ]
        limit = "time_limit: 10" * self.is_timed
        self.world.terms(f"due: {PAST if self.is_past_due else FUTURE}\nfeedback: {self.feedback}\n{limit}")
        self.world.policy(f"extensions: {{{extended}}}\nvoid: {sorted(self.void)}\noverrides: [{', '.join(overrides)}]")

    def is_closed(self, model):
        return self.is_released or (self.is_past_due and not model.extended)

    def can_work(self, model):
        return not (self.is_closed(model) or model.sheet.ran_out)

    def sees(self, model):
        """Whether the student may see marks, and keys."""
        if self.is_closed(model):
            marks = self.is_released or self.feedback != "on-release"
            return marks, marks and not self.is_held(model)
        return self.feedback == "at-once" and (model.sheet.started or not self.is_timed), False

    def is_held(self, model):
        return bool(model.override) and model.override > sum(POINTS[label] for label in POINTS.keys() - self.void)

    def handed_in(self, model, *, is_over=False):
        """The answers that count on the current sheet."""
        draft_counts = self.is_timed and (is_over or not self.can_work(model))
        return model.sheet.sent or (model.sheet.draft if draft_counts else {})

    def right(self, model, *, is_over=False):
        """By label, whether the answer that counts is right."""
        sheet, work = model.sheet, self.handed_in(model, is_over=is_over)
        answered = {label[0] for label in work.keys() - self.void}
        kept = {label: right for label, right in sheet.before.items() if label[0] not in answered}
        return (kept if sheet.is_fresh or not work else {}) | {label: right for label, (_, right) in work.items()}

    def score(self, model):
        if model.override:
            return None if self.is_held(model) else model.override
        right = self.right(model)
        return sum(POINTS[label] for label in right.keys() - self.void if right[label]) if right else None

    def replace_sheet(self, model, *, is_fresh):
        model.sheet, self.has_new_sheets = SheetModel(self.right(model, is_over=True), is_fresh), True

    def visit(self, student):
        """Opening the page is what shows keys, and what brings fresh numbers once they have been shown."""
        model, page = self.models[student], self.world.text(student)
        if model.sheet.saw_keys and self.can_work(model):
            assert "fresh numbers" in page
            self.replace_sheet(model, is_fresh=True)
        return page

    def answer(self, student, chance, action):
        self.visit(student)
        model, world = self.models[student], self.world
        if self.is_timed:
            world.post(student, {}, "/work/hw/start")
            model.sheet.started |= self.can_work(model)
        keys, sheet = world.own_keys(student), model.sheet
        labels = chance.sample(sorted(POINTS.keys() - self.void), 2)
        answers = {label: keys.get(label, "1") if chance.random() < 0.7 else "1" for label in labels}
        reply = world.submit(student, answers) if action == "submit" else world.post(student, answers)
        if not self.can_work(model):
            return  # the model stays as it is, so `check` fails if the post was taken
        assert reply.status_code == 200
        sheet.draft |= {label: (text, text == keys[label]) for label, text in answers.items()}
        if action == "submit":
            sheet.sent, sheet.code = dict(sheet.draft), re.search(r"sheet (\w{6})", reply.text)[1]
        self.reached[FRESH] += sheet.is_fresh and bool(sheet.before)

    def stop(self):
        """The server stops, and stays down until every clock has run out."""
        self.world.stop()
        for sheet in (model.sheet for model in self.models.values() if model.sheet.started):
            self.world.run_out_the_clocks()
            self.reached[STOPPED] += bool(sheet.draft and not sheet.sent and not sheet.ran_out)
            sheet.ran_out = True

    def step(self, chance, action, student):
        model = self.models[student]
        if action in ("submit", "save"):
            self.answer(student, chance, action)
        elif action == "close":
            self.is_past_due, model.extended = True, False
        elif action == "extend":
            model.extended = True
        elif action == "override":
            model.override = chance.choice([2, 8])
        elif action == "void" and not any(each.sheet.is_fresh for each in self.models.values()):
            self.void = self.void or {chance.choice(["1b", "2b"])}
        elif action == "reissue":
            self.world.generate("--reissue", student)
            self.replace_sheet(model, is_fresh=False)
        elif action == "release":
            self.world.graded("--release")
            self.is_released = True
        elif action == "stop":
            self.stop()
        self.reached[action] += 1
        self.declare()
        self.check()
        if action in ("submit", "release"):
            self.check_gradescope(student)

    def check(self):
        world, expected = self.world, {id: self.score(model) for id, model in self.models.items()}
        assert world.graded() == expected
        assert world.staff_scores() == expected
        pages = {student: self.visit(student) for student in self.models}
        if self.has_new_sheets:
            expected, self.has_new_sheets = {id: self.score(model) for id, model in self.models.items()}, False
            world.generate()
            assert world.graded() == expected
        world.publish()
        for student, model in self.models.items():
            sees_marks, sees_keys = self.sees(model)
            feedback = world.published(student, "feedback.html")
            assert (feedback is not None) == sees_marks
            assert ("secret working" in pages[student]) == ("secret working" in (feedback or "")) == sees_keys
            total = f"{expected[student]} of "
            assert (total in (feedback or "")) == (sees_marks and expected[student] is not None)
            if not self.can_work(model):
                assert (total in pages[student]) == (sees_marks and expected[student] is not None)
            if sees_keys:
                is_blank = not self.right(model) and not (model.override and model.sheet.is_fresh)
                model.sheet.saw_keys |= bool(self.handed_in(model)) or is_blank

    def check_gradescope(self, student):
        """Gradescope knows of no earlier submission, so it is compared where no mark is carried over."""
        model = self.models[student]
        if not model.sheet.sent or (model.sheet.is_fresh and model.sheet.before) or self.is_held(model):
            return
        answers = {label: text for label, (text, _) in model.sheet.sent.items()}
        results = self.world.on_gradescope(student, {"sheet": model.sheet.code, **answers})
        assert results["score"] == self.score(model)
        verdicts = [test["visibility"] == "visible" for test in results["tests"] if test["name"] in POINTS]
        assert any(verdicts) == (self.is_released or self.feedback == "at-once")
        assert "secret working" not in str(results)
        self.reached[GRADESCOPE] += 1


def walk(folder, seed):
    """One student's story, which chance alone would seldom tell, among random steps; then a release."""
    chance, is_timed = random.Random(seed), seed % 2 == 1
    folder.mkdir(parents=True)
    history = History(World(folder, exercises="[sum, sum]"), FEEDBACK[seed % 3], is_timed)
    steps = [(action, "ada") for action in (QUIZ_STORY if is_timed else STORY)]
    for action in chance.choices(list(WEIGHTS), list(WEIGHTS.values()), k=RANDOM_STEPS):
        steps.insert(chance.randint(0, len(steps)), (action, chance.choice(history.world.students)))
    try:
        for action, student in [*steps, ("release", "ada")]:
            history.step(chance, action, student)
    finally:
        history.world.stop()
    return history.reached


def test_every_front_end_agrees(tmp_path):
    reached = sum((walk(tmp_path / str(seed) / "course", seed) for seed in SEEDS), Counter())
    assert reached.keys() >= WEIGHTS.keys()
    assert min(reached[event] for event in (FRESH, STOPPED, GRADESCOPE)) >= 2, reached
