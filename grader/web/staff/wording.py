"""Decisions and attention items, in the words of the staff pages."""

import re

from flask import g

from grader.course.journal import JournalEntry
from grader.course.policy import TOTAL
from grader.render import sheets
from grader.render.wording import points
from grader.text import counted
from grader.web.staff.shared import staff

_SENTENCE_BREAK = re.compile(r"(?<=[.?]) (?=[A-Z])")
_ABOUT_THE_POLICY = re.compile(r"`(answers|assign|ignore|sheets|times|was|bonus)\b|policy file|`betahat generate`")
_SHOWN_HOW = {"page": "in the web app", "site": "on a published site", "file": "in a feedback file"}


@staff.app_template_filter()
def described(entry: JournalEntry) -> str:
    """What an entry says, without naming its student."""
    value, part = entry.value, entry.part
    match entry.kind:
        case "extension":
            return f"Extension to {sheets.when(value['due'].astimezone(g.snapshot.course.zone))}"
        case "extra-minutes":
            return counted(value, "extra minute")
        case "override":
            bonus = ", with bonus" if value.get("bonus") else ""
            what = "Total" if part == TOTAL else f"Part {part}"
            return f"{what} set to {points(value['score'])}{bonus}{_comment(entry)}"
        case "mark":
            given = points(value["score"]) if "score" in value else " + ".join(value.get("items", ())) or "no item"
            return f"Part {part} marked: {given}{_comment(entry)}"
        case "rubric":
            return f"Rubric item {part} changed from {points(value['was'])} to {points(value['points'])}"
        case "reissue":
            return f"Sheet {entry.basis} issued" + (f" in place of {value}" if value else "")
        case "upload":
            return f"{part} {'added' if value else 'removed'}"
        case "dismiss":
            return f"Item {part} dismissed"
        case "keys-shown":
            return f"The keys of sheet {entry.basis} went out {_SHOWN_HOW.get(part, '')}"
    return {
        "excuse": "Excused",
        "answer": f"Part {part} corrected to “{value}”",
        "typed-in": f"{part} typed in as “{value}”",
        "sheet": f"Their work answers sheet {value}",
        "void": f"Part {part} voided",
        "release": "Marks, keys and solutions released",
        "assign": f"{part} given to {value}",
        "ignore": f"{part} left out",
        "request": f"Query about {part}: “{value}”",
        "reply": f"Reply about {part}: “{value}”",
        "marks-shown": "Marks published",
    }.get(entry.kind, entry.kind)


def _comment(entry: JournalEntry) -> str:
    return f", with the comment “{comment}”" if (comment := entry.value.get("comment")) else ""


@staff.app_template_filter()
def beside_buttons(message: str) -> str:
    """An item's message, less its directions for the policy file and the terminal, which the buttons replace."""
    first, *rest = _SENTENCE_BREAK.split(message)
    return " ".join([first, *(sentence for sentence in rest if not _ABOUT_THE_POLICY.search(sentence))])
