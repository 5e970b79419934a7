"""Things that staff must look at."""

import hashlib
import json
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Attention:
    """One item for staff. The message names the student and the file, and says how to settle it.

    `evidence` stands for the content that the item is about, where the message does not quote it.
    `holds` says that work is held back until the item is settled, which dismissing it does not do.
    """

    kind: str
    message: str
    student: str | None = None
    file: str | None = None
    evidence: str = ""
    holds: bool = False

    @property
    def id(self) -> str:
        """The same on every run and machine, until the content changes: a dismissal never covers new work."""
        facts = json.dumps([self.kind, self.student, self.file, self.evidence or self.message])
        return f"a{fingerprint(facts.encode())[:7]}"  # the letter keeps YAML and spreadsheets from seeing a number


def fingerprint(*contents: bytes) -> str:
    """A short text that changes when any of the contents does."""
    return hashlib.sha256(b"".join(hashlib.sha256(content).digest() for content in contents)).hexdigest()[:16]


def printable(text: str) -> str:
    """Text that staff can copy into the policy file, and that cannot drive their terminal."""
    return text if text.isprintable() else "".join(c if c.isprintable() else "?" for c in text)
