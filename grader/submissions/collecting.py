"""Reading every source in turn. Where two hold a student's file, the later counts."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import reduce
from itertools import zip_longest
from pathlib import Path

from grader.course.people import People
from grader.course.roster import Student
from grader.course.worksheet import Worksheet, is_worksheet, read_worksheet
from grader.errors import Place, UserError
from grader.solver.filenames import CODE
from grader.submissions import findings, names
from grader.submissions.combining import combine
from grader.submissions.downloads import Downloads
from grader.submissions.entries import FileEntry, UnreadableFile, file_entry, list_archive, list_folder
from grader.submissions.findings import SourceBatch
from grader.submissions.parcel import Parcel
from grader.submissions.placements import Placements
from grader.submissions.received import ReceivedFile, SourceReader
from grader.submissions.records import ExpectedWork, FileDecisions, Intake
from grader.submissions.senders import Senders
from grader.submissions.sorting import sort_files
from grader.submissions.worksheets import with_worksheet

_NOTHING_SETTLED = FileDecisions()


@dataclass(frozen=True, slots=True)
class _Source:
    """One folder, zip or file to be read. `parts` begins the name of each of its files.

    It is not `trusted` among folders that are named for students. `worksheets` are Moodle's, in it or itself.
    """

    path: Path
    parts: tuple[str, ...]
    is_named: bool
    trusted: bool
    worksheets: tuple[Path, ...] = ()
    code_beside: tuple[Path, ...] = ()


def collect(
    sources: Sequence[Path],
    roster: Sequence[Student],
    expected: ExpectedWork,
    settled: FileDecisions = _NOTHING_SETTLED,
) -> Intake:
    """Every student's work, and an item for whatever could not be placed or read.

    A Moodle grading worksheet among the sources says whose Moodle's folders are, and when they were submitted.
    """
    people = People(roster)
    decisions = Placements(settled, people)
    by_name = Senders(people, expected)
    described = [_with_worksheets(source, by_name) for source in _describe(sources, by_name)]
    worksheets = [path for source in described for path in source.worksheets]
    others = _with_code_attached([source for source in described if source.path not in worksheets])

    def read(worksheet: Worksheet | None) -> tuple[Intake, Downloads]:
        senders = Senders(people, expected, worksheet)
        batches = (batch for source in others for batch in _read(source, people, expected, senders, decisions))
        return combine(batches, people), senders.downloads

    if worksheets:
        worksheet = reduce(Worksheet.updated, (read_worksheet(path, people) for path in worksheets))
        intake, downloads = read(worksheet)
        if downloads.unlisted and not downloads.listed:
            mend = "Download the worksheet and the submissions from the same assignment."
            raise UserError(f"has none of the participant numbers of the submissions. {mend}", Place(worksheets[-1]))
        return with_worksheet(intake, worksheet, expected, gives_times=not downloads.listed)
    if expected.roster and is_worksheet(expected.roster):
        # Moodle numbers the participants of each assignment afresh, which shows whether the roster came from this one.
        worksheet = read_worksheet(expected.roster, people)
        intake, downloads = read(worksheet)
        if not downloads.listed:
            return intake
        if not downloads.contradicted:
            return with_worksheet(intake, worksheet, expected, gives_times=False)
    return read(None)[0]


def _describe(paths: Sequence[Path], senders: Senders) -> list[_Source]:
    """The sources under their own names, so that items do not depend on the working directory."""
    for path in paths:
        if not path.exists():
            raise UserError("there is no such file or folder.", Place(path))
    whole = {path: Path(os.path.abspath(path)) for path in paths}
    sharing = Counter(full.name for full in set(whole.values()))
    named = {full for full in whole.values() if senders.of((full.name,), 0)}
    class_folders = {full.parent for full in named}
    sources = []
    for path in paths:
        full = whole[path]
        in_own_folder = path.is_file() and bool(senders.of((full.parent.name,), 0))
        parts = (full.parent.name, full.name) if in_own_folder or sharing[full.name] > 1 else (full.name,)
        trusted = path.is_file() or full.parent not in class_folders
        is_named = in_own_folder or full in named
        sources.append(_Source(path, parts if is_named else ("/".join(parts),), is_named, trusted))
    return sources


def _with_worksheets(source: _Source, senders: Senders) -> _Source:
    """The source with its Moodle worksheets. They decide who is late, so no file that a student could send is one."""
    if source.path.is_dir():
        is_staffs = source.trusted and not source.is_named
        paths = sorted(path for path in source.path.glob("*.csv") if is_staffs and not path.is_symlink())
    else:
        paths = [source.path]
    return replace(source, worksheets=tuple(path for path in paths if _is_table(path, senders) and is_worksheet(path)))


def _with_code_attached(sources: Sequence[_Source]) -> list[_Source]:
    """The sources, with `answers.txt solver.py` joined as one, since only the first says whose it is."""
    loose = [(source, names.extension(source.path.name)) for source in sources if not source.is_named]
    texts = [source for source, extension in loose if extension in names.TEXT and source.path.is_file()]
    if len(texts) != 1:
        return list(sources)
    code = [source.path for source, kind in loose if kind in CODE and source.path.parent == texts[0].path.parent]
    return [replace(s, code_beside=tuple(code)) if s is texts[0] else s for s in sources if s.path not in code]


def _is_table(path: Path, senders: Senders) -> bool:
    """Whether this is a table of the class's answers. A spreadsheet that is named for a student is their upload."""
    return path.suffix.lower() in names.TABLES and path.is_file() and not senders.of((path.name,), 0)


def _read(
    source: _Source, people: People, expected: ExpectedWork, senders: Senders, decisions: Placements
) -> Iterator[SourceBatch]:
    """A batch for everyone's first attempt, then one for the second, and so on."""
    if _is_table(source.path, senders):
        from grader.submissions.table import read_answer_table

        yield read_answer_table(source.path, source.parts, people, expected, decisions)
        return
    with _listing(source) as entries:
        start = 0 if source.is_named and not _holds_a_class(entries, source, senders) else len(source.parts)
        files = list(SourceReader(senders, decisions, start).read(entries))
    parcels, items = sort_files(files, people, senders, expected.version_ids, trusted=source.trusted)
    if not entries and not source.is_named:
        items.append(findings.empty_source("/".join(source.parts)))
    for attempts in list(zip_longest(*map(_attempts, parcels.values()))) or [()]:
        submissions = {}
        for student, sent in zip(parcels, attempts, strict=True):
            if sent:
                submissions[student], found = Parcel(student, sent, people, expected).open()
                items += found
        yield SourceBatch(submissions, items)
        items = []


def _attempts(files: Sequence[ReceivedFile]) -> list[Sequence[ReceivedFile]]:
    """A student's files by the time at which an LMS received them, oldest first; all together unless each has one."""
    by_time = defaultdict(list)
    for file in files:
        if not (file.sender and file.sender.submitted):
            return [files]
        by_time[file.sender.submitted.timestamp()].append(file)
    return [by_time[time] for time in sorted(by_time)]


@contextmanager
def _listing(source: _Source) -> Iterator[list[FileEntry]]:
    path, extension = source.path, names.extension(source.path.name)
    if path.is_dir():
        passed_over = {(*source.parts, worksheet.name) for worksheet in source.worksheets}
        yield [entry for entry in list_folder(str(path), source.parts) if entry.parts not in passed_over]
    elif extension == ".zip" and not source.is_named:
        try:
            with path.open("rb") as file:
                yield list_archive(file, source.parts)
        except (OSError, UnreadableFile) as error:
            raise UserError("cannot be read as a zip file. Download it again.", Place(path)) from error
    elif source.is_named or extension in names.TEXT + CODE + names.DOCUMENTS:
        yield [
            file_entry(str(path), source.parts),
            *(file_entry(str(code), (code.name,)) for code in source.code_beside),
        ]
    else:
        raise UserError(
            "is not a kind of source that betahat reads. Name a folder, a .zip, a table (.csv or .xlsx), "
            "or one student's answers.txt or code; unpack any other archive first.",
            Place(path),
        )


def _holds_a_class(entries: Sequence[FileEntry], source: _Source, senders: Senders) -> bool:
    """Whether a folder that has a student's name, such as `1` or a marker's own, holds other students' work."""
    depth = len(source.parts)
    own = senders.of(source.parts, 0)
    inside = (senders.of((name,), 0) for name in {entry.parts[depth] for entry in entries if entry.parts[depth:]})
    return len({sender.ids for sender in inside if sender and own and sender.ids != own.ids}) > 1
