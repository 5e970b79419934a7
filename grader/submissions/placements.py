"""Applying staff's `assign` and `ignore` to the names that attention items use."""

from collections.abc import Iterator

from grader.course.people import People
from grader.errors import UserError, suggestion
from grader.submissions.records import FileDecisions


class Placements:
    """Staff's decisions about files, looked up by path.

    A decision about a folder or zip covers what is in it. The source's own name may be left off.
    """

    def __init__(self, settled: FileDecisions, people: People) -> None:
        self._ignored = {_tidy(name) for name in settled.ignore}
        self._assigned = {_tidy(name): _student(name, who, people) for name, who in settled.assign.items()}

    def ignores(self, parts: tuple[str, ...]) -> bool:
        return bool(self._ignored) and any(name in self._ignored for name in _covering(parts))

    def owner(self, parts: tuple[str, ...]) -> str | None:
        if not self._assigned:
            return None
        return next((self._assigned[name] for name in _covering(parts) if name in self._assigned), None)

    def vouches_for(self, parts: tuple[str, ...]) -> bool:
        """Whether staff assigned this very file, which overrules its name and its own first lines."""
        return bool(self._assigned) and any(name in self._assigned for name in _spellings(parts))


def _covering(parts: tuple[str, ...]) -> Iterator[str]:
    """Every name for the file and for the folders above it, nearest first."""
    for end in range(len(parts), 0, -1):
        yield from _spellings(parts[:end])


def _spellings(parts: tuple[str, ...]) -> tuple[str, str]:
    return _tidy("/".join(parts)), _tidy("/".join(parts[1:]))


def _tidy(name: str) -> str:
    return name.replace("\\", "/").strip().rstrip("/")


def _student(name: str, who: str, people: People) -> str:
    found = people.find(who)
    if len(found) != 1:
        raise UserError(
            f"`assign:` in the policy file gives '{name}' to '{who}', which is not the id of a student on the roster."
            + suggestion(who, people.students)
        )
    return found[0]
