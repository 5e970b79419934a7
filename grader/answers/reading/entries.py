"""Puts the named entries of a vector in order: by the question's labels, or where the names make it plain."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

from grader.answers.reading.context import Context, UnreadableAnswer, quoted
from grader.answers.reading.names import closest, spellings
from grader.answers.reading.notation import plain
from grader.answers.reading.source import Rule, TypedText

Name = tuple[str, int]
"""A typed name, and its position in the answer."""

INTERVAL, SHAPE = ("end0", "end1"), ("size0", "size1")
# Names that mean the same. The number of each role is its usual place in a vector.
_ROLES = {
    "b0": "intercept|const|constant|yintercept|int|bias|alpha|c",
    "b1": "slope|weight|x|m|w",
    "end0": r"(?:obsci|meanci|conf|ci)?(?:low|lower)(?:end|bound|limit|ci)?|lwr|lo|l|lb|lcl|left|min",
    "end1": r"(?:obsci|meanci|conf|ci)?(?:high|upper)(?:end|bound|limit|ci)?|upr|hi|u|ub|ucl|right|max",
    "size0": "n?rows?",
    "size1": "n?(?:columns?|cols?)",
    "dimension0": "n",
    "dimension1": "p",
    "place0": "first|top",
    "place1": "second|bottom",
    "place2": "third",
    "mean0": "xbar|xmean|mean(?:of)?x|mx",
    "mean1": "ybar|ymean|mean(?:of)?y|my",
    "sum0": "(?:sum(?:of)?|sigma|s)yi?",
    "sum1": "(?:sum(?:of)?|sigma|s)x1?i?yi?",
    "sum2": "(?:sum(?:of)?|sigma|s)x2i?yi?",
}
# What patsy, R and pandas put round a variable's name, or round a level of it.
_WRAPPERS = (
    (r"\b(?:np|numpy|math)\.", ""),
    (r"\b(?:C|(?:as\.)?factor|relevel)\(((?:[^(),]|\([^()]*\))*)(?:[^()]|\([^()]*\))*\)", r"\1"),
    (r"\bpower\((.*?), ?(\d+)\)", r"\1^\2"),
    (r"\b[IQ]\(", "("),
    (r"\[T\.", "["),
    (r"\*\*|\^", "pow"),
    (r"\bln\b", "log"),
)
_LEVEL = re.compile(r"\[(?:T\.)?([^\[\]]+)\]")
_COLUMN_PREFIX = re.compile(r"^(?:[a-z]+(?=[A-Z])|\w+_|.*\[(?:T\.)?|.*\)(?=\w))")  # regionWest, beta_West, r[T.West]


@lru_cache(maxsize=1024)
def role(name: str) -> str:
    """What a name stands for. Software prints a slope under the name of its input."""
    loose = spellings(name)[-1]
    found = (role for role, names in _ROLES.items() if re.fullmatch(names, loose))
    return next(found, re.sub(r"^(?:x|slope)(?=\d+$)", "b", loose))


def roles(labels: Iterable[str]) -> tuple[str, ...]:
    return tuple(map(role, labels))


@lru_cache(maxsize=1024)
def _term(name: str) -> tuple[str, ...]:
    """A model's term as its factors, the same however software spells it and in whichever order."""
    text = plain(TypedText.typed(name)).text
    for pattern, replacement in _WRAPPERS:
        text = re.sub(pattern, replacement, text)
    return tuple(sorted(re.sub(r"[\W_]", "", factor).casefold() for factor in re.split("[:*×]", text)))


def _levels_alone(label: str) -> str:
    """A term with each factor cut down to its level: `North:area` for `district[T.North]:area`."""
    return ":".join(found[1] if (found := _LEVEL.search(factor)) else factor for factor in label.split(":"))


def label_named(name: str, context: Context) -> str | None:
    """The one label that a typed name stands for."""
    known = {label: label for label in context.labels}
    for label, aliases in zip(context.labels, context.aliases, strict=False):
        known = dict.fromkeys(aliases, label) | known
    bare = _COLUMN_PREFIX.sub("", name)
    tests: tuple[Callable[[str], bool], ...] = (
        lambda each: each == name,
        lambda each: _term(each) == _term(name),
        closest(name, list(known)).__contains__,
        lambda each: role(each) == role(name),
        lambda each: _term(_levels_alone(each)) == _term(name),
        closest(bare, list(known)).__contains__,
        lambda each: name.startswith(("b_", "beta_")) and _term(_levels_alone(each)) == _term(bare),
    )
    found = next(filter(None, ({known[each] for each in known if test(each)} for test in tests)), set())
    return found.pop() if len(found) == 1 else None


@lru_cache(maxsize=256)
def labels_as_words(labels: tuple[str, ...]) -> tuple[Rule, ...]:
    """Rules that join up a label such as `TV:Radio` or `Age 18-25`, whose signs would be read as maths."""
    rules = []
    for label in sorted(labels, key=len, reverse=True):
        words = re.findall(r"[^\W_]+", plain(TypedText.typed(label)).text)
        if len(words) > 1 and words[0][0].isalpha() and re.search(r"[^\w ]", label):
            rules.append(
                (rf"(?i)(?<!\w){'[-:*×·,/^ ]{1,3}'.join(words)}(?=['\"]? *[=:] *(?![^\W\d]))", "_".join(words))
            )
    return tuple(rules)


def entry_order(names: Sequence[Name], context: Context) -> list[int]:
    """The order in which to take named entries. Raises `UnreadableAnswer` where the names leave it in doubt."""
    labels = context.labels
    if not labels:
        return _unlabelled_order(names)
    hint = f"Give each of {', '.join(labels)} once."
    matched = _with_the_slope([label_named(name, context) for name, _ in names], names, labels)
    if None in matched and len(names) == len(labels):
        # In a, b, c the last is no constant.
        sure = [None if name == "c" else found for (name, _), found in zip(names, matched, strict=True)]
        in_place = all(found in (None, label) for found, label in zip(sure, labels, strict=True))
        if order := _by_number(names) or (in_place and _are_in_order(names) and list(range(len(names)))):
            return order
    for index, (label, (name, position)) in enumerate(zip(matched, names, strict=True)):
        if label is None:
            raise UnreadableAnswer(f"{quoted(name)} is not the name of an entry. {hint}", position)
        if label in matched[:index]:
            raise UnreadableAnswer(f"{label} is given twice. {hint}", position)
    if missing := [label for label in labels if label not in matched]:
        raise UnreadableAnswer(f"There is no value for {missing[0]}. {hint}")
    return [matched.index(label) for label in labels]


def _with_the_slope(matched: list[str | None], names: Sequence[Name], labels: Sequence[str]) -> list[str | None]:
    """The matches, with a lone slope matched too where one side says 'slope' and the other names its input."""
    if not (len(labels) == len(matched) == 2 and matched.count(None) == 1):
        return matched
    other, name = next(label for label in labels if label not in matched), names[matched.index(None)][0]
    known = roles(filter(None, matched))
    is_slope = known == ("b0",) and "b1" in (role(other), role(name))
    is_intercept = known == ("b1",) and role(other) == "b0" and name == "b"  # y = mx + b
    return [label or other for label in matched] if is_slope or is_intercept else matched


def _unlabelled_order(names: Sequence[Name]) -> list[int]:
    seen: set[str] = set()
    for name, position in names:
        if spellings(name)[1] in seen:
            raise UnreadableAnswer(f"{quoted(name)} is given twice. Give each entry once.", position)
        seen.add(spellings(name)[1])
    if order := _by_number(names):
        return order
    numbers = [number for name, _ in names if (number := _numbered(role(name)))]
    ascend = all(a < b for a, b in pairwise(numbers) if a[0] == b[0])
    if len(names) == 1 or _are_in_order(names) or (ascend and role(names[0][0]) == "b0"):
        return list(range(len(names)))
    raise UnreadableAnswer(
        "These names are not the question's, so the entries could be out of order. "
        "List the values alone, in the order asked.",
        names[0][1],
    )


def _numbered(spelling: str) -> tuple[str, int] | None:
    """A name such as b1 or e3hat, as what stands round its number, and the number."""
    found = re.fullmatch(r"(\D+)(\d{1,6})(\D*)", spelling)
    return (f"{found[1]} {found[3]}", int(found[2])) if found else None


def _by_number(names: Sequence[Name]) -> list[int] | None:
    """The order of names that differ only by a number."""
    numbered = [number for name, _ in names if (number := _numbered(spellings(name)[-1]))]
    if len(set(numbered)) < len(names) or len({stem for stem, _ in numbered}) > 1:
        return None
    return sorted(range(len(names)), key=numbered.__getitem__)


def _are_in_order(names: Sequence[Name]) -> bool:
    """Whether the names run as usual: a, b, c; or xbar, ybar; or const, x1, x2."""
    return any(
        all(map(_is_next, spelled, spelled[1:]))
        for spelled in ([spellings(name)[-1] for name, _ in names], [role(name) for name, _ in names])
    )


def _is_next(first: str, second: str) -> bool:
    steps = [ord(b) - ord(a) for a, b in zip(first, second, strict=False) if a != b]
    return len(first) == len(second) and steps == [1]
