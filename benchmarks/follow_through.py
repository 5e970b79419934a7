"""What follow-through pays for copied keys, for answers fixed in advance, and for honest slips, over the whole bank.

    python -m benchmarks.follow_through [--draws N] [--against CHECKOUT]

With `--against`, another checkout of betahat marks the same honest slips, and any that now earn less are listed.
"""

import argparse
import json
import os
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from typing import Any

from grader.answers.keyed import KeyedQuestion
from grader.answers.question import Question
from grader.answers.reading import UnreadableAnswer
from grader.errors import UserError
from grader.generate.exercise import load_all
from grader.generate.variant import Variant
from grader.maths import printing
from grader.maths.values import Value, each, shape
from grader.spec.scope import Supposing

Answers = dict[str, str]

FIXED = ("0", "1", "-1", "2", "0.5", "10", "100", "0.001", "1e9", "1e-9", "identity", "counting")
_NUMBER = re.compile(r"(?<![\w.^])\d[\d.]*")
_MARK_ELSEWHERE = """
import functools, json, sys, grader
draw = functools.cache(lambda id, seed: grader.load(id).draw(seed))
marked = (draw(id, seed).mark(answers).parts for id, seed, answers in json.load(sys.stdin))
json.dump([{name: str(part.credit) for name, part in parts.items()} for parts in marked], sys.stdout)
"""


def bank(draws: int) -> dict[str, list[Variant]]:
    """The variants of seeds 1 to `draws`, for each exercise with no code."""
    return {each.id: [each.draw(seed + 1) for seed in range(draws)] for each in load_all() if "code" not in each.types}


def followed_share(scripts: Iterable[tuple[Variant, Answers]]) -> Fraction:
    """The share of all the points that these answers earn by follow-through."""
    parts = [part for variant, answers in scripts for part in variant.mark(answers).parts.values()]
    return sum((part.earned for part in parts if part.followed), Fraction(0)) / sum(part.points for part in parts)


def copied(variants: list[Variant]) -> Iterator[tuple[Variant, Answers]]:
    """Each variant with the keys of the one before it."""
    return ((variant, variants[index - 1].keys) for index, variant in enumerate(variants))


def fixed(variant: Variant, filler: str) -> Answers:
    """The same value in every entry of every part, and in each choice the option that would follow from those."""

    def filled(size: tuple[int, ...]) -> Value:
        if len(size) == 2 and filler == "identity":
            return tuple(tuple(int(i == j) for j in range(size[1])) for i in range(size[0]))
        if size and filler == "counting":
            return tuple(filled(size[1:]) if size[1:] else i + 1 for i in range(size[0]))
        return tuple(filled(size[1:]) for _ in range(size[0])) if size else "1" if filler.isalpha() else filler

    keyed = {name: each for name, each in variant.questions.items() if isinstance(each, KeyedQuestion)}
    return worked_on(variant, {name: printing.typed(filled(shape(each.value))) for name, each in keyed.items()})


def worked_on(variant: Variant, given: Answers) -> Answers:
    """The `given` answers, and every other part worked out without fault from the answers before it."""
    answers, own = {}, dict[str, Value]()
    for name, question in variant.questions.items():
        answers[name] = given.get(name, question.key)
        with suppress(UserError, UnreadableAnswer):
            if name not in given and own and (followed := question.following(Supposing(variant.scope, own))):
                answers[name] = followed.key
            carried = question.carried(question.read(question.form, answers[name], "point").value)
            if carried and answers[name] != question.key:
                own[carried[0]] = carried[1]
    return answers


def slips(question: Question[Any]) -> Iterator[tuple[str, str]]:
    """Honest wrong answers to one part, each with its kind."""
    if not isinstance(question, KeyedQuestion) or not question.variable:
        return
    for mistake in question.mistakes():
        wrong = question.evaluate(mistake.key)
        yield "a listed mistake", printing.typed(each(lambda entry: _short(entry, question), wrong))
    key = question.key
    yield "a sign", f"-{key}" if key[0] == "[" else f"-({key})"
    for number in _NUMBER.finditer(key):
        before, digits, after = key[: number.start()], number[0], key[number.end() :]
        yield "a sign", f"{before}(-{digits}){after}"
        for place in sorted({0, len(digits) - 1}):
            for digit in sorted({"1", str((int(digits[place]) + 1) % 10), str((int(digits[place]) + 7) % 10)}):
                yield "a digit", f"{before}{digits[:place]}{digit}{digits[place + 1 :]}{after}"
        if key[0] == "[":
            yield from (("one entry", f"{before}{other}{after}") for other in ("0", f"({digits} * 3 + 17)"))


def _short(entry: Value, question: Any) -> Value:
    return entry if question.part.type == "expression" else question.written(entry)


def honest(variant: Variant) -> Iterator[tuple[str, Answers]]:
    """Each slip in one part, carried through the rest."""
    for name, question in variant.questions.items():
        for kind, text in dict.fromkeys(slips(question)):
            yield kind, worked_on(variant, {name: text})


def _compare(variants: dict[str, list[Variant]], checkout: str) -> None:
    cases = [
        (kind, variant, seed, answers)
        for drawn in variants.values()
        for seed, variant in enumerate(drawn, 1)
        for kind, answers in honest(variant)
    ]
    elsewhere = subprocess.run(
        [sys.executable, "-P", "-c", _MARK_ELSEWHERE],
        input=json.dumps([(variant.id, seed, answers) for _, variant, seed, answers in cases]),
        cwd=checkout,
        env=os.environ | {"PYTHONPATH": os.path.abspath(checkout)},
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    followed, lost = Counter[str](), Counter[str]()
    for (kind, variant, seed, answers), before in zip(cases, json.loads(elsewhere.stdout), strict=True):
        for name, part in variant.mark(answers).parts.items():
            followed[kind] += part.followed
            if part.credit < Fraction(before[name]) and not getattr(variant.parts[name], "accept", None):
                lost[kind] += 1
                print(f"  lost: {variant.id}, seed {seed}, part {name}: {answers}")
    for kind, count in followed.items():
        print(f"{kind}: {count:,} parts follow, and {lost[kind]} earn less than in {checkout}")


def main(draws: int = 30, against: str | None = None) -> None:
    variants = bank(draws)
    shares = {id: followed_share(copied(drawn)) for id, drawn in variants.items()}
    whole = followed_share(script for drawn in variants.values() for script in copied(drawn))
    most = ", ".join(f"{id} {float(shares[id]):.0%}" for id in sorted(shares, key=shares.__getitem__)[:-9:-1])
    print(f"A classmate's keys: {float(whole):.2%} of the points of {len(variants)} exercises. Most: {most}")
    for filler in FIXED:
        share = followed_share((each, fixed(each, filler)) for drawn in variants.values() for each in drawn[:10])
        print(f"{filler} everywhere: {float(share):.2%}")
    if against:
        there = {path.stem for path in Path(against).glob("exercises/*/*.yaml")}
        _compare({id: drawn[:4] for id, drawn in variants.items() if id in there}, against)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--draws", type=int, default=30)
    parser.add_argument("--against", metavar="CHECKOUT")
    main(**vars(parser.parse_args()))
