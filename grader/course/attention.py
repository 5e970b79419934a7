"""Things that staff must look at."""

import json
from dataclasses import dataclass

from grader.files import fingerprint


@dataclass(frozen=True, slots=True)
class Attention:
    """One item for staff. The message names the student and the file, and says how to settle it.

    `evidence` stands for the content that the item is about, where the message does not quote it.
    `holds` says that work is held back until the item is settled, which dismissing it does not do.
    `part` is the label that it concerns, and `pages` names the scanned pages that staff should see.
    `choices` names files or pages of which one is to be kept.
    """

    kind: str
    message: str
    student: str | None = None
    file: str | None = None
    evidence: str = ""
    holds: bool = False
    part: str = ""
    pages: tuple[str, ...] = ()
    choices: tuple[str, ...] = ()

    @property
    def id(self) -> str:
        """The item's id, which changes only with its content, so that a dismissal never covers new work."""
        facts = json.dumps([self.kind, self.student, self.file, self.evidence or self.message])
        return f"a{fingerprint(facts.encode())[:7]}"  # the letter keeps YAML and spreadsheets from seeing a number
