"""What a grading run counted, kept beside its results so that the next run cannot lose any of it."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from grader.course.rulebook import StudentRules
from grader.errors import Place, UserError
from grader.export import results
from grader.export.results import EarlierResult
from grader.grading.case import StudentCase, kinds_of
from grader.output import OutputFolder
from grader.text import listing
from grader.workflows.basis import ClassRules

_NAME = ".betahat-counted.json"
_MOST_LISTED = 8


@dataclass(frozen=True, slots=True)
class CountedWork:
    """What one run counted: the names of its sources, and a stamp of the work of each student who had any."""

    sources: Sequence[str] = ()
    work: Mapping[str, str] = field(default_factory=dict)

    @staticmethod
    def of(sources: Sequence[Path], cases: Sequence[StudentCase]) -> "CountedWork":
        work = {case.student.id: case.stamp for case in cases if case.attempts}
        return CountedWork([source.resolve().name for source in sources], work)

    @staticmethod
    def last(folder: OutputFolder) -> "CountedWork":
        return CountedWork(**json.loads(folder.read(_NAME) or "{}"))

    def save(self, folder: OutputFolder) -> None:
        folder.put(_NAME, json.dumps({"sources": self.sources, "work": self.work}))

    def left_out(self, today: "CountedWork") -> set[str]:
        """The students whose work went with a source that is no longer named. A new source may hold it, changed."""
        before, now = Counter(self.sources), Counter(today.sources)
        if not before - now:
            return set()
        if now - before:
            return self.work.keys() - today.work.keys()
        return {id for id, stamp in self.work.items() if today.work.get(id) != stamp}


def refuse_to_drop(
    folder: OutputFolder,
    earlier: Mapping[str, EarlierResult],
    today: CountedWork,
    cases: Sequence[StudentCase],
    rules: ClassRules,
) -> None:
    """Raise `UserError` if work that the `earlier` results in the folder marked is not among today's sources."""
    left_out, lost = CountedWork.last(folder).left_out(today), []
    for case in cases:
        if not (before := earlier.get(id := case.student.id)) or (_is_at_quiz(rules[id]) and id not in left_out):
            continue
        present = {kind for work in case.attempts for kind in kinds_of(work)}
        gone = [kind for kind in before.work if kind not in present]
        if gone and not any(work.unsettled for work in case.attempts):
            lost.append(f"{id} ({', '.join(gone)})")
        elif id in left_out:
            lost.append(id)
    if lost:
        mend = "Name every source, oldest first. If that work should no longer count, add --drop."
        message = f"holds marks for work that is not among these sources: {listing(lost, _MOST_LISTED)}. {mend}"
        raise UserError(message, Place(folder.root / results.NAME))


def _is_at_quiz(rules: StudentRules) -> bool:
    """Whether the student's clock is running. A draft that counted before they got more time is a draft again."""
    return bool(rules.ends and not (rules.draft_counts or rules.activity.submissions))
