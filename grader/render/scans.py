"""Scanned pages in HTML: a student's own for their feedback, and for staff those that wait for a person."""

import base64
from collections import defaultdict
from collections.abc import Callable, Sequence

from markupsafe import Markup

from grader.course.assignment import Assignment
from grader.course.attention import Attention
from grader.grading.grade import Grade, all_labels
from grader.render.pages import page
from grader.scanning.copies import copy_name
from grader.scanning.store import ScanStore

_STYLE = "max-width:100%;border:1px solid #888"
_OWN_PAGE = Markup('<img alt="Your scanned page {}" style="{}" src="data:image/jpeg;base64,{}">')


def own_pages(assignment: Assignment, grade: Grade) -> Markup:
    """The section of a student's feedback that shows the pages which they handed in, or nothing."""
    pictures = enumerate(filter(None, map(ScanStore(assignment).picture, grade.pages)), 1)
    images = [_OWN_PAGE.format(number, _STYLE, base64.b64encode(jpeg).decode()) for number, jpeg in pictures]
    return Markup("<section>\n<h2>Your pages</h2>\n{}\n</section>" if images else "").format(Markup("\n").join(images))


def scans_html(
    assignment: Assignment, grades: Sequence[Grade], attention: Sequence[Attention], address: Callable[..., str | None]
) -> str | None:
    """The items about pages and the handwriting that has no mark, or None if there is neither.

    `address` gives where a picture is, if there is one, from a scan's stamp and perhaps a label.
    """
    boxes, serials = defaultdict(list), ScanStore(assignment).serials()
    for label in all_labels(grades):
        for grade in grades:
            if grade.pages and label in grade.parts and grade.parts[label].result.verdict == "unmarked":
                cut_outs = (address(stamp, label) for stamp in grade.pages)
                copy = copy_name(serials[grade.pages[0]]) if grade.pages[0] in serials else grade.student.id
                boxes[label].append((grade, copy, next(filter(None, cut_outs), None)))
    items = [item for item in attention if item.pages]
    if not items and not boxes:
        return None
    return page("scans.html", assignment=assignment, items=items, boxes=boxes, address=address, picture_style=_STYLE)
