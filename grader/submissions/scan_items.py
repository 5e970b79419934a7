"""The attention items about scans: what was found, and how to settle it."""

import json
from collections.abc import Iterable, Mapping, Sequence

from grader.course.attention import Attention
from grader.scanning.copies import ExamCopy, ScannedPage
from grader.text import listing


def _ignore(name: str) -> str:
    return f"`ignore: [{json.dumps(name, ensure_ascii=False)}]`"


def _assign(name: str, student: str | None = None) -> str:
    return f"`assign: {{{json.dumps(name, ensure_ascii=False)}: {student or 'ID'}}}`"


def _stamps(pages: Iterable[ScannedPage]) -> tuple[str, ...]:
    return tuple(page.reading.stamp for page in pages)


def _whose(copy: ExamCopy, student: str | None) -> str:
    return f"{student}'s exam ({copy.name})" if student else copy.name


def missing_name(copy: ExamCopy, number: int) -> str:
    """What staff's decisions call a page that was not scanned."""
    return f"{copy.name} page {number}"


def missing_page(copy: ExamCopy, number: int, student: str | None) -> Attention:
    name = missing_name(copy, number)
    message = (
        f"Page {number} of {_whose(copy, student)} is not among the scans. Scan it, and add the file to the others. "
        f"To go on without it, and type in its answers yourself: {_ignore(name)}."
    )
    return Attention("missing-page", message, student, name, holds=True, pages=copy.stamps[:1])


def unreadable_page(page: ScannedPage, copy: ExamCopy | None = None, student: str | None = None) -> Attention:
    code = page.reading.page
    if copy and code:
        what = f"is page {code.page} of {_whose(copy, student)}, but too few of its codes can be read"
    elif code:
        what = "is a page of another exam, or the record of printed pages in issued/ is out of date"
    else:
        what = "has no code that can be read"
    message = (
        f"{page.place} {what}. If it is to count, scan it again, or give it to its student with "
        f"{_assign(page.name, student)} and type in its answers. To leave this scan out: {_ignore(page.name)}."
    )
    return Attention("unreadable-page", message, student, page.name, holds=True, pages=_stamps([page]))


def repeated_page(copy: ExamCopy, number: int, student: str | None) -> Attention:
    pages = copy.read(number)
    message = (
        f"Page {number} of {_whose(copy, student)} was scanned more than once: "
        f"{', '.join(page.name for page in pages)}. Leave out all but one, as with {_ignore(pages[-1].name)}."
    )
    names = tuple(page.name for page in pages)
    return Attention("repeated-page", message, student, names[-1], holds=True, pages=_stamps(pages), choices=names)


def unmatched_copy(copy: ExamCopy) -> Attention:
    digits = sorted(filter(None, copy.id_digits()))
    why = f"Its id grid says {' and '.join(digits)}, which is not one student's." if digits else "No id can be read."
    message = (
        f"Nobody is matched to {copy.name}. {why} Read the name, and say whose it is with {_assign(copy.name)}, "
        f"or leave it out with {_ignore(copy.name)}. Until then, students with no exam have no total."
    )
    return Attention("unmatched-copy", message, None, copy.name, holds=True, pages=copy.stamps[:1])


def several_copies(copies: Sequence[ExamCopy], student: str) -> Attention:
    last = copies[-1].name
    message = (
        f"{' and '.join(copy.name for copy in copies)} all seem to be {student}'s. Read the names, and give one to its "
        f"student, as with {_assign(last)}, or leave one out, as with {_ignore(last)}."
    )
    pages = tuple(stamp for copy in copies for stamp in copy.stamps[:1])
    return Attention("several-copies", message, student, last, holds=True, pages=pages)


def possible_slip(absent: str, near: Mapping[str, ExamCopy]) -> Attention:
    """The item for a student with no exam. `near` has the copies with an id like theirs, by that id."""
    copies = list(near.values())
    message = (
        f"{absent} has no exam. If they sat it, a slip on the id grid may have given theirs to a classmate. Read the "
        f"name on {', '.join(f'{copy.name} ({student})' for student, copy in near.items())}, or failing that on "
        f"every copy, as Match names to copies shows them. Assign theirs, as with {_assign(copies[0].name, absent)}. "
        "If they were absent, dismiss this."
    )
    return Attention("possible-slip", message, absent, pages=tuple(copy.stamps[0] for copy in copies))


def no_exam(absent: Sequence[str]) -> Attention:
    """The one item for all the students with no exam whose ids are like none on the copies."""
    message = (
        f"The scans have no exam for {listing(absent)}. Check that against who was in the room: anyone who sat it "
        "may have filled in a classmate's id, so find their copy in Match names to copies, and assign it. If they "
        "were absent, dismiss this."
    )
    return Attention("no-exam", message, evidence=" ".join(absent))


def answers_with_no_copy(name: str) -> Attention:
    return Attention("misplaced-answers", f"The policy file has `answers` for {name}, which is not among the scans.")


def answers_from_another_copy(copy: ExamCopy, student: str) -> Attention:
    message = (
        f"The policy file has `answers` for {student}. They may have been read from {copy.name}, which names "
        f"{student} but no longer counts for them. Put them under the copy that they were read from, as in "
        f"`answers: {{{copy.name}: ...}}`, so that they go where it goes."
    )
    return Attention("misplaced-answers", message, student, pages=copy.stamps[:1])


def page_with_no_copy(page: ScannedPage, student: str) -> Attention:
    message = (
        f"{page.place} was given to {student}, but no page of their exam could be read. Scan it again, or put their "
        f"answers in a table and leave this scan out with {_ignore(page.name)}."
    )
    return Attention("unreadable-page", message, student, page.name, holds=True, pages=_stamps([page]))


def blank_copies(copies: Sequence[ExamCopy]) -> Attention:
    names = listing((copy.name if copy.printing.anonymous else copy.printing.owner for copy in copies), 10)
    message = (
        f"Nothing is written in any box of {names}. That is no answer on a named sheet, and a spare copy otherwise. "
        "If the paper does have pencil on it, scan it again in grey, in place of this scan."
    )
    return Attention("blank-copy", message, pages=tuple(stamp for copy in copies[:10] for stamp in copy.stamps[:1]))
