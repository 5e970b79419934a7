"""Running the public tests on a student's code, for homework and for practice."""

from collections.abc import Sequence

from grader.issuing.sheet import SheetPart
from grader.solver.records import CodeResult
from grader.submissions.attempts import Work
from grader.web.code_queue import CodeJob, CodeQueue
from grader.web.entries import code_name, code_parts


def public_results(
    queue: CodeQueue, owner: str, scope: str, items: Sequence[SheetPart], work: Work, *, run: bool, trial: bool = False
) -> dict[str, CodeResult]:
    """The results for this very code, by label. Unless told to `run` them, only those that were asked for before."""
    ask = queue.result if run else queue.known
    results = {
        label: ask(CodeJob(owner, scope, part.suite, work.code, public=True, trial=trial))
        for label, part in code_parts(items)
        if part.public_tests and code_name(part, work)
    }
    return {label: result for label, result in results.items() if result}
