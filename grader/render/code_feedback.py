"""The result of running a student's code, as HTML: the diagnosis, then the cases, then an example."""

from collections.abc import Sequence

from markupsafe import Markup

from grader.render.markup import escape, preformatted
from grader.solver.records import CaseResult, CodeResult, PublicExample


def code_feedback(result: CodeResult) -> Markup:
    """All that the student is told. Where no case ran, that is one message, which may point at a line of code."""
    if not result.cases:
        first, _, rest = result.feedback.partition("\n")
        return Markup(f"<p>{escape(first)}</p>{preformatted(rest) if rest else ''}")
    html = [f'<p class="diagnosis">{escape(result.diagnosis)}</p>'] if result.diagnosis else []
    html.append(f"<p>{escape(result.tally)}</p>")
    by_title: dict[str, list[CaseResult]] = {}
    for case in result.cases:
        if case.outcome != "skipped":
            by_title.setdefault(case.title, []).append(case)
    html += ['<ul class="cases">', *(_test(title, cases) for title, cases in by_title.items()), "</ul>"]
    html += map(_example, result.examples)
    html += [f'<p class="quiet">{escape(note)}</p>' for note in result.notes]
    return Markup("\n".join(html))


def _test(title: str, cases: Sequence[CaseResult]) -> str:
    """One test: how many of its cases passed, and each way in which the others failed."""
    failures = [case.message for case in cases if case.outcome != "passed"]
    state = "Failed" if failures else "Passed"
    ways = "".join(f"<li>{escape(message)}</li>" for message in dict.fromkeys(failures) if message)
    count = f'<span class="quiet">({len(cases) - len(failures)} of {len(cases)})</span>'
    details = f"<ul>{ways}</ul>" if ways else ""
    return f'<li class="{state.lower()}"><b>{state}</b> <div>{escape(title)} {count}{details}</div></li>'


def _example(example: PublicExample) -> str:
    rows = "".join(f"<dt>{escape(label)}</dt><dd><code>{escape(text)}</code></dd>" for label, text in example.rows)
    return f'<div class="example"><p>{escape(example.heading)}</p>{f"<dl>{rows}</dl>" if rows else ""}</div>'
