"""From folders, archives and tables to each student's answers and code."""

from grader.course.intake.collecting import collect
from grader.course.intake.merging import merge
from grader.course.intake.records import Expected, Intake, Settled, Submission

__all__ = ["Expected", "Intake", "Settled", "Submission", "collect", "merge"]
