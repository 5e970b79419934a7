"""Applying the marks that staff give: to written answers, and as overrides."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

from grader.answers.results import PartResult, verdict_for
from grader.answers.written import WrittenPart, WrittenQuestion
from grader.course.attention import Attention
from grader.course.journal import JournalEntry, Matter
from grader.course.marks_table import text_stamp
from grader.files import fingerprint
from grader.grading import notices
from grader.grading.case import StudentCase
from grader.issuing.sheet import SheetPart
from grader.maths.text import Text

# A score typed as 1.33 or 0.67 may stand for all of a part that scaling made worth thirds.
_ROUNDING = Fraction(1, 200)


def answer_stamp(sheet: str, text: str) -> str:
    """A short stand-in for this text on this sheet."""
    return f"{sheet}/{text_stamp(text)}"


def can_be_had(score: Fraction, points: Fraction) -> bool:
    """Whether a typed score is within the points, allowing for its rounding."""
    return score <= points + _ROUNDING


def mark_basis(own: Mapping[Matter, JournalEntry], label: str, sheet: str, text: str) -> str:
    """The basis of a mark for this text: its stamp, with the sheet if the same text is marked on another of theirs."""
    with_sheet, stamp = answer_stamp(sheet, text), text_stamp(text)
    first = own.get(Matter("mark", label, stamp))
    is_taken = first and first.value.get("sheet", sheet) != sheet
    return with_sheet if is_taken or Matter("mark", label, with_sheet) in own else stamp


def rubric_points(part: WrittenPart, question: str, changes: Mapping[str, Any]) -> dict[str, Fraction]:
    """The points of each rubric item of the `question`, named as exercise/part.

    A change by button holds until the exercise itself gives the item other points.
    """
    points = {}
    for name, item in part.rubric.items():
        change = changes.get(f"{question}/{name}")
        points[name] = change["points"] if change and change["was"] == item.points else item.points
    return points


@dataclass
class StaffMarks:
    """One student's marks from staff, as they are applied.

    `attention` gathers the items that this raises, and `first_applied` what each mark from a file stood on when it was
    first used, which the journal should keep.
    """

    case: StudentCase
    attention: list[Attention] = field(default_factory=list)
    first_applied: list[JournalEntry] = field(default_factory=list)

    def written(
        self, item: SheetPart, result: PartResult, sheet: str, *, is_latest: bool
    ) -> tuple[PartResult, JournalEntry | None]:
        """The result with staff's mark, and that mark, if they have marked this very text on this sheet."""
        if result.verdict != "unmarked" or not isinstance(item.question, WrittenQuestion):
            untied = self.case.decisions.own.get(Matter("mark", item.label))
            if untied and is_latest and untied.value["score"] and not item.void:
                self.attention.append(notices.unused_mark(self.case.student.id, item.label))
            return result, None
        if not (entry := self._mark_of(item.label, sheet, result.typed, is_latest=is_latest)):
            return result, None
        items = entry.value.get("items", ())
        if "score" not in entry.value:
            part = item.question.part
            worth = rubric_points(part, f"{item.variant.id}/{item.name}", self.case.decisions.rubric)
            credit = part.rubric_credit(items, worth)
        elif (share := self._share(entry, item.points)) is None:
            return result, None
        else:
            credit = share
        notes: list[Text | str] = []
        for name, text in item.question.rubric_texts.items() if "items" in entry.value else ():
            notes += "✓" if name in items else "✗", text
        notes += filter(None, [entry.value.get("comment")])
        return replace(result, verdict=verdict_for(credit), credit=credit, notes=tuple(notes)), entry

    def _mark_of(self, label: str, sheet: str, text: str, *, is_latest: bool) -> JournalEntry | None:
        own = self.case.decisions.own
        entry = own.get(Matter("mark", label, mark_basis(own, label, sheet, text))) or own.get(Matter("mark", label))
        if entry and "sheet" not in entry.value:
            marked = answer_stamp(sheet, text)
            return entry if self._stood_on(entry, marked if is_latest or entry.basis else None) == marked else None
        return entry

    def overridden(self, result: PartResult, entry: JournalEntry) -> PartResult:
        """The result that an override gives a part. One that does not fit the part changes nothing."""
        if (credit := self._share(entry, result.points)) is None:
            return result
        notes = tuple(filter(None, ["Staff set this mark.", entry.value.get("comment")]))
        verdict, why = verdict_for(min(credit, Fraction(1))), f"Override: {entry.why}"
        return PartResult(verdict, credit, result.points, notes, result.typed, result.read_as, staff_notes=why)

    def fits(self, entry: JournalEntry, points: Fraction) -> bool:
        """Whether the score can be had. If not, the student is held."""
        if can_be_had(entry.value["score"], points) or entry.value.get("bonus"):
            return True
        self.attention.append(notices.too_high(self.case.student.id, entry, points))
        return False

    def replaced(self, entry: JournalEntry, computed: Fraction | None) -> Fraction | None:
        """The computed mark that an override stood on at first, with an item if that has changed since."""
        was: Fraction | None = entry.value.get("was")
        if was is None:
            last_run = computed if entry.by else self.case.replaced.get(entry.part, computed)
            first = self._stood_on(entry, "" if last_run is None else str(last_run))
            was = Fraction(first) if first else None
        if computed is not None and (was is None or abs(computed - was) > _ROUNDING):
            self.attention.append(notices.stale_override(self.case.student.id, entry, was, computed))
        return was

    def _share(self, entry: JournalEntry, points: Fraction) -> Fraction | None:
        if not self.fits(entry, points):
            return None
        score: Fraction = entry.value["score"]
        return Fraction(1) if abs(score - points) <= _ROUNDING or not points else score / points

    def _stood_on(self, entry: JournalEntry, now: str | None) -> str | None:
        """What the entry stood on when it was first applied. If it never was, that is `now`, and is to be kept."""
        facts = (entry.kind, entry.basis, entry.value.get("score"), entry.why, entry.by and entry.id)
        matter = Matter("first-applied", entry.part, fingerprint(ascii(facts).encode()))
        if known := self.case.decisions.own.get(matter):
            return str(known.value)
        if now is not None:
            self.first_applied.append(JournalEntry(matter.kind, now, self.case.student.id, matter.part, matter.basis))
        return now
