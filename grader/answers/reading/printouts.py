"""Reads named numbers as software prints them, where a name such as `C(district)[T.North]` would pass for maths.

Line ends are not relied on, as a paste into a one-line box loses them.
"""

import re
from itertools import groupby

from grader.answers.reading.context import Context, UnreadableAnswer
from grader.answers.reading.entries import INTERVAL, entry_order, label_named, role, roles
from grader.answers.reading.pasted import COMMAND, is_counting, without_series_footer
from grader.answers.reading.source import TypedText

_NUMERAL = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
_BRACKETS = r"\((?:[^()\n]|\([^()\n]*\))*+\)|\[[^\[\]\n]*+\]"
_FIELD = rf"(?:{_BRACKETS}|`[^`\n]*+`|[^\s()\[\]`])++|\S"
_NAME = r"(?!(?:sqrt|exp|ln|log|abs)(?:\(?[\d.]+[),]|$)|(?i:pi|nan|na|inf|and|or|to)$)[(`]?[^\W\d][^=]*(?<![:,;])"
_COMMAND = rf"\A\s*(?:{COMMAND}\s*)?(?:Out ?\[\d+\]:)?"
_R_PERCENTS = r"\A\s*[\d.]+ ?% +[\d.]+ ?%(?=\s)"
_PAIR = (
    rf"""\s*['"]?((?:{_BRACKETS}|[^\n,;=()\[\]])+?)['"]? *[=:] *(?:np\.float\d+\()?({_NUMERAL})\)?(?:[,;]\s*|\s+|\Z)"""
)

_Entry = tuple[str, str]


def printed_vector(source: TypedText, context: Context) -> list[str] | None:
    """The numerals of a printed vector, in the order asked; None if this is no such thing."""
    text, is_series = _body(source.text)
    is_interval = roles(context.labels) == INTERVAL
    fields = re.findall(_FIELD, re.sub(_R_PERCENTS, "0 1", text) if is_interval else text)
    if is_interval and {"mean_ci_lower", "obs_ci_upper"} <= {*fields}:
        hint = "Give just the two ends that are asked for: mean_ci is for the mean, and obs_ci for one new case."
        raise UnreadableAnswer(f"This printout holds two intervals. {hint}")
    if is_series and (values := _without_index(fields)):
        return values
    if is_interval and (values := _interval_row(fields, context)):
        return values
    entries = _pairs(text, context) or _lines(text) or _runs(fields)
    if not entries or len(entries) < 2:
        return None
    if is_interval:
        entries = [entry for entry in entries if role(entry[0]) in INTERVAL] or entries
    names = [(name, source.origins[max(0, source.text.find(name))]) for name, _ in entries]
    return [entries[index][1] for index in entry_order(names, context)]


def printed_number(source: TypedText) -> str | None:
    """The numeral of a Series or an R vector with one entry."""
    text, is_series = _body(source.text)
    *name, value = re.findall(_FIELD, text) or [""]
    is_headed = "\n" in text.strip() and len(name) == 1 and (name == ["1"] or _is_name(name[0]))
    return value if _is_numeral(value) and (is_headed or (is_series and len(name) == 1)) else None


def _body(text: str) -> tuple[str, bool]:
    """The printout without the command before it and pandas' footer, and whether it had that footer."""
    body, is_series = without_series_footer(re.sub(_COMMAND, "", text))
    return re.sub(r"(?m)^ *##? ", "", body), is_series


def _is_numeral(field: str) -> bool:
    return bool(re.fullmatch(_NUMERAL, field))


def _is_name(field: str) -> bool:
    return bool(re.fullmatch(_NAME, field))


def _without_index(fields: list[str]) -> list[str] | None:
    """The values of a Series whose index counts from 0."""
    index, values = fields[::2], fields[1::2]
    is_index = len(index) == len(values) and is_counting(index, start=0)
    return values if is_index and all(map(_is_numeral, values)) else None


def _interval_row(fields: list[str], context: Context) -> list[str] | None:
    """The ends in one row of `conf_int()`, `confint()` or `predict()`, with or without its heading."""
    heading, ends = fields[:-2], fields[-2:]
    if not heading or not all(map(_is_numeral, ends)):
        return None
    if heading[:3] == ["fit", "lwr", "upr"] and len(heading) in (4, 5):
        return ends
    name = heading[2:] if heading[:2] == ["0", "1"] else heading
    return ends if all(_is_name(word) and not label_named(word, context) for word in name) else None


def _pairs(text: str, context: Context) -> list[_Entry] | None:
    """The entries of `name = 1, name = 2` or of a dict, if every name is a label's."""
    text, entries, pair = text.strip().removeprefix("{").removesuffix("}"), [], re.compile(_PAIR)
    while context.labels and (found := pair.match(text)) and label_named(found[1], context):
        entries.append((found[1], found[2]))
        text = text[found.end() :]
    return None if text else entries


def _lines(text: str) -> list[_Entry] | None:
    """The entries of lines that each have a name, which may hold spaces, and then a number."""
    lines = [line.strip().rsplit(maxsplit=1) for line in text.splitlines() if line.strip()]
    if all(len(line) == 2 and _is_numeral(line[1]) and _is_name(line[0]) for line in lines):
        named = [(name, value) for name, value in lines]
        return (
            named if len(named) > 1 and not any(re.search(r"\s\s|\s-$|\d\.\d+$", name) for name, _ in named) else None
        )
    return None


def _runs(fields: list[str]) -> list[_Entry] | None:
    """The entries of some names and then as many numbers, again and again: R wraps a long vector so."""
    if not fields or _is_numeral(fields[0]) or not all(_is_numeral(field) or _is_name(field) for field in fields):
        return None
    runs = [list(run) for _, run in groupby(fields, _is_numeral)]
    if len(runs) % 2:
        return None
    entries: list[_Entry] = []
    for names, values in zip(runs[::2], runs[1::2], strict=True):
        if len(values) == len(names) + 1 > 2 and values[0].isdigit():
            values = values[1:]  # the index of a data frame's one row
        if len(values) not in (1, len(names)):
            return None
        entries += zip(names if len(values) > 1 else [" ".join(names)], values, strict=True)
    return entries
