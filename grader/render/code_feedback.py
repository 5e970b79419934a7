"""The result of running a student's code, as HTML."""

from markupsafe import Markup

from grader.solver.records import CodeResult


def code_feedback(result: CodeResult) -> Markup:
    return Markup("<pre>{}</pre>").format(result.feedback)
