"""One student's answers, from a file or a table's row, checked against what they say about themselves."""

from dataclasses import replace

from grader.course.people import People, squash
from grader.submissions import findings
from grader.submissions.answers_file import AnswersFile
from grader.submissions.findings import Finding, Subject
from grader.submissions.records import ExpectedWork, Submission


def with_version(parsed: AnswersFile, expected: ExpectedWork) -> AnswersFile:
    """The file with a `student: v001` line taken to name a shared version's sheet, and not who answered it."""
    named = expected.version_code(parsed.student)
    sheet = expected.version_code(parsed.sheet) or parsed.sheet or named
    return replace(parsed, student=None if named else parsed.student, sheet=sheet)


def objection(student: str, subject: Subject, parsed: AnswersFile, people: People, assignment: str) -> Finding | None:
    """Why the answers cannot be taken as this student's answers to this assignment, if they cannot."""
    repeated = {problem.label for problem in parsed.problems if problem.kind == "repeated"}
    if "student" in repeated:
        return findings.wrong_student(student, subject, "with two names", ())
    if parsed.student and not people.could_be(student, parsed.student):
        return findings.wrong_student(student, subject, parsed.student, people.find(parsed.student))
    if "assignment" in repeated:
        return findings.wrong_assignment(student, subject, "with two names", assignment)
    if parsed.assignment and squash(parsed.assignment.removesuffix(".yaml")) != squash(assignment):
        return findings.wrong_assignment(student, subject, parsed.assignment, assignment)
    if "sheet" in repeated:
        return findings.two_sheets(student, subject)
    return None


def accept(student: str, subject: Subject, parsed: AnswersFile) -> tuple[Submission, list[Finding]]:
    """The answers as a submission, with an item for the lines that were not used."""
    work = Submission(student, parsed.answers, parsed.sheet, origins=(subject.name,), unclear=unclear(parsed))
    return work, [findings.bad_lines(student, subject, parsed.problems)] if parsed.problems else []


def unclear(parsed: AnswersFile) -> dict[str, str]:
    """The reason for each label that was answered in two ways."""
    repeats = {problem.label: problem.message for problem in parsed.problems if problem.kind == "repeated"}
    return {label: repeats[label] for label in parsed.lines if label in repeats}
