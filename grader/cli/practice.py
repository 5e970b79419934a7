"""The `practice` command, which chooses the exercises of a quiz in the terminal."""

import random
import sys
from contextlib import suppress
from pathlib import Path

import click

from grader import files
from grader.cli.quiz import TerminalQuiz
from grader.course.course import load_course
from grader.errors import UserError, suggestion
from grader.generate.exercise import Exercise, load, load_all
from grader.spec import bank

MIXED = 8


@click.command()
@click.argument("subject", metavar="[TOPIC or EXERCISE]", required=False)
@click.option("--seed", type=int, help="The same seed gives the same quiz again.")
@click.option("--count", "-n", type=click.IntRange(1), help="How many exercises to take.")
def command(subject: str | None, seed: int | None, count: int | None) -> None:
    """Take a quiz on one topic, on one exercise, or on a mix. `betahat list` shows them."""
    seed = random.randrange(10**6) if seed is None else seed
    quiz = TerminalQuiz(seed, load_course(Path()).settings.decimal)
    exercises = _choose(subject, count, random.Random(seed))
    click.secho("Type `skip` to see the answer, or `quit` to stop.", dim=True)
    if sys.stdin.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401  # gives input() line editing
    with suppress(KeyboardInterrupt, EOFError), quiz.resources:
        quiz.run(exercises)
    quiz.summarise()


def _choose(subject: str | None, count: int | None, chance: random.Random) -> list[Exercise]:
    if subject and subject not in bank.TOPICS and (subject in bank.catalogue() or Path(subject).is_file()):
        return [load(subject)] * (count or 1)
    if subject:
        # Most specs do not hold the word at all, and need not be parsed.
        texts = {path: files.decode(path.read_bytes()).lower() for path in bank.catalogue().values()}
        likely = [Exercise.at(path) for path, text in texts.items() if subject.lower() in text]
        pool = [exercise for exercise in likely if subject.lower() in map(str.lower, exercise.topics)]
        if not pool:
            topics = list(dict.fromkeys(topic for exercise in load_all() for topic in exercise.topics))
            mend = suggestion(subject, [*topics, *bank.catalogue()]) or f" The topics are {', '.join(topics)}."
            raise UserError(f"there is no topic or exercise '{subject}'.{mend}")
        chance.shuffle(pool)
        # A topic and an exercise may share a name. The exercise then comes first.
        return sorted(pool, key=lambda exercise: exercise.id != subject)[:count]
    pool = [exercise for exercise in load_all() if "code" not in exercise.types]
    return chance.sample(pool, min(count or MIXED, len(pool)))
