"""Words the feedback on code. Of a hidden case a student learns only what no submitted code could have written."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import islice
from typing import Any

import numpy as np

from grader.sandbox import arrays, buffers, generators
from grader.sandbox.limits import Stopped, explain
from grader.sandbox.paths import OWN_PACKAGES
from grader.sandbox.raised import Raised, standard_type
from grader.sandbox.remote import Call, Remote
from grader.solver.program import Program
from grader.solver.records import CaseResult, CodeResult, Limits, PublicExample
from grader.solver.running import Observation, Run
from grader.text import without_controls

MAX_NOTES = 8
MAX_CALLS_SHOWN = 3
MAX_ITEMS = 12
MAX_LINE = 400


def outcome(seen: Observation, program: Program, limits: Limits) -> str:
    """Why a case failed, with none of its data."""
    if seen.stopped or not seen.failure:
        return explain(seen.stopped or "garbled", limits)
    if raised := seen.failure.raised:
        return f"raised {_type_name(raised, program)}{_at(raised, program)}"
    return seen.failure.summary


def detail(seen: Observation, program: Program, limits: Limits) -> str:
    """Why a case failed, in full."""
    lines = [] if seen.passed else [outcome(seen, program, limits)]
    if (failure := seen.failure) and not seen.stopped:
        lines.append(f"{failure.place}: {failure.kind.__name__}: {failure.text}".removeprefix(": "))
    if seen.printed:
        lines.append(f"printed: {seen.printed.rstrip()}")
    return printable("\n".join(lines))


def for_staff(cases: Sequence[CaseResult], notes: Sequence[str], run: Run) -> str:
    """All that is known of a run, hidden data included: each case's detail, the notes, and what its import printed."""
    broken_first = sorted(cases, key=lambda case: case.outcome != "error")  # an attention item quotes only the start
    details = [f"{case.name} [{case.outcome}] {case.detail}" for case in broken_first if case.detail]
    printed = [printable(f"printed on import: {run.import_printed}")] if run.import_printed else []
    return "\n".join([*details, *notes, *printed])


def tally(cases: Sequence[CaseResult], kind: str) -> str:
    """How many cases were passed. `kind` says which were run."""
    counted = [case for case in cases if case.outcome != "skipped"]
    return f"Passed {_passed(counted)} {kind} {'case' if len(counted) == 1 else 'cases'}."


def _case_list(result: CodeResult) -> str:
    """One line for each test's docstring, and under it the ways in which its cases failed."""
    groups: dict[str, list[CaseResult]] = {}
    for case in result.cases:
        if case.outcome != "skipped":
            groups.setdefault(case.title, []).append(case)
    lines = [result.tally]
    for title, group in groups.items():
        problems = Counter(case.message for case in group if case.outcome != "passed")
        lines.append(f"  {'FAIL' if problems else 'ok  '}  {title} ({_passed(group)})")
        lines += [f"          {message}" for message in problems]
    return "\n".join(lines)


def as_text(result: CodeResult) -> str:
    """A result's feedback in plain text, the diagnosis first."""
    examples = [
        "\n".join([each.heading, *(f"  {label + ':':9} {text}" for label, text in each.rows)])
        for each in result.examples
    ]
    return "\n\n".join(filter(None, [result.diagnosis, _case_list(result), *examples, "\n".join(result.notes)]))


def example(
    title: str, seen: Observation, model: Observation | None, program: Program, limits: Limits
) -> PublicExample:
    """A public case with its input, and the expected and actual results."""
    rows = []
    theirs = {call.number: call for call in model.calls} if model and model.passed else {}
    # Looking a method up says nothing that the call to it does not.
    telling = [call for call in seen.calls if not (call.args is None and isinstance(call.result, Remote))]
    for call in telling[-MAX_CALLS_SHOWN:]:
        rows.append(("input", _call(call)))
        if call.number in theirs and theirs[call.number].name == call.name:
            expected = theirs[call.number].result
            rows.append(
                ("expected", f"raises {expected.lineage[0]}" if isinstance(expected, Raised) else show(expected))
            )
        rows.append(("actual", _result(call.result, program, limits)))
    if (failure := seen.failure) and not (seen.stopped or failure.raised):
        rows.append(("problem", _clip(failure.text) if failure.text and not theirs else failure.summary))
    if seen.printed:
        rows.append(("printed", _clip(seen.printed)))
    return PublicExample(printable(title), seen.passed, tuple((label, printable(text)) for label, text in rows))


def notes(run: Run, program: Program, limits: Limits) -> list[str]:
    """What went wrong on the way in. The worker had met no case yet, so its own words can be shown."""
    lines = list(program.notes)
    if run.import_stops:
        rest = "No more cases could be run." if run.cannot_import else "So only its definitions were loaded."
        lines.append(f"While being imported, your code {explain(run.import_stops[0], limits)}. {rest}")
    lines += dict.fromkeys(_trouble(raised, program) for raised in run.import_troubles or ())
    if len(lines) > MAX_NOTES:
        lines[MAX_NOTES:] = [f"There are {len(lines) - MAX_NOTES} more notes like these."]
    if run.dropped_output:
        lines.append(f"Your code printed more than the output limit of {limits.output_kb} kB; the rest was dropped.")
    elif run.import_printed.strip() and not run.import_troubles:
        lines.append("Your code prints when it is imported. Printed output is not marked.")
    return [printable(line) for line in lines]


def missing_libraries(run: Run, program: Program) -> list[str]:
    results = [call.result for seen in run.seen.values() for call in seen.calls]
    raised = [each for each in results if isinstance(each, Raised) and each.missing and program.mentions(each.missing)]
    raised += run.import_troubles or ()
    names = {each.missing[:100] for each in raised if all(map(str.isidentifier, each.missing.split(".")))}
    return sorted(name for name in names if name not in OWN_PACKAGES)[:MAX_NOTES]


def show(value: Any, depth: int = 0) -> str:
    """A value as one short line, with floating-point noise left out."""
    if arrays.is_sparse(value):
        return f"sparse {show(value.tocsr()[(slice(MAX_ITEMS + 1),) * value.ndim].toarray())}"
    if isinstance(value, buffers.KINDS):
        return f"a file holding {show(buffers.take_apart(value)[0])}"
    if isinstance(value, np.ndarray | np.generic) or type(value).__name__ in ("Series", "DataFrame"):
        array = np.asarray(value)
        value = array[(slice(MAX_ITEMS + 1),) * array.ndim].tolist() if array.ndim else array.item()
    if isinstance(value, list | tuple | set | dict) and depth > 3:
        return "..."
    if isinstance(value, dict):
        return "{" + _join(f"{show(key, depth + 1)}: {show(item, depth + 1)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple | set):
        opening, closing = "()" if isinstance(value, tuple) else "[]"
        return opening + _join(show(item, depth + 1) for item in value) + closing
    if isinstance(value, generators.KINDS):
        return "<random generator>"
    if callable(value) and not isinstance(value, Remote | type):
        return "<function>"
    if isinstance(value, float):
        return f"{value:.10g}"
    try:
        return _clip(str(value) if isinstance(value, Fraction) else repr(value))
    except ValueError:
        return "a very long number"


def printable(text: str) -> str:
    """The text without characters that could drive a terminal or spoil a file."""
    return without_controls(text, "?")


def _trouble(raised: Raised, program: Program) -> str:
    name, at = raised.lineage[0], _at(raised, program)
    if raised.warning:
        return f"Your code gave a {name}{at}: {_clip(raised.text)}"
    if raised.missing and raised.missing not in OWN_PACKAGES:
        cause = f"{_clip(raised.missing)} is not installed on the grading machine, nor among your files"
    elif name == "EOFError":
        cause = "nobody is there to answer input() (EOFError)"
    elif name == "SystemExit":
        cause = "it calls sys.exit() (SystemExit)"
    else:
        cause = f"{name}: {_clip(raised.text)}".rstrip(": .")
    return f"The top-level statement{at} was skipped: {cause}."


def _type_name(raised: Raised, program: Program) -> str:
    """The name of the exception's nearest class that is standard or in the code. Another may spell out hidden data."""
    known = (name for name in raised.lineage if standard_type(name) or program.mentions(f"class {name}"))
    return next(known, "an exception")


def _at(raised: Raised, program: Program) -> str:
    module = program.modules.get(raised.module)
    return f" at {module.place(raised.line)}" if module else ""


def _call(call: Call) -> str:
    if call.args is None:
        return call.name
    arguments = [*map(show, call.args), *(f"{name}={show(value)}" for name, value in call.keywords.items())]
    return _clip(f"{call.name}({', '.join(arguments)})")


def _result(result: Any, program: Program, limits: Limits) -> str:
    if isinstance(result, Stopped):
        return explain(result.cause, limits)
    if isinstance(result, Raised):
        return f"raised {result.lineage[0]}{_at(result, program)}: {_clip(result.text)}".removesuffix(": ")
    return _clip(show(result))


def _passed(cases: Sequence[CaseResult]) -> str:
    return f"{sum(case.outcome == 'passed' for case in cases)} of {len(cases)}"


def _join(items: Iterable[str]) -> str:
    rest: Iterator[str] = iter(items)
    return ", ".join([*islice(rest, MAX_ITEMS), *("..." for _ in islice(rest, 1))])


def _clip(text: str) -> str:
    line = " ".join(text[: MAX_LINE * 2].split())
    return line if len(line) <= MAX_LINE else f"{line[:MAX_LINE]}..."
