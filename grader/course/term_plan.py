"""Which assignments count towards the term's total, checked against the course's folder."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePath

from grader.course.assignment_paths import course_assignments
from grader.course.course import SETTINGS, Course, GradeGroup
from grader.errors import Place, UserError, suggestion
from grader.spec import bank, yamlfile
from grader.spec.yamlfile import Scalar

FIXED_COLUMNS = ("id", "name", "email", "total")


@dataclass(frozen=True, slots=True)
class TermPlan:
    """The assignments of the gradebook, by name, and their groups. With no groups, each counts by its points.

    `unwritten` are named in a group but have no file yet. `uncounted` have been issued but are in no group.
    """

    assignments: Sequence[str]
    groups: Sequence[GradeGroup] = ()
    unwritten: Sequence[str] = ()
    uncounted: Sequence[str] = ()


def term_plan(course: Course) -> TermPlan:
    """The course's plan for the term. Raises `UserError` if `gradebook` in course.yaml is faulty."""
    found = course_assignments(course)
    if found.faults:
        raise found.faults[0]
    existing = found.paths
    issued = [name for name in existing if course.record_path(name).is_file()]
    groups = [
        group.model_copy(update={"assignments": tuple(_name(text, existing) for text in group.assignments)})
        for group in course.settings.gradebook
    ]
    listed = [name for group in groups for name in group.assignments]
    uncounted = [name for name in issued if groups and name not in listed]
    unwritten = [name for name in listed if name not in existing]
    for number, fault in _faults(groups, unwritten, [name for name in existing if name not in listed]):
        place: Place = yamlfile.read(course.folder / SETTINGS)[Scalar("gradebook")][number].place
        raise UserError(fault, place)
    return TermPlan(listed or issued, groups, unwritten, uncounted)


def _name(text: str, existing: Collection[str]) -> str:
    """The assignment's own name, for one that is written with its `.yaml` or in other capitals."""
    name = PurePath(text).stem if text.lower().endswith(bank.SUFFIXES) else str(text)
    return name if name in existing else next((each for each in existing if each.lower() == name.lower()), name)


def _faults(
    groups: Sequence[GradeGroup], unwritten: Collection[str], unlisted: Collection[str]
) -> Iterator[tuple[int, str]]:
    """Each fault, with the place of its group in the list."""
    listed = [name for group in groups for name in group.assignments]
    for number, group in enumerate(groups):
        for name in group.assignments:
            if listed.count(name) > 1:
                yield number, f"{name} is in the gradebook twice. Keep one."
            # A name with no file is work still to be set, unless a file that is in no group may have been meant.
            if name in unwritten and unlisted:
                mend = suggestion(name, unlisted) or " Correct the name, or take it out until there is."
                yield number, f"there is no assignment '{name}'.{mend}"
        others = [*FIXED_COLUMNS, *(each.name for each in groups[:number])]
        if group.name in others or (group.name in listed and group.assignments != (group.name,)):
            yield number, f"another column is called '{group.name}'. Give this group a name of its own."
        if group.drop_lowest >= len(group.assignments):
            yield number, f"{group.name} would drop all of its assignments. Lower `drop_lowest`."
    if groups and not any(group.weight for group in groups):
        yield 0, "every weight is 0. Give at least one group a weight."
    if any(0 < group.weight < 1 for group in groups) and any(group.weight > 10 for group in groups):
        yield 0, "some weights are shares, such as 40% or 0.4, and some are not. Write them all in one way."
