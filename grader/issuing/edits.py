"""An issued variant after its exercise has been edited: the wording that the student read, with today's keys."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from string import ascii_uppercase

from grader.answers.choice import ChoiceQuestion
from grader.answers.code import CodePart, CodeQuestion
from grader.answers.question import Frozen, Irreconcilable, Question
from grader.answers.registry import ExerciseSpec
from grader.course.assignment import Assignment
from grader.course.copies import is_bundled
from grader.errors import UserError
from grader.generate.frozen import thaw
from grader.generate.variant import Variant
from grader.issuing.pairing import NUMBERS, Pairing
from grader.issuing.record import IssuedExercise
from grader.lazy import cached_property
from grader.maths.figures import Picture
from grader.maths.text import Text, literal


class QuestionChanged(Irreconcilable):
    """An edit to both a question and its answer, which staff have yet to accept."""


@dataclass(frozen=True)
class EditedVariant(Variant):
    """A variant under today's spec that shows the wording of `read`, the version that its student was given."""

    read: Variant = field(repr=False)

    @cached_property
    def title(self) -> Text:
        return self.read.title

    @cached_property
    def prompt(self) -> Text:
        return self.read.prompt

    @cached_property
    def asks(self) -> dict[str, Text]:
        return self.read.asks

    @cached_property
    def files(self) -> dict[str, str]:
        return self.read.files


def issued_variant(assignment: Assignment, posed: IssuedExercise, frozen: Frozen) -> Variant:
    """An exercise on a sheet, ready to show and to mark. Raises `Irreconcilable`."""
    copies = assignment.copies
    issued = _as_issued(thaw(copies.load(posed.copy), frozen), frozen)
    latest = _latest_copy(assignment, posed)
    if latest == posed.copy and not posed.reworded:
        _add_other_versions(issued, posed.copy, assignment, posed, frozen)
        return issued
    today = _under(assignment, latest, posed, frozen)
    _add_other_versions(today, latest, assignment, posed, frozen)
    read = _under(assignment, posed.reworded, posed, frozen) if posed.reworded else issued
    for name, label in () if assignment.is_as_issued else posed.labels:
        # The student may have answered either wording.
        for before in (issued, read) if posed.reworded else (issued,):
            if change := _change(before, today, name):
                _check_accepted(assignment, today, name, label, change)
    for name, question in today.questions.items():
        if isinstance(question, ChoiceQuestion):
            _show(question, list(read.questions[name].texts))
    return EditedVariant(today.id, today.scope, today.drawn, today.drawn_parts, read)


def issued_starters(assignment: Assignment, posed: IssuedExercise, frozen: Frozen) -> Iterator[tuple[str, str]]:
    """Each starter that the student may have for an exercise, after its part's name.

    It costs far less than opening the sheet, since nothing else of the issued version is worked out.
    """
    with suppress(UserError):  # grading reports a sheet that no longer opens
        exercise = assignment.copies.load(posed.copy) if posed.copy else assignment.exercises[posed.exercise]
        scope = thaw(exercise, frozen | {"parts": {}, "printed": {}}).scope
        for name, part in exercise.spec.parts.items():
            if isinstance(part, CodePart) and part.starter:
                yield name, part.filled(part.starter, scope).text
        for other in _other_versions(assignment, posed, frozen, exercise.spec):
            yield from ((name, part.starter.text) for name, part in other.code_parts.items() if part.starter)


def new_wording(assignment: Assignment, posed: IssuedExercise, frozen: Frozen) -> str | None:
    """The name of today's copy of the exercise, if it reads differently from the one that the student has."""
    latest = _latest_copy(assignment, posed)
    if latest == (posed.reworded or posed.copy):
        return None
    shown = issued_variant(assignment, posed, frozen)
    read = shown.read if isinstance(shown, EditedVariant) else shown
    return latest if list(_wording(read)) != list(_wording(_under(assignment, latest, posed, frozen))) else None


def is_edited(assignment: Assignment, posed: IssuedExercise) -> bool:
    """Whether the exercise is marked by another version than the one that it was drawn from."""
    return not posed.copy or _latest_copy(assignment, posed) != posed.copy


def _latest_copy(assignment: Assignment, posed: IssuedExercise) -> str:
    """The copy whose keys count. One bundled version never replaces another."""
    if assignment.is_as_issued:
        return posed.reworded or posed.copy
    today = assignment.copies.today[posed.exercise].name
    return posed.copy if is_bundled(today) and is_bundled(posed.copy) else today


def _under(assignment: Assignment, copy: str, posed: IssuedExercise, frozen: Frozen) -> Variant:
    copies = assignment.copies
    return thaw(copies.load(copy), frozen, Pairing(copies.load(posed.copy), frozen))


def _add_other_versions(
    variant: Variant, copy: str, assignment: Assignment, posed: IssuedExercise, frozen: Frozen
) -> None:
    """Tell the code parts of a variant, which is under this copy, of the other versions that went out."""
    spec = assignment.copies.load(copy).spec
    for other in _other_versions(assignment, posed, frozen, spec) if spec.code_parts else ():
        for name, part in other.code_parts.items():
            if isinstance(task := variant.drawn_parts[name], CodeQuestion):
                task.other_versions += (part,)


def _other_versions(
    assignment: Assignment, posed: IssuedExercise, frozen: Frozen, spec: ExerciseSpec
) -> Iterator[Variant]:
    """The draw under each version of the exercise that hands out other code than `spec` does.

    Every version in the record counts: a run of `generate` for one student writes the whole class's files.
    """
    copies = assignment.copies
    for copy in dict.fromkeys([*copies.issued, copies.today[posed.exercise].name]):
        with suppress(UserError):
            if PurePosixPath(copy).stem == posed.exercise and _code_given(copies.load(copy).spec) != _code_given(spec):
                yield _under(assignment, copy, posed, frozen)


def _code_given(spec: ExerciseSpec) -> list[object]:
    return [(part.starter, part.public_tests) for part in spec.code_parts]


def _as_issued(variant: Variant, frozen: Frozen) -> Variant:
    """The variant with its options' recorded texts, where they were reworded before the record had copies."""
    for name, issued in frozen["parts"].items():
        if issued.get("older_wording") and isinstance(question := variant.questions[name], ChoiceQuestion):
            pairs = zip(question.texts, issued["options"], strict=True)
            _show(question, [text if str(text) == kept else literal(kept) for text, (_, kept) in pairs])
    return variant


def _show(question: ChoiceQuestion, texts: list[Text]) -> None:
    question.form = question.form._replace(options=tuple(map(str, texts)))
    question.texts = texts


def _wording(variant: Variant) -> Iterator[object]:
    """All that a sheet shows of a variant."""
    spec = variant.spec
    templates = [spec.title, spec.prompt, *(part.ask for part in variant.parts.values())]
    for question in variant.questions.values():
        if isinstance(question, ChoiceQuestion):
            templates += [option.text for option in question.options]
    yield from (template.source for template in templates)
    for template in templates:
        text = template.fill(variant.scope)
        yield str(text), [piece.data for piece in text.pieces if isinstance(piece, Picture)]
    yield variant.files
    yield [
        source.text for part in variant.code_parts.values() for source in (part.starter, part.public_tests) if source
    ]


def _asked(variant: Variant, name: str) -> dict[str, str]:
    """The texts that pose a part's question, each under what a message calls it."""
    drawn = variant.drawn_parts[name]
    texts = {"the prompt": variant.prompt, "the question": variant.asks[name]}
    texts |= {f"option {letter}": text for letter, text in zip(ascii_uppercase, drawn.texts, strict=False)}
    asked = {what: " ".join(str(text).split()) for what, text in texts.items()}
    others = (str(text.fill(variant.scope)) for text in drawn.part.shown() if text is not drawn.part.ask)
    return asked | {"the unit or labels": ", ".join(others)}


def _right(variant: Variant, name: str) -> tuple[str, object]:
    """What is right in a part: in words for a message, and whatever else decides it."""
    drawn = variant.drawn_parts[name]
    if isinstance(drawn.part, CodePart):
        return "", [source.text for source in (drawn.part.tests, *drawn.part.suite.support)]
    accept = getattr(drawn.part, "accept", None)
    with suppress(UserError):
        if isinstance(drawn, Question):
            return drawn.key, accept and accept.source.split()
    return "nothing", None


def _change(before: Variant, today: Variant, name: str) -> list[str]:
    """Both versions of a part that may no longer be the same question; empty if it plainly is."""
    old, new = _asked(before, name), _asked(today, name)
    edited = [what for what in old if old[what] != new[what]]
    if not edited:
        return []
    was, now = _right(before, name), _right(today, name)
    options = (what for what in edited if what.startswith("option"))
    if was == now and all(NUMBERS.findall(old[what]) == NUMBERS.findall(new[what]) for what in options):
        return []
    lines = [f"  {what}\n    as issued: {old[what]}\n    now:       {new[what]}" for what in edited]
    if was[0] != now[0]:
        return [*lines, f"  what is right\n    as issued: {was[0]}\n    now:       {now[0]}"]
    return lines if was == now else [*lines, f"  {'its `accept` rule' if was[0] else 'its hidden tests'} changed too"]


def _check_accepted(assignment: Assignment, today: Variant, name: str, label: str, change: list[str]) -> None:
    accepted, part = assignment.accepted_edits, f"{today.id}/{name}"
    if isinstance(accepted, UserError):
        raise QuestionChanged(accepted.message, accepted.place)
    if accepted.isdisjoint({part.lower(), label}):
        lines = (
            f"{part} has changed since it was issued, both in what it asks and in what is right:",
            *change,
            f"If it is still the same question, add `accept_edits: [{part}]` to {assignment.policy_path.name}.",
            "If not, undo the edit; `void` in that file withdraws a part.",
        )
        raise QuestionChanged("\n".join(lines), today.parts[name].place)
