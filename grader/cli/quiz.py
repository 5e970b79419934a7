"""The dialogue of a quiz in the terminal."""

import os
import select
import sys
import tempfile
from collections import Counter, deque
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader import files
from grader.answers.code import CodePart, standalone_grader
from grader.answers.question import Decimal
from grader.answers.results import PartResult
from grader.answers.written import WrittenQuestion
from grader.cli.output import say
from grader.errors import UserError
from grader.generate.exercise import Exercise
from grader.generate.variant import Variant
from grader.maths.figures import Plot
from grader.maths.text import Text, literal
from grader.render import terminal
from grader.render.plot import svg
from grader.spec import bank
from grader.text import without_controls
from grader.workflows.precheck import code_in

if TYPE_CHECKING:
    from grader.solver.grading import CodeGrader

TRIES = 2
ROUNDS = 3
"""How often one exercise may come up, with fresh numbers each time, while it is missed."""

_VERDICTS = {
    "correct": ("✓ Correct.", "green"),
    "partial": ("◐ Partly right.", "yellow"),
    "invalid": ("? Unreadable.", "yellow"),
}


@dataclass
class TerminalQuiz:
    """A practice session in the terminal, with its tallies by topic."""

    seed: int
    decimal: Decimal
    asked: Counter[str] = field(default_factory=Counter)
    first_time: Counter[str] = field(default_factory=Counter)
    second_time: Counter[str] = field(default_factory=Counter)
    written: int = 0
    resources: ExitStack = field(default_factory=ExitStack)

    def run(self, exercises: list[Exercise]) -> None:
        waiting = deque((exercise, 1) for exercise in exercises)
        while waiting:
            exercise, round = waiting.popleft()
            clean = self.pose(exercise, exercise.draw(self.seed), len(waiting))
            self.seed += 1
            if not clean and round < ROUNDS and "code" not in exercise.types:
                waiting.append((exercise, round + 1))
                click.secho("This one will come back with fresh numbers.", dim=True)

    def pose(self, exercise: Exercise, variant: Variant, left: int) -> bool:
        """Ask every part of a variant, and say whether all were right at the first try."""
        say(f"\n{exercise.topic} · {left} more to come", dim=True)
        click.echo(terminal.statement(variant, self.show_plot))
        for name, content in variant.files.items():
            files.write(self.folder / name, content)
            click.echo(f"\nYour data: {self.folder / name}")
        right: dict[str, str] = {}
        clean = True
        for name in variant.parts:
            click.echo(f"\n{terminal.part(variant, name, self.show_plot)}")
            if isinstance(question := variant.questions.get(name), WrittenQuestion):
                self.compare(question)
                continue
            tries = self.ask(variant, name, right)
            self.asked[exercise.topic] += 1
            self.first_time[exercise.topic] += tries == 1
            self.second_time[exercise.topic] += tries > 1
            clean &= tries == 1
        if variant.solution:
            click.secho("\nWorked solution", bold=True)
            click.echo(terminal.text(variant.solution, self.show_plot))
        return clean

    def compare(self, question: WrittenQuestion) -> None:
        """Take a written answer, then show the model answer and the rubric for the student to judge it by."""
        _read_answer()
        self.written += 1
        click.secho("  Compare yours with the model answer:", bold=True)
        click.echo(terminal.text(question.model_answer, self.show_plot, "  "))
        if question.rubric_texts:
            click.secho("  A marker looks for:", bold=True)
        for text in question.rubric_texts.values():
            click.echo(f"  - {terminal.text(text, self.show_plot, '    ').lstrip()}")

    def ask(self, variant: Variant, name: str, right: dict[str, str]) -> int:
        """Ask one part, and return the try on which it was right, or 0. A right answer is added to `right`."""
        part, used = variant.parts[name], 0
        if isinstance(part, CodePart):
            if not Path(part.file).exists():
                files.write(Path(part.file), part.starter.text if part.starter else "")
            click.echo(f"  Edit {Path(part.file).resolve()}, then press Enter to grade it.")
        while (text := _read_answer()) is not None:
            if isinstance(part, CodePart):
                result = variant.mark({}, files=code_in(Path()), code=self.code).parts[name]
            elif text:
                result = variant.mark(right | {name: text}, decimal=self.decimal).parts[name]
            else:
                continue
            _tell(result)
            used += result.verdict not in ("invalid", "blank")
            if result.verdict == "correct":
                right |= {name: text} if text and not result.code else {}
                return used
            if used >= TRIES and not result.code:
                break
            click.echo("  That costs no try." if result.verdict == "invalid" else "  Try again.")
        if question := variant.questions.get(name):
            say(f"  The answer is {question.key}.")
        return 0

    @cached_property
    def code(self) -> "CodeGrader":
        return self.resources.enter_context(standalone_grader("own"))

    @cached_property
    def folder(self) -> Path:
        return Path(tempfile.mkdtemp(prefix="betahat-practice-"))

    def show_plot(self, plot: Plot) -> str:
        path = self.folder / f"plot-{sum(1 for _ in self.folder.glob('*.svg')) + 1}.svg"
        files.write(path, svg(plot))
        if sys.stdout.isatty() and (sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys()):
            click.launch(str(path))
        return f"[Plot: {plot.alt} It is in {path} ]"

    def summarise(self) -> None:
        if not self.asked:
            click.echo("\nWritten answers are not marked in practice." if self.written else "\nNothing was answered.")
            return
        rows = [("Topic", "Parts", "First try", "Later", "Missed")]
        for topic, asked in self.asked.items():
            first, second = self.first_time[topic], self.second_time[topic]
            rows.append((without_controls(topic), str(asked), str(first), str(second), str(asked - first - second)))
        click.secho("\nSummary", bold=True)
        click.echo("\n".join(terminal.columns(rows, "<>")))
        weakest = min(self.asked, key=lambda topic: self.first_time[topic] / self.asked[topic])
        if self.first_time[weakest] < self.asked[weakest] and weakest in bank.TOPICS:
            click.echo(f"Next: betahat practice {weakest}")


def _read_answer() -> str | None:
    """One answer, over several lines if they are pasted or a bracket is open. None to skip the part."""
    text = input("  > ").strip()
    while text.count("[") > text.count("]") and sys.stdin.isatty() and (more := input("  … ").strip()):
        text += f"\n{more}"
    while _is_pasting():
        text += f"\n{input()}"
    if text.lower() in ("quit", "exit"):
        raise EOFError
    return None if text.lower() == "skip" else text


def _is_pasting() -> bool:
    """Whether more lines are already waiting at the terminal."""
    return sys.stdin.isatty() and os.name == "posix" and bool(select.select([sys.stdin], [], [], 0.05)[0])


def _tell(result: PartResult) -> None:
    if result.verdict == "error":
        raise UserError(f"this part could not be marked: {result.staff_notes}")
    word, colour = _VERDICTS.get(result.verdict, ("✗ Not right.", "red"))
    read = f" Read as {result.read_as}." if result.read_as not in ("", result.typed) else ""
    click.echo(f"  {click.style(word, fg=colour, bold=True)}{without_controls(read)}")
    if result.code:
        say("  " + result.code.feedback.replace("\n", "\n  "))
        return
    for note in result.notes:
        click.echo(terminal.text(note if isinstance(note, Text) else literal(note), indent="  "))
