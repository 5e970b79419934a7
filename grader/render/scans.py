"""Scanned pages inside HTML: a student's own for their feedback, and for staff those that wait for a person."""

import base64
from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from markupsafe import Markup

from grader.course.assignment import Assignment
from grader.course.attention import Attention
from grader.grading.grade import Grade, all_labels
from grader.render.pages import page_bytes
from grader.scanning.readings import WHOLE_PAGE
from grader.scanning.store import ScanStore


def scan_image(store: ScanStore, stamp: str, alt: str, label: str = WHOLE_PAGE) -> Markup:
    """A page or one of its boxes as an image that needs no file, or nothing if it is not kept."""
    if not (jpeg := store.picture(stamp, label)):
        return Markup()
    style = "max-width:100%;border:1px solid #888"
    return Markup('<img alt="{}" style="{}" src="data:image/jpeg;base64,{}">').format(
        alt, style, Markup(base64.b64encode(jpeg).decode())
    )


def own_pages(assignment: Assignment, grade: Grade) -> Markup:
    """The section of a student's feedback that shows the pages which they handed in."""
    if not grade.pages:
        return Markup()
    store = ScanStore(assignment)
    images = [scan_image(store, stamp, f"Your scanned page {n}") for n, stamp in enumerate(grade.pages, 1)]
    if not any(images):
        return Markup()
    return Markup("<section>\n<h2>Your pages</h2>\n{}\n</section>").format(Markup("\n").join(images))


def scans_html(assignment: Assignment, grades: Sequence[Grade], attention: Sequence[Attention]) -> bytes | None:
    """The items about pages and the handwriting that has no mark, or None if there is neither."""
    store, boxes = ScanStore(assignment), defaultdict(list)
    for label in all_labels(grades):
        for grade in grades:
            if grade.pages and label in grade.parts and grade.parts[label].result.verdict == "unmarked":
                boxes[label].append((grade, next((stamp for stamp in grade.pages if store.picture(stamp, label)), "")))
    items = [item for item in attention if item.pages]
    if not items and not boxes:
        return None
    return page_bytes("scans.html", assignment=assignment, items=items, boxes=boxes, image=partial(scan_image, store))
