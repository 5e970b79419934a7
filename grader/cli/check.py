"""The `check` command, which looks for faults in exercises and assignments."""

import re
from collections.abc import Iterator
from pathlib import Path

import click

from grader.cli.output import say
from grader.errors import UserError
from grader.files import decode
from grader.generate.check import DEFAULT_DRAWS, Findings, check
from grader.generate.exercise import Exercise, load
from grader.spec import bank, yamlfile
from grader.text import counted

_OUR_FIELDS = re.compile(r"\b(exercises?|parts)\W{0,3}:", re.IGNORECASE)
"""What tells an assignment or a spec from another tool's YAML, such as environment.yml."""


@click.command()
@click.argument("targets", nargs=-1, metavar="[EXERCISE or ASSIGNMENT]...")
@click.option(
    "--draws", "-n", type=click.IntRange(1), default=DEFAULT_DRAWS, show_default=True, help="Variants to try."
)
@click.option("--quiet", "-q", is_flag=True, help="Leave out the statistics.")
@click.pass_context
def command(context: click.Context, targets: tuple[str, ...], draws: int, quiet: bool) -> None:
    """Draw many variants of each exercise, and report every fault with a seed that shows it.

    With no argument: the course's own exercises and assignments, or outside a course the bundled bank.
    """
    faults, checked = 0, set()
    for target in [found for name in targets for found in _resolve(name)] or _everything():
        try:
            exercises, unfit = _exercises(target)
        except UserError as error:
            exercises, unfit = [], [error]
        for fault in unfit:
            say(str(fault), fg="red")
        faults += len(unfit)
        for exercise in exercises:
            if exercise.path.resolve() not in checked:
                checked.add(exercise.path.resolve())
                findings = check(exercise, draws)
                faults += len(findings.faults)
                _print(exercise, findings, quiet)
    click.echo(f"Checked {counted(len(checked), 'exercise')}: {counted(faults, 'fault') if faults else 'no faults'}.")
    context.exit(1 if faults else 0)


def _resolve(target: str) -> list[Path]:
    path = Path(target)
    if path.is_dir() and (inside := bank.specs_in(path / "exercises" if (path / "course.yaml").exists() else path)):
        return list(inside.values())
    return [bank.find(target)]


def _everything() -> list[Path]:
    own = list(bank.specs_in(Path("exercises")).values())
    if Path("course.yaml").exists():
        from grader.course.assignment_paths import assignments_in, assignments_under

        beside = [path for path in assignments_in(Path()) if _OUR_FIELDS.search(decode(path.read_bytes()))]
        return list(dict.fromkeys([*own, *beside, *assignments_under(Path())]))
    return own or list(bank.specs_in(bank.BUNDLED).values())


def _exercises(path: Path) -> tuple[list[Exercise], list[UserError]]:
    """The exercise at this path or those of the assignment there, and any faults of the assignment itself."""
    if "exercises" not in yamlfile.read(path):
        return [load(path)], []
    from grader.course.assignment import load_assignment
    from grader.workflows.printing import unfit_for_paper

    assignment = load_assignment(path)
    for id in assignment.copies.outdated():
        click.echo(
            f"{id}: the bundled exercise is newer than the copy that {path.name} was issued and is graded with. "
            f"To grade with the newer one, run `betahat new {id} --like {id}`."
        )
    return list(assignment.exercises.values()), list(unfit_for_paper(assignment))


def _print(exercise: Exercise, findings: Findings, quiet: bool) -> None:
    state = click.style("faulty", fg="red") if findings.faults else click.style("ok", fg="green")
    click.echo(f"{exercise.id}: {state}")
    for fault in findings.faults.values():
        say(str(fault), fg="red")
    if not quiet and findings.draws:
        for line in _statistics(findings):
            say(f"  {line}")


def _statistics(findings: Findings) -> Iterator[str]:
    distinct, estimate = len(findings.fingerprints), findings.estimated_variants
    more = f", of about {estimate:,}" if estimate else ", with too few repeats to estimate all"
    seen = f"{counted(distinct, 'distinct variant')} in {findings.draws:,} draws"
    yield seen if estimate == distinct else seen + more
    for obstacle, count in findings.removed.most_common():
        yield f"{count / findings.tries:4.0%} of tries removed: {obstacle.what} (line {obstacle.place.line})"
    for name, answers in findings.answers.items():
        answer, count = answers.most_common(1)[0]
        yield f"{count / findings.draws:4.0%} of draws: the commonest answer to '{name}' is right ({answer[:50]})"
    if copying := findings.copying:
        yield f"{copying[0]:4.0%} of the points are earned by a classmate's keys, {copying[1]:.0%} by follow-through"
