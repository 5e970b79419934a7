"""Wrong answers that many students share, although each has their own numbers."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from grader.analysis.comparable import comparable
from grader.answers.numeric import NumericPart
from grader.grading.grade import MarkedPart
from grader.spec.parts import Part

MOST_LISTED = 5
LEAST_SHARE = 0.05


class WrongAnswer(NamedTuple):
    """A wrong answer that several `students` gave, or a `relation` that their answers have to their own keys.

    `answer` and `key` are those of the first of them, and `keys` counts their different keys.
    """

    relation: str | None
    answer: str
    key: str
    students: int
    keys: int


def frequent_wrong_answers(part: Part, marks: Sequence[MarkedPart]) -> tuple[WrongAnswer, ...]:
    """The commonest wrong answers to a part.

    A choice has none, as its letters are shuffled and each wrong option is a named mistake. Nor has a written part.
    """
    wrong = [
        marked
        for marked in marks
        if marked.key and marked.result.verdict in ("incorrect", "partial", "invalid") and not marked.result.followed
        if marked.result.typed and part.type not in ("choice", "text")
    ]
    alike: defaultdict[Hashable, list[MarkedPart]] = defaultdict(list)
    related: defaultdict[str, list[MarkedPart]] = defaultdict(list)
    for marked in wrong:
        result = marked.result
        alike[comparable(part, result.read_as) if result.read_as else result.typed.casefold()].append(marked)
        if isinstance(part, NumericPart) and result.read_as and not result.mistake:
            for relation in _relations(part, result.read_as, marked.key or ""):
                related[relation].append(marked)

    # Two alike are common by chance, unless there are hardly any others.
    least = max(LEAST_SHARE * len(wrong), 2 if len(wrong) <= 4 else 3)
    found = [_summary(None, group) for group in alike.values() if len(group) >= least]
    found += [
        summary
        for relation, group in related.items()
        if len(group) >= least and (summary := _summary(relation, group)).keys > 1
    ]
    return tuple(sorted(found, key=lambda answer: -answer.students)[:MOST_LISTED])


def _summary(relation: str | None, group: Sequence[MarkedPart]) -> WrongAnswer:
    first, keys = group[0], {marked.key for marked in group}
    return WrongAnswer(relation, first.result.read_as or first.result.typed, first.key or "", len(group), len(keys))


def _relations(part: NumericPart, answer: str, key: str) -> Iterator[str]:
    given, right = comparable(part, answer), comparable(part, key)
    if isinstance(given, str) or isinstance(right, str) or len(given) != len(right) or given == right:
        return
    pairs = list(zip(given, right, strict=True))
    if len(gaps := {f"{'+' if a > k else '−'} {abs(a - k):.6g}" for a, k in pairs}) == 1:
        yield f"the key {gaps.pop()}"
    ratios = {f"{a / k:.2g}" if k else "none" for a, k in pairs if a or k}
    if len(ratios) == 1 and (ratio := ratios.pop()) not in ("none", "0", "-0", "1"):
        yield f"about {ratio} × the key"
    if len(pairs) > 1 and len(differing := [n for n, (a, k) in enumerate(pairs, 1) if a != k]) == 1:
        yield f"the key but for entry {differing[0]}"
