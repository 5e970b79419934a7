"""Dates, times and time zones as plain parts and back."""

from datetime import date, datetime, time, timedelta, timezone, tzinfo
from typing import Any


def take_apart(value: Any) -> tuple[Any, ...] | None:
    """A kind and the parts to rebuild it from, or None if the value is none of these."""
    if isinstance(value, datetime | time):
        kind = "datetime" if isinstance(value, datetime) else "time"
        return kind, value.replace(tzinfo=None).isoformat(), value.tzinfo, value.fold
    if isinstance(value, date):
        return "date", value.isoformat()
    if isinstance(value, timedelta):
        return "timedelta", value.days, value.seconds, value.microseconds
    if isinstance(value, tzinfo):
        # zoneinfo, pytz and dateutil each keep a zone's name in a place of their own.
        if file := str(getattr(value, "_filename", "")).partition("zoneinfo/")[2]:
            return "dateutil zone", file
        return "zone", getattr(value, "key", None) or getattr(value, "zone", None) or value.utcoffset(None)
    return None


def rebuild(parts: list[Any]) -> Any:
    match parts:
        case ["datetime" | "time" as kind, text, zone, fold]:
            return (datetime if kind == "datetime" else time).fromisoformat(text).replace(tzinfo=zone, fold=fold)
        case ["date", text]:
            return date.fromisoformat(text)
        case ["timedelta", days, seconds, microseconds]:
            return timedelta(days, seconds, microseconds)
        case ["zone", str(name)]:
            from zoneinfo import ZoneInfo

            return ZoneInfo(name)
        case ["dateutil zone", str(name)]:
            from dateutil.tz import gettz

            return gettz(rebuild(["zone", name]).key)  # which would read any file, were the name not checked first
        case ["zone", offset]:
            return timezone(offset)
    raise ValueError("not a date or a time")
