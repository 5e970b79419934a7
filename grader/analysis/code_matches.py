"""Finds the pairs in a class whose code shares more than chance explains.

Each statement that two students share is evidence, the more the fewer others have it. A pair is a match when the
evidence is more than so many pairs would throw up by chance, and is also most of what is unusual in one of the two,
allowing for what their contracts make them write differently.
Code that is common line by line is a match only if the two have the very same lines, and that combination is rare.
A larger group matches if it has many statements that nobody outside it has.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations
from math import log
from typing import NamedTuple

from grader.analysis.code_features import weight

MARGIN = 7.0
"""The evidence needed beyond twice the logarithm of the class's size, which allows for the number of pairs."""
TWIN_MARGIN = 6.0
"""The evidence needed beyond the logarithm of the class's size, of students who have exactly the same statements."""
MOST_CHOICES = 100
LEAST_SHARE = 0.6
LEAST_OVERLAP = 0.5
"""Two contracts count as having at least this share of a solver in common."""
OVERWHELMING = 4
"""So many times the evidence needed make a match, however much else the two wrote."""
SMALL_GROUP = 4
"""What more students than this have is likely to come from a lecture or a book, and counts for ever less."""
LARGE_GROUP = 12
"""Code that more students than this have word for word is taken to be in a book or on a slide."""
SMALLEST_CLASS = 3
"""A smaller class cannot show what is rare, and counts as one of this size in which the rest wrote otherwise."""
COMMON = 60
"""Pairs are not looked for among the students who share only statements that more than this many have."""
SHORT_SOLUTION = 2
"""A model solution of fewer whole statements is the one way to do it."""
LONG_SOLUTION = 8
"""A solution of so many whole statements is not what several students arrive at on their own."""
EDITABLE_SOLUTION = 6
"""A model solution of fewer whole statements cannot be told, once edited, from a student's own."""
NEARLY_ALL = 0.8
"""Whoever has this share of what is unusual in a model solution has that solution with a few edits."""
USUAL_CHANCE = 0.3
"""The chance of writing a statement as the model does. It counts as two classmates, so that a few decide little."""


class WrittenCode(NamedTuple):
    """One student's statements and remarks, less those that they were given.

    `model` has the statements of their model solution, and `quotes_model` says that they have one of its remarks.
    """

    statements: frozenset[str]
    remarks: frozenset[str] = frozenset()
    model: frozenset[str] = frozenset()
    quotes_model: bool = False


class CodeMatch(NamedTuple):
    """Two pieces of code that are alike.

    `classmate` is None for the model solution. `rare` counts the shared statements that no third student has.
    """

    student: str
    classmate: str | None
    shared: frozenset[str]
    rare: int
    evidence: float


def code_matches(written: Mapping[str, WrittenCode], enrolled: int) -> list[CodeMatch]:
    """The matches in one code part, strongest first. A group of n that all match is joined by n - 1 of them.

    `enrolled` counts all who were set the part, whether or not they handed it in.
    """
    written = {student: code for student, code in written.items() if code.statements}
    holders: defaultdict[str, list[str]] = defaultdict(list)
    for student in sorted(written):
        for feature in written[student].statements | written[student].remarks:
            holders[feature].append(student)
    found = [*_whole_models(written, holders, enrolled), *_edited_models(written, holders, enrolled)]
    found += _with_model(written, holders)
    found += [*_with_classmates(written, holders), *_twins(written, holders), *_rings(written, holders)]
    found.sort(key=lambda match: (match.classmate is not None, -match.evidence, match.student, match.classmate))
    return sorted(_joining(found), key=lambda match: -match.evidence)


def _evidence(feature: str, others: int, among: int) -> float:
    """What it says that one more student has a feature which `others` have, of `among` who could."""
    return weight(feature) * log(max(among, others) / others) * min(1, (SMALL_GROUP - 1) / others)


def _total(evidence: Iterable[float]) -> float:
    """The sum, rounded so that the order of a set cannot change which of two equal matches is reported."""
    return round(sum(evidence), 6)


def _length(statements: Iterable[str]) -> float:
    """How many whole statements these amount to."""
    return _total(map(weight, statements))


def _is_match(shared: float, whole: float, remarks: float, students: int) -> bool:
    needed = 2 * log(students) + MARGIN
    is_most = shared >= LEAST_SHARE * whole and shared + min(remarks, shared) >= needed
    return is_most or shared >= OVERWHELMING * needed


def _published(written: Mapping[str, WrittenCode]) -> frozenset[str]:
    return frozenset().union(*{code.model for code in written.values()})


def _with_classmates(written: Mapping[str, WrittenCode], holders: Mapping[str, list[str]]) -> Iterator[CodeMatch]:
    published, size = _published(written), max(len(written), SMALLEST_CLASS)
    evidence = {
        feature: _evidence(feature, max(1, len(students) - 1) + (feature in published), size)
        for feature, students in holders.items()
    }
    whole = {student: _total(map(evidence.__getitem__, code.statements)) for student, code in written.items()}
    # Features that the same students have are taken together, which saves going through their pairs again.
    groups: defaultdict[tuple[str, ...], float] = defaultdict(float)
    for feature, students in holders.items():
        if 1 < len(students) <= COMMON:
            groups[tuple(students)] += evidence[feature]
    likely: defaultdict[tuple[str, str], float] = defaultdict(float)
    for group, amount in groups.items():
        for pair in combinations(group, 2):
            likely[pair] += amount
    for (first, second), amount in likely.items():
        if amount >= MARGIN:
            shared = written[first].statements & written[second].statements
            strength = _total(map(evidence.__getitem__, shared))
            remarks = _total(map(evidence.__getitem__, written[first].remarks & written[second].remarks))
            shareable = min(whole[first], whole[second]) * _overlap(written[first].model, written[second].model)
            if _is_match(strength, shareable, remarks, size):
                rare = sum(len(holders[statement]) == 2 for statement in shared)
                yield CodeMatch(first, second, shared, rare, strength)


def _overlap(first: frozenset[str], second: frozenset[str]) -> float:
    """The share of a solver that two contracts have in common, to judge by their model solutions."""
    if first == second or not (first and second):
        return 1
    return max(LEAST_OVERLAP, _length(first & second) / min(_length(first), _length(second)))


def _twins(written: Mapping[str, WrittenCode], holders: Mapping[str, list[str]]) -> Iterator[CodeMatch]:
    """The few students who made all the same choices, where there were enough choices for that to be unlikely."""
    groups = defaultdict(list)
    for student, code in sorted(written.items()):
        groups[code.statements].append(student)
    for statements, (first, *others) in groups.items():
        if 0 < len(others) < SMALL_GROUP:
            rest = {each: set(holders[each]).difference(others, [first]) for each in statements}
            strength = _total(_choices(rest, len(written) - len(others)))
            if strength >= log(len(written)) + TWIN_MARGIN:
                rare = sum(len(holders[each]) == 2 for each in statements)
                yield from (CodeMatch(first, other, statements, rare, strength) for other in others)


def _rings(written: Mapping[str, WrittenCode], holders: Mapping[str, list[str]]) -> Iterator[CodeMatch]:
    """The groups that passed a long solution round, and so are too many for any of its statements to look rare."""
    published = _published(written)
    lengths: defaultdict[tuple[str, ...], float] = defaultdict(float)
    for feature, students in holders.items():
        is_own_statement = feature in written[students[0]].statements and feature not in published
        if is_own_statement and 2 < len(students) <= min(LARGE_GROUP, len(written) / 2):
            lengths[tuple(students)] += weight(feature)
    for (first, *others), length in lengths.items():
        for other in others if _total([length]) >= LONG_SOLUTION else ():
            shared = written[first].statements & written[other].statements
            yield CodeMatch(first, other, shared, 0, _total([length]))


def _choices(holders: Mapping[str, set[str]], among: int) -> Iterator[float]:
    """The evidence of each statement, given the commoner one that best predicts it: two lines may be one choice."""
    ordered = sorted(holders, key=lambda each: (-len(holders[each]), each))[:MOST_CHOICES]
    for place, statement in enumerate(ordered):
        own = holders[statement]
        given = (len(own & holders[other]) / (len(holders[other]) + 1) for other in ordered[:place])
        yield -weight(statement) * log(max([(len(own) + 1) / among, *given]))


def _whole_models(
    written: Mapping[str, WrittenCode], holders: Mapping[str, list[str]], enrolled: int
) -> Iterator[CodeMatch]:
    """The students who have every statement of the model solution, which tells even in a small class.

    A short solution must also have left a mark of its own: its words, or a statement that the rest did not think of.
    """
    whole = {student for student, code in written.items() if code.model and code.model <= code.statements}
    quoting = sum(written[student].quotes_model for student in whole)
    is_unusual = len(whole) < SMALL_GROUP and 2 * len(whole) <= len(written)
    for student in whole if 2 * len(whole) <= enrolled else ():
        code = written[student]
        length = _length(code.model)
        has_its_words = code.quotes_model and quoting <= LARGE_GROUP
        has_own_line = is_unusual and any(whole.issuperset(holders[each]) for each in code.model)
        if length >= LONG_SOLUTION or (length >= SHORT_SOLUTION and (has_its_words or has_own_line)):
            rare = sum(len(holders[each]) == 1 for each in code.model)
            yield CodeMatch(student, None, code.model, rare, length * log(enrolled))


def _edited_models(
    written: Mapping[str, WrittenCode], holders: Mapping[str, list[str]], enrolled: int
) -> Iterator[CodeMatch]:
    """The students who have nearly all of their model solution.

    Each statement counts by the share of classmates who wrote otherwise, of those whose contract calls for it. It tells
    nothing if half of the class has most of the model, or if that is not long and a large group has.
    """
    shared = {student: code.model & code.statements for student, code in written.items()}
    called_for = Counter(each for code in written.values() for each in code.model)
    alike = Counter(each for statements in shared.values() for each in statements)
    close = sum(_length(shared[student]) >= LEAST_SHARE * _length(code.model) > 0 for student, code in written.items())
    shortest = EDITABLE_SOLUTION if close <= LARGE_GROUP else LONG_SOLUTION
    for student, code in written.items() if 2 * close <= enrolled else ():
        own = shared[student]
        unusual = {
            each: 1 - (alike[each] - (each in own) + 2 * USUAL_CHANCE) / (called_for[each] + 1) for each in code.model
        }
        has_nearly_all = _total(map(unusual.__getitem__, own)) >= NEARLY_ALL * _total(unusual.values())
        if has_nearly_all and _length(code.model) >= shortest:
            rare = sum(len(holders[each]) == 1 for each in own)
            yield CodeMatch(student, None, own, rare, _length(own) * log(enrolled))


def _with_model(written: Mapping[str, WrittenCode], holders: Mapping[str, list[str]]) -> Iterator[CodeMatch]:
    """The students whose code is like their model solution.

    Those who have most of a long solution do not make it look common, unless they are most of the class.
    """

    def has_most(code: WrittenCode) -> bool:
        length = _length(code.model)
        return length >= LONG_SOLUTION and _length(code.model & code.statements) >= LEAST_SHARE * length

    suspects = {student for student, code in written.items() if has_most(code)}
    if 2 * len(suspects) > len(written):
        return
    rest = Counter(each for student, code in written.items() if student not in suspects for each in code.statements)
    for student, code in written.items():
        own = int(student not in suspects)
        among = len(written) - len(suspects) + 1 - own
        evidence = {each: _evidence(each, rest[each] - own + 1, among) for each in code.statements}
        shared = code.statements & code.model
        strength = _total(map(evidence.__getitem__, shared))
        unused = (_evidence(each, rest[each] + 1, among) for each in code.model - shared)
        whole = min(_total(evidence.values()), strength + _total(unused))
        if _is_match(strength, whole, 0, len(written)):
            yield CodeMatch(student, None, shared, sum(len(holders[each]) == 1 for each in shared), strength)


def _joining(matches: Iterable[CodeMatch]) -> Iterator[CodeMatch]:
    """Each match that joins two who are not yet joined by earlier ones."""
    groups: dict[str | None, set[str | None]] = {}
    for match in matches:
        first, second = (groups.setdefault(each, {each}) for each in (match.student, match.classmate))
        if first is not second:
            second |= first
            groups |= dict.fromkeys(first, second)
            yield match
