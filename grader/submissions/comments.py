"""Finds an answer that was typed at the end of one of the comment lines of answers.txt."""

import re
from collections.abc import Sequence

from grader.submissions.printouts import count_entries

_CUT_SHORT = " …"
_LEAD_IN = re.compile(r"\s*(?:(?:answer|ans)\b\s*)?(?::|=>?|-+>|→)?\s*", re.IGNORECASE)
_SENTENCE = re.compile(r"[A-Z][a-z]+ .*\.")
_SENTENCE_END = re.compile(r"[?…]|[.:]\s")


def added_to(comment: str, wording: Sequence[str], is_written: bool) -> str | None:
    """What follows our own words in the comment, which may be nothing. None if it does not begin with them."""
    comment = " ".join(comment.split())
    start, cut, _ = comment.partition(_CUT_SHORT)
    for ours in sorted(wording, key=len, reverse=True):
        shown = start + cut if cut and ours.startswith(start) and not comment.startswith(ours) else ours
        rest = comment.removeprefix(shown)
        if shown and rest != comment and not (shown[-1].isalnum() and rest[:1] not in ("", " ", ":")):
            added = _LEAD_IN.sub("", rest, count=1)
            # A further sentence is wording that has been cut from the question since the file was handed out.
            return "" if _SENTENCE.fullmatch(added) and not is_written else added
    return None


def seeming_answer(comment: str) -> str:
    """The numbers or the option's letter that follow the comment's last sentence, if any do."""
    end = _SENTENCE_END.split(comment)[-1].strip()
    is_value = count_entries(end) and not end.endswith(".") and len(end.rpartition("=")[0].split()) < 2
    return end if is_value or re.fullmatch("[A-H]", end) else ""
