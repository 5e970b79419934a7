"""What a form of answers shows, for its page and for the script that keeps it up to date."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from flask import Response, get_template_attribute, jsonify, request

from grader.answers.code import CodePart
from grader.answers.question import Decimal
from grader.issuing.sheet import SheetPart
from grader.solver.filenames import notebook_name
from grader.submissions.attempts import Work
from grader.web import entries, readings
from grader.web.drafts import VersionedDraft
from grader.web.entries import FILE_NAME, TICK, TICKED, UPLOAD
from grader.web.forms import PostedForm


@dataclass(frozen=True)
class AnswerForm:
    """A draft on the parts that take answers, beside the work that was last `submitted` to them."""

    items: Sequence[SheetPart]
    draft: VersionedDraft
    decimal: Decimal
    submitted: Work | None = None

    @cached_property
    def work(self) -> Work:
        """What submitting would hand in."""
        return entries.work_of(self.items, self.draft.entries).handed_in(self.submitted)

    @cached_property
    def echoes(self) -> dict[str, readings.AnswerEcho]:
        return readings.echoes(self.items, Work(self.draft.entries), self.decimal)

    @cached_property
    def unreadable(self) -> dict[str, str]:
        return readings.unreadable(self.items, self.work, self.decimal)

    @cached_property
    def blank(self) -> list[str]:
        return [item.label for item in self.items if not entries.given(item, self.work)]

    @cached_property
    def changed(self) -> list[str]:
        """The parts that differ from the last submission, if there was one."""
        if self.submitted is None:
            return []
        before, now = self.submitted, self.work
        return [item.label for item in self.items if entries.given(item, now) != entries.given(item, before)]

    def text(self, item: SheetPart) -> str:
        """What the part's box holds. For code that has not been touched, that is the starter."""
        starter = item.part.starter if isinstance(item.part, CodePart) else None
        return self.draft.entries.get(item.label, starter.text if starter else "")

    def notebook(self, item: SheetPart) -> str:
        """The name of the notebook that was uploaded for the part; empty if none was."""
        if not isinstance(item.part, CodePart) or UPLOAD + item.label not in self.draft.entries:
            return ""
        return self.draft.entries.get(FILE_NAME + item.label, notebook_name(item.part.file))

    def is_ticked(self, item: SheetPart) -> bool:
        return bool(self.notebook(item)) and TICK + item.label in self.draft.entries

    def is_kept(self, item: SheetPart) -> bool:
        """Whether the part is blank here, and so keeps what was submitted before."""
        return item.label not in self.blank and not (item.label in self.draft.entries or self.is_ticked(item))

    def labels_of(self, names: Collection[str]) -> list[str]:
        """The parts that these entries belong to, in the sheet's order."""
        labels = set(map(entries.label_of, names))
        return [item.label for item in self.items if item.label in labels]

    def reply(self, form: PostedForm, unseen: Collection[str] = (), **more: object) -> tuple[Response, int]:
        """The answer to a script's post. It has the values of only those parts that the page does not hold."""
        newer = self.labels_of(unseen)
        uploaded = self.labels_of([name for name in request.files if name not in form.refusals])
        parts = {item.label: self._part(item, item.label in newer + uploaded) for item in self.items}
        refused = {name: refusal.description for name, refusal in form.refusals.items()}
        status = next((refusal.code for refusal in form.refusals.values() if refusal.code), 200)
        version = self.draft.version
        return jsonify(parts=parts, version=version, newer=newer, blank=self.blank, refused=refused, **more), status

    def _part(self, item: SheetPart, with_values: bool) -> dict[str, Any]:
        notes = get_template_attribute("fields.html", "notes")(item, self)
        values = self._values(item) if with_values else None
        echo = self.echoes.get(item.label)
        return {"echo": echo, "notes": str(notes), "notebook": self.notebook(item), "values": values}

    def _values(self, item: SheetPart) -> list[tuple[str, str]]:
        """The part's fields as a browser would send them."""
        texts = self.text(item).split(", ") if item.options else [self.text(item)]
        return [(item.label, text) for text in texts] + [(TICK + item.label, TICKED)] * self.is_ticked(item)
