"""A quiz as Moodle XML: a category for each problem, and in it a cloze question for each variant."""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from string import ascii_uppercase

from markupsafe import escape

from grader.course.assignment import Assignment
from grader.export.quiz.content import QuizContent, without_files
from grader.export.quiz.fields import AnswerInterval, ChoiceField, Field, NumberBox, NumberBoxes, decimal
from grader.export.quiz.output import BLANK_SEAL, save, xml
from grader.export.quiz.plan import Lms, QuizPool, QuizSettings, QuizVariant, plan
from grader.maths.rounding import rounded
from grader.render.wording import points
from grader.text import counted

_FILES = "@@PLUGINFILE@@"
_PLACES = 7
_MOST_WEIGHT = 90_000
"""A question's mark is the sum of its weights, and Moodle's database holds none above 99,999."""

_LIKE_A_GAP = re.compile(r"\{(?=\d*:|#)")
# Moodle undoes one level of entities in a gap, so without the first of these a text could become HTML.
_IN_GAP = str.maketrans({"&": "&amp;", "}": r"\}", "#": r"\#", "~": "&#126;", "\n": "&#10;"})

Attached = tuple[str, Mapping[tuple[str, str], bytes]]


@dataclass(frozen=True, slots=True)
class _ClozeQuestion:
    """One variant as a Moodle question with gaps."""

    name: str
    points: str
    text: Attached
    solution: Attached


class _Moodle(Lms):
    """Moodle's rules for which parts it can mark."""

    name = "Moodle"
    credits_mistakes = True


def export(assignment: Assignment, out: Path, settings: QuizSettings) -> list[str]:
    """Write the quiz as Moodle XML, and return what to tell staff."""
    quiz = plan(assignment, _Moodle(), settings)
    categories = [(_category(assignment, pool), _questions(pool)) for pool in quiz.pools]
    path = save(out, f"{assignment.name}-moodle.xml", xml("moodle.xml", categories=categories) + BLANK_SEAL)
    return [
        *quiz.notes,
        f"Wrote {path}. It holds the keys. Import it into the question bank as Moodle XML.",
        "Then add to a quiz one random question from each category, with this maximum mark:",
        *(f"  {pool.name}: {decimal(rounded(pool.points, _PLACES))}" for pool in quiz.pools),
    ]


def _category(assignment: Assignment, pool: QuizPool) -> str:
    return f"$course$/top/{assignment.name}/{pool.name[:200]}"


def _questions(pool: QuizPool) -> list[_ClozeQuestion]:
    questions, seen = [], Counter[str]()
    for version in pool.versions:
        variant, text, solution = version.variant, QuizContent(_FILES), QuizContent(_FILES)
        seen[variant.id] += 1
        questions.append(
            _ClozeQuestion(
                f"{variant.id} {seen[variant.id]:03}",
                decimal(rounded(pool.points, _PLACES)),
                (_cloze(version, text), text.files),
                (solution.block(variant.solution), solution.files),
            )
        )
    return questions


def _cloze(version: QuizVariant, content: QuizContent) -> str:
    weights = _weights({item.name: (item.points, _gaps(field)) for item, field in version.marked})
    html = [_inert(content.prompt(version.variant))]
    for item in version.items:
        field = version.fields.get(item.name)
        if field is None:
            # It stays in sight, as a later part may build on it.
            html.append(_inert(content.ask(item, "Not marked here.")))
            continue
        worth = f"[{counted(points(item.points), 'point')}]"
        html.append(_inert(content.ask(item, f"{field.instruction} {worth}")))
        weight = weights[item.name]
        html.append(_numbers(field, weight) if isinstance(field, NumberBoxes) else _choice(field, weight, content))
    return "\n".join(html)


def _gaps(field: Field) -> int:
    return len(field.boxes) if isinstance(field, NumberBoxes) else 1


def _weights(parts: Mapping[str, tuple[Fraction, int]]) -> dict[str, int]:
    """The weight of one gap of each part, from its points and number of gaps. Moodle takes only whole numbers."""
    total = sum((worth for worth, _ in parts.values()), Fraction(0))
    shares = {name: worth / gaps for name, (worth, gaps) in parts.items()}
    scale = Fraction(math.lcm(*(share.denominator for share in shares.values())))
    if scale > 1:
        scale /= math.gcd(*(int(share * scale) for share in shares.values()))
    scale = min(scale, _MOST_WEIGHT / total)
    return {name: max(1, round(share * scale)) for name, share in shares.items()}


def _inert(html: str) -> str:
    return _LIKE_A_GAP.sub("&#123;", html)


def _alternative(credit: Fraction, answer: str, feedback: str = "") -> str:
    share = "=" if credit == 1 else f"%{decimal(rounded(100 * credit, 5))}%"
    return share + "#".join(_in_gap(text) for text in (answer or "&nbsp;", feedback) if text)


def _in_gap(html: str) -> str:
    # A backslash at the end would escape the mark that ends the text.
    return html.translate(_IN_GAP) + " " * html.endswith("\\")


def _gap(weight: int, kind: str, alternatives: Sequence[str]) -> str:
    return f"{{{weight}:{kind}:{'~'.join(alternatives)}}}"


def _numbers(field: NumberBoxes, weight: int) -> str:
    def interval(within: AnswerInterval) -> str:
        return f"{decimal(within.centre)}:{decimal(within.margin)}"

    def gap(box: NumberBox) -> str:
        slips = [_alternative(slip.credit, interval(slip.interval), without_files(slip.feedback)) for slip in box.slips]
        return _gap(weight, "NUMERICAL", [_alternative(Fraction(1), interval(box.right)), *slips])

    if len(field.rows[0]) == 1:
        return "".join(f"<p>{_inert(str(escape(box.name)))} {gap(box)}</p>" for box in field.boxes)
    rows = ("".join(f"<td>{gap(box)}</td>" for box in row) for row in field.rows)
    return f"<table>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"


def _choice(field: ChoiceField, weight: int, content: QuizContent) -> str:
    texts, above = [content.inline(option.text) for option in field.options], ""
    if any(_FILES in text for text in texts):
        # A gap can have no attachment, so the options stand above it.
        above = _inert(f'<ol type="A">{"".join(f"<li>{text}</li>" for text in texts)}</ol>')
        texts = list(ascii_uppercase[: len(texts)])
    # Moodle shares the mark among the right options.
    cost = Fraction(field.multiple, field.wrong or 1)
    alternatives = [
        _alternative(Fraction(1) if option.is_right else -cost, text, without_files(option.feedback))
        for option, text in zip(field.options, texts, strict=True)
    ]
    return f"{above}<div>{_gap(weight, 'MR' if field.multiple else 'MCV', alternatives)}</div>"
