"""Between a draft's entries and the work that they amount to.

A typed answer or a script is the entry named by its label. A code part may also have an uploaded notebook, with the
name that it had and a tick that hands it in.
"""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence

from grader.answers.code import CodePart
from grader.issuing.sheet import SheetPart
from grader.solver.filenames import notebook_name
from grader.submissions.attempts import Work
from grader.web.drafts import PageMemory, VersionedDraft

UPLOAD, FILE_NAME, TICK = "upload-", "filename-", "notebook-"
"""Each goes before a label."""
TICKED = "on"


def label_of(entry: str) -> str:
    return entry.rpartition("-")[2]


def code_parts(items: Iterable[SheetPart]) -> Iterator[tuple[str, CodePart]]:
    return ((item.label, item.part) for item in items if isinstance(item.part, CodePart))


def code_name(part: CodePart, work: Work) -> str | None:
    """The file that answers the part. A notebook stands in for the script."""
    return next((name for name in (notebook_name(part.file), part.file) if name in work.files), None)


def given(item: SheetPart, work: Work) -> str:
    """The answer or the code that the work has for a part; empty if it has none."""
    if isinstance(item.part, CodePart):
        return work.files.get(code_name(item.part, work) or "", "")
    return work.answers.get(item.label, "")


def work_of(items: Sequence[SheetPart], entries: Mapping[str, str]) -> Work:
    files = {}
    for label, part in code_parts(items):
        files[part.file] = entries.get(label)
        files[notebook_name(part.file)] = entries.get(UPLOAD + label) if TICK + label in entries else None
    answers = {item.label: entries[item.label] for item in items if item.question and item.label in entries}
    return Work(answers, {name: text for name, text in files.items() if text})


def entries_of(items: Sequence[SheetPart], work: Work) -> dict[str, str]:
    entries = dict(work.answers)
    for label, part in code_parts(items):
        if script := work.files.get(part.file):
            entries[label] = script
        if notebook := work.files.get(notebook_name(part.file)):
            entries |= {UPLOAD + label: notebook, TICK + label: TICKED}
    return entries


def to_stored(items: Sequence[SheetPart], draft: VersionedDraft) -> tuple[Work, str]:
    """The draft's work, and notes of all else that it holds."""
    work = work_of(items, draft.entries)
    in_work = entries_of(items, work)
    spare = {name: text for name, text in draft.entries.items() if name not in in_work}
    return work, json.dumps({"spare": spare, "displaced": draft.displaced, "pages": draft.pages})


def from_stored(items: Sequence[SheetPart], work: Work, notes: str | None) -> VersionedDraft:
    if not notes:
        return VersionedDraft(entries_of(items, work))
    kept = json.loads(notes)
    pages = {page: PageMemory(*memory) for page, memory in kept["pages"].items()}
    return VersionedDraft(kept["spare"] | entries_of(items, work), kept["displaced"], pages)
