"""Dates and times as people and forms write them. What could be read in two ways is refused."""

import re
from collections.abc import Iterable
from datetime import date, datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from grader.errors import Place, UserError

_LONGEST = 80
_MEND = "Write it like 2027-02-01 17:00."
# English, German, French, Spanish, Italian, Portuguese, Dutch, Catalan and Swedish, where they differ.
_MONTHS = (
    "january januar jänner janvier enero gennaio janeiro januari gener",
    "february februar février febrero febbraio fevereiro februari febrer",
    "march märz mars marzo março maart març",
    "april avril abril aprile",
    "may mai mayo maggio maio mei maig maj",
    "june juni juin junio giugno junho juny",
    "july juli juillet julio luglio julho juliol",
    "august août agosto augustus agost augusti",
    "september septembre septiembre settembre setembro setembre",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember décembre diciembre dicembre dezembro desembre",
)
_WEEKDAY = (
    r"(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?|\w+(?:tag|dag|dì|-feira)|mittwoch"
    r"|(?:lun|mar|mercre|jeu|vendre|same)di|dimanche|lunes|martes|miércoles|jueves|viernes|s[aá]ba[dt]o|domingo"
    r"|domenica|dilluns|dimarts|dimecres|dijous|divendres|dissabte|diumenge"
)
_FILLER = re.compile(rf"\b(?:{_WEEKDAY}|at|of|on|the|de|d(?=['’])|às|à|um|om)\b|(?<=\d)[snrt][tdh]\b")
_CLOCK = re.compile(
    r"""(?:^|(?<=[\s,t@]))
    (?P<hour>\d\d?)
    (?: (?:[:h]|(?<=\s\d\d)\.(?=\d\d(?![.\d]))|\.(?=\d\d\s?[ap])) (?P<minute>\d\d) (?::(?P<second>\d\d)(?:[.,]\d+)?)?
      | (?=\s?[ap]\.?m\b) )
    (?:\s?(?P<half>[ap])\.?m\b\.?)?
    (?:\s?(?:utc|gmt)?\s?(?P<sign>[+-])(?P<hours>\d\d?):?(?P<minutes>\d\d)?\b
      | \s?\(?(?P<zone>[a-z]{1,5}|[a-z]+/[a-z_/-]+)\)?(?=$|\s\d{4}$) )?""",
    re.VERBOSE | re.IGNORECASE,
)
# Hours from UTC. A name with several meanings (CST, IST, BST) is understood only in a course that is in that zone.
_ZONES = {
    "Z": 0, "UTC": 0, "GMT": 0, "AOE": -12, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3,
    "EST": -5, "EDT": -4, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7,
}  # fmt: skip


class TwoDates(UserError):
    """The error for a date whose day and month could come in either order."""


class EndOfDay(datetime):
    """The last second of a day, standing for a date that was given with no time."""

    @property
    def start(self) -> datetime:
        """The beginning of the same day."""
        return datetime(self.year, self.month, self.day, tzinfo=self.tzinfo)


def parse_time(text: str, zone: ZoneInfo, day_first: bool | None = None) -> datetime:
    """The moment, to the second, in `zone`. A bare date gives an `EndOfDay`.

    `day_first` says how to read 01/02/2027; `day_comes_first` finds that out from a column.
    """
    day_text, clock = _split(text)
    try:
        days = _readings(day_text)
        if len(set(days.values())) > 1 and day_first is None:
            raise TwoDates(
                f"'{text.strip()}' could be {days[True].day} {days[True]:%B} or {days[False].day} {days[False]:%B}. "
                f"Write the date as {days[True]} or {days[False]}."
            )
        day = days[day_first] if day_first in days else days.popitem()[1]
        moment = (datetime if clock else EndOfDay)(day.year, day.month, day.day) + _since_midnight(clock)
        return moment.replace(tzinfo=_zone_of(clock, moment, zone)).astimezone(zone)
    except (ValueError, LookupError, OverflowError, OSError) as error:
        raise UserError(f"'{text.strip()[:_LONGEST]}' cannot be read as a date and time. {_MEND}") from error


def time_in_cell(text: str, zone: ZoneInfo, day_first: bool | None, place: Place) -> datetime:
    """The moment in a table's cell, read by `parse_time`, with errors that name the cell's place."""
    try:
        return parse_time(text, zone, day_first)
    except TwoDates as error:
        mend = "Or, for the whole column, put `dates: day-first` or `dates: month-first` in course.yaml."
        raise TwoDates(f"{error.message} {mend}", place) from error
    except UserError as error:
        raise UserError(error.message, place) from error


def day_comes_first(texts: Iterable[str], usually: bool | None = None) -> bool | None:
    """The order of day and month in a column: as its dates show it, or `usually` if none does."""
    readings = (_readings(_split(text)[0]) for text in texts)
    orders = {order for days in readings if len(days) == 1 for order in days if order is not None}
    return None if len(orders) > 1 else next(iter(orders), usually)


def with_clock(day: str, clock: str) -> str:
    """A date's cell and a time's cell as one text. The second is left out if the first has a time of its own."""
    day_text, own = _split(day)
    if own and clock and not int(own["hour"]) and not int(own["minute"] or 0) and not own["half"]:
        day, own = " ".join(day_text.split()), None  # a spreadsheet stores a bare date as midnight
    if own:
        return day
    return clock if _readings(_split(clock)[0]) and _split(clock)[1] else f"{day} {clock}".strip()


def _split(text: str) -> tuple[str, re.Match[str] | None]:
    """The date's text, and the time of day if there is one."""
    if len(text) > _LONGEST:
        return "", None
    text = re.sub(r"(?i)\b(12 )?noon\b", "12:00", " ".join(text.split()).removesuffix(" Uhr"))
    text = re.sub(r"(?<=^\d{8}T)(\d\d)(\d\d)(\d\d)", r"\1:\2:\3", text)
    clock = _CLOCK.search(text)
    if clock:
        text = f"{re.sub(r'(?<=[0-9])[Tt]$', '', text[: clock.start()])} {text[clock.end() :]}"
    return _FILLER.sub(" ", text.lower()), clock


def _readings(text: str) -> dict[bool | None, date]:
    """Each real date that the text could be, by whether the day comes first; by None where that is no question."""
    compact = re.fullmatch(r"\s*(\d{4})(\d\d)(\d\d)\s*", text)
    fields = list(compact.groups()) if compact else re.findall(r"\d+|[^\W\d]+", text)
    if len(fields) != 3:
        return {}
    first, second, third = fields
    orders: dict[bool | None, tuple[str, str, str]]
    if first.isdigit() and len(first) == 4:
        orders = {None: (first, second, third)}
    elif first.isalpha():
        orders = {None: (third, first, second)}
    elif second.isalpha():
        orders = {None: (third, second, first)}
    else:
        orders = {True: (third, second, first), False: (third, first, second)}
    return {order: day for order, parts in orders.items() if (day := _date(*parts))}


def _date(year: str, month: str, day: str) -> date | None:
    named = [number for number, names in enumerate(_MONTHS, 1) if len(month) > 2 and f" {month}" in f" {names}"]
    try:
        century = {2: 2000, 4: 0}[len(year)]
        return date(century + int(year), named[0] if len(named) == 1 else int(month), int(day))
    except (KeyError, ValueError, OverflowError):
        return None


def _since_midnight(clock: re.Match[str] | None) -> timedelta:
    if clock is None:
        return timedelta(days=1, seconds=-1)
    hour, minute, second = (int(clock[name] or 0) for name in ("hour", "minute", "second"))
    if clock["half"] and hour <= 12:
        hour = hour % 12 + (12 if clock["half"] in "pP" else 0)
    elif clock["half"] in ("a", "A"):
        raise ValueError(clock[0])
    elapsed = timedelta(hours=hour, minutes=minute, seconds=second)
    if max(minute, second) > 59 or elapsed > timedelta(days=1):
        raise ValueError(clock[0])
    return elapsed


def _zone_of(clock: re.Match[str] | None, moment: datetime, default: ZoneInfo) -> tzinfo:
    if clock and clock["sign"]:
        offset = timedelta(hours=int(clock["hours"]), minutes=int(clock["minutes"] or 0))
        return timezone(-offset if clock["sign"] == "-" else offset)
    if not clock or not clock["zone"]:
        return default
    if "/" in clock["zone"]:
        return ZoneInfo(clock["zone"])
    name = clock["zone"].upper()
    for nearby in (moment, moment + timedelta(days=182)):
        if default.tzname(nearby) == name:
            return timezone(default.utcoffset(nearby) or timedelta())
    if name not in _ZONES:
        raise UserError(f"'{clock['zone']}' is not a time zone with one meaning. Write an offset such as +01:00.")
    return timezone(timedelta(hours=_ZONES[name]))
