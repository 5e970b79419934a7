"""The `mark` command, which marks answers to one variant of an exercise."""

import json
import os
import re
from pathlib import Path

import click

from grader.answers.code import standalone_grader
from grader.answers.results import Result
from grader.cli import options
from grader.cli.output import say
from grader.course.course import Course, load_course
from grader.errors import Place, UserError
from grader.files import MEGABYTE, decode, read_bytes
from grader.generate.exercise import load
from grader.generate.variant import Variant
from grader.solver.filenames import answered_by, stored_name

_COLOURS = {"correct": "green", "partial": "yellow", "invalid": "yellow", "incorrect": "red", "error": "red"}
_MAX_FILE = 10 * MEGABYTE


@click.command()
@click.argument("exercise")
@click.argument("given", nargs=-1, metavar="PART=ANSWER... or FILE")
@options.seed
@options.as_json
@options.unconfined
def command(exercise: str, given: tuple[str, ...], seed: int, as_json: bool, unconfined: bool) -> None:
    """Mark answers to one variant of EXERCISE.

    A FILE is code (.py or .ipynb), or text with one `part: answer` a line.

    \b
    betahat mark normal-equations --seed 7 d=20 'beta=[0.9, 1.4]'
    betahat mark fit-ols solver.py
    """
    loaded = load(exercise)
    variant, decimal = loaded.draw(seed), _course_of(loaded.path).settings.decimal
    answers, code = _gather(variant, given)
    if code:
        with standalone_grader("unconfined" if unconfined else "others") as grader:
            result = variant.mark(answers, files=code, decimal=decimal, code=grader)
    else:
        result = variant.mark(answers, decimal=decimal)
    if as_json:
        click.echo(json.dumps(result.as_json(), indent=2))
    else:
        _print(result)
    for name, part in result.parts.items():
        if part.verdict == "error":
            raise UserError(f"part '{name}' could not be marked: {part.staff_notes}")


def _course_of(spec: Path) -> Course:
    """The course that holds the exercise, or else the one that the command is run in."""
    home = load_course(spec.parent)
    return home if home.has_settings else load_course(Path())


def _gather(variant: Variant, given: tuple[str, ...]) -> tuple[dict[str, str], dict[str, bytes]]:
    answers: dict[str, str] = {}
    code: dict[str, bytes] = {}
    scripts: list[Path] = []
    for item in given:
        name, equals, answer = item.partition("=")
        if equals and name in variant.code_parts and os.path.isfile(answer):
            code[stored_name(variant.code_parts[name].file, Path(answer).name)] = read_bytes(Path(answer), _MAX_FILE)
            continue
        if equals and not os.path.isfile(item):
            found = {name.strip(): answer}
        elif item.lower().endswith((".py", ".ipynb")):
            scripts.append(Path(item))
            continue
        else:
            found = _from_file(variant, Path(item))
        for name in found.keys() & answers.keys():
            raise UserError(f"part '{name}' is answered twice. Give it once.")
        answers |= found
    if scripts and not variant.code_parts:
        raise UserError(f"{variant.id} asks for no code. Give answers as PART=ANSWER.")
    wanted = [part.file for part in variant.code_parts.values()]
    for script in scripts:
        target = answered_by(script.name, wanted)
        code[stored_name(target, script.name) if target else script.name] = read_bytes(script, _MAX_FILE)
    if scripts and len(wanted) == 1 and not any(answered_by(name, wanted) for name in code):
        code[stored_name(wanted[0], scripts[0].name)] = code.pop(scripts[0].name)
    return answers, code


def _from_file(variant: Variant, path: Path) -> dict[str, str]:
    from grader.issuing.sheet import labels_for
    from grader.submissions.answers_file import parse_answers

    if not os.path.isfile(path):
        raise UserError(f"'{path}' is neither PART=ANSWER nor a file. The parts are {', '.join(variant.parts)}.")
    labels = labels_for(1, list(variant.parts))
    names = "|".join(map(re.escape, labels))
    text = re.sub(
        rf"(?m)^\s*?({names}) *[:=]", lambda found: f"{labels[found[1]]}:", decode(read_bytes(path, _MAX_FILE))
    )
    written = [labels[name] for name, part in variant.drawn_parts.items() if part.marked_by_staff]
    parsed = parse_answers(text, labels.values(), written)
    for problem in parsed.problems:
        say(f"{Place(path, problem.line)}: {problem.message}", err=True)
    return {name: parsed.answers[label] for name, label in labels.items() if label in parsed.answers}


def _print(result: Result) -> None:
    for name, part in result.parts.items():
        score = "–" if part.score is None else f"{part.score:g}"
        click.secho(f"{name}: {part.verdict} ({score}/{part.max_score:g})", fg=_COLOURS.get(part.verdict), bold=True)
        say("  " + part.feedback.replace("\n", "\n  "))
    if result.score is not None:
        click.echo(f"Score: {result.score:g}/{result.max_score:g}")
    elif unmarked := [name for name, part in result.parts.items() if part.verdict == "unmarked"]:
        click.echo(f"There is no score until staff have marked {', '.join(unmarked)}.")
