"""A class's marks as junit.xml, for a CI system: a suite for each student and a case for each part."""

from collections import Counter
from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, tostring

from grader.grading.grade import Grade
from grader.text import without_controls

_COUNTS = {"failure": "failures", "error": "errors", "skipped": "skipped"}


def _suite(assignment: str, grade: Grade, totals: Counter[str]) -> str:
    suite, counts = Element("testsuite", name=grade.student.id), Counter(tests=len(grade.parts))
    for label, marked in grade.parts.items():
        result, name = marked.result, f"{label} {marked.exercise}/{marked.name}"
        case = SubElement(suite, "testcase", classname=f"{assignment}.{grade.student.id}", name=name)
        message: str
        if marked.void or grade.status in ("no submission", "excused"):
            outcome, message = "skipped", "void" if marked.void else grade.status
        elif result.verdict == "unmarked":
            outcome, message = "skipped", result.verdict
        elif result.verdict == "correct":
            continue
        else:
            outcome, message = "error" if result.verdict == "error" else "failure", result.verdict
        SubElement(case, outcome, message=message).text = result.feedback
        counts[_COUNTS[outcome]] += 1
    suite.attrib |= {name: str(counts[name]) for name in ("tests", *_COUNTS.values())}
    totals += counts
    return tostring(suite, encoding="unicode")


def junit_xml(assignment: str, grades: Sequence[Grade]) -> str:
    """The text of junit.xml. A void, unmarked, missing or excused part is a skipped case."""
    totals: Counter[str] = Counter()
    suites = "\n".join([_suite(assignment, grade, totals) for grade in grades])
    counts = " ".join(f'{name}="{totals[name]}"' for name in ("tests", *_COUNTS.values()))
    return without_controls(
        f'<?xml version="1.0" encoding="utf-8"?>\n<testsuites {counts}>\n{suites}\n</testsuites>\n', "\ufffd"
    )
