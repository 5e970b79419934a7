"""What staff must look at once a class is graded. `grade` and the web app both ask here, so their items agree."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from grader.analysis.copying import copying_notices
from grader.analysis.similar_code import SimilarCode, similar_code
from grader.course.attention import Attention
from grader.grading import notices
from grader.grading.case import StudentCase
from grader.grading.grade import Grade
from grader.issuing.issued_assignment import IssuedAssignment
from grader.render.report import report_html


class ClassReview(NamedTuple):
    """A class's grades with the items that are open."""

    issued: IssuedAssignment
    grades: Sequence[Grade]
    attention: list[Attention]
    similar: Sequence[SimilarCode] = ()

    def report(self, *, beside_feedback: bool = False) -> str:
        """The staff report."""
        assignment = self.issued.assignment
        return report_html(
            assignment, self.grades, self.attention, similar=self.similar, beside_feedback=beside_feedback
        )


class Likenesses(NamedTuple):
    """The signs of copying in a class: their items, and the pairs of similar code."""

    items: Sequence[Attention] = ()
    similar: Sequence[SimilarCode] = ()


def likenesses(issued: IssuedAssignment, grades: Sequence[Grade]) -> Likenesses:
    """Compare the class's answers and code, for signs of copying."""
    similar = similar_code(grades)
    return Likenesses([*copying_notices(issued.assignment, grades), *(pair.item for pair in similar)], similar)


def review_class(
    issued: IssuedAssignment,
    found: Iterable[Attention],
    cases: Sequence[StudentCase],
    grades: Sequence[Grade],
    alike: Likenesses | None = None,
) -> ClassReview:
    """The class's review. `found` has the items that reading the work raised; `alike` saves comparing it again."""
    graded = {grade.student.id for grade in grades}
    has_roster_sheets = len(issued.without_sheet) < len(issued.roster.students)
    alike = alike or likenesses(issued, grades)
    items = (
        *found,
        *(notices.not_issued(id) for id in issued.without_sheet if has_roster_sheets and id not in graded),
        *(item for grade in grades for item in grade.attention),
        *alike.items,
    )
    return ClassReview(issued, grades, undismissed(issued, items), alike.similar)


def undismissed(issued: IssuedAssignment, items: Iterable[Attention]) -> list[Attention]:
    """The items that staff have not dismissed, with those that hold a mark back first."""
    dismissed = issued.decisions.for_class("dismiss")
    return sorted((item for item in items if item.holds or item.id not in dismissed), key=lambda item: not item.holds)
