"""Stamps of the files that students were given, which tell a handout that was written on from an untouched one."""

from collections.abc import Mapping, Set
from pathlib import Path

from grader import files
from grader.course.assignment import Assignment


def handout_stamps(given: Mapping[str, str | bytes]) -> set[str]:
    """The stamps of one student's files, which are given by name."""
    return {files.content_stamp(len(data), data) for data in map(files.encoded, given.values())}


def note_handouts(assignment: Assignment, stamps: Set[str]) -> None:
    """Add these stamps to those that are kept beside the issued record."""
    known = noted_handouts(assignment)
    if stamps - known:
        files.write(handouts_path(assignment), "\n".join(sorted(known | stamps)) + "\n")


def noted_handouts(assignment: Assignment) -> frozenset[str]:
    """The stamps that `generate` has noted, if any."""
    path = handouts_path(assignment)
    return frozenset(path.read_text("ascii", "ignore").split() if path.is_file() else ())


def handouts_path(assignment: Assignment) -> Path:
    return assignment.record_path.with_suffix(".handouts.txt")
