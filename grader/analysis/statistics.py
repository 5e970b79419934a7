"""What a class's marks say about the assignment. Void parts are left out, and so are students with no total.

A student who only waits for a marker counts in the parts that are marked.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from statistics import correlation, fmean, median, quantiles, stdev
from typing import NamedTuple

from grader.analysis.comparable import PartId, parts_of
from grader.analysis.wrong_answers import WrongAnswer, frequent_wrong_answers
from grader.course.assignment import Assignment
from grader.grading.grade import Grade, MarkedPart
from grader.spec.parts import Part

BANDS = 10
FEWEST_TO_CORRELATE = 5


class Distribution(NamedTuple):
    """A class's totals, in percent. `bands` counts the students in each tenth, the last of which includes 100."""

    students: int
    mean: float
    median: float
    deviation: float
    quartiles: tuple[float, float]
    bands: tuple[int, ...]


class CaseRate(NamedTuple):
    """How many of the students whose code met a hidden case passed it."""

    name: str
    title: str
    passed: int
    students: int


class PartStatistics(NamedTuple):
    """How a class did on one part.

    `mean` is the share of the points earned, and `discrimination` its correlation with the rest of the sheet.
    Neither counts answers that are still unmarked.
    """

    exercise: str
    name: str
    labels: tuple[str, ...]
    students: int
    mean: float | None
    discrimination: float | None
    verdicts: Counter[str]
    mistakes: Counter[str]
    wrong_answers: tuple[WrongAnswer, ...]
    cases: tuple[CaseRate, ...]


class _PartResponse(NamedTuple):
    """One student's go at a part. `rest` is their share of the points of all other parts, if there are any."""

    label: str
    marked: MarkedPart
    credit: float
    rest: float | None


def distribution(grades: Iterable[Grade]) -> Distribution | None:
    """The distribution of the totals, or None if nobody has one."""
    percents = [float(percent) for grade in grades if (percent := grade.percent) is not None]
    if not percents:
        return None
    counts = Counter(min(int(percent * BANDS / 100), BANDS - 1) for percent in percents)
    several = percents if len(percents) > 1 else percents * 2
    low, _, high = quantiles(several, method="inclusive")
    bands = tuple(counts[band] for band in range(BANDS))
    return Distribution(len(percents), fmean(percents), median(percents), stdev(several), (low, high), bands)


def part_statistics(assignment: Assignment, grades: Iterable[Grade]) -> list[PartStatistics]:
    """Each part's statistics, in the assignment's order. Credit is taken before any late penalty."""
    responses: defaultdict[PartId, list[_PartResponse]] = defaultdict(list)
    for grade in grades:
        for response in _responses(grade) if grade.total is not None or grade.status == "unmarked" else ():
            responses[response.marked.exercise, response.marked.name].append(response)
    return [_statistics(id, part, responses[id]) for id, part in parts_of(assignment).items() if id in responses]


def _responses(grade: Grade) -> Iterable[_PartResponse]:
    counted = [
        (label, marked, float(marked.result.credit), float(marked.result.points) * marked.result.has_mark)
        for label, marked in grade.parts.items()
        if not marked.void and marked.result.verdict != "error"
    ]
    all_earned = sum(credit * points for _, _, credit, points in counted)
    all_points = sum(points for *_, points in counted)
    for label, marked, credit, points in counted:
        # Rounded, or noise in equal shares would be correlated.
        rest = round((all_earned - credit * points) / (all_points - points), 9) if all_points > points else None
        yield _PartResponse(label, marked, credit, rest)


def _statistics(id: PartId, part: Part, responses: Sequence[_PartResponse]) -> PartStatistics:
    marks = [response.marked for response in responses]
    with_mark = [response for response in responses if response.marked.result.has_mark]
    return PartStatistics(
        *id,
        labels=tuple(sorted({response.label for response in responses})),
        students=len(responses),
        mean=fmean([response.credit for response in with_mark]) if with_mark else None,
        discrimination=_discrimination(with_mark),
        verdicts=Counter(marked.result.verdict for marked in marks),
        mistakes=Counter(marked.result.mistake for marked in marks if marked.result.mistake),
        wrong_answers=frequent_wrong_answers(part, marks),
        cases=_case_rates(marks),
    )


def _discrimination(responses: Sequence[_PartResponse]) -> float | None:
    credits = [response.credit for response in responses if response.rest is not None]
    rests = [response.rest for response in responses if response.rest is not None]
    if len(rests) < FEWEST_TO_CORRELATE or len(set(credits)) == 1 or len(set(rests)) == 1:
        return None
    return correlation(credits, rests)


def _case_rates(marks: Sequence[MarkedPart]) -> tuple[CaseRate, ...]:
    """The pass rate of each hidden case, the hardest first."""
    cases = [case for m in marks if m.result.code for case in m.result.code.cases if case.outcome != "skipped"]
    met = Counter((case.name, case.title) for case in cases)
    passed = Counter(case.name for case in cases if case.outcome == "passed")
    rates = (CaseRate(name, title, passed[name], students) for (name, title), students in met.items())
    return tuple(sorted(rates, key=lambda rate: rate.passed / rate.students))
