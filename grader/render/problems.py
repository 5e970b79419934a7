"""One problem as HTML, for sheets, solutions, feedback and the web app.

This is the inner loop of every large run, and as a Jinja macro it took four times as long.
"""

from collections.abc import Callable, Mapping
from string import ascii_uppercase
from typing import TYPE_CHECKING

from markupsafe import Markup

from grader.answers.choice import ChoiceQuestion
from grader.answers.code import CodePart
from grader.answers.question import Medium
from grader.answers.results import OPENINGS, PartResult
from grader.issuing.sheet import WITHDRAWN, Problem, SheetPart
from grader.render.code_feedback import code_feedback
from grader.render.markup import HTML, escape, preformatted
from grader.render.wording import WORKED_SOLUTION, YOUR_DATA, how_to_answer, part_wording, points

if TYPE_CHECKING:
    from grader.grading.grade import MarkedPart

_LONGEST_TYPED = 2000
_WORDS = OPENINGS | {"invalid": "Unreadable.", "error": "Not marked."}

AnswerBlock = Callable[[SheetPart], str]


def problem(
    problem: Problem,
    marks: Mapping[str, "MarkedPart"] | None = None,
    solved: bool = False,
    links: bool = False,
    medium: Medium = "typed",
    caller: AnswerBlock | None = None,
) -> Markup:
    """A problem as a section of a page.

    `marks`, by label, adds what the student answered, `solved` the keys and the solution, and `links` the data files.
    A template may call this with a block, which then stands in for the directions of each part that is not withdrawn.
    """
    variant = problem.variant
    html = [f"<section>\n<h2>{problem.number}. {HTML.of(variant.title)}</h2>\n", HTML.of(variant.prompt, block=True)]
    if links and variant.spec.files:
        files = ", ".join(f'<a href="{name}" download>{name}</a>' for name in map(escape, variant.spec.files))
        html.append(f"\n<p>{YOUR_DATA}: {files}</p>")
    html += [_part(item, marks[item.label] if marks else None, solved, medium, caller) for item in problem.items]
    if solved and (solution := _solution(problem)):
        html.append(f'\n<div class="box"><h3>{WORKED_SOLUTION}</h3>\n{solution}\n</div>')
    return Markup("".join([*html, "\n</section>"]))


def directions(item: SheetPart, medium: Medium = "typed", picked: str = "", solved: bool = False) -> Markup:
    """A part's options, and how to answer it. `picked` has the letters that the student chose, as they were read."""
    return Markup(_directions(item, how_to_answer(item, medium), picked, solved))


def _solution(problem: Problem) -> str:
    """The worked solution, and the model code of each part that varies, which no fixed text could show."""
    variant = problem.variant
    html = [HTML.of(variant.solution, block=True)] if variant.solution else []
    for name, part in variant.code_parts.items():
        written = variant.spec.parts[name]
        if part.solution and isinstance(written, CodePart) and part.solution != written.solution:
            html.append(f"<p>A model <code>{escape(part.file)}</code> for this contract:</p>")
            html.append(preformatted(part.solution.text.rstrip()))
    return "\n".join(html)


def _part(
    item: SheetPart, marked: "MarkedPart | None", solved: bool, medium: Medium, caller: AnswerBlock | None
) -> str:
    if marked and marked.void:
        item = item._replace(void=True)
    words, result = part_wording(item, solved, medium), marked.result if marked else None
    worth = _score(result) if result and not item.void else words.worth
    anchor = f' id="ask-{item.label}"' if caller else ""
    html = (
        f'\n<div class="part{" withdrawn" * item.void}"><b>{item.label}</b><div>\n<span class="points">{worth}</span>\n'
        f"<div{anchor}>{HTML.of(item.ask)}</div>\n"
    )
    if item.void:
        html += f'<div class="marked">\n{_answer(item, result, medium) if result else ""}<p>{WITHDRAWN}</p>\n</div>'
    else:
        html += (
            str(caller(item))
            if caller
            else _directions(item, words.directions, result.read_as if result else "", solved)
        )
        html += _verdict(item, result, medium) if result else ""
    if isinstance(words.key, str):
        html += f"\n<p>{words.key_name}: <code>{escape(words.key)}</code></p>"
    elif words.key:
        html += f'\n<div class="model"><b>{words.key_name}:</b> {HTML.of(words.key)}</div>'
    return f"{html}\n</div></div>"


def _directions(item: SheetPart, how: str, picked: str, solved: bool) -> str:
    html = f'<p class="how">{escape(how)}</p>'
    if not isinstance(question := item.question, ChoiceQuestion):
        return html
    right = question.right if solved and item.key else ()
    options = []
    for index, option in enumerate(item.options):
        tags = ' <span class="picked">Your choice</span>' * (ascii_uppercase[index] in picked)
        tags += ' <span class="is-right">Right</span>' * (index in right)
        options.append(f"<li>{HTML.of(option)}{tags}</li>")
    return f'<ol class="options">{"".join(options)}</ol>\n{html}'


def _score(result: PartResult) -> str:
    return f"{points(result.earned) if result.has_mark else '–'} / {points(result.points)}"


def _answer(item: SheetPart, result: PartResult, medium: Medium) -> str:
    """What the student gave. A written answer is shown whole, with its line breaks."""
    if not result.typed:
        return ""
    if medium == "paper":
        from grader.scanning.readings import scan_of

        if scan_of(result.typed):
            return "<p>Your answer is on the scanned pages below.</p>\n"
    if item.question and item.question.marked_by_staff:
        return f'<p>You wrote:</p>\n<blockquote class="written">{escape(result.typed)}</blockquote>\n'
    if item.options and result.read_as == result.typed:
        return f"<p>You chose <code>{escape(result.typed)}</code></p>\n"
    typed = result.typed[:_LONGEST_TYPED] + "…" * (len(result.typed) > _LONGEST_TYPED)
    read = f", read as <code>{escape(result.read_as)}</code>" if result.read_as not in ("", result.typed) else ""
    return f"<p>You {'wrote' if medium == 'paper' else 'typed'} <code>{escape(typed)}</code>{read}</p>\n"


def _verdict(item: SheetPart, result: PartResult, medium: Medium) -> str:
    html, word = f'\n<div class="marked {result.verdict}">\n{_answer(item, result, medium)}', _WORDS[result.verdict]
    if result.code:
        return f'{html}<p class="verdict">{word}</p>\n{code_feedback(result.code)}\n</div>'
    notes = " ".join([HTML.of(note) for note in result.notes])
    return f'{html}<p><span class="verdict">{word}</span> {notes}</p>\n</div>'
