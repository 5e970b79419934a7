"""From folders, archives and tables to each student's answers and code."""

from grader.course.intake.records import Expected, Intake, Settled, Submission

__all__ = ["Expected", "Intake", "Settled", "Submission"]
