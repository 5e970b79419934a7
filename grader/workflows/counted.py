"""What a grading run counted, kept beside its results so that the next run cannot lose any of it."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from grader.errors import Place, UserError
from grader.export.results import EarlierResult
from grader.grading.case import StudentCase
from grader.output import OutputFolder
from grader.submissions.merging import module_name
from grader.text import listing

_NAME = ".betahat-counted.json"
_MOST_LISTED = 8


@dataclass(frozen=True, slots=True)
class CountedWork:
    """The names of the sources, and a stamp of the work of each student who had any."""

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
        """Whose work went with a source that is no longer named. A new source may hold a new version of it."""
        before, now = Counter(self.sources), Counter(today.sources)
        if not before - now:
            return set()
        if now - before:
            return self.work.keys() - today.work.keys()
        return {id for id, stamp in self.work.items() if today.work.get(id) != stamp}


def refuse_to_drop(
    earlier: Mapping[str, EarlierResult], left_out: set[str], cases: Sequence[StudentCase], path: Path
) -> None:
    """Raise `UserError` if work that the last run marked is not among today's sources."""
    if lost := list(_lost(earlier, left_out, cases)):
        who = listing(lost, _MOST_LISTED)
        mend = "Name every source, oldest first. If that work should no longer count, add --drop."
        raise UserError(f"holds marks for work that is not among these sources: {who}. {mend}", Place(path))


def _lost(earlier: Mapping[str, EarlierResult], left_out: set[str], cases: Sequence[StudentCase]) -> Iterator[str]:
    for case in cases:
        if not (before := earlier.get(id := case.student.id)):
            continue
        present = {module_name(name) for work in case.attempts for name in work.files}
        present |= {"answers" for work in case.attempts if work.answers or work.unclear or work.awaiting}
        gone = [kind for kind in before.work if kind not in present]
        if gone and not any(work.unsettled for work in case.attempts):
            yield f"{id} ({', '.join(gone)})"
        elif id in left_out:
            yield id
