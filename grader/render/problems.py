"""One problem as HTML, for sheets, solutions, feedback and the web app.

This is the inner loop of every large run, and as a Jinja macro it took four times as long.
"""

from collections.abc import Callable, Mapping
from fractions import Fraction

from markupsafe import Markup

from grader.answers.results import OPENINGS, PartResult
from grader.grading.grade import MarkedPart
from grader.issuing.sheet import Problem, SheetPart
from grader.render.markup import HTML, escape
from grader.text import counted

_LONGEST_TYPED = 2000
_WORDS = OPENINGS | {"invalid": "Unreadable.", "error": "Not marked."}


def points(value: Fraction) -> str:
    """A number of points, to at most two places."""
    top, bottom = value.as_integer_ratio()
    return str(top) if bottom == 1 else f"{round(top / bottom, 2):g}"


def problem(
    problem: Problem,
    marks: Mapping[str, MarkedPart] | None = None,
    solved: bool = False,
    links: bool = False,
    caller: Callable[[SheetPart], str] | None = None,
) -> Markup:
    """`marks`, by label, adds what the student answered, `solved` the keys and the solution, and `links` the data
    files. A template may call this with a block, which then stands in for each part's directions."""
    variant = problem.variant
    html = [f"<section>\n<h2>{problem.number}. {HTML.of(variant.title)}</h2>\n", HTML.of(variant.prompt, block=True)]
    if links and variant.spec.files:
        files = ", ".join(f'<a href="{name}" download>{name}</a>' for name in map(escape, variant.spec.files))
        html.append(f"\n<p>Your data: {files}</p>")
    for item in problem.items:
        marked = marks[item.label] if marks else None
        anchor = f' id="ask-{item.label}"' if caller else ""
        html.append(
            f'\n<div class="part"><b>{item.label}</b><div>\n<span class="points">{_worth(item, marked)}</span>\n'
            f"<div{anchor}>{HTML.of(item.ask)}</div>\n{caller(item) if caller else _directions(item)}"
        )
        if marked:
            html.append(_verdict(marked.result, marked.void))
        if solved and not (marked and marked.void) and (key := item.key):
            html.append(f"\n<p>Key: <code>{escape(key)}</code></p>")
        html.append("\n</div></div>")
    if solved and variant.solution:
        html += '\n<div class="box"><h3>Worked solution</h3>\n', HTML.of(variant.solution, block=True), "\n</div>"
    return Markup("".join([*html, "\n</section>"]))


def directions(item: SheetPart) -> Markup:
    """A part's options, and how to answer it."""
    return Markup(_directions(item))


def _directions(item: SheetPart) -> str:
    how = f'<p class="how">{escape(item.instruction)}</p>'
    if options := item.options:
        return f'<ol class="options">{"".join([f"<li>{HTML.of(option)}</li>" for option in options])}</ol>\n{how}'
    return how


def _worth(item: SheetPart, marked: MarkedPart | None) -> str:
    if marked:
        result = marked.result
        return f"{'–' if result.verdict == 'error' else points(result.earned)} / {points(result.points)}"
    return counted(points(item.points), "point")


def _verdict(result: PartResult, void: bool) -> str:
    html = f'\n<div class="marked {result.verdict}">\n'
    if result.typed:
        typed = result.typed[:_LONGEST_TYPED] + "…" * (len(result.typed) > _LONGEST_TYPED)
        read = f", read as <code>{escape(result.read_as)}</code>" if result.read_as not in ("", result.typed) else ""
        html += f"<p>You typed <code>{escape(typed)}</code>{read}</p>\n"
    word = _WORDS[result.verdict]
    if result.code:
        return f'{html}<p class="verdict">{word}</p>\n<pre>{escape(result.code.feedback)}</pre>\n</div>'
    notes = " ".join([HTML.of(note) for note in result.notes])
    return (
        f"{html}<p>{notes}</p>\n</div>" if void else f'{html}<p><span class="verdict">{word}</span> {notes}</p>\n</div>'
    )
