"""Changing one student's sheet in the record, without writing any handout."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from grader.answers.question import Frozen
from grader.course.assignment import Assignment
from grader.course.roster import Student
from grader.errors import UserError
from grader.generate.exercise import Exercise
from grader.generate.frozen import freeze
from grader.generate.variant import Variant
from grader.issuing.drawing import SheetOrder, VariantsInUse, check_unchanged, draw_sheets, problem_entry, sheet_entry
from grader.issuing.edits import new_wording
from grader.issuing.record import IssuedSheet, locked
from grader.issuing.sheet import open_sheet

_DRAWS = 200
_COMPARED = 20
_MOST_FAULTS = 3


def reissue(
    assignment: Assignment, student: Student, *, replacing: str | None = None, after_keys: bool = False
) -> IssuedSheet:
    """Give a student a new sheet, or their first.

    If `replacing` is no longer the id of their sheet, nothing is drawn and their current sheet is returned.
    With `after_keys` the exercises and labels stay, and each exercise that can vary gets a variant that is new to them.
    """
    secret = assignment.course.secret()
    with locked(assignment) as record:
        own = record.sheets.get(student.id, [])
        if own and replacing not in (None, own[-1].sheet):
            return own[-1]
        order = SheetOrder(student, len(own), anonymous=bool(own) and own[-1].anonymous)
        taken = VariantsInUse(issued for sheets in record.sheets.values() for issued in sheets)
        if own and after_keys:
            issued = _with_fresh_numbers(assignment, order, order.seed(assignment, secret), own, taken)
        else:
            if classmate := next((sheets[-1] for id, sheets in record.sheets.items() if id != student.id), None):
                check_unchanged(assignment, classmate)
            ((issued, _),) = draw_sheets(assignment, secret, [order], taken)
        assignment.copies.keep(posed.exercise for posed in issued.posed)
        record.append(issued)
        return issued


def restore(assignment: Assignment, student_id: str, sheet_id: str) -> IssuedSheet:
    """Make one of a student's earlier sheets their current one again."""
    with locked(assignment) as record:
        issued = next((each for each in record.sheets.get(student_id, ()) if each.sheet == sheet_id), None)
        if not issued:
            raise UserError(f"{student_id} was never issued a sheet '{sheet_id}'.")
        if issued is not record.current(student_id):
            issued = IssuedSheet.of(issued.data() | {"restored": True})
            record.append(issued)
        return issued


def reword(assignment: Assignment, student: Student, issued: IssuedSheet) -> IssuedSheet:
    """Record that a student is now given today's wording of their sheet, and return it. Its id and numbers stay."""
    if reworded(assignment, student, issued) is issued:
        return issued
    with locked(assignment) as record:
        current = record.sheets[student.id][-1]
        if current.sheet != issued.sheet:
            return issued
        if (latest := reworded(assignment, student, current)) is not current:
            assignment.copies.keep(posed.exercise for posed in latest.posed)
            record.append(latest)
        return latest


def reworded(assignment: Assignment, student: Student, issued: IssuedSheet) -> IssuedSheet:
    """The sheet with today's wording, yet to be recorded; `issued` itself if it has that. Raises `Irreconcilable`."""
    today = {copy.name for copy in assignment.copies.today.values()}
    if not issued.has_copies or all((posed.reworded or posed.copy) in today for posed in issued.posed):
        return issued
    open_sheet(assignment, student, issued)  # first refuses an edit that does not fit
    data, changed = issued.data(), False
    for posed, problem in zip(issued.posed, data["problems"], strict=True):
        if copy := new_wording(assignment, posed, problem["variant"]):
            problem["reworded"], changed = copy, True
    data.pop("restored", None)
    return IssuedSheet.of(data) if changed else issued


def _with_fresh_numbers(
    assignment: Assignment, order: SheetOrder, seed: str, own: Sequence[IssuedSheet], taken: VariantsInUse
) -> IssuedSheet:
    seen = [
        (posed.exercise, frozen)
        for issued in own
        for posed, frozen in zip(issued.posed, issued.variants(), strict=True)
    ]
    keys: set[tuple[str, ...]] = set()
    for issued in own:
        with suppress(UserError):  # an earlier sheet may have been replaced because it no longer fitted
            keys.update(*(_keys(each.variant) for each in open_sheet(assignment, order.student, issued).problems))

    problems = own[-1].data()["problems"]
    for place, old in enumerate(problems):
        id = old["exercise"]
        today = assignment.copies.today[id].name
        # The issued copy stands in where an edit has left the exercise unable to draw.
        for copy in dict.fromkeys([today, old.get("copy", today)]):
            own_draws = [frozen for exercise, frozen in seen if exercise == id]
            unseen = _unseen(assignment.copies.load(copy), f"{seed}/{place}", own_draws)
            if best := _least_known(unseen, keys, taken):
                problems[place] = problem_entry(assignment, best, old["labels"]) | {"copy": copy}
                seen.append((id, problems[place]["variant"]))
                break
    return IssuedSheet.of(sheet_entry(order, seed, problems) | {"after_keys": True})


def _least_known(variants: Iterator[Variant], keys: set[tuple[str, ...]], taken: VariantsInUse) -> Variant | None:
    """The variant that has fewest of the keys that the student has seen, and if possible is nobody else's."""
    ranked = []
    for variant in islice(variants, _COMPARED):
        ranked.append(((len(_keys(variant) & keys), taken.has(variant)), variant))
        if not any(ranked[-1][0]):
            break
    return min(ranked, key=lambda pair: pair[0])[1] if ranked else None


def _unseen(exercise: Exercise, seed: str, seen: Sequence[Frozen]) -> Iterator[Variant]:
    """Variants that differ from these. Draws are compared too, since an edit can change a variant's fingerprint."""
    varies = any(variable.is_random for variable in exercise.spec.variables.values())
    faults = 0
    for attempt in range(_DRAWS if varies else 0):
        try:
            new = freeze(variant := exercise.draw(f"{seed}+{attempt}"))
        except UserError:
            if (faults := faults + 1) == _MOST_FAULTS:
                return
            continue
        if not any(new[field] == old[field] for old in seen for field in ("fingerprint", "draws")):
            yield variant


def _keys(variant: Variant) -> set[tuple[str, ...]]:
    """What feedback on this variant gives away: each key and, for a choice, the wording of the right options."""
    keys: set[tuple[str, ...]] = set()
    for name, question in variant.questions.items():
        keys.add((variant.id, name, question.key))
        keys.add((variant.id, name, question.key_in_words))
    return keys
