"""Works out, from the issued record, what each student is to hand in."""

from grader.course.assignment import OWN_FILES, Assignment, handed_out
from grader.issuing.record import IssuedRecord
from grader.submissions.merging import module_name
from grader.submissions.records import ExpectedWork


def expected_work(assignment: Assignment, record: IssuedRecord) -> ExpectedWork:
    code = {
        id: {part.file: part.starter for part in exercise.spec.code_parts}
        for id, exercise in assignment.exercises.items()
    }
    code_files = {
        id: {name for issued in sheets for posed in issued.posed for name in code.get(posed.exercise, ())}
        for id, sheets in record.sheets.items()
    }
    names = {*OWN_FILES, *(name for exercise in assignment.exercises.values() for name in handed_out(exercise))}
    handouts = names.difference(["answers.txt"], *code.values())
    starters = {module_name(file): starter.text for own in code.values() for file, starter in own.items() if starter}
    course, terms = assignment.course, assignment.terms
    timing = course.day_first, terms.due, bool(terms.late)
    versions = {issued.sheet: id for id, sheets in record.sheets.items() for issued in sheets if issued.anonymous}
    return ExpectedWork(
        assignment.name, record.labels(), code_files, course.zone, handouts, starters, *timing, versions
    )
